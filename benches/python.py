"""The Python module beside easyAI, beside the binary, and against OpenSpiel's MCTS."""

import argparse
import math
import signal
import statistics
import sys
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from harness import Plyad, heading, row
from python_games import Domineering, InARow, Nim

import plyad

T = TypeVar("T")
# The seconds after which easyAI is stopped.
PATIENCE = 20
TUNED_ON = {
    "Nim 2,4,5,6,7": Nim((2, 4, 5, 6, 7)),
    "4,4,3": InARow(4, 4, 3, False),
    "4,4,4": InARow(4, 4, 4, False),
    "Connect Four 5x4": InARow(5, 4, 4, True),
    "Domineering 5x5": Domineering(5, "." * 25),
}
REPORTED = {
    "Nim 3,5,6,7,9": Nim((3, 5, 6, 7, 9)),
    "5,4,3": InARow(5, 4, 3, False),
    "5,3,4": InARow(5, 3, 4, False),
    "Connect Four 4x5": InARow(4, 5, 4, True),
    "Connect Four 6x4": InARow(6, 4, 4, True),
    "Domineering 6x5": Domineering(6, "." * 30),
}
SPIEL_GAMES = [
    "breakthrough(rows=6,columns=6)",
    "clobber",
    "connect_four",
    "dots_and_boxes(num_rows=3,num_cols=3)",
    "havannah(board_size=4)",
    "hex(board_size=5)",
    "mancala",
    "nim",
    "oware",
    "pentago",
    "quoridor(board_size=5)",
    "y(board_size=7)",
]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


class Easy:
    """The same rules as easyAI takes them. It can take moves back, which spares it deep copies."""

    players = ()

    def __init__(self, start: plyad.Rules) -> None:
        self.line = [start]

    def possible_moves(self) -> Any:
        return self.line[-1].moves()

    def make_move(self, move: Hashable) -> None:
        self.line.append(self.line[-1].play(move))

    def unmake_move(self, _: Hashable) -> None:
        self.line.pop()

    def switch_player(self) -> None:
        pass

    def is_over(self) -> bool:
        return self.line[-1].outcome() is not None

    def scoring(self) -> int:
        outcome = self.line[-1].outcome()
        if outcome is None or outcome.winner is None:
            return 0
        return 100 if outcome.winner == self.line[-1].side_to_move() else -100

    def ttentry(self) -> str:
        return self.line[-1].fen()


def easy_time(solve: Callable[[], int], result: str | None) -> float:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(PATIENCE)
    try:
        seconds, value = timed(solve)
    except KeyboardInterrupt:
        return PATIENCE
    signal.alarm(0)
    assert result == ("draw", "win", "loss")[value]
    return seconds


def compare_solvers(name: str, start: plyad.Rules) -> list[float]:
    from easyAI import TranspositionTable as Table
    from easyAI.AI import solve_with_depth_first_search, solve_with_iterative_deepening

    ours, found = timed(lambda: plyad.Searcher().solve(start, goal="result"))
    ours_exact, exact = timed(lambda: plyad.Searcher().solve(start))
    # easyAI cannot tell that a draw is proven, so it is told where the game ends.
    depths = range(1, 1 + (exact.plies or start.fen().count(".")))
    depth_first = easy_time(
        lambda: solve_with_depth_first_search(Easy(start), 100, tt=Table()), found.result
    )
    deepening = easy_time(
        lambda: solve_with_iterative_deepening(Easy(start), depths, 100, None, Table(), False)[0],
        exact.result,
    )
    times = ours, depth_first, ours_exact, deepening
    row(name, exact.result, *(f"over {it} s" if it == PATIENCE else f"{it:.2f} s" for it in times))
    return [depth_first / ours, deepening / ours_exact, min(depth_first, deepening) / ours]


def solving(args: argparse.Namespace) -> None:
    columns = "Plyad's result", "easyAI, depth first", "Plyad's distance", "easyAI, deepening"
    heading("Solving the same rules", "game", "value", *columns)
    games = TUNED_ON if args.tuning else REPORTED
    ratios = [compare_solvers(name, start) for name, start in games.items()]
    means = map(statistics.geometric_mean, zip(*ratios, strict=True))
    for name, mean in zip(("result", "distance", "result, by its better way"), means, strict=True):
        print(f"{name}: {mean:.1f} times as fast, by the geometric mean")


def speed_ratio(binary: Path, game: str, moves: str, nodes: int) -> float:
    position = plyad.Position(game)
    position.play(moves)
    searcher = plyad.Searcher()
    ours, found = timed(lambda: searcher.search(position, nodes=nodes))
    with Plyad(binary, Game=game, OwnBook="false") as engine:
        engine.timed(f"position startpos moves {moves}\nquery p1turn", "response")
        theirs, lines = engine.timed(f"go nodes {nodes}", "bestmove")
    assert lines[-1].split()[1] == found.best
    return theirs / ours


def speed(args: argparse.Namespace) -> None:
    heading("The module's speed over the binary's", "game", "median of 11")
    for case in ("chess", "e2e4 c7c5", 10**6), ("go:9", "E5", 4000), ("othello", "f5", 3 * 10**6):
        ratios = [speed_ratio(args.plyad, *case) for _ in range(11)]
        row(case[0], f"{statistics.median(ratios):.3f}")


def spiel_game(name: str, seed: int, simulations: int, is_timed: bool) -> float:
    """Plyad's score. It gets the simulations of OpenSpiel's C++ MCTS, or the time they took."""
    import pyspiel
    from spiel import Spiel

    game, searcher = pyspiel.load_game(name), plyad.Searcher("mcts", seed=seed)
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, rollouts, math.sqrt(2), simulations, 1000, True, seed, False)
    state = game.new_initial_state()
    seconds, _ = timed(lambda: bot.step(state))
    while not state.is_terminal():
        if state.current_player() == seed % 2:
            nodes, movetime = (None, 1000 * seconds) if is_timed else (simulations, None)
            move = searcher.search(Spiel(state.clone()), nodes=nodes, movetime=movetime).best
        else:
            seconds, move = timed(lambda: bot.step(state))
        state.apply_action(move)
    own, other = state.returns()[seed % 2], state.returns()[1 - seed % 2]
    return 0.5 if own == other else float(own > other)


def spiel(args: argparse.Namespace) -> None:
    import pyspiel

    sys.path.append(str(Path(__file__).parent.parent / "examples"))
    from spiel import Spiel

    heading("Against OpenSpiel's MCTS", "game", "`check`", "score")
    for name in SPIEL_GAMES:
        plyad.check(Spiel(pyspiel.load_game(name).new_initial_state()), positions=300)
        seeds = range(1, args.games + 1)
        scores = [spiel_game(name, seed, args.simulations, not args.untimed) for seed in seeds]
        row(f"`{name}`", "passes", f"{sum(scores):g} of {len(scores)}")


def main() -> None:
    kinds = {kind.__name__: kind for kind in (solving, speed, spiel)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--plyad", type=Path, default="target/release/plyad")
    parser.add_argument("--tuning", action="store_true", help="solve the games that were tuned on")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--simulations", type=int, default=500)
    parser.add_argument("--untimed", action="store_true", help="play with equal simulations")
    args = parser.parse_args()
    kinds[args.kind](args)


if __name__ == "__main__":
    main()
