"""Testing a game's rules."""

import random
from collections.abc import Hashable

from . import _native
from .errors import RulesError, _within
from .rules import Outcome, Rules, _script

_Facts = tuple[int | None, Outcome | None, frozenset[Hashable]]


def check(start: Rules, positions: int = 2000) -> None:
    """Plays seeded random games from `start`, and tests the rules in so many `positions`.

    Raises `RulesError` for the first rule that the game breaks, with the moves that lead there.
    """
    _within("positions", positions, 1, 10**9)
    script = _script(start)
    _check_identity(start, positions)
    _native.check(script, positions)


def _facts(position: Rules) -> _Facts:
    outcome = position.outcome()
    if outcome is not None:
        if not isinstance(outcome, Outcome):
            raise RulesError(f"`outcome` must return an Outcome or None, not {outcome!r}")
        return None, outcome, frozenset()
    return position.side_to_move(), None, frozenset(position.moves())


def _check_identity(start: Rules, positions: int) -> None:
    """The engine asks about each FEN once, so it cannot see that two positions share one."""
    dice, position, names = random.Random(0), start, list[str]()
    facts, children = dict[str, _Facts](), dict[tuple[str, Hashable], str]()

    def require(holds: bool, rule: str) -> None:
        if not holds:
            place = f"after '{' '.join(names)}'" if names else "at the start"
            raise RulesError(f"{place}: {rule}")

    for _ in range(positions):
        fen, own = position.fen(), _facts(position)
        ambiguity = f"`fen` must hold all that the game depends on, and '{fen}' does not"
        require(facts.setdefault(fen, own) == own, ambiguity)
        if position.outcome() is not None:
            position, names = start, []
            continue
        require(bool(own[2]), "a game that goes on must have a move: give an `outcome`, or a pass")
        move = dice.choice(list(position.moves()))
        name, child = position.move_name(move), position.play(move)
        require(isinstance(child, Rules), f"`play` must return a new position, not {child!r}")
        is_unchanged = (position.fen(), _facts(position)) == (fen, own)
        require(is_unchanged, f"`play` must leave its own position as it was, and {name} does not")
        require(children.setdefault((fen, move), child.fen()) == child.fen(), ambiguity)
        position, names = child, [*names, name]
