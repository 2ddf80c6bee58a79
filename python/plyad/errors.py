"""The exceptions. One that a game's own rules raise is passed on as it is."""


class PlyadError(Exception):
    """The base of them all."""


class IllegalMoveError(PlyadError, ValueError):
    """A move was refused."""

    ply: int | None = None
    """Its number in the game, from 1."""
    reason: str | None = None
    """Why, as a word such as `Occupied`, `Ko` or `GameOver`."""


class FenError(PlyadError, ValueError):
    """A FEN describes no position of the game."""


class GameError(PlyadError, ValueError):
    """There is no such game, or no such size of it."""


class OptionError(PlyadError, ValueError):
    """There is no such option, or a setting cannot have that value."""


class NetworkError(PlyadError, ValueError):
    """A network is damaged, or is for another game."""


class RequestError(PlyadError, ValueError):
    """The search cannot do what is asked, such as prove a result by random games."""


class RulesError(PlyadError):
    """A game does not do what `Rules` asks of it."""


class ResourceError(PlyadError, OSError):
    """The system refused memory, a thread or a file."""


_BY_KIND: dict[str, type[PlyadError]] = {
    "IllegalMove": IllegalMoveError,
    "BadFen": FenError,
    "BadGame": GameError,
    "UnknownOption": OptionError,
    "BadValue": OptionError,
    "BadNetwork": NetworkError,
    "BadRequest": RequestError,
    "BrokenRules": RulesError,
    "System": ResourceError,
}


def _exception(kinds: list[str], message: str, ply: int | None) -> PlyadError:
    """The exception for an error of the engine's. `kinds` has its kind, and those of its causes."""
    error = next((_BY_KIND[it] for it in kinds if it in _BY_KIND), PlyadError)(message)
    if isinstance(error, IllegalMoveError):
        error.ply, error.reason = ply, kinds[-1]
    return error


def _whole(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {value!r}")
    _within(name, value, least, most)


def _within(name: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise OptionError(f"{name} must be from {least:,} to {most:,}, not {value}")
