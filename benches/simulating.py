"""MCTS with uniform playouts, in simulations per second, beside OpenSpiel's C++ MCTSBot."""

import shlex
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import pyspiel
from harness import Plyad, field, heading, row

# Plyad's name for the game, OpenSpiel's, and the simulations in one search.
GAMES = [
    ("connect4", "connect_four", 100_000),
    ("go:9", "go(board_size=9)", 10_000),
    ("gomokufreestyle", "gomoku", 10_000),
]
ROUNDS = 9
# UCT's textbook constant for results from 0 to 1. OpenSpiel's results span twice that.
EXPLORATION = 1.41


def plyad_rate(binary: Path, game: str, simulations: int, seed: int, **more: object) -> float:
    options = {"Algorithm": "mcts", "Playout": "uniform", "Exploration": round(100 * EXPLORATION)}
    with Plyad(binary, Game=game, Seed=seed, **(options | more)) as engine:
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


def peer_rate(command: str, _seed: int) -> float:
    return float(subprocess.check_output(shlex.split(command)))


def compare(cells: list[str], ours: Callable[[int], float], theirs: Callable[[int], float]) -> None:
    """Times the two by turns, with a new seed each round, and prints their medians."""
    first, second = map(median, zip(*[(ours(n), theirs(n)) for n in range(ROUNDS)], strict=True))
    row(*cells, f"{first:,.0f}", f"{second:,.0f}", f"{first / second:.1f}×")


def run(binary: Path, peers: list[tuple[str, str, str]]) -> None:
    """A peer is a game, `mcts` or `montecarlo`, and a command that prints its rate per second."""
    heading("Simulations per second", "game", "against", "Plyad", "the other", "ratio")
    for game, name, count in GAMES:
        ours = partial(plyad_rate, binary, game, count)
        compare([game, "OpenSpiel"], ours, partial(open_spiel_rate, name, count))
        longer = partial(plyad_rate, binary, game, 10 * count)
        compare([f"{game}, two threads", "one thread"], partial(longer, Threads=2), longer)
    for game, algorithm, command in peers:
        ours = partial(plyad_rate, binary, game, 100_000, Algorithm=algorithm)
        compare([f"{game}, {algorithm}", command], ours, partial(peer_rate, command))
