"""Exact Connect Four values, checked against Pascal Pons' test sets and timed beside BitBully."""

import subprocess
import time
from pathlib import Path

import bitbully
from harness import heading, row

SETS = {"L3_R1": 1000, "L2_R1": 1000, "L1_R1": 1000, "L2_R2": 1000, "L1_R2": 100}


def expected(moves: str, score: int) -> tuple[str, str]:
    """The result and plies for a score, which is 22 less the stones that the winner needs."""
    if score == 0:
        return "draw", "-"
    winner_has = len(moves) // 2 if score > 0 else (len(moves) + 1) // 2
    needs = 22 - abs(score) - winner_has
    return ("win", str(2 * needs - 1)) if score > 0 else ("loss", str(2 * needs))


def time_plyad(binary: Path, cases: list[tuple[str, int]]) -> float:
    """The whole process, start-up included."""
    text = "".join(f"{moves}\n" for moves, _ in cases)
    start = time.perf_counter()
    output = subprocess.check_output([binary, "solve", "connect4"], input=text, text=True)
    seconds = time.perf_counter() - start
    for (moves, score), line in zip(cases, output.splitlines(), strict=True):
        if tuple(line.split("\t")[1:3]) != expected(moves, score):
            raise SystemExit(f"wrong value for {moves}, whose score is {score}: {line}")
    return seconds


def time_bitbully(cases: list[tuple[str, int]]) -> float:
    """Only the calls to its solver, with no book and the table kept between positions."""
    solver = bitbully.BitBully(opening_book=None)
    boards = [bitbully.Board([int(column) - 1 for column in moves]) for moves, _ in cases]
    start = time.perf_counter()
    scores = [solver.mtdf(board) for board in boards]
    seconds = time.perf_counter() - start
    if scores != [score for _, score in cases]:
        raise SystemExit("BitBully disagrees with the test set")
    return seconds


def run(binary: Path, data: Path) -> None:
    heading("Solving Connect Four", "set", "positions", "Plyad", "BitBully", "ratio")
    for name, count in SETS.items():
        lines = (data / f"Test_{name}").read_text().splitlines()[:count]
        cases = [(moves, int(score)) for moves, score in map(str.split, lines)]
        ours, theirs = time_plyad(binary, cases), time_bitbully(cases)
        row(name, len(cases), f"{ours:.3f} s", f"{theirs:.3f} s", f"{theirs / ours:.1f}×")
