"""Generates pictures and trains the reader's networks on them: python -m tools.sight [NAME...]."""

import argparse
import importlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import torch

from .fonts import check_installed

VISION = Path(__file__).parents[2] / "bot" / "vision"
# The slowest first, so that two cores finish together.
NETWORKS = {
    "lattice": VISION / "grid" / "lattice.onnx",
    "namer": VISION / "cells" / "namer.onnx",
    "counter": VISION / "counter" / "words.onnx",
}


def train(name: str, seed: int) -> None:
    """On one thread, since the weights would otherwise depend on the number of cores."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    importlib.import_module(f".{name}", __package__).train(seed, NETWORKS[name])
    print(f"Saved {NETWORKS[name]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NETWORKS)}")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    names = arguments.names or list(NETWORKS)
    if unknown := set(names) - NETWORKS.keys():
        parser.error(f"There is no network called {min(unknown)}.")
    check_installed()
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(train, names, [arguments.seed] * len(names)))


if __name__ == "__main__":
    main()
