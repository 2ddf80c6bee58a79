"""Games that are written in Python."""

import functools
import operator
import os
import signal
import subprocess
import sys
import traceback
from collections import Counter
from pathlib import Path

import pytest
from pile import Faulty, Pile
from python_games import Domineering, InARow, Nim

import plyad
from plyad import Outcome, Position, Searcher

ROOT = Path(__file__).parents[2]


def run(script, *words, stdin="", **more):
    call = [sys.executable, ROOT / script, *map(str, words)]
    return subprocess.run(call, input=stdin, text=True, capture_output=True, check=True, **more)


def test_the_solver_agrees_with_theory():
    searcher = Searcher()
    for left in 1, 3, 11, 12, 100:
        found = searcher.solve(Pile(left))
        plies = 2 * (left // 3) + (left % 3 > 0)
        assert (found.result, found.plies) == ("win" if left % 3 else "loss", plies)
        assert left % 3 in (0, found.best)
    for heaps in (2, 3, 4), (3, 5, 6), (1, 4, 5, 2), (2, 2):
        wins = functools.reduce(operator.xor, heaps) != 0
        for goal in "result", "distance":
            found = searcher.solve(Nim(heaps), goal=goal)
            assert found.result == ("win" if wins else "loss")
            assert (
                not wins or functools.reduce(operator.xor, Nim(heaps).play(found.best).heaps) == 0
            )
    assert searcher.solve(InARow(3, 3, 3, False)).result == "draw"
    assert searcher.solve(InARow(4, 3, 3, False), goal="result").result == "win"


def test_the_solver_gives_up_on_a_game_that_repeats():
    class Endless(Pile):
        def moves(self):
            return [1, -1] if self.left < 6 else [1]

    for start in Endless(4), Pile(300):
        found = Searcher().solve(start, nodes=10_000_000)
        assert found.result is None and found.nodes < 5_000_000


def test_distances_agree_with_plain_minimax():
    known = {}

    def value(position):
        if (outcome := position.outcome()) is not None:
            sign = 1 if outcome.winner == position.side_to_move() else -1
            return 0 if outcome.winner is None else 100 * sign
        if position.fen() not in known:
            best = max(-value(position.play(move)) for move in position.moves())
            known[position.fen()] = best - (best > 0) + (best < 0)
        return known[position.fen()]

    for start in Nim((2, 4, 5, 6)), Nim((3, 4, 7)), InARow(4, 3, 3, True), Domineering(4, "." * 16):
        searcher = Searcher()
        for position in start, *map(start.play, start.moves()):
            found = searcher.solve(position)
            sign = {"win": 1, "draw": 0, "loss": -1}[found.result]
            assert sign * (100 - (found.plies or 0)) == value(position)


@pytest.mark.parametrize(
    "algorithm", ["auto", "minimax", "alphabeta", "alphabeta-plain", "montecarlo", "mcts", "uct"]
)
def test_every_algorithm_finds_the_win(algorithm):
    assert Searcher(algorithm, threads=2).search(Pile(5), nodes=3000).best == 2


def test_no_question_is_asked_twice():
    asked = Counter()

    class Counted(Pile):
        def moves(self):
            asked["moves", self.left, self.side] += 1
            return super().moves()

        def play(self, move):
            asked["play", self.left, self.side, move] += 1
            return super().play(move)

    searcher = Searcher("minimax")
    assert searcher.search(Counted(18), depth=18).nodes > 1000
    searcher.solve(Counted(17, 1))
    assert set(asked.values()) == {1}


@pytest.mark.parametrize(
    "work",
    [
        lambda: Searcher(threads=2).search(Faulty(), depth=9),
        lambda: Searcher("mcts").search(Faulty(), nodes=500),
        lambda: Searcher().solve(Faulty()),
        lambda: Position(Faulty(6)).moves(),
        lambda: plyad.check(Faulty()),
        lambda: plyad.tree(Faulty(7)),
        lambda: plyad.train(Faulty(), rounds=1, games=8),
    ],
)
def test_an_exception_reaches_the_caller_with_its_traceback(work):
    with pytest.raises(ZeroDivisionError) as caught:
        work()
    assert traceback.extract_tb(caught.tb)[-1].line.endswith("1 / 0")


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_rules_that_are_stuck():
    class Stuck(Pile):
        def moves(self):
            os.kill(os.getpid(), signal.SIGINT)
            while True:
                pass

    searcher = Searcher()
    with pytest.raises(KeyboardInterrupt):
        searcher.search(Stuck())
    assert searcher.solve(Pile()).best == 2


def spoiling(self, move):
    self.left -= move
    return type(self)(self.left, 1 - self.side)


@pytest.mark.parametrize(
    ("methods", "complaint"),
    [
        ({"fen": lambda self: str(self.left)}, "`fen` must hold all"),
        ({"fen": lambda self: (self.left, self.side)}, "`fen` must return a string"),
        ({"play": lambda self, move: None}, "`play` must return a new position"),
        ({"play": spoiling}, "`play` must leave its own position"),
        ({"outcome": lambda self: None}, "must have a move"),
        ({"outcome": lambda self: self.left == 0}, "`outcome` must return an Outcome"),
        ({"side_to_move": lambda self: self.side + 1}, "must return 0 or 1, not 2"),
        ({"move_name": lambda self, move: "take"}, "names of moves must differ"),
        ({"board": lambda self: ["..", "."]}, "rows of one length"),
        ({"board": lambda self: ["XO"]}, "use `x` and `o`"),
        ({"moves": lambda self: [[1]]}, "must be hashable"),
        ({"moves": lambda self: None}, "`moves` must return a list"),
        ({"read_fen": lambda self, text: None}, "`read_fen` must return a position"),
        ({"evaluate": lambda self: None}, "must return a finite number"),
        ({"evaluate": lambda self: 0.4}, "too small"),
        ({"look": "stone"}, "`look` must be one of"),
        ({"sides": ("a",)}, "`sides` must be two names"),
    ],
)
def test_check_names_the_broken_rule(methods, complaint):
    plyad.check(Pile())
    with pytest.raises(plyad.RulesError, match=complaint):
        plyad.check(type("Broken", (Pile,), methods)())


def test_a_move_is_any_hashable_value():
    class Token:
        def __init__(self, count):
            self.count = count

    takes = {("take", 1): 1, Token(2): 2, Token(3): 3, -7: 4, frozenset("ab"): 5}

    class Odd(Pile):
        def moves(self):
            return (move for move, count in takes.items() if count <= self.left)

        def play(self, move):
            return super().play(takes[move])

        def move_name(self, move):
            return f"t{takes[move]}"

    plyad.check(Odd(20))
    assert [takes[Searcher().solve(Odd(12 + it)).best] for it in range(1, 6)] == [1, 2, 3, 4, 5]
    position = Position(Nim((1, 2)))
    position.play("1-2 0-1")
    assert position.outcome() == Outcome.win(0)


def test_training_repeats_in_any_process(tmp_path):
    code = (
        "import plyad, python_games, sys\n"
        "game = python_games.Nim((2, 3, 4))\n"
        "network = plyad.train(game, rounds=1, games=40, seed=1, output=sys.argv[1])\n"
        "assert plyad.Searcher(network=network).search(game, depth=9).best == (2, 3)"
    )
    for seed in "12":
        paths = os.pathsep.join(sys.path)
        environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": paths}
        subprocess.run([sys.executable, "-c", code, tmp_path / seed], env=environment, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_the_engine_reports_an_exception_and_lives_on():
    commands = "go depth 9\nsetoption name Game value pile\ngo solve nodes 9999\n"
    done = run("tests/python/pile.py", "--game=faulty", "--batch", stdin=commands)
    assert "the game's rules raised ZeroDivisionError" in done.stdout
    assert "1 / 0" in done.stderr and "stray" not in done.stdout
    assert done.stdout.splitlines()[-1].startswith("bestmove 2")


def test_commands_that_start_engines(tmp_path):
    words = "match", "pile", "alphabeta", "minimax", "--games=2", "--depth=11", "--random-plies=0"
    score = run("tests/python/pile.py", *words, cwd=tmp_path).stdout
    assert "1 wins, 0 draws, 1 losses" in score and "Forfeits: none" in score
    script = "examples/domineering.py"
    assert "c3" in run(script, "play", "domineering", stdin="c3\nquit\n", cwd=tmp_path).stdout


def test_the_wrapper_of_openspiel():
    pytest.importorskip("pyspiel")
    done = run("benches/python.py", "spiel", "--games=1", "--simulations=10")
    assert done.stdout.count("passes") >= 10
