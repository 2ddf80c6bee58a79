"""Chess's figures for analysts: mates, endings and tablebases, checked by python-chess."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import chess
import chess.syzygy
from chess.engine import Limit, SimpleEngine

T = TypeVar("T")
JOBS = 2


def on_engines(
    commands: list[str], work: Callable[..., T], boards: list[chess.Board], **options: str
) -> list[T]:
    """Calls `work` with each board, and an engine for each command. The first gets the options."""

    def share(job: int) -> list[T]:
        engines = [SimpleEngine.popen_uci(command) for command in commands]
        engines[0].configure(options)
        try:
            return [work(board, *engines) for board in boards[job::JOBS]]
        finally:
            for engine in engines:
                engine.quit()

    with ThreadPoolExecutor(JOBS) as pool:
        shares = list(pool.map(share, range(JOBS)))
    return [shares[index % JOBS][index // JOBS] for index in range(len(boards))]


def problems(path: Path) -> list[tuple[chess.Board, int]]:
    """A line is a FEN, and the moves of the shortest known mate: `bm #6;`."""
    lines = [line.split(";")[0].split(" bm #") for line in path.read_text().splitlines()]
    return [(chess.Board(fen), int(moves)) for fen, moves in lines]


def search_mate(board: chess.Board, engine: SimpleEngine, limit: Limit) -> tuple[int, bool]:
    """The moves of the mate that is claimed, or 0, and whether its line is that long and mates."""
    info, end = engine.analyse(board, limit, game=object()), board.copy()
    for move in info["pv"]:
        end.push(move)
    moves = info["score"].relative.mate() or 0
    return moves, end.is_checkmate() and len(info["pv"]) == 2 * moves - 1


def mates(args: argparse.Namespace) -> None:
    """A claim is false if it is of a loss, or of a shorter mate than any that is known."""
    (boards, known), limit = zip(*problems(args.path), strict=True), Limit(nodes=args.nodes)
    for command in args.engines:
        found = on_engines([command], partial(search_mate, limit=limit), list(boards))
        claims = [(*it, best) for it, best in zip(found, known, strict=True) if it[0]]
        shortest = sum(moves == best for moves, _, best in claims)
        false = sum(moves < best for moves, _, best in claims)
        whole = sum(is_whole for _, is_whole, _ in claims)
        print(f"{command}: {len(claims)} of {len(known)}; {shortest} shortest", end="")
        print(f", {false} false, {whole} with their whole line")


def go_mate(args: argparse.Namespace) -> None:
    with SimpleEngine.popen_uci(args.engines[0]) as engine:
        times, solved = [], 0
        for board, best in (it for it in problems(args.path) if it[1] <= 5):
            start = time.perf_counter()
            solved += search_mate(board, engine, Limit(mate=best, time=10)) == (best, True)
            times.append(time.perf_counter() - start)
    print(f"{solved} of {len(times)}, the slowest in {max(times):.2f} s")


def random_boards(names: list[str], seed: int) -> Iterator[chess.Board]:
    """Positions with the men of any of some tables, such as KQvKR."""
    dice = random.Random(seed)
    while True:
        white, black = dice.choice(names).split("v")
        men, board = map(chess.Piece.from_symbol, white + black.lower()), chess.Board(None)
        board.set_piece_map(dict(zip(dice.sample(chess.SQUARES, 8), men, strict=False)))
        board.turn = dice.random() < 0.5
        if board.is_valid() and not board.is_game_over():
            yield board.mirror() if dice.random() < 0.5 else board


def sample(
    args: argparse.Namespace, names: list[str], count: int, test: Callable[[int, int], bool]
) -> list[chess.Board]:
    """Random positions whose result and distance pass the test."""
    with chess.syzygy.open_tablebase(str(args.path)) as tables:
        boards = random_boards(
            names or [it.stem for it in sorted(args.path.glob("*.rtbw"))], args.seed
        )
        fit = (it for it in boards if test(tables.probe_wdl(it), tables.probe_dtz(it)))
        return [next(fit) for _ in range(count)]


def converts(board: chess.Board, nodes: int, *engines: SimpleEngine) -> bool:
    """Whether the first engine, which is to move, mates the second before any rule draws."""
    board, game = board.copy(), object()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        engine = engines[len(board.move_stack) % 2]
        board.push(engine.play(board, Limit(nodes=nodes), game=game).move or chess.Move.null())
    return board.is_checkmate() and len(board.move_stack) % 2 == 1


def endings(args: argparse.Namespace) -> None:
    """Plyad has no tables here. They only pick the positions: long wins, and draws."""
    for name in "KBNvK", "KQvKR":
        boards = sample(args, [name], args.games, lambda wdl, dtz: wdl == 2 and dtz > 30)
        won = on_engines(args.engines, lambda it, *both: converts(it, 50_000, *both), boards)
        print(f"{name}: {sum(won)} of {len(won)} won")

    def score(board: chess.Board, engine: SimpleEngine) -> int:
        info = engine.analyse(board, Limit(nodes=20_000))
        return abs(info["score"].relative.score(mate_score=30_000))

    scores = on_engines(args.engines[:1], score, sample(args, [], 500, lambda wdl, _: wdl == 0))
    print(f"draws scored within 50: {sum(it <= 50 for it in scores)} of {len(scores)}")


def syzygy(args: argparse.Namespace) -> None:
    """Wins begin with the fifty moves so far gone that there are only two plies to spare."""
    tables, path = chess.syzygy.open_tablebase(str(args.path)), str(args.path)
    boards = sample(args, [], args.games, lambda wdl, dtz: wdl == 2 and dtz > 10)
    for board in boards:
        board.halfmove_clock = 98 - tables.probe_dtz(board)

    def wins(board: chess.Board, plyad: SimpleEngine, other: SimpleEngine) -> bool:
        other.configure({"SyzygyPath": path})
        return converts(board, 1000, plyad, other)

    won = on_engines(args.engines, wins, boards, SyzygyPath=path)
    print(f"{sum(won)} of {len(won)} are won")


def main() -> None:
    kinds = {kind.__name__: kind for kind in (mates, go_mate, endings, syzygy)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("path", type=Path, help="an EPD of mates, or a folder of Syzygy tables")
    parser.add_argument("engines", nargs="+", help="Plyad, and then its peer")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each mate")
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    kinds[args.kind](args)


if __name__ == "__main__":
    main()
