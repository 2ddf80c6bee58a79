"""What a game that is written in Python provides."""

import dataclasses
import enum
import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar, Literal, Self, get_args

from .errors import RulesError

Look = Literal["plain", "pieces", "stones", "marks", "drops", "discs"]


@dataclasses.dataclass(frozen=True)
class Outcome:
    """How a game ended: `Outcome.win(side)`, or `Outcome.DRAW`, whose `winner` is None."""

    winner: int | None
    DRAW: ClassVar["Outcome"]

    @staticmethod
    def win(side: int) -> "Outcome":
        """A win for `side`, which is 0 or 1."""
        if side not in (0, 1):
            raise ValueError(f"a side is 0 or 1, not {side!r}")
        return _WINS[int(side)]

    def __repr__(self) -> str:
        return "Outcome.DRAW" if self.winner is None else f"Outcome.win({self.winner})"


Outcome.DRAW = Outcome(None)
_WINS = Outcome(0), Outcome(1)


class Rules(ABC):
    """A position of a game for two players, with no chance and nothing hidden.

    Five methods are required, and `plyad.check` tests them. A move is any hashable value.
    Plyad remembers every answer, so a position must never change.

    Attributes:
        sides: The names of the players.
        look: The style in which the `board` is drawn.
    """

    __slots__ = ()

    sides: ClassVar[tuple[str, str]] = ("First", "Second")
    look: ClassVar[Look] = "plain"

    @abstractmethod
    def side_to_move(self) -> int:
        """0 for the first player, or 1. A side that has an extra turn simply stays to move."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on. Random moves must end it in time."""

    @abstractmethod
    def moves(self) -> Iterable[Hashable]:
        """The legal moves. It is asked only while the game goes on, and there must then be one."""

    @abstractmethod
    def play(self, move: Any) -> "Rules":
        """A new position, after a legal move."""

    @abstractmethod
    def fen(self) -> str:
        """The position on one line, without `#` or the word `moves`.

        It must hold all that the rest of the game depends on, such as the side to move and any
        variant of the rules. Positions with the same FEN are taken to be the same.
        """

    def move_name(self, move: Any) -> str:
        """One word for a legal move. By default `3` is "3", and `("a1", "b2")` is "a1-b2"."""
        return _spell(move)

    def read_fen(self, text: str) -> Self:
        """The position that `fen` wrote as `text`. Raise ValueError if there is none."""
        raise NotImplementedError

    def board(self) -> Sequence[str]:
        """The rows of the board from the top, for the page, for notebooks and for training.

        An empty cell is `.`. The first player has `x` and the capitals, and the second has `o`
        and the other small letters.
        """
        raise NotImplementedError

    def target_cell(self, move: Any) -> int | None:
        """The cell that a legal move ends on, counted in reading order from 0. Clicks need it."""
        return None

    def origin_cell(self, move: Any) -> int | None:
        """The cell that it starts from, if it moves a piece."""
        return None

    def evaluate(self) -> float:
        """A guess at the value for the side to move.

        It is rounded to a whole number. 100 is a fair lead, and 10,000 the most.
        """
        raise NotImplementedError

    def margin(self) -> int:
        """In a game that is played for points, the lead of the side to move if it ended now."""
        raise NotImplementedError

    def order(self, move: Any) -> float:
        """How promising a legal move looks. 100 is a clear preference."""
        raise NotImplementedError

    def plies_left(self) -> int:
        """The most moves that the game can still last. With it, `auto` solves endings in play."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        from .position import Position

        return Position(self)._repr_svg_()


def _spell(move: Hashable) -> str:
    """A word for `move` that is the same in every process. An address or a set's order is not."""
    if isinstance(move, enum.Enum):
        return move.name
    if isinstance(move, tuple):
        return "-".join(map(_spell, move))
    if isinstance(move, frozenset):
        return "-".join(sorted(map(_spell, move)))
    if move is None:
        return "pass"
    if type(move).__str__ is object.__str__:
        if dataclasses.is_dataclass(move):
            return _spell(tuple(getattr(move, it.name) for it in dataclasses.fields(move)))
        if type(move).__repr__ is object.__repr__:
            return type(move).__name__
    return "_".join(str(move).split())


def _script(start: Rules, name: str | None = None) -> SimpleNamespace:
    """The game that begins at `start`, as `Script` in `scripted.rs` takes it."""
    if not isinstance(start, Rules):
        raise TypeError(f"a game's position must be an instance of plyad.Rules, not {start!r}")
    if start.look not in get_args(Look):
        raise RulesError(f"`look` must be one of {get_args(Look)}, not {start.look!r}")
    if not isinstance(start.sides, Sequence) or list(map(type, start.sides)) != [str, str]:
        raise RulesError(f"`sides` must be two names, not {start.sides!r}")

    def has(method: str) -> bool:
        return getattr(type(start), method) is not getattr(Rules, method)

    optional = "read_fen", "board", "evaluate", "margin", "order", "plies_left"
    offers = SimpleNamespace(**{method: has(method) for method in optional})
    offers.cells, offers.diagram = has("target_cell") or has("origin_cell"), has("__str__")
    name = (name or type(start).__name__).lower()
    description = {"family": name, "form": name, "sides": start.sides, "look": start.look}
    return SimpleNamespace(start=start, description=json.dumps(description), offers=offers)
