"""Runs a build for any system through the golden transcripts, a match, training and saving.

python tests/clients/platform_check.py wine plyad.exe
"""

import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

GOLDEN = Path(__file__).resolve().parent.parent / "golden"
# Each system has its own words for an error.
SYSTEMS_WORDS = re.compile(r"[^:\n]*(?=\(os error)")
PROGRAM = [str(Path(it).resolve()) if Path(it).is_file() else it for it in sys.argv[1:]]


def run(*words, stdin=b""):
    done = subprocess.run([*PROGRAM, *words], input=stdin, capture_output=True, cwd=folder)
    assert done.returncode == 0, (words, done.stderr.decode())
    return done.stdout.decode()


def transcripts():
    inputs = list(GOLDEN.glob("*.in"))
    assert inputs
    for path in inputs:
        expected = path.with_suffix(".out").read_bytes().decode()
        actual = run("--batch", stdin=path.read_bytes())
        assert SYSTEMS_WORDS.sub("", actual) == SYSTEMS_WORDS.sub("", expected), path


def match():
    words = "match chess alphabeta random --nodes=2000 --games=4 --concurrency=2 --output=경기.pgn"
    for times in 1, 2:
        score = run(*words.split())
        assert "4 wins" in score and "Forfeits: none" in score, score
        assert (folder / "경기.pgn").read_bytes().count(b"[Event ") == 4 * times
    run("review", "경기.pgn", "--nodes=200", "--output=복기.pgn")
    assert b"$4" in (folder / "복기.pgn").read_bytes()


def training():
    for _ in range(2):
        run("train", "connect4:5x4", "--minutes=0.1", "--threads=2", "--output=my net")
    reply = run("--game=connect4:5x4", "--option=EvalFile=my net", "--batch", stdin=b"go depth 3")
    assert "bestmove" in reply and "error" not in reply, reply


def saving():
    for name in "a.game", "a.sgf":
        commands = f"E5\r\nsave {name}\r\nC3\r\nsave {name}\r\nquit\r\n".encode()
        run("play", "go:9", "--two-players", stdin=commands)
        assert len(run("review", name, "--nodes=2", "--json").splitlines()) == 2


def shelf():
    call = [*PROGRAM, "web", "--port=0", "--no-open", "--shelf=shelf"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            url = server.stdout.readline().strip() + "shelf"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for version in 2, 4:
                direct.open(urllib.request.Request(f"{url}/a/{version}", b"{}", method="PUT"))
            assert direct.open(url).read() == b'[["a",4]]'
        finally:
            server.terminate()


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
    folder = Path(name)
    for check in transcripts, match, training, saving, shelf:
        check()
        print(check.__name__, "passed", flush=True)
