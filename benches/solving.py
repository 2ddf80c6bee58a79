"""Exact Connect Four values, checked on Pascal Pons' test sets and timed beside other solvers."""

import math
import random
import shlex
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import bitbully
from harness import heading, row

# A set's name, the positions taken from it, and the runs that its time is the median of.
SETS = [
    ("L3_R1", 1000, 5),
    ("L2_R1", 1000, 5),
    ("L1_R1", 1000, 3),
    ("L2_R2", 1000, 3),
    ("L1_R2", 100, 1),
    ("L1_R3", 20, 1),
]
RANDOM_POSITIONS = 1000
# The seconds after which a run is given up.
PATIENCE = 120

# The columns played, and the score: 22 less the stones that the winner needs, or 0 for a draw.
Case = tuple[str, int]


def expected(moves: str, score: int) -> tuple[str, str]:
    """The result and the plies, as Plyad prints them."""
    if score == 0:
        return "draw", "-"
    winner_has = len(moves) // 2 if score > 0 else (len(moves) + 1) // 2
    needs = 22 - abs(score) - winner_has
    return ("win", str(2 * needs - 1)) if score > 0 else ("loss", str(2 * needs))


def timed(command: list[str], lines: list[str], are_right: Callable[[list[str]], bool]) -> float:
    """The whole process, start-up included."""
    text = "".join(f"{line}\n" for line in lines)
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, input=text, text=True, capture_output=True, check=True, timeout=PATIENCE
        )
    except subprocess.TimeoutExpired:
        return math.inf
    seconds = time.perf_counter() - start
    if not are_right(done.stdout.splitlines()):
        raise SystemExit(f"{command} gave a wrong value")
    return seconds


def time_plyad(binary: Path, cases: list[Case], threads: int = 1) -> float:
    def are_right(rows: list[str]) -> bool:
        return [tuple(it.split("\t")[1:3]) for it in rows] == [expected(*case) for case in cases]

    lines = [moves or "startpos" for moves, _ in cases]
    lines = [f"startpos moves {line}" if len(line) == 1 else line for line in lines]
    return timed(
        [str(binary), "solve", "connect4", f"--option=Threads={threads}"], lines, are_right
    )


def time_peer(command: str, cases: list[Case]) -> float:
    def are_right(rows: list[str]) -> bool:
        return [int(it.split()[-1]) for it in rows] == [score for _, score in cases]

    return timed(shlex.split(command), [moves for moves, _ in cases], are_right)


def random_cases() -> list[Case]:
    """Positions after 12 to 33 random moves, with no win in one, valued by BitBully."""
    chance, solver = random.Random(0), bitbully.BitBully(opening_book=None)
    cases: list[Case] = []
    while len(cases) < RANDOM_POSITIONS:
        board, moves = bitbully.Board(), ""
        for _ in range(chance.randrange(12, 34)):
            column = chance.choice(board.legal_moves())
            board.play(column)
            moves += str(column + 1)
            if board.is_game_over():
                break
        if not board.is_game_over() and not board.can_win_next():
            cases.append((moves, solver.mtdf(board)))
    return cases


def run(binary: Path, data: Path, peers: list[tuple[str, str]]) -> None:
    """A peer is a name, and a command that reads the columns played and answers with a score."""
    tasks = [("random", random_cases(), 5)]
    for name, count, runs in SETS:
        lines = (data / f"Test_{name}").read_text().splitlines()[:count]
        tasks.append((name, [(moves, int(it)) for moves, it in map(str.split, lines)], runs))
    tasks.append(("empty board", [("", 1)], 1))

    names = [name for name, _ in peers]
    heading("Solving", "set", "positions", "Plyad", *names, "ratio", "two threads")
    for name, cases, runs in tasks:
        rounds = [
            [time_plyad(binary, cases)] + [time_peer(command, cases) for _, command in peers]
            for _ in range(runs)
        ]
        ours, *theirs = map(median, zip(*rounds, strict=True))
        ratio = f"{min(theirs) / ours:.1f}×" if theirs else "-"
        times = [f"{it:.3f} s" if it < PATIENCE else f"over {PATIENCE} s" for it in [ours, *theirs]]
        gain = median(time_plyad(binary, cases) / time_plyad(binary, cases, 2) for _ in range(3))
        row(name, len(cases), *times, ratio, f"{gain:.1f}×")
