"""One fast search for many board games.

>>> import plyad
>>> position = plyad.Position("connect4")
>>> position.play("4 4 3 3")
>>> plyad.Searcher().solve(position).result
'win'

Subclass `Rules` to add a game of your own.
"""

from . import _native
from .checking import check
from .errors import (
    FenError,
    GameError,
    IllegalMoveError,
    NetworkError,
    OptionError,
    PlyadError,
    RequestError,
    ResourceError,
    RulesError,
)
from .position import Position, read_games
from .program import main
from .rules import Outcome, Rules
from .searcher import Analysis, Line, Searcher
from .studying import Review, Tree, Verdict, review, tree
from .training import train

__version__ = _native.VERSION
__all__ = [
    "Analysis",
    "FenError",
    "GameError",
    "IllegalMoveError",
    "Line",
    "NetworkError",
    "OptionError",
    "Outcome",
    "PlyadError",
    "Position",
    "RequestError",
    "ResourceError",
    "Review",
    "Rules",
    "RulesError",
    "Searcher",
    "Tree",
    "Verdict",
    "check",
    "main",
    "read_games",
    "review",
    "train",
    "tree",
]
