"""sgfmill as a second reader and writer of SGF: `sgf_mill.py PLYAD`."""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from sgfmill import common, sgf, sgf_moves

PLYAD = sys.argv.pop(1)
COMMENT = "a ] b \\ c [;B[aa] 碁"


def plays(game):
    return sgf_moves.get_setup_and_moves(game)[1]


class Records(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_game_of_a_match_is_reviewed_and_keeps_its_notes(self):
        played, source, output = (self.folder / f"{name}.sgf" for name in "abc")
        match = [PLYAD, "match", "go:7", "random", "auto", "--nodes", "8", "--games", "1"]
        subprocess.run([*match, "--output", played], check=True, capture_output=True)
        game, chance = sgf.Sgf_game.from_bytes(played.read_bytes()), random.Random(0)
        self.assertEqual((game.get_size(), game.get_komi(), game.get_winner()), (7, 7.5, "w"))
        for node in game.get_main_sequence()[1:]:
            node.set("C", COMMENT)
            if chance.random() < 0.3:
                node.parent.new_child().set("N", "aside")
        source.write_bytes(game.serialise())

        call = [PLYAD, "review", source, "--nodes", "30", "--json", "--output", output]
        verdicts = [json.loads(line) for line in subprocess.check_output(call).splitlines()]
        names = [common.format_vertex(point) for _, point in plays(game)]
        self.assertEqual([verdict["move"] for verdict in verdicts], names)
        self.assertTrue(any(verdict["judgement"] for verdict in verdicts))
        reviewed = sgf.Sgf_game.from_bytes(output.read_bytes())
        self.assertEqual(plays(reviewed), plays(game))
        nodes = (it.get_main_sequence()[1:] for it in (game, reviewed))
        for old, new, verdict in zip(*nodes, verdicts, strict=True):
            self.assertTrue(new.get("C").startswith(COMMENT))
            self.assertEqual(len(new.parent), len(old.parent) + bool(verdict["judgement"]))
            if verdict["judgement"]:
                self.assertEqual(
                    common.format_vertex(new.parent[-1].get_move()[1]), verdict["best"]
                )


unittest.main()
