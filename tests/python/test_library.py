"""The module, on the built-in games."""

import copy
import doctest
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest

import plyad
from plyad import Outcome, Position, Searcher

ROOT = Path(__file__).parents[2]


def after(game, moves, **terms):
    position = Position(game, **terms)
    position.play(moves)
    return position


def command(*words, stdin=""):
    call = [sys.executable, "-m", "plyad", *map(str, words)]
    return subprocess.run(call, input=stdin, text=True, capture_output=True, check=True).stdout


def perft(position, depth):
    count = 0
    for move in position.moves():
        position.play(move)
        count += perft(position, depth - 1) if depth > 1 else 1
        assert position.undo() == move
    return count


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1")
    manual = (ROOT / "docs/python.md").read_text()
    code = "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    assert "plyad.train" in code
    code = code.replace("minutes=2", "minutes=0.02").replace("from pile import Pile", "")
    exec(code, {"__name__": "manual"})
    for module in plyad, plyad.position:
        assert doctest.testmod(module).failed == 0


def test_moves_match_published_counts():
    assert [perft(Position(it), 3) for it in ("chess", "checkers", "ataxx")] == [8902, 302, 6460]


def test_a_search_and_a_review_agree_with_the_command(tmp_path):
    position = after("chess", "e2e4 c7c5")
    reply = command("--batch", stdin="position startpos moves e2e4 c7c5\ngo nodes 20000")
    assert f"bestmove {Searcher().search(position, nodes=20000).best}" in reply

    (tmp_path / "a.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1")
    lines = command("review", tmp_path / "a.pgn", "--nodes", 5000, "--json").splitlines()
    verdicts = plyad.review(*plyad.read_games(tmp_path / "a.pgn"), nodes=5000).verdicts
    assert [it.move for it in verdicts] == [json.loads(it)["move"] for it in lines]
    assert verdicts[2].judgement == json.loads(lines[2])["judgement"] == "blunder"


def test_solving():
    found = Searcher().solve(after("connect4", "4 4 3 3"))
    assert (found.result, found.plies, found.best in "25") == ("win", 3, True)
    assert Searcher().solve(Position("tictactoe")).result == "draw"
    assert Searcher().solve(Position("othello:4"), goal="margin").margin == -10
    assert Searcher().solve(Position("connect4"), nodes=100).result is None
    over = after("tictactoe", "a1 b1 a2 b2 a3")
    assert (over.outcome(), Searcher().search(over).best) == (Outcome.win(0), None)


@pytest.mark.parametrize(
    ("kind", "work"),
    [
        (plyad.GameError, lambda: Position("go:99")),
        (plyad.FenError, lambda: Position("chess", fen="8/8")),
        (plyad.OptionError, lambda: Position("go", options={"Komi": "much"})),
        (plyad.OptionError, lambda: Searcher(algorithm="magic")),
        (plyad.OptionError, lambda: Searcher().search(Position(), nodes=-1)),
        (plyad.NetworkError, lambda: Searcher(network=b"no network")),
        (plyad.RequestError, lambda: Searcher("uct").solve(Position("tictactoe"))),
        (plyad.ResourceError, lambda: plyad.read_games("no such file")),
    ],
)
def test_errors_have_kinds(kind, work):
    with pytest.raises(kind):
        work()


def test_another_games_network_is_refused():
    searcher = Searcher(network=plyad.train("tictactoe", rounds=1, games=8, algorithm="alphabeta"))
    assert searcher.search(Position("tictactoe"), depth=2).best
    with pytest.raises(plyad.NetworkError, match="tictactoe"):
        searcher.search(Position("connect4"), depth=2)


def test_an_illegal_move_changes_nothing():
    position = after("tictactoe", "b2")
    with pytest.raises(plyad.IllegalMoveError, match="b2 is occupied") as caught:
        position.play(["a1", "b2"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.ply, error.reason, position.played()) == (3, "Occupied", ["b2"])


def test_pickles_and_copies():
    position = after("go:9", "E5 C3", options={"Komi": 0.5})
    searcher = Searcher(skill=3, seed=5)
    for twin in pickle.loads(pickle.dumps(position)), copy.deepcopy(position), position.copy():
        assert twin == position and twin.undo() == "C3" and twin != position
    twin, found = pickle.loads(pickle.dumps(searcher)), searcher.search(position, nodes=50)
    assert twin.search(position, nodes=50) == pickle.loads(pickle.dumps(found))


def test_other_threads_run_during_a_search_and_can_stop_it():
    searcher, has_begun, found = Searcher(), threading.Event(), []

    def search():
        found.append(searcher.search(Position(), depth=99, on_progress=lambda _: has_begun.set()))

    thread = threading.Thread(target=search)
    thread.start()
    has_begun.wait()
    with pytest.raises(RuntimeError, match="already searching"):
        searcher.search(Position(), depth=1)
    searcher.stop()
    thread.join()
    assert found[0].best in Position().moves()


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_a_search_and_the_searcher_lives_on():
    searcher = Searcher()
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        searcher.solve(Position("connect4:9x7"))
    assert searcher.search(Position("tictactoe"), depth=9).score == 0


def test_pictures_are_svg():
    for game, moves in ("chess", "e4"), ("go:9", "E5"), ("hex:5", "c3"), ("janggi", ""):
        assert ElementTree.fromstring(after(game, moves)._repr_svg_()).tag.endswith("svg")
    name = "tree:((3,12,8),(2,4,6),(14,5,2))"
    tree = plyad.tree(name)
    assert str(tree) == command("tree", name)
    assert ElementTree.fromstring(tree._repr_svg_()).tag.endswith("svg")
