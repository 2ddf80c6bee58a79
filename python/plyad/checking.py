"""Testing a game's rules."""

import math
import random
from collections.abc import Hashable, Iterable

from . import _native
from .errors import RulesError, _whole
from .rules import Outcome, Rules, _script

_Facts = tuple[int | None, Outcome | None, frozenset[Hashable]]


def check(start: Rules, positions: int = 2000) -> None:
    """Plays seeded random games from `start`, and tests the rules in so many `positions`.

    Raises `RulesError` for the first rule that the game breaks, with the moves that lead there.
    """
    _whole("positions", positions, 1, 10**9)
    script = _script(start)
    seen = _check_identity(start, positions)
    if script.offers.evaluate:
        _check_evaluation([it.evaluate() for it in seen])
    if script.offers.read_fen and not isinstance(read := start.read_fen(start.fen()), Rules):
        raise RulesError(f"`read_fen` must return a position, not {read!r}")
    _native.check(script, positions)
    if script.offers.board:
        _check_symbols({symbol for it in seen for row in it.board() for symbol in row})


def _check_evaluation(values: list[float]) -> None:
    for value in values:
        if not hasattr(value, "__float__") or not math.isfinite(value):
            raise RulesError(f"`evaluate` must return a finite number, not {value!r}")
    if any(values) and max(map(abs, values)) <= 1:
        raise RulesError("`evaluate` is rounded, and 100 is a fair lead: its values are too small")


def _check_symbols(symbols: set[str]) -> None:
    if symbols - {"."} == {"X", "O"}:
        raise RulesError("capitals in a `board` are all the first player's: use `x` and `o`")


def _facts(position: Rules) -> _Facts:
    outcome = position.outcome()
    if outcome is not None:
        if not isinstance(outcome, Outcome):
            raise RulesError(f"`outcome` must return an Outcome or None, not {outcome!r}")
        return None, outcome, frozenset()
    if not isinstance(given := position.moves(), Iterable):
        raise RulesError(f"`moves` must return a list or the like, not {given!r}")
    moves = list(given)
    if not all(isinstance(it, Hashable) for it in moves):
        raise RulesError(f"a move must be hashable, as a tuple is and a list is not: {moves!r}")
    return position.side_to_move(), None, frozenset(moves)


def _check_identity(start: Rules, positions: int) -> list[Rules]:
    """The engine asks about each FEN once, so it cannot see that two positions share one.

    Returns the positions that it saw, where the game went on.
    """
    dice, position, names, seen = random.Random(0), start, list[str](), list[Rules]()
    facts, children = dict[str, _Facts](), dict[tuple[str, Hashable], str]()

    def require(holds: bool, rule: str) -> None:
        if not holds:
            place = f"after '{' '.join(names)}'" if names else "at the start"
            raise RulesError(f"{place}: {rule}")

    for _ in range(positions):
        fen, own = position.fen(), _facts(position)
        require(isinstance(fen, str), f"`fen` must return a string, not {fen!r}")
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
        seen.append(position)
        position, names = child, [*names, name]
    return seen
