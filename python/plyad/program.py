"""The `plyad` command."""

import contextlib
import signal
import sys
from typing import NoReturn

from . import _native
from .rules import Rules, _script


def main(**games: Rules) -> NoReturn:
    """Runs the `plyad` command on this process's arguments, and exits.

    Each keyword adds a game of that name, which begins at the given position:
    `plyad.main(pile=Pile())`. `play`, `match` and `web` run the same script again as their
    engines, so it must do nothing slow before this call. What the rules print goes to stderr.
    """
    arguments = sys.argv[1:]
    if sys.argv[0] in ("", "-") or "ipykernel" in sys.modules:
        raise RuntimeError("plyad.main runs its script again, so call it from a file")
    script = [sys.executable, *sys.orig_argv[1 : len(sys.orig_argv) - len(arguments)]]
    name = "plyad" if sys.argv[0].endswith("__main__.py") else sys.argv[0]
    # The game that is added last is the one that the page starts on.
    scripts = [_script(start, game) for game, start in reversed(games.items())]
    # Python's own handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with contextlib.redirect_stdout(sys.stderr):
        has_succeeded = _native.main([name, *arguments], script, scripts)
    sys.exit(0 if has_succeeded else 1)
