"""What the benchmarks share: a running Plyad, and tables of results."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

# Games vary by default, and a benchmark must repeat.
os.environ.setdefault("PLYAD_SEED", "0")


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
