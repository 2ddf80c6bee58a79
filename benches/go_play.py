"""Whether Go's values mean what they say, and how its games end."""

import argparse
import random
import re
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from harness import LETTERS, Gtp, heading, row

WEAK_LEVELS = 0, 3, 6, 9, 12
MIRRORING_LEVEL = 12
T = TypeVar("T")


@dataclass
class Choice:
    """A move, with the chance and the lead that it is expected to leave Black."""

    move: str
    chance: float
    lead: float


def start(args: argparse.Namespace, seed: int, *options: str) -> Gtp:
    engine = Gtp(args.plyad, "Resign=0", "Hash=8", f"Seed={seed}", *args.option, *options)
    for command in f"boardsize {args.size}", f"plyad-nodes {args.visits}", "komi 6.5":
        engine.ask(command)
    engine.ask("kgs-rules " + ["japanese", "chinese"][seed // 2 % 2])
    return engine


def think(engine: Gtp, side: str) -> Choice:
    reply = engine.ask(f"kata-genmove_analyze {side} 100000").splitlines()
    chance, lead = (
        float(re.findall(rf"{it} (\S+)", reply[-2])[0]) for it in ("winrate", "scoreLead")
    )
    move = reply[-1].split()[1]
    return Choice(move, chance, lead) if side == "b" else Choice(move, 1 - chance, -lead)


def turns(moves: list[str], size: int, first: str = "b") -> Iterator[str]:
    """The side to move, until the `moves` end with two passes."""
    while moves[-2:] != ["pass", "pass"] and len(moves) < 4 * size * size:
        yield "bw"[(len(moves) + (first == "w")) % 2]


def count(engine: Gtp) -> float:
    score = engine.ask("final_score")
    return float(score[2:] or 0) * (1 if score[0] == "B" else -1)


def each_game(args: argparse.Namespace, play: Callable[[int], T]) -> list[T]:
    return list(
        ThreadPoolExecutor(args.threads).map(play, range(args.seed, args.seed + args.games))
    )


def values(args: argparse.Namespace) -> None:
    """Under Japanese rules, with a komi of 6.5 unless there is a handicap."""
    heading(f"{args.size}x{args.size}", "position", "Black's lead", "Black's chance")
    cases = [([f"komi {komi}"], "b") for komi in (-43.5, -30.5, 6.5, 30.5, 56.5)]
    cases += [([f"play b {move}"], "w") for move in ("pass", "A1")]
    cases += [(["komi 0", f"fixed_handicap {stones}"], "w") for stones in range(2, 10)]
    for commands, side in cases:
        with start(args, 1) as engine:
            for command in commands:
                engine.ask(command)
            choice = think(engine, side)
        row(commands[-1], f"{choice.lead:+.1f}", f"{choice.chance:.0%}")


def calibration(args: argparse.Namespace) -> None:
    """A third have a handicap. The komi is the fair one, give or take the board's size."""

    def play(seed: int) -> list[tuple[float, bool]]:
        dice, moves, chances = random.Random(seed), list[str](), []
        first = dice.choice("bbw")
        with start(args, seed) as engine:
            if first == "w":
                engine.ask(f"fixed_handicap {dice.randint(2, args.size // 2)}")
            lead = think(engine, first).lead
            engine.ask("undo")
            engine.ask(f"komi {6.5 + round(lead + dice.uniform(-args.size, args.size))}")
            for side in turns(moves, args.size, first):
                choice = think(engine, side)
                moves.append(choice.move)
                chances.append(choice.chance)
            wins = count(engine) > 0
        return [(chance, wins) for chance in chances]

    games = each_game(args, play)
    heading(f"{args.size}x{args.size}", "tenth", "games", "positions", "predicted", "won")
    for tenth in range(10):
        parts = [[it for it in game if min(int(10 * it[0]), 9) == tenth] for game in games]
        chances, wins = zip(*(it for part in parts for it in part), strict=True)
        means = (f"{statistics.mean(it):.1%}" for it in (chances, wins))
        row(tenth + 1, sum(map(bool, parts)), len(wins), *means)


def finishing(args: argparse.Namespace) -> None:
    """Against weak levels, by both rules: the lead at Plyad's first pass, and the last count."""

    def play(seed: int) -> list[tuple[float, float]]:
        level, moves = random.Random(seed).choice(WEAK_LEVELS), list[str]()
        passes = list[tuple[float, float]]()
        with start(args, seed) as engine, start(args, seed, f"Skill Level={level}") as weak:
            for side in turns(moves, args.size):
                if side == "bw"[seed % 2]:
                    choice = think(engine, side)
                    moves.append(choice.move)
                    if choice.move == "pass" and not passes:
                        passes.append((choice.lead, count(engine)))
                    weak.ask(f"play {side} {choice.move}")
                else:
                    moves.append(weak.ask(f"genmove {side}"))
                    engine.ask(f"play {side} {moves[-1]}")
            result = count(engine)
        forecast, counted = passes[0] if passes else (choice.lead, choice.lead)
        if abs(forecast - result) > 3:
            print(f"seed {seed}: {forecast:+.1f} expected, {result:+.1f} counted:", *moves)
        return [(forecast, result), (counted, result)]

    by_kind = zip(*each_game(args, play), strict=True)
    for name, games in zip(("the search's lead", "`final_score`"), by_kind, strict=True):
        near, wrong = sum(abs(a - b) <= 3 for a, b in games), sum(a * b < 0 for a, b in games)
        print(f"{name}: {near} of {len(games)} within 3 points, and {wrong} with the wrong winner")


def mirror(args: argparse.Namespace) -> None:
    """A weak level plays through the centre whenever it can. As Black it begins there."""

    def opposite(move: str) -> str:
        if move == "pass":
            return move
        return f"{LETTERS[args.size - 1 - LETTERS.index(move[0])]}{args.size + 1 - int(move[1:])}"

    def play(seed: int, mirrors: bool) -> float:
        moves, own = list[str](), "bw"[seed % 2]
        centre = f"{LETTERS[args.size // 2]}{args.size // 2 + 1}"
        level = f"Skill Level={MIRRORING_LEVEL}"
        with start(args, seed) as engine, start(args, seed, level) as weak:
            for side in turns(moves, args.size):
                copy = opposite(moves[-1]) if moves else centre
                if side == own:
                    moves.append(engine.ask(f"genmove {side}"))
                elif mirrors and not weak.ask(f"play {side} {copy}", may_fail=True):
                    moves.append(copy)
                else:
                    moves.append(weak.ask(f"genmove {side}"))
                (weak if side == own else engine).ask(f"play {side} {moves[-1]}")
            return count(engine) * (1 if own == "b" else -1)

    for name, leads in [
        ("mirroring", each_game(args, lambda seed: play(seed, True))),
        ("its own play", each_game(args, lambda seed: play(seed, False))),
    ]:
        print(f"{name} wins {sum(it < 0 for it in leads)} of {len(leads)}. Plyad's leads:", *leads)


def main() -> None:
    kinds = {kind.__name__: kind for kind in (values, calibration, finishing, mirror)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--plyad", type=Path, default="target/release/plyad")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    for name, default in ("size", 19), ("visits", 100), ("games", 20), ("seed", 1), ("threads", 2):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    kinds[args.kind](args)


if __name__ == "__main__":
    main()
