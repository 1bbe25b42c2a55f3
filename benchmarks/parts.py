"""What each part of `best` is worth: variants of it, paired on the tuning seeds."""

from dataclasses import replace
from functools import partial

import numpy as np

from sweepbot.bench.games import play_seeds
from sweepbot.bench.statistics import compare
from sweepbot.bench.trial import Trial
from sweepbot.game.rules import LEVELS, Rule
from sweepbot.solver.ladder import BEST, LOOKAHEAD, Depth, Effort
from sweepbot.solver.processes import process_pool

SEEDS = range(10**9, 10**9 + 30_000)
EFFORT = Effort(1000, 3_000_000)  # the same for all, and quick
VARIANTS = {
    "lookahead": LOOKAHEAD,
    "network": replace(BEST, depth=Depth(), trust=1),
    "best": BEST,
}
PAIRS = ("network", "lookahead"), ("best", "network"), ("best", "lookahead")


def _play(name, seeds):
    strategy = replace(VARIANTS[name], effort=EFFORT)
    return play_seeds(Trial(LEVELS["expert"], Rule.CLASSIC, strategy, (29, 15)), seeds)


def parts():
    batches = [SEEDS[at : at + 2500] for at in range(0, len(SEEDS), 2500)]
    with process_pool() as pool:
        games = {
            name: np.concatenate([*pool.map(partial(_play, name), batches)]) for name in VARIANTS
        }
    for ours, theirs in PAIRS:
        lead = compare(games[ours], games[theirs])
        reach = lead.fair_interval[1] - lead.fair_difference
        print(f"  {ours} - {theirs}: {100 * lead.fair_difference:+.2f} ± {100 * reach:.2f}")
