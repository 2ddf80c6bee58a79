"""What the benchmarks share: a running Plyad, and tables of results."""

import os
import subprocess
import time
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Self

# Games vary by default, and a benchmark must repeat.
os.environ.setdefault("PLYAD_SEED", "0")
# The columns of a Go board.
LETTERS = "ABCDEFGHJKLMNOPQRST"


class Plyad:
    """An engine process, spoken to through pipes."""

    def __init__(self, binary: Path, **options: object) -> None:
        flags = [f"--option={name}={value}" for name, value in options.items()]
        self.process = subprocess.Popen(
            [binary, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def send(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def until(self, prefix: str) -> list[str]:
        """The lines up to and including the first that starts with `prefix`."""
        assert self.process.stdout
        lines = []
        for line in self.process.stdout:
            if line.startswith("info string error"):
                raise RuntimeError(line)
            lines.append(line.strip())
            if line.startswith(prefix):
                return lines
        raise RuntimeError("the engine exited")

    def timed(self, command: str, prefix: str) -> tuple[float, list[str]]:
        """The seconds from `command` to its reply, and the reply."""
        start = time.perf_counter()
        self.send(command)
        lines = self.until(prefix)
        return time.perf_counter() - start, lines

    def peak_mebibytes(self) -> float:
        """The most memory that the process has held. Needs Linux."""
        status = Path(f"/proc/{self.process.pid}/status").read_text().split()
        return int(status[status.index("VmHWM:") + 1]) / 1024


class Gtp:
    """An engine process that plays Go."""

    def __init__(self, binary: Path, *options: str) -> None:
        call = [str(binary), "--protocol=gtp", *(f"--option={it}" for it in options)]
        self.process = subprocess.Popen(
            call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def ask(self, command: str, may_fail: bool = False) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(takewhile(lambda line: line != "\n", self.process.stdout))
        if not reply.startswith("=") and not may_fail:
            raise RuntimeError(f"{command}: {reply}")
        return reply[1:].strip()

    def stones(self) -> dict[str, str]:
        """For each point, `b`, `w` or `.`."""
        rows = [line.split() for line in self.ask("showboard").splitlines()]
        colours = {"x": "b", "o": "w"}
        return {
            f"{letter}{row[0]}": colours.get(symbol.lower(), ".")
            for row in rows
            if row[0].isdigit()
            for letter, symbol in zip(LETTERS, row[1:], strict=False)
        }


def field(lines: Sequence[str], name: str) -> int:
    """The last number that follows the word `name`."""
    words = " ".join(lines).split()[::-1]
    return int(words[words.index(name) - 1])


def heading(title: str, *columns: str) -> None:
    """Starts a Markdown table."""
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
