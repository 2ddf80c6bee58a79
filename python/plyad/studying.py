"""Reviewing a game, and drawing a search."""

from dataclasses import dataclass
from typing import Literal

from . import _native
from .errors import _whole
from .position import Options, Position, _as_position, _pairs
from .rules import Rules
from .searcher import Algorithm, _request


@dataclass(frozen=True)
class Verdict:
    """What a move cost the side that played it.

    Attributes:
        ply: Its number in the game, from 1.
        best_line: The best move, and the play that is expected to follow.
        expected: The mover's expected result after the move, from 0 to 1.
        loss: The expected result that the move gave up.
        points: The points that it gave up, in Go.
    """

    ply: int
    side: int
    move: str
    best_line: list[str]
    expected: float
    loss: float
    points: float | None
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None


@dataclass(frozen=True)
class Review:
    """The verdicts on a game, and each side's accuracy in percent."""

    verdicts: tuple[Verdict, ...]
    accuracy: tuple[float, float]


def review(
    position: Position,
    *,
    nodes: int | None = None,
    movetime: float | None = None,
    options: Options | None = None,
) -> Review:
    """Judges the moves that led to `position`, as `plyad review` does.

    Each search has so many `nodes` or milliseconds, by default 300 of those. `options` are the
    engine's, such as `{"EvalFile": "my.safetensors"}`.
    """
    if not isinstance(position, Position):
        raise TypeError("a review needs a Position with moves: see also read_games")
    request = _request("play", nodes, 300 if nodes is movetime is None else movetime, None)
    verdicts, (first, second) = _native.review(position._native, request, _pairs(options))
    return Review(tuple(Verdict(**it) for it in verdicts), (first, second))


@dataclass(frozen=True, repr=False)
class Tree:
    """What a search did. It prints as text, and draws itself in a notebook."""

    text: str
    svg: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


def tree(
    position: Position | Rules | str,
    algorithm: Algorithm = "auto",
    *,
    depth: int | None = None,
    nodes: int | None = None,
    boards: int | None = None,
    options: Options | None = None,
) -> Tree:
    """Shows a search, as `plyad tree` does: `plyad.tree("tree:((3,12,8),(2,4,6))")`.

    By default it is the textbook's alpha-beta, to a `depth` of 3. An algorithm that simulates
    runs `nodes` simulations, by default 20. About so many `boards` are shown, by default 40.
    """
    _whole("depth", depth, 1, 256)
    _whole("nodes", nodes, 1, 10**18)
    _whole("boards", boards, 10, 2000)
    pairs = _pairs({"Algorithm": algorithm, "Playout": "uniform", **(options or {})})
    return Tree(*_native.tree(_as_position(position)._native, (depth, nodes, boards), pairs))
