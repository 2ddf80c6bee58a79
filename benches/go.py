"""Go's figures: the network beside KataGo and PyTorch, threads, and memory."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import Gtp, Plyad, field

BLOCKS, PLANES, BATCH = 6, 32, 128
KATAGO_CONFIG = """
rules = tromp-taylor
numSearchThreads = 1
numEigenThreadsPerModel = 1
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
"""


def fit_briefly(args: argparse.Namespace, channels: int, output: Path) -> int:
    """Fits a new network to the shards for twelve seconds. Returns its positions a second."""
    call = [args.plyad, "train", "go", "--algorithm", "mcts", "--only", "fit", "--from", "zero"]
    call += ["--shape", f"{BLOCKS}x{channels}", "--minutes", "0.2", "--threads", "2"]
    reply = subprocess.check_output([*call, "--data", args.path, "--output", output], text=True)
    return int(reply.split()[2])


def evaluate(args: argparse.Namespace) -> None:
    """Both count only the runs of their networks, within a search. They take five turns each."""
    with tempfile.TemporaryDirectory() as folder:
        network, config = Path(folder, "net"), Path(folder, "katago.cfg")
        fit_briefly(args, 96, network)
        config.write_text(KATAGO_CONFIG)
        for size in 9, 19:
            turns = [
                (plyad_rate(args, size, network), katago_rate(args, size, config)) for _ in range(5)
            ]
            ours, theirs = (statistics.median(rates) for rates in zip(*turns, strict=True))
            print(
                f"{size}x{size}: Plyad {ours:.0f}, KataGo {theirs:.0f}, {ours / theirs:.1f} times"
            )


def plyad_rate(args: argparse.Namespace, size: int, network: Path) -> float:
    call = [args.plyad, "--batch", f"--game=go:{size}", f"--option=EvalFile={network}"]
    logged = os.environ | {"RUST_LOG": "debug"}
    script = "position startpos moves C3 G7\ngo movetime 2000"
    search = subprocess.run(call, input=script, env=logged, text=True, capture_output=True)
    return field(search.stderr.splitlines(), "thread:") / 2


def katago_rate(args: argparse.Namespace, size: int, config: Path) -> float:
    call = [args.katago, "benchmark", "-model", args.model, "-config", config, "-t", "1"]
    call += ["-boardsize", str(size), "-v", "150", "-n", "4"]
    report = subprocess.check_output(call, text=True, stderr=subprocess.DEVNULL)
    return float(re.findall(r"nnEvals/s = ([\d.]+)", report)[-1])


def review(args: argparse.Namespace) -> None:
    """Every position of a game of 250 moves, by the analysis protocol, on one thread."""
    with Gtp(args.plyad, "Seed=1", "Resign=0") as engine:
        engine.ask("plyad-nodes 8")
        moves = [[side, engine.ask(f"genmove {side}")] for side in "BW" * 125]
    query = {"id": "1", "moves": moves, "rules": "chinese", "komi": 7.5, "maxVisits": 25}
    query |= {"boardXSize": 19, "boardYSize": 19, "analyzeTurns": list(range(251))}
    with tempfile.NamedTemporaryFile("w") as config:
        print(KATAGO_CONFIG, "numAnalysisThreads = 1", sep="", file=config, flush=True)
        katago = [args.katago, "analysis", "-model", args.model, "-config", config.name]
        for name, call in ("Plyad", [args.plyad, "--protocol=kata"]), ("KataGo", katago):
            start = time.perf_counter()
            done = subprocess.run(call, input=json.dumps(query), text=True, capture_output=True)
            assert done.stdout.count("rootInfo") == 251, done.stderr
            print(f"{name}: {time.perf_counter() - start:.1f} s")


def pytorch_rate(channels: int) -> float:
    """For the convolutions alone, in floats, on a batch that is ready in memory."""
    import torch

    torch.set_num_threads(2)
    widths = [PLANES, *[channels] * (2 * BLOCKS + 1), 16]
    pairs = zip(widths, widths[1:], strict=False)
    layers = torch.nn.ModuleList(torch.nn.Conv2d(a, b, 3, padding=1) for a, b in pairs)
    layers = layers.to(memory_format=torch.channels_last)
    planes = torch.rand(BATCH, PLANES, 19, 19).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(layers.parameters(), fused=True)
    times = []
    for _ in range(15):
        times.append(time.perf_counter())
        trunk = layers[0](planes)
        for block in range(BLOCKS):
            trunk = trunk + layers[2 * block + 2](layers[2 * block + 1](trunk.relu()).relu())
        optimiser.zero_grad()
        layers[-1](trunk.relu()).square().mean().backward()
        optimiser.step()
    return BATCH * (len(times) - 3) / (times[-1] - times[2])


def fit(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = fit_briefly(args, 48, Path(folder, "net")), pytorch_rate(48)
    print(f"positions a second: Plyad {ours}, PyTorch {theirs:.0f}, ratio {ours / theirs:.1f}")


def threads(args: argparse.Namespace) -> None:
    for size in 9, 19:
        visits = {1: 0, 2: 0}
        for first in "C3", "D4", "E5", "C4", "G6":
            for count in visits:
                with Plyad(args.plyad, Game=f"go:{size}", Threads=count) as engine:
                    command = f"position startpos moves {first}\ngo movetime 1000"
                    visits[count] += field(engine.timed(command, "bestmove")[1], "nodes")
        print(f"{size}x{size}: {visits[1] / 5:.0f} a second, {visits[2] / visits[1]:.2f} times")


def endure(args: argparse.Namespace) -> None:
    with Plyad(args.plyad, Game="go", Hash=64) as engine:
        engine.send("go infinite")
        start = time.perf_counter()
        while time.perf_counter() - start < 300:
            engine.until("info")
        seconds, lines = engine.timed("stop", "bestmove")
        memory, nodes = engine.peak_mebibytes(), field(lines, "nodes")
    print(f"{nodes} nodes, {memory:.0f} MiB at most, `stop` in {1000 * seconds:.1f} ms")


def main() -> None:
    kinds: list[Callable[[argparse.Namespace], None]] = [evaluate, review, fit, threads, endure]
    by_name = {kind.__name__: kind for kind in kinds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=by_name)
    parser.add_argument("path", type=Path, nargs="?", help="a folder of 19x19 shards")
    parser.add_argument("--plyad", type=Path, default="target/release/plyad")
    parser.add_argument("--katago", type=Path, default="katago")
    parser.add_argument("--model", type=Path, help="KataGo's b6c96 network")
    args = parser.parse_args()
    by_name[args.kind](args)


if __name__ == "__main__":
    main()
