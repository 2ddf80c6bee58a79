"""Training a network by self-play."""

import os
from collections.abc import Callable
from datetime import timedelta
from types import SimpleNamespace
from typing import Literal

from . import _native
from .errors import _whole, _within
from .position import Position, _as_position
from .rules import Rules
from .searcher import Network, _network_bytes


def train(
    game: Position | Rules | str,
    *,
    minutes: float = 1,
    rounds: int | None = None,
    games: int = 200,
    algorithm: Literal["auto", "alphabeta", "mcts"] = "auto",
    start: Network | Literal["zero"] | None = None,
    output: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    seed: int | None = None,
    on_progress: Callable[[str], object] | None = None,
) -> bytes:
    """Trains as `plyad train` does, and returns the best network, for `Searcher(network=...)`.

    Args:
        game: Games begin at its start, under its options.
        minutes: How long to train.
        rounds: Train for so many rounds of so many `games` instead. With a `seed` and one
            thread, the result repeats.
        algorithm: The search that the network is for. "auto" chooses.
        start: A network to improve on, or "zero". By default it is the game's own evaluation.
        output: A file that keeps the best network, even after Ctrl-C, and that a later run
            resumes from. The games are kept in the folder `OUTPUT.data`.
        threads: By default every core, or one for a game that is written in Python.
        seed: The seed of the openings and the first weights.
        on_progress: Gets a line for each round. Try `print`.
    """
    _within("minutes", minutes, 0, 10**7)
    _whole("rounds", rounds, 1, 10**9)
    _whole("games", games, 1, 10**9)
    _whole("threads", threads, 1, 1024)
    _whole("seed", seed, 0, 2**64 - 1)
    position = _as_position(game)
    plan = SimpleNamespace(
        time=timedelta(minutes=minutes),
        rounds=None if rounds is None else (rounds, games),
        algorithm=algorithm,
        threads=threads or (1 if isinstance(position.game, Rules) else None),
        seed=seed,
        from_zero=start == "zero",
        network=None if start == "zero" else _network_bytes(start),
        output=output,
    )
    return _native.train(position._native, plan, on_progress or (lambda line: None))
