"""Times the networks beside their peers: a fit against PyTorch, and chess against a UCI engine."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import Plyad, field

FEATURES, HIDDEN, STAGES, BATCH = 768, 128, 8, 4096
# Fewer than a position of self-play has on average, which favours PyTorch.
PIECES = 18


def pytorch_rate(is_sparse: bool, threads: int) -> float:
    """Positions a second for chess's network, on batches that are ready in memory."""
    import torch
    from torch.nn import functional

    torch.set_num_threads(threads)
    rows = torch.nn.Parameter(0.05 * torch.randn(FEATURES, HIDDEN))
    bias = torch.nn.Parameter(torch.full((HIDDEN,), 0.25))
    output = torch.nn.Linear(2 * HIDDEN, STAGES)
    optimiser = torch.optim.AdamW([rows, bias, *output.parameters()], fused=True)
    pieces = torch.randint(FEATURES, (2 * BATCH, PIECES))
    dense = torch.zeros(2 * BATCH, FEATURES).scatter_(1, pieces, 1.0)
    stages, labels = torch.randint(STAGES, (BATCH, 1)), torch.rand(BATCH, 1)
    times = []
    for _ in range(200):
        times.append(time.perf_counter())
        sums = functional.embedding_bag(pieces, rows, mode="sum") if is_sparse else dense @ rows
        units = (sums + bias).clamp(0, 1).square().view(BATCH, -1)
        loss = functional.mse_loss(output(units).gather(1, stages).sigmoid(), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return BATCH * (len(times) - 21) / (times[-1] - times[20])


def fit(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        call = [args.plyad, "train", "chess", "--only", "fit", "--epochs", "4"]
        call += ["--threads", str(args.threads), "--data", args.path, "--output", f"{folder}/net"]
        ours = int(subprocess.check_output(call, text=True).split()[2])
    theirs = max(pytorch_rate(is_sparse, args.threads) for is_sparse in (True, False))
    print(f"positions a second: Plyad {ours}, PyTorch {theirs:.0f}, ratio {ours / theirs:.1f}")


def nodes_per_second(program: Path, fens: list[str]) -> float:
    nodes = 0
    # Given no options, the harness drives any UCI engine.
    with Plyad(program) as engine:
        engine.send("uci\nsetoption name Hash value 64\nisready")
        for fen in fens:
            engine.send(f"position fen {fen}\ngo movetime 500")
            nodes += field(engine.until("bestmove"), "nodes")
    return nodes / (0.5 * len(fens))


def search(args: argparse.Namespace) -> None:
    fens = [" ".join(line.split()[:4]) for line in args.path.read_text().splitlines()[:12]]
    ours, theirs = (nodes_per_second(program, fens) for program in (args.plyad, args.peer))
    print(f"nodes a second: Plyad {ours:.0f}, the peer {theirs:.0f}, ratio {ours / theirs:.1f}")


def main() -> None:
    kinds: dict[str, Callable[[argparse.Namespace], None]] = {"fit": fit, "search": search}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("path", type=Path, help="a folder of chess shards, or an EPD file")
    parser.add_argument("--plyad", type=Path, default="target/release/plyad")
    parser.add_argument("--peer", type=Path, default="stockfish")
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    kinds[args.kind](args)


if __name__ == "__main__":
    main()
