"""Positions with what each is worth, kept small, since training goes over millions of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from sweepbot.solver.compiled import Bytes, Ints, SingleRows, Singles
from sweepbot.solver.guessing.forecast import Forecast
from sweepbot.solver.guessing.network.patches import Patches

ALONE = -1


class Lessons(NamedTuple):
    """A row for each position. Siblings are the outcomes of several guesses in one position."""

    features: SingleRows
    inputs: Bytes
    strengths: NDArray[np.uint16]  # the bits of bfloat16
    input_counts: Ints  # of each patch
    members: Ints
    member_counts: Ints  # of each region
    traits: SingleRows
    region_counts: Ints  # of each row
    worths: Singles
    chances: Singles
    guesses: Ints  # for each row, the guess that it is an outcome of, or ALONE
    positions: Ints  # for each guess


def lessons_of(ahead: Forecast, worths: dict[int, float], are_siblings: bool) -> Lessons:
    """`worths` has those of some rows."""
    rows, guesses, positions = np.array([*worths]), np.array([ALONE]), np.zeros(0, int)
    if are_siblings:
        compared, guesses = np.unique(ahead.candidate[rows], return_inverse=True)
        positions = np.zeros(len(compared), int)
    firsts = ahead.patches.firsts
    regions = np.concatenate([np.arange(firsts[row], firsts[row + 1]) for row in rows])
    return Lessons(
        ahead.features[rows].astype(np.float32),
        *_patches_of(ahead.patches, regions),
        ahead.patches.traits[regions].astype(np.float32),
        firsts[rows + 1] - firsts[rows],
        np.array([*worths.values()], np.float32),
        ahead.chance[rows].astype(np.float32),
        guesses,
        positions,
    )


def joined(parts: Sequence[Lessons]) -> Lessons:
    moved, patches, guesses, positions = [], 0, 0, 0
    for part in parts:
        own = np.where(part.guesses == ALONE, ALONE, part.guesses + guesses)
        members = part.members + patches
        moved.append(
            part._replace(members=members, guesses=own, positions=part.positions + positions)
        )
        patches, guesses = patches + len(part.input_counts), guesses + len(part.positions)
        positions += part.positions[-1] + 1 if len(part.positions) else 0
    return Lessons(*map(np.concatenate, zip(*moved, strict=True)))


@numba.njit
def _patches_of(patches: Patches, regions: Ints) -> tuple[NDArray[np.integer], ...]:
    inputs, strengths, starts, members, bounds = patches[:5]
    member_counts, bits = bounds[regions + 1] - bounds[regions], strengths.view(np.uint32)
    new_members, renamed = np.empty(member_counts.sum(), np.int32), np.full(len(starts), -1)
    new_inputs, new_bits = np.empty(starts[-1], np.uint8), np.empty(starts[-1], np.uint16)
    input_counts, kept, used, listed = np.empty(len(starts), np.uint8), 0, 0, 0
    for region in regions:
        for patch in members[bounds[region] : bounds[region + 1]]:
            if renamed[patch] < 0:
                renamed[patch], input_counts[kept] = kept, starts[patch + 1] - starts[patch]
                for i in range(starts[patch], starts[patch + 1]):
                    new_inputs[used], new_bits[used] = inputs[i], (bits[i] + 0x8000) >> 16
                    used += 1
                kept += 1
            new_members[listed], listed = renamed[patch], listed + 1
    own = new_inputs[:used].copy(), new_bits[:used].copy(), input_counts[:kept].copy()
    return (*own, new_members, member_counts)
