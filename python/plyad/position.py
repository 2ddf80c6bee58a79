"""Positions, with the moves that led to them."""

import copy
import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

from . import _native
from .rules import Outcome, Rules, _script

Options = Mapping[str, str | float | bool]


def _pairs(options: Options | None) -> list[tuple[str, str]]:
    return [
        (name, str(value).lower() if isinstance(value, bool) else str(value))
        for name, value in (options or {}).items()
    ]


class Position:
    """A position, with the moves that led to it. Moves are given and taken by their names.

    `game` is a name such as "chess", "go:9" or "connect4", or the start of a game of your own.
    `options` change the rules, as `{"Komi": 6.5, "Rules": "japanese"}` does.

    >>> position = Position("chess")
    >>> position.play("f3 e5 g4 Qh4")
    >>> position.outcome()
    Outcome.win(1)
    >>> position.undo()
    'd8h4'
    """

    def __init__(
        self, game: str | Rules = "chess", fen: str | None = None, options: Options | None = None
    ) -> None:
        self._terms = game, fen, dict(options or {})
        if isinstance(game, str):
            native = _native.Position(game)
        else:
            native = _native.Position.of(_script(game))
        for name, value in _pairs(options):
            native = native.with_option(name, value)
        self._native = native if fen is None else native.with_fen(fen)

    @property
    def game(self) -> str | Rules:
        """The game, as it was given."""
        return self._terms[0]

    def play(self, moves: str | Iterable[str]) -> None:
        """Plays one move or several. If one raises `IllegalMoveError`, none is played."""
        names = [moves] if isinstance(moves, str) or not isinstance(moves, Iterable) else [*moves]
        if not all(isinstance(it, str) for it in names):
            raise TypeError(f"a Position takes moves by their names, as strings, not {moves!r}")
        self._native = self._native.after(" ".join(names))

    def undo(self) -> str | None:
        """Takes back the last move, and returns it. That is None if no move has been played."""
        self._native, move = self._native.before()
        return move

    def moves(self) -> list[str]:
        """The legal moves."""
        return self._native.moves()

    def played(self) -> list[str]:
        """The moves that led here."""
        return self._native.played()

    def side_to_move(self) -> int:
        """0 for the first player, or 1."""
        return self._native.side_to_move()

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        is_over, winner = self._native.outcome()
        return Outcome(winner) if is_over else None

    def fen(self) -> str:
        """The position on one line."""
        return self._native.fen()

    def board(self) -> list[str] | None:
        """The rows of the board from the top, in a game that has one. An empty cell is `.`."""
        return self._native.board()

    def copy(self) -> Self:
        """A position that can be played on without changing this one."""
        return copy.copy(self)

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._terms, self.played()

    def __setstate__(self, moves: list[str]) -> None:
        self.play(moves)

    def __eq__(self, other: object) -> bool:
        """Whether the game, its options and the FEN are the same."""
        return isinstance(other, Position) and self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        game, _, options = self._terms
        return game.lower() if isinstance(game, str) else type(game), options, self.fen()

    def __repr__(self) -> str:
        name = self.game if isinstance(self.game, str) else type(self.game).__name__
        return f"<Position of {name}: {self.fen()}>"

    def __str__(self) -> str:
        return self._native.diagram()

    def _repr_svg_(self) -> str | None:
        return self._native.svg()


def _as_position(game: Position | Rules | str) -> Position:
    return game if isinstance(game, Position) else Position(game)


def read_games(path: str | os.PathLike[str], game: str | None = None) -> list[Position]:
    """The games in a PGN, an SGF or any other record, each at the end of its main line.

    `game` is for a file that does not name its own.
    """
    positions = []
    for name, options, fen, moves in _native.read_games(path, game):
        positions.append(Position(name, fen, options))
        positions[-1].play(moves)
    return positions
