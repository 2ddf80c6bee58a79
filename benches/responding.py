"""How promptly the engine answers, and how much memory it holds."""

import random
import time
from pathlib import Path
from statistics import quantiles

from harness import Plyad, heading, row

ALGORITHMS = ["auto", "minimax", "alphabeta-plain", "alphabeta", "montecarlo", "uct", "mcts"]
# Each game has first moves after which no algorithm ends a search by itself.
GAMES = {
    "go": ["D4", "Q16", "C4", "K10"],
    "chess": ["e2e4", "d2d4", "c2c4", "g1f3"],
    "connect4": ["2", "3", "4", "5", "6"],
    "gomoku": ["h8", "g7", "e9", "k6", "h4"],
}
TRIALS = 50
HASH = 64


def percentile_99(seconds: list[float]) -> str:
    return f"{1000 * quantiles(seconds, n=100, method='inclusive')[98]:.1f} ms"


def delays(binary: Path, algorithm: str) -> tuple[list[float], list[float]]:
    """How late `go movetime 100` and `stop` are answered. Every fifth search has new tables."""
    late, stopping = [], []
    chance = random.Random(0)
    for game, moves in GAMES.items():
        with Plyad(binary, Game=game, Algorithm=algorithm) as engine:
            for trial in range(TRIALS):
                if trial % 5 == 0:
                    engine.send("ucinewgame")
                engine.send(f"position startpos moves {chance.choice(moves)}")
                engine.timed("isready", "readyok")
                late.append(engine.timed("go movetime 100", "bestmove")[0] - 0.1)
                engine.send("go infinite")
                time.sleep(chance.uniform(0, 0.05))
                stopping.append(engine.timed("stop", "bestmove")[0])
    return late, stopping


def peak_memory(binary: Path, algorithm: str) -> float:
    """After a search that is long enough to fill the MCTS arena, and one that reuses the tree."""
    with Plyad(binary, Game="connect4", Algorithm=algorithm, Hash=HASH) as engine:
        engine.timed("go movetime 5000", "bestmove")
        engine.timed("position startpos moves 4\ngo movetime 1000", "bestmove")
        return engine.peak_mebibytes()


def start_up(binary: Path) -> float:
    start = time.perf_counter()
    with Plyad(binary) as engine:
        engine.timed("uci", "uciok")
        return time.perf_counter() - start


def run(binary: Path) -> None:
    heading("Response", "algorithm", "`movetime` is late by", "`stop` takes", "peak memory")
    for algorithm in ALGORITHMS:
        late, stopping = delays(binary, algorithm)
        memory = f"{peak_memory(binary, algorithm):.0f} MiB"
        row(algorithm, percentile_99(late), percentile_99(stopping), memory)
    print(f"\nStart-up to `uciok`: {percentile_99([start_up(binary) for _ in range(100)])}")
