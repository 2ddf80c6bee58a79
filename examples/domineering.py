"""Domineering, in Python: one side lays dominoes upright, the other flat, until one cannot.

python examples/domineering.py web
python examples/domineering.py train domineering --output domineering.safetensors
"""

from dataclasses import dataclass
from typing import Self

import plyad

SIZE = 6


@dataclass(frozen=True)
class Domineering(plyad.Rules):
    """A move is the cell of a domino's upper or left half."""

    cells: str = "." * SIZE * SIZE
    side: int = 0
    sides = ("Upright", "Flat")

    def side_to_move(self) -> int:
        return self.side

    def outcome(self) -> plyad.Outcome | None:
        return None if self.moves() else plyad.Outcome.win(1 - self.side)

    def moves(self) -> list[int]:
        step = (SIZE, 1)[self.side]
        firsts = (it for it in range(SIZE * SIZE - step) if self.side == 0 or (it + 1) % SIZE)
        return [it for it in firsts if self.cells[it] == self.cells[it + step] == "."]

    def play(self, move: int) -> "Domineering":
        cells = list(self.cells)
        cells[move] = cells[move + (SIZE, 1)[self.side]] = "xo"[self.side]
        return Domineering("".join(cells), 1 - self.side)

    def fen(self) -> str:
        return f"{'/'.join(self.board())} {'xo'[self.side]}"

    # The rest is optional. It gives the page a board to click on, and training one to learn from.

    def board(self) -> list[str]:
        return [self.cells[it : it + SIZE] for it in range(0, SIZE * SIZE, SIZE)]

    def target_cell(self, move: int) -> int:
        return move

    def move_name(self, move: int) -> str:
        return f"{chr(ord('a') + move % SIZE)}{SIZE - move // SIZE}"

    def read_fen(self, text: str) -> Self:
        rows, _, side = text.partition(" ")
        cells = rows.replace("/", "")
        if len(cells) != SIZE * SIZE or set(cells) - set("xo.") or side not in ("x", "o"):
            raise ValueError(f"expected {SIZE} rows of x, o and dots, and then x or o")
        return type(self)(cells, "xo".index(side))


if __name__ == "__main__":
    plyad.main(domineering=Domineering())
