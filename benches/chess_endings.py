"""How Plyad, with no tables, scores the endings that `src/games/chess/endings.rs` has rules for.

Each ending is sampled at random, with a wider net than its rule casts, and Syzygy tables give the
truth. Where they lack an ending, Stockfish's verdict stands in if that is clear.
"""

import argparse
import random
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import chess
import chess.syzygy
from chess import BLACK, PAWN, WHITE, Board, square_distance, square_file, square_rank
from chess.engine import Limit, SimpleEngine
from harness import heading, row

# A draw that scores over the first is misjudged, and so is a win that does not pass the second.
DRAW_AT_MOST, WIN_ABOVE = 150, 50
# Stockfish's verdict is a draw up to the first score, and a win from the second.
ORACLE_DRAW, ORACLE_WIN = 40, 400
ORACLE_LIMIT = Limit(nodes=500_000)

# Squares for the men of a name such as KBPvK, in that order. White is the side with chances.
Squares = list[chess.Square]
ANY, PAWNS = list(chess.SQUARES), list(range(chess.A2, chess.A8))
A_FILE, LIGHT = PAWNS[::8], list(chess.SquareSet(chess.BB_LIGHT_SQUARES))
DARK = [it for it in ANY if it not in LIGHT]


def near(square: chess.Square, steps: int) -> Squares:
    return [it for it in ANY if square_distance(it, square) <= steps]


def is_blockaded(board: Board) -> bool:
    pawn, king = board.pieces(PAWN, WHITE).pop(), board.pieces(chess.KING, BLACK).pop()
    is_ahead = square_rank(king) > square_rank(pawn)
    return is_ahead and abs(square_file(king) - square_file(pawn)) <= 1


def is_escorted(board: Board) -> bool:
    pawn, king = board.pieces(PAWN, BLACK).pop(), board.pieces(chess.KING, BLACK).pop()
    return square_distance(pawn, king) <= 2


def is_rook_beside_pawn(board: Board) -> bool:
    pawn, rook = board.pieces(PAWN, WHITE).pop(), board.pieces(chess.ROOK, BLACK).pop()
    return square_rank(pawn) == square_rank(rook)


class Ending:
    def __init__(
        self, men: str, *squares: Squares, test: Callable[[Board], bool] = lambda _: True
    ) -> None:
        white, black = men.split("v")
        self.name, self.test = men, test
        self.men = [chess.Piece.from_symbol(it) for it in white + black.lower()]
        self.squares = squares or [ANY] * len(self.men)

    def board(self, dice: random.Random) -> Board:
        """A position in which nothing can be taken at once, with either colour on either wing."""
        while True:
            board = Board(None)
            board.set_piece_map(dict(zip(map(dice.choice, self.squares), self.men, strict=True)))
            board.turn = dice.random() < 0.5
            is_whole = len(board.piece_map()) == len(self.men) and board.is_valid()
            if is_whole and self.test(board) and not board.is_game_over():
                if any(board.generate_legal_captures()):
                    continue
                board = board.mirror() if dice.random() < 0.5 else board
                return board.transform(chess.flip_horizontal) if dice.random() < 0.5 else board


LOW_PAWNS = [chess.A2, chess.C2, chess.A3, chess.C3]
ENDINGS = {
    "king and pawn": Ending("KPvK"),
    "two knights": Ending("KNNvK"),
    "wrong bishop": Ending("KBPvK", ANY, DARK, A_FILE, ANY),
    "knight and rook's pawn": Ending("KNPvK", ANY, ANY, A_FILE[-2:], near(chess.A8, 2)),
    "two rook's pawns": Ending("KPPvK", ANY, A_FILE, A_FILE, ANY),
    "blocked knight's pawn": Ending("KPvKP", ANY, [chess.B6], near(chess.B7, 2), [chess.B7]),
    "rook's pawn against pawn": Ending("KPvKP", ANY, A_FILE, near(chess.A8, 2), PAWNS),
    "queen against pawn": Ending("KQvKP", ANY, ANY, ANY, LOW_PAWNS, test=is_escorted),
    "bishop against pawn": Ending("KBvKP"),
    "knight against pawn": Ending("KNvKP"),
    "rook against pawn": Ending("KRvKP"),
    "rook against bishop": Ending("KRvKB"),
    "rook against knight": Ending("KRvKN"),
    "queen against rook": Ending("KQvKR"),
    "two bishops against knight": Ending("KBBvKN"),
    "rook and bishop against rook": Ending("KRBvKR"),
    "rook and knight against rook": Ending("KRNvKR"),
    "Philidor": Ending("KRPvKR", test=is_blockaded),
    "Vancura": Ending("KRPvKR", ANY, ANY, A_FILE, near(chess.G7, 1), ANY, test=is_rook_beside_pawn),
    "two knights against pawn": Ending("KNNvKP"),
    "wrong bishop, two pawns": Ending("KBPPvK", ANY, DARK, A_FILE, A_FILE, near(chess.A8, 3)),
    "wrong bishop against pawn": Ending("KBPvKP", ANY, DARK, A_FILE, near(chess.A8, 2), PAWNS),
    "bishop, blocked knight's pawn": Ending(
        "KBPvKP", ANY, ANY, [chess.B6], near(chess.B7, 2), [chess.B7]
    ),
    "rook's fortress": Ending(
        "KQvKRP", ANY, ANY, near(chess.F7, 1), [chess.E6, chess.G6], [chess.F7]
    ),
    "blockaded pawn, minor pieces": Ending("KBPvKN", test=is_blockaded),
    "opposite bishops": Ending("KBPvKB", ANY, DARK, PAWNS, ANY, LIGHT),
}


def score(engine: SimpleEngine, board: Board, limit: Limit) -> int:
    info = engine.analyse(board, limit, game=object())
    return info["score"].relative.score(mate_score=30_000)


def measure(
    ending: Ending,
    truth: Callable[[Board], int | None],
    plyad: SimpleEngine,
    args: argparse.Namespace,
) -> list[str]:
    """The misjudged draws, and the misjudged wins. A rare kind may fall short of its count."""
    dice = random.Random(f"{args.seed} {ending.name}")
    samples: list[list[tuple[Board, int]]] = [[], []]
    for _ in range(args.tries * (args.draws + args.wins)):
        if len(samples[0]) >= args.draws and len(samples[1]) >= args.wins:
            break
        board = ending.board(dice)
        if (result := truth(board)) is not None:
            samples[abs(result)].append((board, result))
    cells = []
    for sample, count in zip(samples, [args.draws, args.wins], strict=True):
        wrong = 0
        for board, result in sample[:count]:
            found = score(plyad, board, Limit(nodes=args.nodes))
            if found * result <= WIN_ABOVE if result else abs(found) > DRAW_AT_MOST:
                wrong += 1
                if args.verbose:
                    print(f"{board.fen()}: result {result}, score {found}")
        cells.append(f"{wrong} of {len(sample[:count])}")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plyad")
    parser.add_argument("folders", type=Path, nargs="+", help="of Syzygy tables")
    parser.add_argument("--stockfish", help="the oracle for endings that have no table")
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the endings' names")
    parser.add_argument("--nodes", type=int, default=500_000)
    parser.add_argument("--draws", type=int, default=40, help="of each ending")
    parser.add_argument("--wins", type=int, default=20, help="of each ending")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="list the misjudged positions")
    args = parser.parse_args()

    with ExitStack() as stack:
        plyad = stack.enter_context(SimpleEngine.popen_uci(args.plyad))
        plyad.configure({"Seed": 1, "Hash": 16})
        tables = stack.enter_context(chess.syzygy.Tablebase())
        for folder in args.folders:
            tables.add_directory(str(folder))
        oracle = args.stockfish and stack.enter_context(SimpleEngine.popen_uci(args.stockfish))

        def by_tables(board: Board) -> int | None:
            """A win that the fifty-move rule spoils counts as neither."""
            return {-2: -1, 0: 0, 2: 1}.get(tables.probe_wdl(board))

        def by_stockfish(board: Board) -> int | None:
            found = score(oracle, board, ORACLE_LIMIT)
            if abs(found) <= ORACLE_DRAW:
                return 0
            return None if abs(found) < ORACLE_WIN else 1 if found > 0 else -1

        columns = f"draws over {DRAW_AT_MOST}", f"wins at {WIN_ABOVE} or less"
        heading("Endings", "ending", "men", "oracle", *columns)
        for name, ending in ENDINGS.items():
            has_table = any((it / f"{ending.name}.rtbw").exists() for it in args.folders)
            if any(it in name for it in args.only) and (has_table or oracle):
                args.tries = 200 if has_table else 1
                cells = measure(ending, by_tables if has_table else by_stockfish, plyad, args)
                row(name, ending.name, "tables" if has_table else "Stockfish", *cells)


if __name__ == "__main__":
    main()
