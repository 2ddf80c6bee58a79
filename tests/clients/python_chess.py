"""python-chess, the library behind lichess-bot, as a client: `python_chess.py PLYAD`.

The tests of Syzygy tables run if PLYAD_SYZYGY names a folder with those of three and four men.
"""

import io
import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import chess.syzygy

PLYAD = sys.argv.pop(1)
TABLES = os.environ.get("PLYAD_SYZYGY")
QUICK = chess.engine.Limit(nodes=2000)


def allows_mate(board, move):
    def mates(reply):
        board.push(reply)
        is_mate = board.is_checkmate()
        board.pop()
        return is_mate

    board.push(move)
    found = any(mates(it) for it in list(board.legal_moves))
    board.pop()
    return found


def mate_traps(count, seed):
    """Positions from random games in which a capture allows mate in one, or most moves do."""
    chance, board = random.Random(seed), chess.Board()
    while count:
        if board.is_game_over() or board.ply() > 120:
            board.reset()
        moves = list(board.legal_moves)
        if allows_mate(board, move := chance.choice(moves)):
            bad = [it for it in moves if allows_mate(board, it)]
            is_tempting = 2 * len(bad) > len(moves) or any(map(board.is_capture, bad))
            if is_tempting and len(bad) < len(moves):
                count -= 1
                yield board.copy(stack=False), bad
        board.push(move)


class Client(unittest.TestCase):
    def setUp(self):
        self.engine = chess.engine.SimpleEngine.popen_uci(PLYAD, timeout=60)
        self.addCleanup(self.engine.quit)

    def test_it_plays_whole_games_on_a_clock_while_pondering(self):
        clock = chess.engine.Limit(white_clock=0.3, black_clock=0.3, white_inc=0, black_inc=0)
        for board in [chess.Board(), chess.Board.from_chess960_pos(7)]:
            hits = 0
            while not board.is_game_over():
                result = self.engine.play(board, clock, ponder=True, game=board.chess960)
                board.push(result.move)
                if not board.is_game_over():
                    # Every other reply is the expected one, which python-chess sends as ponderhit.
                    expected = result.ponder if board.fullmove_number % 2 else None
                    hits += expected is not None
                    board.push(expected or next(iter(board.legal_moves)))
            self.assertGreater(hits, 0)

    def test_it_analyses_several_lines(self):
        self.engine.configure({"UCI_ShowWDL": True})
        lines = self.engine.analyse(chess.Board(), chess.engine.Limit(depth=8), multipv=4)
        self.assertEqual(
            [(line["multipv"], line["depth"]) for line in lines], [(n, 8) for n in range(1, 5)]
        )
        self.assertEqual(len({line["pv"][0] for line in lines}), 4)
        scores = [line["score"].white() for line in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))
        self.assertEqual(lines[0]["wdl"].white().total(), 1000)

    def test_the_default_options_of_lichess_bot_are_accepted(self):
        options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/"}
        self.engine.configure(options | {"UCI_ShowWDL": True})
        self.assertIn(
            "hashfull", self.engine.play(chess.Board(), QUICK, info=chess.engine.INFO_ALL).info
        )

    def test_a_book_of_random_games_is_followed(self):
        chance, entries, expected = random.Random(2), {}, []
        for _ in range(10):
            board = chess.Board(chess960=True)
            while not board.is_game_over() and board.ply() < 150:
                rare = [it for it in board.legal_moves if it.promotion or board.is_castling(it)]
                move = chance.choice(rare or list(board.legal_moves))
                move = entries.setdefault(chess.polyglot.zobrist_hash(board), move)
                expected.append((board.copy(stack=False), move))
                board.push(move)
        with tempfile.NamedTemporaryFile() as file:
            for key, move in sorted(entries.items()):
                bits = move.to_square | move.from_square << 6 | (move.promotion or 1) - 1 << 12
                file.write(struct.pack(">QHHI", key, bits, 1, 0))
            file.flush()
            self.engine.configure({"BookFile": file.name, "OwnBook": True})
            for board, move in expected:
                self.assertEqual(self.engine.play(board, QUICK).move, move, board.fen())

    def test_endless_analysis_stops_on_request(self):
        with self.engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info.get("depth") == 9)
        self.assertIn(analysis.wait().move, chess.Board().legal_moves)

    def test_every_algorithm_mates_in_one(self):
        board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
        for algorithm in set(self.engine.options["Algorithm"].var) - {"random"}:
            move = self.engine.play(board, QUICK, options={"Algorithm": algorithm}).move
            self.assertEqual(board.san(move), "Ra8#", algorithm)

    def test_no_search_is_so_short_that_it_allows_mate_in_one(self):
        limits = [chess.engine.Limit(nodes=it) for it in (1, 100, 1000)]
        for board, bad in mate_traps(40, seed=3):
            for limit in [*limits, chess.engine.Limit(time=0)]:
                for algorithm in "auto", "mcts":
                    options = {"Algorithm": algorithm, "Seed": 1, "Hash": 1}
                    move = self.engine.play(board, limit, game=object(), options=options).move
                    self.assertNotIn(move, bad, f"{board.fen()} {algorithm} {limit}")


@unittest.skipUnless(TABLES, "PLYAD_SYZYGY is not set")
class Tables(unittest.TestCase):
    def setUp(self):
        self.engine = chess.engine.SimpleEngine.popen_uci(PLYAD, timeout=60)
        self.addCleanup(self.engine.quit)
        self.engine.configure({"SyzygyPath": TABLES, "Seed": 1})
        self.tables = self.enterContext(chess.syzygy.open_tablebase(TABLES))

    def keep_only(self, *patterns):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        for pattern in patterns:
            for path in Path(TABLES).glob(pattern):
                shutil.copy(path, folder)
        self.engine.configure({"SyzygyPath": folder})

    def assert_keeps(self, fen):
        board = chess.Board(fen)
        before = self.tables.probe_wdl(board)
        board.push(self.engine.play(board, QUICK).move)
        self.assertEqual(-self.tables.probe_wdl(board), before, fen)

    def assert_wins(self, board):
        winner = board.turn
        while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
            board.push(self.engine.play(board, QUICK).move)
        self.assertTrue(board.is_checkmate() and board.turn != winner, board.move_stack)

    def test_a_double_step_heeds_en_passant_with_or_without_distances(self):
        for pattern in "*.rtb?", "*.rtbw":
            self.keep_only(pattern)
            self.assert_keeps("8/8/8/8/5p2/8/6P1/5K1k w - - 0 1")
            self.assert_keeps("8/7k/8/8/p1K5/8/1P6/8 w - - 0 1")

    def test_a_pawn_promotes_into_a_table_that_is_missing(self):
        self.keep_only("KPvK.*")
        self.assert_wins(chess.Board("8/8/4k3/8/4K3/8/4P3/8 w - - 0 1"))

    def test_the_shortest_way_is_left_if_it_allows_a_third_repetition(self):
        board = chess.Board("8/8/8/4k3/8/8/8/KR6 w - - 0 1")
        start = board.copy()
        line = [self.engine.play(board, QUICK).move]
        board.push(line[0])
        line.append(self.engine.play(board, QUICK).move)
        board.push(line[1])
        # The game begins after that line. Its two moves are taken back and made again, in such a
        # way that only its last position occurs twice.
        back = [chess.Move(it.to_square, it.from_square) for it in line]
        board.clear_stack()
        detour = chess.Move(chess.A1, chess.A2), chess.Move(chess.A2, chess.A1)
        if line[0].from_square == chess.A1:
            detour = chess.Move(chess.B1, chess.C1), chess.Move(chess.C1, chess.B1)
        for move in detour[0], back[1], detour[1], line[1], *back:
            self.assertTrue(board.is_legal(move))
            board.push(move)
        self.assertEqual(board.epd(), start.epd())
        self.assertNotEqual(self.engine.play(board, QUICK).move, line[0])
        self.assert_wins(board)


class Rules(unittest.TestCase):
    def test_random_games_agree_on_moves_and_endings(self):
        chance = random.Random(0)
        for number in range(20):
            board = chess.Board.from_chess960_pos(chance.randrange(960))
            start, commands, expected = board.fen(), [], []
            while True:
                moves = " ".join(move.uci() for move in board.move_stack)
                commands.append(f"position fen {start} moves {moves}\nquery moves\nquery gameover")
                over = board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
                legal = sorted(move.uci() for move in board.legal_moves)
                expected += [legal, [str(over).lower()]]
                if over:
                    break
                board.push_uci(chance.choice(legal))
            output = subprocess.check_output(
                [PLYAD, "--option", "UCI_Chess960=true"], input="\n".join(commands), text=True
            )
            actual = [sorted(line.split()[1:]) for line in output.splitlines()]
            self.assertEqual(actual, expected, f"game {number}")

    def test_saved_games_are_pgn(self):
        with tempfile.NamedTemporaryFile("r") as file:
            match = "match chess auto alphabeta --nodes 500 --games 4 --output"
            subprocess.run([PLYAD, *match.split(), file.name], check=True, capture_output=True)
            for _ in range(4):
                game = chess.pgn.read_game(file)
                self.assertEqual(game.errors, [])
                self.assertEqual(game.end().board().result(claim_draw=True), game.headers["Result"])

    def test_annotated_games_are_read_and_written_whole(self):
        chance, games = random.Random(1), []
        for number in range(8):
            board = chess.Board.from_chess960_pos(number * 99) if number % 2 else chess.Board()
            node = game = chess.pgn.Game.from_board(board)
            while not board.is_game_over() and board.ply() < 150:
                moves = list(board.legal_moves)
                chance.shuffle(moves)
                node, parent = node.add_variation(moves[0], comment="(a; b"), node
                if len(moves) > 1 and chance.random() < 0.2:
                    parent.add_variation(moves[1], nags=[18])
                board.push(moves[0])
            games.append(game)
        with tempfile.NamedTemporaryFile("r", suffix=".pgn") as file:
            call = [PLYAD, "review", "-", "--nodes", "200", "--json", "--output", file.name]
            output = subprocess.check_output(call, input="\n\n".join(map(str, games)), text=True)
            with open(file.name) as written:
                annotated = io.StringIO(written.read())
        verdicts = (json.loads(line) for line in output.splitlines())
        for game in games:
            reviewed = chess.pgn.read_game(annotated)
            self.assertEqual(reviewed.errors, [])
            for old, new in zip(game.mainline(), reviewed.mainline(), strict=True):
                verdict, siblings = next(verdicts), [it.uci() for it in old.parent.variations]
                better = [verdict["best"]] if verdict["judgement"] or verdict["missed_mate"] else []
                self.assertEqual(verdict["move"], old.uci())
                self.assertEqual([it.uci() for it in new.parent.variations], siblings + better)
                self.assertEqual(bool(new.nags), bool(verdict["judgement"]))


unittest.main()
