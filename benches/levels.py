"""The ladder of `UCI_Elo`: each rating against that 400 below, and some against an anchor."""

import argparse
import re
import subprocess
import tempfile

from harness import heading, row

RATINGS = (1000, 1400, 1800, 2200, 2600, 2800)
CALLED_FROM = 2200
"""From this rating, games that are decided are not played out."""


def play(args: argparse.Namespace, other: str, ratings: tuple[int, int], terms: str) -> str:
    """The line of the match's summary that has its Elo."""
    with tempfile.NamedTemporaryFile() as output:
        call = [args.plyad, "match", args.game, "auto", other, *terms.split()]
        call += ["--games", str(args.games), "--concurrency", "2", "--output", output.name]
        call += ["--option", "UCI_LimitStrength=true", "--option", "Hash=4"]
        call += ["--option1", f"UCI_Elo={ratings[0]}", "--option2", f"UCI_Elo={ratings[1]}"]
        call += ["--resign", "700", "--draw", "10"] if ratings[0] >= CALLED_FROM else []
        call += ["--openings", args.openings] if args.openings else []
        summary = subprocess.check_output(call, text=True, stderr=subprocess.DEVNULL)
    return "; ".join(re.findall(r"^.*(?:%|Elo).*$", summary, re.MULTILINE)[-2:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plyad", default="target/release/plyad")
    parser.add_argument("--game", default="chess")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--openings")
    parser.add_argument("--ratings", type=int, nargs="*", default=RATINGS)
    parser.add_argument("--anchor", help="an engine that has UCI_Elo, such as Stockfish")
    parser.add_argument(
        "--anchored", type=int, nargs="*", default=[2000], help="ratings to try it at"
    )
    args = parser.parse_args()
    heading("Levels", "rating", "against", "result")
    for rating in args.ratings:
        row(rating, rating - 400, play(args, "auto", (rating, rating - 400), "--movetime 60000"))
    for rating in args.anchored if args.anchor else ():
        row(rating, "the anchor", play(args, args.anchor, (rating, rating), "--nodes 20000"))


if __name__ == "__main__":
    main()
