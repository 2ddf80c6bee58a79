"""Any of OpenSpiel's games for two, with no chance and nothing hidden, as a game of Plyad's.

pip install open_spiel
SPIEL=breakthrough python examples/spiel.py play breakthrough
"""

import os
from typing import Any

import pyspiel

import plyad


class Spiel(plyad.Rules):
    """A move is OpenSpiel's number for an action."""

    def __init__(self, state: Any) -> None:
        self.state = state

    def side_to_move(self) -> int:
        return max(int(self.state.current_player()), 0)

    def outcome(self) -> plyad.Outcome | None:
        if not self.state.is_terminal():
            return None
        first, second = self.state.returns()
        return plyad.Outcome.DRAW if first == second else plyad.Outcome.win(int(second > first))

    def moves(self) -> Any:
        return self.state.legal_actions()

    def play(self, move: int) -> "Spiel":
        return Spiel(self.state.child(move))

    def fen(self) -> str:
        # Many of its games print less than their whole state, and the moves always tell it.
        return f"{self.state.get_game()} {self.state.history_str()}"

    def __str__(self) -> str:
        return str(self.state)


if __name__ == "__main__":
    game = pyspiel.load_game(os.environ.get("SPIEL", "breakthrough"))
    plyad.main(**{game.get_type().short_name: Spiel(game.new_initial_state())})
