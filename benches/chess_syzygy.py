"""Checks Plyad's play from Syzygy tables against python-chess. It fails if a result is thrown away.

A quarter of the positions are random. The rest have a double step that allows en passant or has
just been made, a pawn about to promote, or a fifty-move clock within two plies of deciding.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import chess
import chess.syzygy
from chess import BLACK, PAWN, WHITE, Board, Piece
from harness import Plyad, heading, row

FIFTY_MOVES = 100
# A table's win scores more than this, and no evaluation does.
TABLE_WIN = 15_000


class Positions:
    """Random positions with the men of some tables, such as KQvKR."""

    def __init__(self, names: list[str], tables: chess.syzygy.Tablebase, seed: int) -> None:
        self.names, self.tables, self.dice = names, tables, random.Random(seed)

    def around(self, placed: dict[chess.Square, Piece], turn: chess.Color) -> Board:
        """A position, which may be illegal, with these men placed and the others anywhere."""
        while True:
            white, black = self.dice.sample(self.dice.choice(self.names).split("v"), 2)
            men = Counter(white + black.lower())
            men.subtract(it.symbol() for it in placed.values())
            if min(men.values()) >= 0:
                break
        board = Board(None)
        free = self.dice.sample([it for it in chess.SQUARES if it not in placed], men.total())
        others = dict(zip(free, map(Piece.from_symbol, men.elements()), strict=True))
        board.set_piece_map(placed | others)
        board.turn = turn
        return board

    def random(self) -> Board:
        return self.around({}, self.dice.random() < 0.5)

    def en_passant(self) -> Board:
        file = self.dice.randrange(8)
        beside = self.dice.choice([it for it in (file - 1, file + 1) if 0 <= it < 8])
        pawns = {chess.A2 + file: Piece(PAWN, WHITE), chess.A4 + beside: Piece(PAWN, BLACK)}
        board, step = self.around(pawns, WHITE), chess.Move(chess.A2 + file, chess.A4 + file)
        if self.dice.random() < 0.3 and board.is_valid() and board.is_legal(step):
            board.push(step)
        return board

    def promotion(self) -> Board:
        pawn = {chess.A7 + self.dice.randrange(8): Piece(PAWN, WHITE)}
        return self.around(pawn, self.dice.random() < 0.7)

    def fifty_moves(self) -> Board:
        while not (is_playable(board := self.random()) and abs(self.tables.probe_wdl(board)) == 2):
            pass
        edge = FIFTY_MOVES - abs(self.tables.probe_dtz(board))
        board.halfmove_clock = max(0, min(edge + self.dice.randint(-2, 2), FIFTY_MOVES - 1))
        return board

    def next(self, kind: Callable[[], Board]) -> Board:
        while not is_playable(board := kind()):
            pass
        return board.mirror() if self.dice.random() < 0.5 else board.copy(stack=False)


def is_playable(board: Board) -> bool:
    return board.is_valid() and not board.is_game_over()


def results(tables: chess.syzygy.Tablebase, board: Board) -> set[int]:
    """1, 0 or -1 for the side to move. There are two where a rounded distance cannot tell."""
    if board.is_checkmate():
        return {-1}
    wdl, clock = tables.probe_wdl(board), board.halfmove_clock
    if abs(wdl) < 2 or clock >= FIFTY_MOVES:
        return {0}
    if clock == 0:
        return {wdl // 2}
    distance = abs(tables.probe_dtz(board))
    return {wdl // 2 if clock + it <= FIFTY_MOVES else 0 for it in (distance, distance + 1)}


def ask(plyad: Plyad, board: Board, nodes: int) -> tuple[chess.Move, int]:
    """Plyad's move, and the result that its score claims."""
    plyad.send(f"position fen {board.fen()}\ngo nodes {nodes}")
    *_, info, best = plyad.until("bestmove")
    unit, score = info.split(" score ")[1].split()[:2]
    is_decided = unit == "mate" or abs(int(score)) > TABLE_WIN
    return chess.Move.from_uci(best.split()[1]), is_decided * (1 if int(score) > 0 else -1)


def played_out(plyad: Plyad, tables: chess.syzygy.Tablebase, board: Board, nodes: int) -> int:
    """The result once Plyad has played both sides up to a capture, a pawn move, mate or a draw."""
    end = board.copy()
    while 0 < end.halfmove_clock < FIFTY_MOVES and not end.is_game_over():
        end.push(ask(plyad, end, nodes)[0])
    return min(results(tables, end)) * (1 if end.turn == board.turn else -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plyad", type=Path)
    parser.add_argument("folder", type=Path, help="of Syzygy tables")
    parser.add_argument("--men", nargs="+", help="only these tables, such as KRPvKR")
    parser.add_argument("--kinds", nargs="+", help="only these, such as en_passant")
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=300, help="to play out where rounding decides")
    parser.add_argument("--nodes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    names = args.men or sorted(it.stem for it in args.folder.glob("*.rtbz"))
    tables = chess.syzygy.open_tablebase(str(args.folder))
    positions = Positions(names, tables, args.seed)
    kinds = [positions.random, positions.fifty_moves]
    kinds += [positions.promotion] * any("P" in it for it in names)
    kinds += [positions.en_passant] * any("Pv" in it and it.endswith("P") for it in names)
    kinds = [it for it in kinds if not args.kinds or it.__name__ in args.kinds]
    faults, games, count = Counter[str](), 0, args.positions // len(kinds)
    heading("Syzygy", "positions", "count", "result thrown away", "wrong score")
    with Plyad(args.plyad, SyzygyPath=args.folder, Seed=1, Hash=1) as plyad:
        for kind in kinds:
            before = faults.copy()
            for _ in range(count):
                board = positions.next(kind)
                possible, (move, claimed) = results(tables, board), ask(plyad, board, args.nodes)
                if len(possible) > 1 and games < args.games:
                    possible, games = {played_out(plyad, tables, board, args.nodes)}, games + 1
                fen = board.fen()
                board.push(move)
                is_kept = -min(results(tables, board)) >= min(possible)
                for fault, is_right in ("move", is_kept), ("score", claimed in possible):
                    if not is_right:
                        faults[fault] += 1
                        print(f"wrong {fault}: {fen}, {move}", file=sys.stderr)
            new = faults - before
            row(kind.__name__.replace("_", " "), count, new["move"], new["score"])
    print(
        f"\nIn {games} of these, rounding hid the result, and the game was played out to find it."
    )
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
