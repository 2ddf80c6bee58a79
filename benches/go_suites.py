"""Go's public suites: reading, and the dead stones of finished games."""

import argparse
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import LETTERS, Gtp

VISITS = 1500
# A problem of life and death is played within this many lines of its group.
REACH = 6
TACTICS = "tactics", "tactics1", "blunder", "semeai", "safety", "thrash"


def pachi(engine: Gtp, folder: Path) -> Iterator[tuple[str, bool]]:
    """A test lists the right moves, or the wrong ones after `!`."""
    for path in sorted(folder.glob("*/*/*.gtp")):
        script = path.read_text()
        if "tunit genmove" not in script:
            continue
        engine.ask("kgs-rules chinese")
        for words in map(str.split, script.lower().splitlines()):
            if words[:2] == ["tunit", "genmove"]:
                move = engine.ask(f"reg_genmove {words[2]}").lower()
                right = [word for word in words[3:] if word[0] != "!"]
                yield path.parent.name, f"!{move}" not in words and (not right or move in right)
            elif words and not words[0].startswith(("#", "echo", "kgs-time_settings")):
                engine.ask(" ".join(words), may_fail=True)


def tests(engine: Gtp, path: Path) -> Iterator[tuple[str, list[str], str]]:
    """Sets up each test of GNU Go's. Yields its name, its words and the pattern of its answer."""
    name, question = "", list[str]()
    for line in path.read_text(errors="replace").splitlines():
        words = line.split()
        if line.startswith("#?") and question:
            yield name, question, line[line.index("[") + 1 : line.rindex("]")]
            question = []
        elif words and words[0].isdigit():
            name, question = f"{path.stem}:{words[0]}", words[1:]
        elif words[:1] == ["loadsgf"]:
            engine.ask(" ".join(["loadsgf", str(path.parent / words[1]), *words[2:]]))
        elif words and words[0] in ("play", "trymove", "undo", "popgo"):
            engine.ask(line.replace("trymove", "play").replace("popgo", "undo"))


def matches(pattern: str, move: str) -> bool:
    is_listed = re.fullmatch(pattern.removeprefix("!"), move, re.IGNORECASE) is not None
    return is_listed != pattern.startswith("!")


def moves(engine: Gtp, *paths: Path) -> Iterator[tuple[str, bool]]:
    for path in paths:
        for name, words, pattern in tests(engine, path):
            if words[0] == "reg_genmove":
                yield name, matches(pattern, engine.ask(" ".join(words)))


def life_and_death(engine: Gtp, path: Path) -> Iterator[tuple[str, bool]]:
    """Each test that names a move to kill a group, or to save it."""
    for name, (command, target, *_), pattern in tests(engine, path):
        verdict, *answers = pattern.split()
        roles = {"owl_attack": [True], "owl_defend": [False], "dragon_status": [True, False]}
        if verdict not in ("1", "2", "3", "critical"):
            continue
        stones = engine.stones()
        near = ",".join(point for point in stones if distance(point, target) <= REACH)
        limits = " ".join(f"allow {side} {near},pass 100" for side in "bw")
        for attacks, answer in zip(roles.get(command, []), answers, strict=False):
            side = "bw"[(stones[target.upper()] == "b") == attacks]
            move = engine.ask(f"kata-genmove_analyze {side} 100000 {limits}").split()[-1]
            engine.ask("undo")
            yield name, matches(answer, move)


def distance(a: str, b: str) -> int:
    across = LETTERS.index(a[0].upper()) - LETTERS.index(b[0].upper())
    return max(abs(across), abs(int(a[1:]) - int(b[1:])))


def dead(
    engine: Gtp, boards: Iterator[tuple[str, list[str], list[str]]]
) -> Iterator[tuple[str, bool]]:
    """Each point is `b`, `w` or a space. The removed ones have `x`, and `*` is either."""
    for name, rows, removed in boards:
        engine.ask(f"boardsize {len(rows)}")
        marks = {}
        for y, x in (
            (y, x) for y in range(len(rows)) for x in range(len(rows)) if rows[y][x] != " "
        ):
            point = f"{LETTERS[x]}{len(rows) - y}"
            engine.ask(f"play {rows[y][x]} {point}")
            marks[point] = removed[y][x]
        found = engine.ask("final_status_list dead").split()
        yield name, all(mark == "*" or (mark == "x") == (it in found) for it, mark in marks.items())


def estimator_boards(folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """A file has three lines of header, the board, and then a board of the stones to remove."""
    for path in sorted(folder.rglob("*.game")):
        lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
        rows = [words for words in lines if words[0] != "#"][3:]
        size = len(rows[0])
        board = ["".join(" bw"[int(it)] for it in row) for row in rows[:size]]
        yield path.stem, board, ["".join(" xx"[int(it)] for it in row) for row in rows[size:]]


def goban_boards(folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """A stone is dead unless its point is its own side's in the end."""

    def mark(stone: str, owner: str) -> str:
        return "*" if owner in "*s" else " " if owner == stone else "x"

    for path in sorted(folder.glob("*.json")):
        game = json.loads(path.read_text())
        board, owners = (
            [row.lower() for row in game[key]] for key in ("board", "correct_ownership")
        )
        rows = zip(board, owners, strict=True)
        yield path.stem, board, ["".join(map(mark, stones, row)) for stones, row in rows]


SUITES: dict[str, Callable[[Gtp, Path], Iterator[tuple[str, bool]]]] = {
    "pachi": pachi,
    "tactics": lambda engine, folder: moves(engine, *(folder / f"{it}.tst" for it in TACTICS)),
    "seki": lambda engine, folder: moves(engine, folder / "seki.tst"),
    "ld_owl": lambda engine, folder: life_and_death(engine, folder / "ld_owl.tst"),
    "estimator": lambda engine, folder: dead(engine, estimator_boards(folder)),
    "goban": lambda engine, folder: dead(engine, goban_boards(folder)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("folder", type=Path, help="where its files are")
    parser.add_argument("--plyad", type=Path, default="target/release/plyad")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    args = parser.parse_args()
    with Gtp(args.plyad, "Resign=0", *args.option) as engine:
        engine.ask(f"plyad-nodes {VISITS}")
        results = list(SUITES[args.suite](engine, args.folder))
    failed = [name for name, is_right in results if not is_right]
    print(f"{args.suite}: {len(results) - len(failed)} of {len(results)}. Failed:", *failed)


if __name__ == "__main__":
    main()
