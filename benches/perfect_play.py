"""Plays Connect Four, as the first player, against BitBully's best moves, varied at random."""

import argparse
import random
from pathlib import Path

import bitbully
from harness import Plyad


def play(engine: Plyad, opponent: bitbully.BitBully, chance: random.Random) -> tuple[bool, str]:
    """Whether Plyad won, and the columns played."""
    board = bitbully.Board()
    columns: list[str] = []
    engine.timed("ucinewgame\nisready", "readyok")
    while not board.is_game_over():
        if len(columns) % 2 == 0:
            command = f"position startpos moves {' '.join(columns)}\ngo movetime 1000"
            column = int(engine.timed(command, "bestmove")[1][-1].split()[1]) - 1
        else:
            scores = opponent.score_all_moves(board)
            column = chance.choice([it for it in scores if scores[it] == max(scores.values())])
        board.play(column)
        columns.append(str(column + 1))
    return board.has_win() and len(columns) % 2 == 1, "".join(columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plyad", type=Path, help="the binary")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    opponent, chance = bitbully.BitBully(), random.Random(args.seed)
    with Plyad(args.plyad, Game="connect4", OwnBook="true") as engine:
        games = [play(engine, opponent, chance) for _ in range(args.games)]
    for columns in (columns for has_won, columns in games if not has_won):
        print(f"not won: {columns}")
    print(f"won {sum(has_won for has_won, _ in games)} of {len(games)}; {len(set(games))} differ")


if __name__ == "__main__":
    main()
