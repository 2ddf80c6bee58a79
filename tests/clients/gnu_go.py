"""GNU Go as an independent judge of the rules: `gnu_go.py PLYAD`."""

import random
import subprocess
import sys
import unittest

PLYAD = sys.argv.pop(1)
GNU_GO = "gnugo --mode gtp --chinese-rules --positional-superko"


def random_game(size, seed):
    """Yields each position of a game, with the moves that Plyad allows there."""
    chance, moves = random.Random(seed), []
    command = [PLYAD, "--game", f"go:{size}"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, bufsize=1) as plyad:
        while len(moves) < 150 + size * size and moves[-2:] != ["pass", "pass"]:
            print("position startpos moves", *moves, "\nquery moves", file=plyad.stdin)
            legal = set(plyad.stdout.readline().split()[1:]) - {"pass"}
            yield list(moves), legal
            moves.append(chance.choice(sorted(legal) or ["pass"]))


def ask_gnu_go(commands):
    replies = subprocess.check_output(GNU_GO.split(), input="\n".join(commands) + "\n", text=True)
    return [reply.split() for reply in replies.strip().split("\n\n")]


class Rules(unittest.TestCase):
    def test_random_games_agree_on_the_legal_moves(self):
        for size, games in [(3, 10), (4, 10), (5, 10), (9, 3), (19, 1)]:
            for seed in range(games):
                positions = list(random_game(size, seed))
                commands = [f"boardsize {size}"]
                for moves, _ in positions:
                    turn = len(moves) % 2
                    commands.append(f"play {'WB'[turn]} {moves[-1]}" if moves else "clear_board")
                    commands.append(f"all_legal {'BW'[turn]}")
                answers = ask_gnu_go(commands)[2::2]
                for (moves, legal), answer in zip(positions, answers, strict=True):
                    self.assertEqual(legal, set(answer[1:]), f"{size}x{size} after {moves}")

    def test_fixed_handicaps_agree(self):
        commands = [
            command
            for size in [7, 8, 9, 10, 13, 19]
            for stones in range(2, 10 if size > 7 and size % 2 else 5)
            for command in [f"boardsize {size}", f"fixed_handicap {stones}"]
        ]
        replies = subprocess.check_output([PLYAD], input="\n".join(commands), text=True)
        ours = [sorted(reply.split()) for reply in replies.strip().split("\n\n")]
        self.assertEqual(ours, [sorted(reply) for reply in ask_gnu_go(commands)])


unittest.main()
