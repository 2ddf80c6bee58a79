"""Games for the tests. As a script, it is the command line with them in it."""

import plyad


class Pile(plyad.Rules):
    def __init__(self, left=11, side=0):
        self.left, self.side = left, side

    def side_to_move(self):
        return self.side

    def outcome(self):
        return None if self.left else plyad.Outcome.win(1 - self.side)

    def moves(self):
        return [n for n in (1, 2) if n <= self.left]

    def play(self, move):
        return type(self)(self.left - move, 1 - self.side)

    def fen(self):
        return f"{self.left} {self.side}"


class Faulty(Pile):
    def moves(self):
        print("a stray print")
        return super().moves() if self.left != 6 else 1 / 0


if __name__ == "__main__":
    plyad.main(pile=Pile(), faulty=Faulty())
