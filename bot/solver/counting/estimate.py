"""Mine probabilities by belief propagation, for frontiers that are too tangled to count.

Each constraint tells each of its cells the log odds of a mine that the others' beliefs imply.
A shared prior is steered until the beliefs add up to the mines that are left.
"""

import numpy as np

from ..compiled import Floats, Ints
from ..constraints import Constraints

ROUNDS = 25
DAMPING = 0.4  # the share of a message that is kept; loops would swing without it
LEAST = 0.002  # an estimate must never pass for a proof
LOUDEST = 12.0


def estimate(constraints: Constraints, cells: Ints, mines: float) -> Floats:
    """For unknown cells that hold about this many mines, and share no constraint with others."""
    index = np.full(len(constraints.known), len(cells))
    index[cells] = np.arange(len(cells))
    members = index[constraints.members]
    speaking = (constraints.room > 0) & (members < len(cells)).any(axis=1)
    members, needs = members[speaking].T, constraints.needs[speaking]
    is_real = members < len(cells)

    messages, heard, prior = np.zeros(members.shape), np.zeros(len(cells) + 1), 0.0
    for _ in range(ROUNDS):
        prior = _steered(prior, heard[:-1], mines)
        beliefs = _chance(prior + heard[members] - messages) * is_real
        messages += (1 - DAMPING) * (_replies(beliefs, needs) * is_real - messages)
        heard = np.bincount(members.ravel(), messages.ravel(), len(heard)).astype(float)
    return _chance(_steered(prior, heard[:-1], mines) + heard[:-1]).clip(LEAST, 1 - LEAST)


def _chance(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-log_odds))
    return chance


def _steered(prior: float, heard: Floats, mines: float) -> float:
    """A step of Newton's method, cut short: where numbers touch every cell, no prior matters."""
    chances = _chance(prior + heard)
    step = (mines - chances.sum()) / (1 + (chances * (1 - chances)).sum())
    return float(np.clip(prior + np.clip(step, -1, 1), -LOUDEST, LOUDEST))


def _replies(beliefs: Floats, needs: Ints) -> Floats:
    """For each member, the log odds that the other members leave it a mine."""
    size, count = beliefs.shape
    # after[k][m + 1] is the chance that members k onwards bring m mines up to the need.
    after = [(np.arange(-1, size + 2)[:, None] == needs).astype(float)]
    for belief in beliefs[::-1]:
        after.append(after[-1] * (1 - belief) + np.roll(after[-1], -1, axis=0) * belief)
    before, replies = np.zeros((size + 3, count)), np.empty_like(beliefs)
    before[1] = 1
    for k, belief in enumerate(beliefs):
        rest, shifted = after[size - 1 - k], np.roll(before, 1, axis=0)
        mine, safe = (shifted * rest).sum(axis=0), (before * rest).sum(axis=0)
        replies[k] = np.log((mine + 1e-30) / (safe + 1e-30))
        before = before * (1 - belief) + shifted * belief
    return replies.clip(-LOUDEST, LOUDEST)
