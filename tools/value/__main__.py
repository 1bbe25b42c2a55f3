"""Trains bot/solver/guessing/network/value.npz by self-play: python -m tools.value

While the network is fitted to the latest games, other processes play the next ones with the
network of a moment ago.
"""

import argparse
import io
import random
from pathlib import Path

import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from sweepbot.files import write_file
from sweepbot.solver.guessing.network import value
from sweepbot.solver.guessing.network.value import VERSION, Network, learned_network
from sweepbot.solver.processes import process_pool, usable_cores
from sweepbot.solver.warming import warm_up
from tools.value.fitting import Model
from tools.value.self_play import Teaching, play

FIRST_SEED, RUN_SEEDS = 2**40, 2**30  # far from any seed that is measured
GAMES, BATCHES, STEPS = 30, 40, 360  # in a batch; and of each in a round
SHARES = 4  # of a round's games, each played by one process
KEPT, MOST_KEPT = 0.6, 6000  # of all batches so far, the latest
RATE, WARMING_STEPS, DIFFERENCE_WEIGHT = 0.002, 1500, 3.0
# By the rounds so far. At first only real results can be trusted, and later noise does more harm.
ROUNDS = 0, 4, 12, 30
TRACES, COMPARED, RETURN_WEIGHTS = (1, 0.8, 0.6, 0.5), (0, 0.05, 0.3, 1), (1, 0.5, 0.2, 0.08)


def train(network: Network | None, rounds: int, seed: int, file: Path) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # the games use the other cores
    rng, age = random.Random(seed), ROUNDS[-1] if network else 0
    kept = play(network, _teaching(age), _batches(seed, 0))
    model = Model(kept[0])
    if network:
        model.adopt(network)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(1 - 2 / STEPS))
    optimizer = SOAP(model.parameters(), RATE, (0.95, 0.99), None, 0.005, precondition_frequency=40)
    with process_pool(min(SHARES, usable_cores())) as pool:
        for done in range(rounds):
            teaching, batches = _teaching(age + done), _batches(seed, done + 1)
            coming = [
                pool.submit(play, network, teaching, batches[i::SHARES]) for i in range(SHARES)
            ]
            returns = np.interp(age + done, ROUNDS, RETURN_WEIGHTS)
            weights = torch.tensor([returns, 1, DIFFERENCE_WEIGHT])
            for step in range(done * STEPS, (done + 1) * STEPS):
                left = 1 - step / (rounds * STEPS)
                optimizer.param_groups[0]["lr"] = RATE * min(step / WARMING_STEPS, left)
                optimizer.zero_grad()
                (model.errors(rng.choice(kept)) * weights).sum().backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 0.05)
                optimizer.step()
                average.update_parameters(model)
            new = [batch for future in coming for batch in future.result()]
            kept = (kept + new)[-min(BATCHES + int(KEPT * BATCHES * done), MOST_KEPT) :]
            _save(network := average.module.network(), file)
            with torch.no_grad():
                errors = torch.stack([average.module.errors(one) for one in new]).mean(0).sqrt()
            line = "{}: errors of returns {:.4f}, siblings {:.5f}, differences {:.5f}"
            print(line.format(done + 1, *errors), flush=True)


def _teaching(age: int) -> Teaching:
    return Teaching(*(float(np.interp(age, ROUNDS, steps)) for steps in (TRACES, COMPARED)))


def _batches(seed: int, done: int) -> list[range]:
    first = FIRST_SEED + seed * RUN_SEEDS + done * BATCHES * GAMES
    return [range(first + GAMES * i, first + GAMES * (i + 1)) for i in range(BATCHES)]


def _save(network: Network, file: Path) -> None:
    np.savez_compressed(data := io.BytesIO(), version=VERSION, **network._asdict())
    write_file(file, data.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--seed", type=int, default=0, help="give each run another")
    parser.add_argument("--out", type=Path, default=Path(value.__file__).with_suffix(".npz"))
    options = parser.parse_args()
    warm_up()
    train(learned_network() if options.resume else None, options.rounds, options.seed, options.out)
