"""Rebuilds bot/solver/guessing/value.npz by self-play: python -m tools.train_value

Each generation plays with the network of the one before, and the next network is fitted to the
latest generations' positions. It takes about a quarter of an hour on two cores.
"""

import io
import os
from functools import partial
from itertools import pairwise
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the games use the cores

import numpy as np

from sweepbot.files import write_file
from sweepbot.solver.compiled import FloatRows, Floats
from sweepbot.solver.guessing import features as f
from sweepbot.solver.guessing.scoring import Judge
from sweepbot.solver.guessing.survival import survival
from sweepbot.solver.guessing.value import VERSION, Network, ceilings
from sweepbot.solver.processes import process_pool
from sweepbot.solver.warming import warm_up
from tools.self_play import lessons

TARGET = Path(__file__).parents[1] / "bot" / "solver" / "guessing" / "value.npz"
FIRST_SEED = 2**40  # far from any seed that is measured
GENERATIONS = ((25_000, 1.0), (35_000, 0.85), (70_000, 0.7), (150_000, 0.6), (250_000, 0.6))
KEPT = 2  # generations
SIZES = (f.FEATURES, 96, 48, 1)
BATCH, EPOCHS, RATE = 512, 6, 0.003
CHUNK = 2_500


def rough(features: FloatRows) -> Floats:
    return np.where(features[:, f.UNDECIDED] > 0, 0.6 * survival(features), 1.0)


def generate(seeds: range, judge: Judge, trace: float) -> Floats:
    chunks = [seeds[at : at + CHUNK] for at in range(0, len(seeds), CHUNK)]
    with process_pool() as pool:
        return np.vstack(list(pool.map(partial(lessons, judge=judge, trace=trace), chunks)))


def fit(rows: Floats, sizes: tuple[int, ...] = SIZES, epochs: int = EPOCHS) -> Network:
    """By Adam, with a rate that falls to nothing."""
    rng = np.random.default_rng(0)
    rows = rows[rows[:, f.UNDECIDED] > 0]
    inputs, tops = np.log1p(rows[:, :-1]), ceilings(rows.astype(float)).astype(np.float32)
    mean, spread = inputs.mean(axis=0, dtype=float), inputs.std(axis=0, dtype=float) + 1e-3
    inputs = ((inputs - mean.astype(np.float32)) / spread.astype(np.float32)).astype(np.float32)
    weights = [(rng.normal(size=(a, b)) / np.sqrt(a)).astype("f4") for a, b in pairwise(sizes)]
    biases = [np.zeros(size, np.float32) for size in sizes[1:]]
    parameters = [*weights, *biases]
    moments = [np.zeros((2, *parameter.shape), np.float32) for parameter in parameters]

    batches = len(rows) // BATCH
    for epoch in range(epochs):
        order = rng.permutation(len(rows))[: batches * BATCH].reshape(batches, BATCH)
        for step, batch in enumerate(order, epoch * batches):
            rate = RATE * min((step + 1) / 300, 1 - step / (epochs * batches))
            slopes = _slopes(weights, biases, inputs[batch], tops[batch], rows[batch, -1])
            for parameter, (drift, noise), slope in zip(parameters, moments, slopes, strict=True):
                drift += 0.1 * (slope - drift)
                noise += 0.005 * (slope * slope - noise)
                parameter -= rate * (drift / (np.sqrt(noise) + 1e-6) + 0.02 * parameter)

    # The first layer takes over the scaling of its inputs.
    weights[0] /= spread[:, None]
    biases[0] -= mean @ weights[0]
    return Network(*map(np.vstack, zip(weights, biases, strict=True)))


def _slopes(
    weights: list[Floats], biases: list[Floats], inputs: Floats, tops: Floats, worths: Floats
) -> list[Floats]:
    signals = [inputs]
    for layer, bias in zip(weights[:-1], biases[:-1], strict=True):
        signals.append(np.maximum(signals[-1] @ layer + bias, 0))
    share = 0.5 + 0.5 * np.tanh((signals[-1] @ weights[-1] + biases[-1])[:, 0] / 2)
    # The cross-entropy's slope, which does not fade where a game is nearly won.
    error = ((tops * share - worths) * tops / BATCH)[:, None]
    of_weights, of_biases = [], []
    for signal, layer in zip(signals[::-1], weights[::-1], strict=True):
        of_weights.insert(0, signal.T @ error)
        of_biases.insert(0, error.sum(axis=0))
        error = (error @ layer.T) * (signal > 0)
    return [*of_weights, *of_biases]


def save(network: Network, file: Path = TARGET) -> None:
    np.savez_compressed(data := io.BytesIO(), version=VERSION, **network._asdict())
    write_file(file, data.getvalue())


def main() -> None:
    warm_up()
    judge: Judge = rough
    seed, kept = FIRST_SEED, []
    for games, trace in GENERATIONS:
        kept = [*kept, generate(range(seed, seed + games), judge, trace)][-KEPT:]
        seed += games
        sample = kept[-1][:100_000]
        error = np.sqrt(np.mean((judge(sample[:, :-1].astype(float)) - sample[:, -1]) ** 2))
        print(f"{games} games, {len(kept[-1])} positions, judged to within {error:.4f}", flush=True)
        judge = (network := fit(np.vstack(kept))).judge
        save(network)


if __name__ == "__main__":
    main()
