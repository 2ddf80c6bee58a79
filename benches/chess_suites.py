"""Checks chess against EPD suites: perft counts, or best moves at one second each."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
from harness import Plyad, field

MOST_NODES = 10_000_000


def perft(binary: Path, line: str) -> bool:
    """A line is a FEN, and then `;D1 20 ;D2 400` and so on."""
    fen, *entries = line.split(";")
    counts = [(int(depth[1:]), int(count)) for depth, count in map(str.split, entries)]
    with Plyad(binary, UCI_Chess960="true") as engine:
        engine.send(f"position fen {fen}")
        return all(
            field(engine.timed(f"go perft {depth}", "Nodes")[1], "searched:") == count
            for depth, count in counts
            if count < MOST_NODES
        )


def tactic(binary: Path, line: str) -> bool:
    """A line is EPD with a `bm` operation."""
    board = chess.Board()
    best = board.set_epd(line)["bm"]
    assert isinstance(best, list)
    with Plyad(binary) as engine:
        engine.timed(f"position fen {line}\nisready", "readyok")
        reply = engine.timed("go movetime 1000", "bestmove")[1][-1]
    return chess.Move.from_uci(reply.split()[1]) in best


def main() -> None:
    checks = {"perft": perft, "tactics": tactic}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=checks)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--plyad", type=Path, default="target/release/plyad")
    parser.add_argument("--jobs", type=int, default=1, help="positions to check at once")
    args = parser.parse_args()
    lines = [line for line in args.suite.read_text().splitlines() if line.strip()]
    with ThreadPoolExecutor(args.jobs) as pool:
        passed = list(pool.map(lambda line: checks[args.kind](args.plyad, line), lines))
    for line, is_right in zip(lines, passed, strict=True):
        if not is_right:
            print("missed:", line)
    print(f"{sum(passed)} of {len(lines)}")


if __name__ == "__main__":
    main()
