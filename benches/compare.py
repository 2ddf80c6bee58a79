"""Times Plyad beside its peers, and prints the tables of docs/benchmarks.md."""

import argparse
import subprocess
from pathlib import Path

import responding
import simulating
import solving

ROOT = Path(__file__).parent.parent
PARTS = ["solving", "simulating", "responding"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pons", type=Path, help="the folder with Pons' Test_L*_R* files")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--plyad", type=Path, help="the binary (default: build one for release)")
    parser.add_argument(
        "--peer",
        nargs=3,
        action="append",
        default=[],
        metavar=("GAME", "ALGORITHM", "COMMAND"),
        help="a program that prints its simulations per second",
    )
    parser.add_argument(
        "--solver",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "COMMAND"),
        help="a Connect Four solver that reads and answers lines as Pons' does",
    )
    args = parser.parse_args()
    parts = [args.only] if args.only else PARTS
    if "solving" in parts and not args.pons:
        parser.error("solving needs --pons")
    if not args.plyad:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    binary = args.plyad or ROOT / "target/release/plyad"

    if "solving" in parts:
        solving.run(binary, args.pons, args.solver)
    if "simulating" in parts:
        simulating.run(binary, args.peer)
    if "responding" in parts:
        responding.run(binary)


if __name__ == "__main__":
    main()
