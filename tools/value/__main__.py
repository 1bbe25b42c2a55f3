"""Rebuilds bot/solver/guessing/value.npz by self-play: python -m tools.value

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
from sweepbot.solver.guessing import value
from sweepbot.solver.guessing.value import VERSION, Network
from sweepbot.solver.processes import process_pool, usable_cores
from sweepbot.solver.warming import warm_up
from tools.value.fitting import Model
from tools.value.self_play import Batch, Teaching, play

FIRST_SEED = 2**40  # far from any seed that is measured
GAMES, BATCHES, STEPS = 20, 40, 200  # in a batch; and of each in a round
SHARES = 2  # of a round's games, each played by one process
KEPT, MOST_KEPT = 0.2, 2000  # of all batches so far, the latest
RATE, DIFFERENCE_WEIGHT = 0.003, 3.0
# By the rounds so far. At first only real results can be trusted, and later noise does more harm.
ROUNDS = 0, 10, 40, 120
TRACES, COMPARED, RETURN_WEIGHTS = (1, 0.8, 0.6, 0.5), (0, 0.05, 0.2, 0.4), (1, 0.5, 0.2, 0.08)


def save(network: Network, file: Path) -> None:
    np.savez_compressed(data := io.BytesIO(), version=VERSION, **network._asdict())
    write_file(file, data.getvalue())


def train(rounds: int, file: Path) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the games use the other cores
    kept: list[Batch] = play(None, Teaching(1, 0), _seeds(0))
    model, rng = Model(kept[0]), random.Random(0)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(1 - 2 / STEPS))
    optimizer = SOAP(
        model.parameters(), RATE, (0.95, 0.99), weight_decay=0.005, precondition_frequency=20
    )
    network = None
    with process_pool(min(SHARES, usable_cores())) as pool:
        for done in range(rounds):
            teaching = Teaching(*(float(np.interp(done, ROUNDS, y)) for y in (TRACES, COMPARED)))
            seeds = _seeds(done + 1)
            coming = [pool.submit(play, network, teaching, seeds[i::SHARES]) for i in range(SHARES)]
            weights = torch.tensor([np.interp(done, ROUNDS, RETURN_WEIGHTS), 1, DIFFERENCE_WEIGHT])
            for step in range(done * STEPS, (done + 1) * STEPS):
                rate = RATE * min((step + 1) / 100, 1, 0.02 + 1.5 * (1 - step / (rounds * STEPS)))
                optimizer.param_groups[0]["lr"] = rate
                optimizer.zero_grad()
                (model.errors(rng.choice(kept)) * weights).sum().backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 0.05)
                optimizer.step()
                average.update_parameters(model)
            new = [batch for future in coming for batch in future.result()]
            kept = (kept + new)[-min(BATCHES + int(KEPT * BATCHES * done), MOST_KEPT) :]
            save(network := average.module.network(), file)
            with torch.no_grad():
                errors = torch.stack([average.module.errors(b) for b in new[::2]]).mean(0).sqrt()
            print(
                "{}: returns {:.4f}, siblings {:.4f}, differences {:.4f}".format(done, *errors),
                flush=True,
            )
            torch.save(
                (model.state_dict(), optimizer.state_dict(), model.mean, model.spread),
                file.with_suffix(".pt"),
            )


def _seeds(done: int) -> list[range]:
    first = FIRST_SEED + done * BATCHES * GAMES
    return [range(first + GAMES * i, first + GAMES * (i + 1)) for i in range(BATCHES)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--out", type=Path, default=Path(value.__file__).with_suffix(".npz"))
    options = parser.parse_args()
    warm_up()
    train(options.rounds, options.out)
