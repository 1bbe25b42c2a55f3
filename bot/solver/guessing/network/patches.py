"""All that the network sees of the positions that are foreseen from one: their regions, and the
patches in each. Most of a position is as it was, so they share most of their patches."""

from typing import NamedTuple

import numpy as np

from ...compiled import Bytes, FloatRows, IntRows, Ints, Singles, at, ints, kernel_loop, kernel_part
from ...constraints import NONE
from ..outlook import View
from .patch import MOST_USED, NEARBY, SUMS, Marks, mark, write_patch
from .regions import TRAITS, Finder, find_regions, new_finder, region_of

SAME_RISK = 0.01  # a patch in which no risk changes by more is taken to be the one that it was


class Patches(NamedTuple):
    inputs: Bytes  # that are not 0: patch i has inputs[starts[i] : starts[i + 1]]
    strengths: Singles  # of each of those
    starts: Ints
    members: Ints  # region j has the patches members[bounds[j] : bounds[j + 1]]
    bounds: Ints
    traits: FloatRows  # of each region
    firsts: Ints  # position r has the regions from firsts[r] to firsts[r + 1]


class Writer(NamedTuple):
    patches: Patches
    table: IntRows  # empty if none are wanted
    finder: Finder
    written: Ints  # its one entry: how many patches
    now: Marks
    then: Marks
    has_changed: Bytes
    unchanged: Ints  # each cell's patch as it is now, once that is written


@kernel_part
def new_writer(table: IntRows, now: View, positions: int, cells: int) -> Writer:
    """With room for so many positions of so many notable cells."""
    size = len(now.p) if len(table) else 0
    finder = new_finder(now, size)
    room = positions * (cells + len(finder.blocks)) if size else 0
    lists = np.empty((3, room + 1), np.int64)
    lists[0, 0] = lists[2, 0] = 0
    inputs, strengths = np.empty(room * MOST_USED, np.uint8), np.empty(room * MOST_USED, np.float32)
    traits, firsts = np.empty((room, TRAITS)), ints(positions + 1, 0)
    patches = Patches(inputs, strengths, lists[0], lists[1], lists[2], traits, firsts)
    flags, sums = np.empty((3, size), np.uint8), np.empty((2, SUMS, size), np.float32)
    old, new = Marks(flags[0], sums[0]), Marks(flags[1], sums[1])
    return Writer(patches, table, finder, ints(1, 0), old, new, flags[2], ints(size, NONE))


@kernel_part
def written_patches(writer: Writer) -> Patches:
    inputs, strengths, starts, members, bounds, traits, firsts = writer.patches
    return Patches(
        inputs, strengths, starts[: writer.written[0] + 1], members, bounds, traits, firsts
    )


@kernel_loop
def add_position(
    writer: Writer, row: int, now: View, then: View, opened: int, notable: Ints, density: float
) -> None:
    """Writes the regions and patches of one that is foreseen from now."""
    patches, table, finder, written, old, new, has_changed, unchanged = writer
    inputs, strengths, starts, members, bounds, traits, firsts = patches
    mark(new, then, notable)
    for cell in range(len(has_changed)):
        is_other_risk = abs(then.p[cell] - now.p[cell]) > SAME_RISK
        has_changed[cell] = is_other_risk | (new.kinds[cell] != old.kinds[cell])
    first = firsts[row]
    firsts[row + 1] = first + find_regions(finder, then, opened, notable, density, traits[first:])
    for region in range(first, firsts[row + 1]):
        end = bounds[region]
        for cell in notable:
            if region_of(finder, then, cell) != region - first:
                continue
            is_new, patch = has_changed[at(cell)], written[0]
            for k in range(NEARBY):
                is_new |= has_changed[at(table[at(cell), k])]
            if is_new or unchanged[cell] == NONE:
                view, marks = (then, new) if is_new else (now, old)
                start = starts[patch]
                used = write_patch(view, marks, table, cell, inputs[start:], strengths[start:])
                starts[patch + 1], written[0] = start + used, patch + 1
                unchanged[cell] = unchanged[cell] if is_new else patch
            members[end], end = patch if is_new else unchanged[cell], end + 1
        bounds[region + 1] = end
