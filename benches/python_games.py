"""Three small games, written as a newcomer to Python would, with only the required methods."""

import plyad


class Nim(plyad.Rules):
    """Take any number from one heap. Whoever takes the last loses."""

    def __init__(self, heaps: tuple[int, ...], side: int = 0) -> None:
        self.heaps, self.side = heaps, side

    def side_to_move(self) -> int:
        return self.side

    def outcome(self) -> plyad.Outcome | None:
        return None if any(self.heaps) else plyad.Outcome.win(self.side)

    def moves(self) -> list[tuple[int, int]]:
        return [(heap, n) for heap, size in enumerate(self.heaps) for n in range(1, size + 1)]

    def play(self, move: tuple[int, int]) -> "Nim":
        heaps = list(self.heaps)
        heaps[move[0]] -= move[1]
        return Nim(tuple(heaps), 1 - self.side)

    def fen(self) -> str:
        return f"{self.heaps} {self.side}"


class InARow(plyad.Rules):
    """Get `length` in a row. With `falls`, the pieces drop as in Connect Four."""

    def __init__(self, width: int, height: int, length: int, falls: bool) -> None:
        self.width, self.height, self.length, self.falls = width, height, length, falls
        self.cells, self.side, self.last = "." * (width * height), 0, -1

    def side_to_move(self) -> int:
        return self.side

    def outcome(self) -> plyad.Outcome | None:
        for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
            if self.last >= 0 and 1 + self.run(dx, dy) + self.run(-dx, -dy) >= self.length:
                return plyad.Outcome.win(1 - self.side)
        return None if "." in self.cells else plyad.Outcome.DRAW

    def run(self, dx: int, dy: int) -> int:
        x, y, count = self.last % self.width + dx, self.last // self.width + dy, 0
        while 0 <= x < self.width and 0 <= y < self.height:
            if self.cells[y * self.width + x] != self.cells[self.last]:
                break
            x, y, count = x + dx, y + dy, count + 1
        return count

    def moves(self) -> list[int]:
        empty = [cell for cell, symbol in enumerate(self.cells) if symbol == "."]
        if not self.falls:
            return empty
        return [it for it in empty if it < self.width or self.cells[it - self.width] != "."]

    def play(self, move: int) -> "InARow":
        child = InARow(self.width, self.height, self.length, self.falls)
        child.cells = self.cells[:move] + "xo"[self.side] + self.cells[move + 1 :]
        child.side, child.last = 1 - self.side, move
        return child

    def fen(self) -> str:
        return f"{self.width} {self.length} {self.falls} {self.cells}"


class Domineering(plyad.Rules):
    """One side lays dominoes upright and the other flat. Whoever cannot loses."""

    def __init__(self, width: int, cells: str, side: int = 0) -> None:
        self.width, self.cells, self.side = width, cells, side

    def side_to_move(self) -> int:
        return self.side

    def outcome(self) -> plyad.Outcome | None:
        return None if self.moves() else plyad.Outcome.win(1 - self.side)

    def moves(self) -> list[int]:
        cells, step = self.cells, (self.width, 1)[self.side]
        firsts = (it for it in range(len(cells) - step) if self.side == 0 or (it + 1) % self.width)
        return [it for it in firsts if cells[it] == cells[it + step] == "."]

    def play(self, move: int) -> "Domineering":
        cells = list(self.cells)
        cells[move] = cells[move + (self.width, 1)[self.side]] = "x"
        return Domineering(self.width, "".join(cells), 1 - self.side)

    def fen(self) -> str:
        return f"{self.width} {self.cells} {self.side}"
