"""Searching and solving."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal

from . import _native
from .errors import _whole, _within
from .position import Position
from .rules import Rules, _script

Algorithm = Literal[
    "auto", "minimax", "alphabeta", "alphabeta-plain", "montecarlo", "mcts", "uct", "random"
]
Network = bytes | str | os.PathLike[str]


@dataclass(frozen=True)
class _Value:
    score: int
    result: Literal["win", "draw", "loss"] | None
    plies: int | None
    margin: int | None


@dataclass(frozen=True)
class Line(_Value):
    """A move and the play that is expected to follow, valued as an `Analysis` is."""

    moves: tuple[Any, ...]


@dataclass(frozen=True)
class Analysis(_Value):
    """What a search has found, for the side to move.

    Attributes:
        score: An estimate, where 100 is about a pawn. From 30,000 it is a proven win.
        result: The result, if it is proven.
        plies: The most plies that a proven win or loss takes. From a finished `solve`, it is exact.
        margin: The final margin, if it is proven.
        best: The move to play, as the position's `moves` gives it, or None if the game is over.
        lines: The best moves, the best first.
        nodes: The nodes searched, or the simulations run.
    """

    best: Any
    lines: tuple[Line, ...]
    depth: int
    nodes: int


def _network_bytes(network: Network | None) -> bytes | None:
    return network if network is None or isinstance(network, bytes) else Path(network).read_bytes()


def _request(
    goal: str, nodes: int | None, movetime: float | None, depth: int | None
) -> SimpleNamespace:
    _whole("nodes", nodes, 1, 10**18)
    _within("movetime", movetime, 0, 10**12)
    _whole("depth", depth, 1, 10**9)
    time = None if movetime is None else timedelta(milliseconds=movetime)
    return SimpleNamespace(goal=goal, nodes=nodes, depth=depth, time=time)


class Searcher:
    """Searches a `Position`, or any `Rules`. It keeps its tables, so use one for a whole game.

    Other threads run while it searches, and Ctrl-C stops it. A pickle has only its settings.

    Args:
        algorithm: "auto" is the strongest for the game.
        threads: More than one is of little use in a game that is written in Python.
        network: What `train` returned, or the path of its file.
        memory: The MiB for tables and trees.
        skill: From 0 for a beginner to 20 for full strength.
        seed: Any but 0 also varies the choice among moves that seem equally good.
        lines: How many of the best moves are reported.
    """

    def __init__(
        self,
        algorithm: Algorithm = "auto",
        threads: int = 1,
        network: Network | None = None,
        memory: int = 64,
        skill: int = 20,
        seed: int = 0,
        lines: int = 1,
    ) -> None:
        _whole("threads", threads, 1, 256)
        _whole("memory", memory, 1, 2**20)
        _whole("skill", skill, 0, 20)
        _whole("seed", seed, 0, 2**64 - 1)
        _whole("lines", lines, 1, 2**16)
        network = _network_bytes(network)
        self._arguments = algorithm, threads, network, memory, skill, seed, lines
        settings = SimpleNamespace(
            algorithm=algorithm, threads=threads, memory=memory, skill=skill, seed=seed, lines=lines
        )
        self._native = _native.Searcher(settings, network)
        # The last class of `Rules`, and a position that holds what they have answered.
        self._known: tuple[type[Rules], _native.Position] | None = None

    def search(
        self,
        position: Position | Rules,
        *,
        nodes: int | None = None,
        movetime: float | None = None,
        depth: int | None = None,
        on_progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Searches until a limit is reached, or without one for a second.

        `movetime` is in milliseconds, and `depth` in plies. With `nodes` and one thread, the
        result repeats. `on_progress` is called after each depth, or now and then in MCTS.
        """
        return self._run(position, _request("play", nodes, movetime, depth), on_progress)

    def solve(
        self,
        position: Position | Rules,
        *,
        goal: Literal["result", "distance", "margin"] = "distance",
        nodes: int | None = None,
        movetime: float | None = None,
    ) -> Analysis:
        """Proves the `result`, and the `plies` that a win or a loss takes.

        The goal "result" is often much quicker, and "margin" proves the final margin. If a limit
        comes first, or best play repeats or lasts over 125 plies, the `result` may be None.
        """
        if goal not in ("result", "distance", "margin"):
            raise ValueError(f"the goal is 'result', 'distance' or 'margin', not {goal!r}")
        return self._run(position, _request(goal, nodes, movetime, None), None)

    def stop(self) -> None:
        """Makes the running search return the best that it has found. Any thread may call it."""
        self._native.stop()

    def clear(self) -> None:
        """Forgets what earlier searches have found."""
        self._native.clear()
        self._known = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def _root(self, position: Position | Rules) -> _native.Position:
        if isinstance(position, Position):
            return position._native
        if not isinstance(position, Rules):
            raise TypeError(f"expected a plyad.Position or a plyad.Rules, not {position!r}")
        if self._known is None or self._known[0] is not type(position):
            self._known = type(position), _native.Position.of(_script(position))
        return self._known[1].at(position)

    def _run(
        self,
        position: Position | Rules,
        request: SimpleNamespace,
        on_progress: Callable[[Analysis], object] | None,
    ) -> Analysis:
        root, is_named = self._root(position), isinstance(position, Position)

        def analysis(found: "_native.Found") -> Analysis:
            value, depth, nodes, variations = found
            lines = tuple(
                Line(*own, moves=tuple(names if is_named else root.values(numbers)))
                for numbers, names, own in variations
            )
            best = lines[0].moves[0] if lines else None
            return Analysis(*value, best=best, lines=lines, depth=depth, nodes=nodes)

        report = None if on_progress is None else lambda found: on_progress(analysis(found))
        return analysis(self._native.search(root, request, report))
