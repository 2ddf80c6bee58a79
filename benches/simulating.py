"""MCTS with uniform playouts, in simulations per second, beside OpenSpiel's C++ MCTSBot."""

import time
from pathlib import Path
from statistics import median

import pyspiel
from harness import Plyad, field, heading, row

# Plyad's name for the game, OpenSpiel's, and the simulations in one search.
GAMES = [("connect4", "connect_four", 100_000)]
ROUNDS = 7
# UCT's textbook constant for results from 0 to 1. OpenSpiel's results span twice that.
EXPLORATION = 1.41


def plyad_rate(binary: Path, game: str, simulations: int, seed: int) -> float:
    options = {"Algorithm": "mcts", "Playout": "uniform", "Exploration": round(100 * EXPLORATION)}
    with Plyad(binary, Game=game, Seed=seed, **options) as engine:
        engine.timed("isready", "readyok")
        seconds, lines = engine.timed(f"go nodes {simulations}", "bestmove")
    return field(lines, "nodes") / seconds


def open_spiel_rate(name: str, simulations: int, seed: int) -> float:
    game = pyspiel.load_game(name)
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, playouts, 2 * EXPLORATION, simulations, 1000, True, seed, False)
    start = time.perf_counter()
    root = bot.mcts_search(game.new_initial_state())
    return float(root.explore_count / (time.perf_counter() - start))


def run(binary: Path) -> None:
    heading("Simulations per second", "game", "per search", "Plyad", "OpenSpiel", "ratio")
    for game, name, simulations in GAMES:
        rounds = [
            (plyad_rate(binary, game, simulations, seed), open_spiel_rate(name, simulations, seed))
            for seed in range(ROUNDS)
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        row(game, f"{simulations:,}", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}×")
