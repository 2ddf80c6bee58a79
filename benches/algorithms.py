"""Draws the pictures of docs/algorithms.md, and prints its table of nodes."""

import argparse
import shlex
import subprocess
from pathlib import Path

from harness import Plyad, field, heading, row

DOCS = Path(__file__).parent.parent / "docs"
PICTURES = {
    "minimax": "tictactoe --position 'oox/1x1/ox1 x' --depth 3",
    "alphabeta-plain": "tree:((3,12,8),(2,4,6),(14,5,2))",
    "montecarlo": "connect4 --position 44 --nodes 700 --option Playout=uniform",
    "uct": "tictactoe --position a1 --nodes 1000 --boards 16",
}
# A game, and the moves that lead to a position.
POSITIONS = [
    ("tictactoe", ""),
    ("tictactoe", "a1"),
    ("mnk:4x3x3", ""),
    ("connect4:4x4", ""),
    ("connect4:5x4", "3 3 3 3"),
    ("mnk:4x4x4", ""),
]
MOST_NODES = 100_000_000
MOST_GAMES = 1 << 17


def search(binary: Path, game: str, moves: str, go: str, **options: object) -> list[str]:
    with Plyad(binary, Game=game, **options) as engine:
        return engine.timed(f"position startpos moves {moves}\ngo {go}", "bestmove")[1]


def to_prove(binary: Path, game: str, moves: str, algorithm: str) -> str:
    lines = search(binary, game, moves, f"solve wdl nodes {MOST_NODES}", Algorithm=algorithm)
    return f"{'over ' if 'unsolved' in lines[-2] else ''}{field(lines, 'nodes'):,}"


def to_the_end(binary: Path, game: str, moves: str) -> str:
    lines = search(binary, game, moves, "depth 256", Algorithm="alphabeta")
    return f"{field(lines, 'nodes'):,}"


def to_choose(binary: Path, game: str, moves: str) -> str:
    """The fewest games, in powers of two, from which on flat Monte Carlo keeps the result."""
    result, enough = search(binary, game, moves, "solve wdl")[-2], "never"
    games = MOST_GAMES
    while games >= 16:
        options = {"Algorithm": "montecarlo", "Playout": "uniform"}
        move = search(binary, game, moves, f"nodes {games}", **options)[-1].split()[1]
        if search(binary, game, moves, f"solve wdl searchmoves {move}")[-2] != result:
            break
        enough, games = f"{games:,}", games // 2
    return enough


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plyad", type=Path, help="the binary")
    binary = parser.parse_args().plyad
    for name, call in PICTURES.items():
        flags = ["--algorithm", name, "--output", str(DOCS / f"{name.removesuffix('-plain')}.svg")]
        subprocess.run([binary, "tree", *shlex.split(call), *flags], check=True)

    columns = ["minimax", "alpha-beta", "solver", "`mcts`", "flat Monte Carlo"]
    heading("Nodes", "position", "result", *columns)
    for game, moves in POSITIONS:
        row(
            f"`{game}`" + (f" after {moves}" if moves else ""),
            search(binary, game, moves, "solve wdl")[-2].split()[-1],
            to_prove(binary, game, moves, "minimax"),
            to_the_end(binary, game, moves),
            to_prove(binary, game, moves, "auto"),
            to_prove(binary, game, moves, "mcts"),
            to_choose(binary, game, moves),
        )


if __name__ == "__main__":
    main()
