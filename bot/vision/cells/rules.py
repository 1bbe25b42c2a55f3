"""What the rules of the game say of a board, which here is an array of symbols."""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Pixels
from ...game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, Position
from ...game.rules import SIDES, Level, Side
from ...solver.board import Board, show_all
from ...solver.constraints import UNKNOWN
from ...solver.counting.census import Contradiction, take_census

BUDGET = 2_000_000  # a wrong naming shows in a few cells, not in a long count
MOST_PICTURES = 0.6  # as a share of the cells
MOST_STOPS = 4
MOST_HELD = 3  # cells each way: a chord holds no more down
_AROUND = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
_BESIDE = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.uint8)


class Findings(NamedTuple):
    faults: float  # the places where the numbers cannot hold; a large one counts for more
    known: Pixels  # each cell's verdict, where there is no fault


def count_around(cells: Pixels, which: Pixels = _AROUND) -> Pixels:
    """For each cell, how many of its neighbours are among these."""
    return cv2.filter2D(cells.view(np.uint8), -1, which, borderType=cv2.BORDER_CONSTANT)


def count_beside(cells: Pixels) -> Pixels:
    """As `count_around`, without the diagonals."""
    return count_around(cells, _BESIDE)


def numbers_of(board: Pixels) -> Pixels:
    """Each cell's number, and -1 where there is none."""
    codes = board.view(np.int32) - ord(NUMBERS[0])
    return np.where((codes >= 0) & (codes < len(NUMBERS)), codes, -1)


def as_position(board: Pixels) -> Position:
    return Position(tuple(map("".join, board.tolist())))


def examine(numbers: Pixels, cut: Collection[Side] = ()) -> Findings:
    """Beyond a cut side, anything may lie."""
    wider, inner = _extended(numbers, cut)
    if (short := _short_of_room(wider)).any():
        places = cv2.connectedComponents(short.view(np.uint8))[0] - 1
        return Findings(max(places, float(short.sum()) / 4), np.full(numbers.shape, UNKNOWN))
    board, opened = Board.covered(Level(wider.shape[1], len(wider), 0)), np.flatnonzero(wider >= 0)
    show_all(board.constraints, board.numbers, opened, wider.ravel()[opened].astype(np.int64))
    try:
        take_census(board.constraints, BUDGET)
    except Contradiction:
        return Findings(1, np.full(numbers.shape, UNKNOWN))
    return Findings(0, board.constraints.known[:-1].reshape(wider.shape)[inner])


def short_of_room(numbers: Pixels, cut: Collection[Side]) -> Pixels:
    """The numbers that have too few neighbours that could be mines."""
    wider, inner = _extended(numbers, cut)
    return _short_of_room(wider)[inner]


def _short_of_room(numbers: Pixels) -> Pixels:
    short: Pixels = numbers > count_around((numbers < 0) & (count_around(numbers == 0) == 0))
    return short


def _extended(numbers: Pixels, cut: Collection[Side]) -> tuple[Pixels, tuple[slice, slice]]:
    left, top, right, bottom = (int(side in cut) for side in SIDES)
    height, width = numbers.shape
    wider = np.full((top + height + bottom, left + width + right), -1)
    wider[inner := (slice(top, top + height), slice(left, left + width))] = numbers
    return wider, inner


def patches_of(zeros: Pixels) -> tuple[Pixels, Pixels]:
    """Each cell's patch, numbered from 1, and which patches are small enough to be held down."""
    count, patches, sizes, _ = cv2.connectedComponentsWithStats(zeros.view(np.uint8))
    return patches, (sizes[:, 2:4].max(axis=1) <= MOST_HELD) & (np.arange(count) > 0)


def held_down(board: Pixels, blank: Pixels, cut: Collection[Side]) -> Pixels:
    """Of the `blank` cells that look like 0s, those that are covered and hovered or held down.

    They make a small patch that has not opened its neighbours, or that a number needs for a mine.
    """
    zeros = blank & (board == "0")
    patches, is_small = patches_of(zeros)
    small, numbers, covered = is_small[patches], numbers_of(board), board == COVERED
    if not small.any():
        return small
    # Some clients do not open along diagonals, and their larger openings show it.
    stops_at_diagonals = (count_around(covered) > 0)[zeros & ~small].any()
    is_unopened = (count_beside if stops_at_diagonals else count_around)(covered) > 0
    is_needed = count_around(short_of_room(np.where(is_unopened & small, -1, numbers), cut)) > 0
    held: Pixels = small & np.isin(patches, patches[is_unopened])
    suspects = small & ~held & (is_needed | (count_around(numbers < 0) > 0))
    for patch in np.unique(patches[suspects]).tolist():
        # Beside a flag or a cut it is a 0 only if the other numbers bear that out.
        cells = patches == patch
        without = examine(np.where(held | suspects, -1, numbers), cut)
        unproved = (without.known != 0) & (numbers < 0) & (count_around(cells) > 0)
        is_ruled_out = examine(np.where((held | suspects) & ~cells, -1, numbers), cut).faults
        if is_ruled_out > without.faults or (unproved.any() and not stops_at_diagonals):
            held |= cells
    return held


def maybe_open(board: Pixels, held: Pixels, cut: Collection[Side]) -> Pixels:
    """Of the held cells, the patches that may be 0s in a client that opens few cells at a time.

    They lie beside numbers that allow it, and no chord on one of those would hold them all down.
    """
    patches, numbers = patches_of(held)[0], numbers_of(board)
    unsure = np.zeros(board.shape, bool)
    for cells in (patches == patch for patch in range(1, patches.max() + 1)):
        most_held = count_around(cells)[numbers > 0].max(initial=0)
        if 0 < most_held < cells.sum():
            unsure |= cells & (not examine(np.where(held & ~cells, -1, numbers), cut).faults)
    return unsure


def false_openings(board: Pixels, blank: Pixels) -> Pixels:
    """Patches of blank 0s with many covered cells beside them: something plain over the board.

    An opening stops at a few only, which had flags when it was opened.
    """
    zeros = blank & (board == "0")
    if (stopped := zeros & (count_beside(board == COVERED) > 0)).sum() <= MOST_STOPS:
        return np.zeros(board.shape, bool)
    patches = patches_of(zeros)[0]
    return np.isin(patches, np.flatnonzero(np.bincount(patches[stopped]) > MOST_STOPS))


def oddity(position: Position) -> str | None:
    """What makes a possible position too unlikely to believe, in a skin that we do not know."""
    pictures, numbers = position.count(FLAG + QUESTION + MINE), position.count(NUMBERS)
    if pictures and not numbers:
        return "pictures but no numbers"
    if pictures > MOST_PICTURES * position.width * position.height:
        return "more pictures than a board has mines"
    shut_in = [len(position.around(zero, COVERED + MINE)) > 2 for zero in position.cells("0")]
    if position.count(MINE) and sum(shut_in) > max(2, len(shut_in) / 2):
        return "0s that have opened nothing"
    return None
