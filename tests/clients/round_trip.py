"""python-chess and sgfmill judge what `study` saves: `round_trip.py PLYAD FILE_OR_FOLDER...`.

Each game is saved as it is, and again with a comment added. Nothing else may have changed.
SGF of its own making is tried too, as no package has annotated games of Go.
"""

import base64
import io
import json
import logging
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess.pgn
from sgfmill import sgf, sgf_grammar

NOTE = "Added: 수 ] \\"
engine = subprocess.Popen(
    [sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
)
logging.getLogger("chess.pgn").disabled = True


def study(do, **fields):
    print("study", json.dumps({"do": do, **fields}), file=engine.stdin, flush=True)
    reply = engine.stdout.readline()
    if not reply.startswith("response "):
        raise LookupError(reply.strip())
    return json.loads(reply.removeprefix("response "))


def pgn_games(data):
    """Each game that python-chess reads without fault, as its tags and a list of its nodes."""
    try:
        file = io.StringIO(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        file = io.StringIO(data.decode("cp1252", "replace"))
    while game := chess.pgn.read_game(file):
        nodes, waiting = [], [game]
        while waiting:
            node = waiting.pop()
            words = [
                " ".join(it).split()
                for it in (getattr(node, "starting_comments", []), node.comments)
            ]
            nodes.append([node.move, node.nags, words, len(node.variations)])
            waiting += node.variations
        is_chess = not game.errors and type(game.board()) is chess.Board
        # Chess960 has several names, and is saved under the usual one.
        tags = {**game.headers, "Variant": is_chess and game.board().chess960}
        yield (tags, nodes) if is_chess else None


def sgf_games(data):
    for tree in sgf_grammar.parse_sgf_collection(data):
        game = sgf.Sgf_game.from_coarse_game_tree(tree)
        nodes, waiting = [], [game.get_root()]
        while waiting:
            node = waiting.pop()
            raw = node.get_raw_property_map().items()
            text = {
                name: [sgf_grammar.text_value(it).decode(game.get_charset()) for it in values]
                for name, values in raw
            }
            nodes.append([text, len(node)])
            waiting += list(node)
        # These say how the file is written, which is always FF[4] in UTF-8.
        for name in "CA", "FF", "GM":
            nodes[0][0].pop(name, None)
        for name, spell in ("KM", lambda it: float(it or 0)), ("RE", str.strip):
            nodes[0][0][name] = [spell(it) for it in nodes[0][0].get(name, [])]
        yield nodes[0][0], nodes[1:], nodes[0][1]


def check(read, index, expected):
    study("open", options={"Game": "chess"}, index=index)
    if next(read(study("save").encode())) != expected:
        return False
    root = study("note", node=0)["outline"]["nodes"][0]
    study("note", node=0, comment=f"{root.get('comment', '')} {NOTE}")
    edited = next(read(study("save").encode()))
    if read is sgf_games:
        has_note = edited[0].pop("C")[0].endswith(NOTE)
        expected[0].pop("C", None)
    else:
        words, before = edited[1][0][2][1], expected[1][0][2][1]
        has_note = Counter(words) == Counter(before + NOTE.split())
        words[:] = before
    return has_note and edited == expected


def random_sgf(seed):
    dice, game = random.Random(seed), sgf.Sgf_game(9)
    nodes = [game.get_root()]
    for _ in range(60):
        points = dice.sample([(row, column) for row in range(9) for column in range(9)], 4)
        node = dice.choice(nodes[-4:]).new_child()
        nodes.append(node)
        values = {
            "C": "a ] b\\\n\n碁 [;B[aa]",
            "N": "name",
            "TR": points[:2],
            "LB": [(points[2], "A:")],
        }
        values |= {
            "AR": [(points[0], points[3])],
            "TE": 2,
            "BL": 12.5,
            "XY": "private",
            "DD": points,
        }
        for name in dice.sample(sorted(values), 2):
            node.set(name, values[name])
        node.set(
            *dice.choice([("B", points[0]), ("W", points[0]), ("AW", points[:1]), ("W", None)])
        )
    return game.serialise()


def main():
    roots = [Path(it) for it in sys.argv[2:]]
    paths = [path for it in roots for path in (sorted(it.rglob("*")) if it.is_dir() else [it])]
    files = [(it, it.read_bytes()) for it in paths if it.suffix in (".pgn", ".sgf")]
    tally = Counter()
    for path, data in files + [
        (Path(f"random-{seed}.sgf"), random_sgf(seed)) for seed in range(30)
    ]:
        read = pgn_games if path.suffix == ".pgn" else sgf_games
        try:
            games = list(read(data))
        except ValueError:
            games = [None]
        study("data", base64=base64.b64encode(data).decode())
        for index, expected in enumerate(games):
            try:
                verdict = "whole" if expected and check(read, index, expected) else "changed"
            except LookupError as error:
                verdict = f"refused: {error}"
            if expected and verdict != "whole":
                print(path, index + 1, verdict)
            tally[path.suffix, verdict.split(":")[0] if expected else "beyond the judge"] += 1
    print(
        *(f"{kind} {verdict}: {count}" for (kind, verdict), count in sorted(tally.items())),
        sep="\n",
    )
    assert tally[".pgn", "whole"] and not any(it in ("changed", "refused") for _, it in tally)


main()
