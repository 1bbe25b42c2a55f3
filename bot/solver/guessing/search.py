"""Perfect play over a list of arrangements.

A set of arrangements is worth the number of them that can be won. If a safe cell tells some from
the others, that is the sum of the two parts. Otherwise it is the worth of what the best guess
leaves, or 1 when no cell can tell them apart.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from ..compiled import IntRows, Ints, at, kernel, kernel_loop, kernel_part, kernel_step
from ..constraints import NONE

# Cell x arrangement: the number that the cell shows, or BOMB.
Shown = Annotated[NDArray[np.uint8], "uint8", 2]
# Word x arrangement x plane: one of the bits of `Shown`, for a word's worth of cells at once.
Planes = Annotated[NDArray[np.int64], "int64", 3]

MINED = 4  # the plane after those of the number
BOMB = 1 << MINED
WORD = 62  # cells
MOST_ARRANGEMENTS = 2**15
PASS_WORK = 16  # a unit of work is one look at an arrangement, and each pass over a set adds this
CELL_BITS = 16  # a guess is listed as its cell, below the number of arrangements that it loses
WORK_LEFT, BEST_CELL, LIVE = 0, 1, 2  # the fields of Search.state; the last has one for each word


class Search(NamedTuple):
    planes: Planes
    order: Ints  # the arrangements; every set is a stretch of this, which its search may shuffle
    keys: Ints  # a random number for each arrangement; a set is known by their XOR
    memo: IntRows  # a key, and twice a worth, plus 1 if that is exact and no mere upper bound
    guesses: Ints  # of each set that is being searched, safest first
    state: Ints


_KEYS = np.random.default_rng(0).integers(1, 2**63, MOST_ARRANGEMENTS)


def solve(shown: Shown, budget: int) -> tuple[int, int] | None:
    """The arrangements that perfect play wins, and its first guess; None past the budget.

    The guess is NONE where the safest cell will do.
    """
    wins, cell = _search(shown, np.empty(0, np.int64), _KEYS, budget)
    return None if wins == NONE else (wins, cell)


def solve_after(shown: Shown, cells: Ints, budget: int) -> Ints | None:
    """The arrangements that perfect play wins after opening each of these cells."""
    wins = cells.copy()
    return None if _search(shown, wins, _KEYS, budget)[0] == NONE else wins


@kernel
def _search(shown: Shown, firsts: Ints, keys: Ints, budget: int) -> tuple[int, int]:
    """The worth of all arrangements; or, in place of each of the `firsts`, the worth after it."""
    search, count = _new_search(shown, keys, budget), shown.shape[1]
    zero = count - count  # no constant, for which numba would compile the search again
    for i, cell in enumerate(firsts):
        safe = _split(search, zero, count, cell // WORD, MINED, 1 << cell % WORD)
        firsts[i] = _worth(search, zero, safe, zero, zero)
    wins = 0 if len(firsts) else _worth(search, zero, count, zero, zero)
    return NONE if search.state[WORK_LEFT] < 0 else wins, search.state[BEST_CELL]


@kernel_part
def _new_search(shown: Shown, keys: Ints, budget: int) -> Search:
    cells, count = shown.shape
    planes = np.zeros((cells // WORD + 1, count, MINED + 1), np.int64)
    for cell in range(cells):
        word, bit = at(cell // WORD), cell % WORD
        for row in range(count):
            for plane in range(MINED + 1):
                planes[word, row, plane] |= (np.int64(shown[cell, row]) >> plane & 1) << bit
    slots = 64
    while slots < 16 * count:
        slots *= 2
    state, guesses = np.zeros(LIVE + len(planes), np.int64), np.empty(cells * cells, np.int64)
    state[WORK_LEFT], state[BEST_CELL] = budget, NONE
    return Search(planes, np.arange(count), keys, np.zeros((slots, 2), np.int64), guesses, state)


@kernel_loop
def _worth(search: Search, start: int, end: int, listed: int, floor: int) -> int:
    """The worth of order[start:end], or an upper bound on it if that is no more than `floor`.

    The first `listed` guesses belong to the sets that this one is a part of.
    """
    _, order, keys, memo, guesses, state = search
    won = 0
    while True:
        if end - start <= max(1, floor - won) or state[WORK_LEFT] < 0:
            return won + end - start
        word, plane, bit = _safe_difference(search, start, end)
        if end - start == 2:
            return won + 1 + (bit != 0)
        if not bit:
            break
        # The smaller part first: it is cheap, and what it loses raises the floor for the other.
        low = high = middle = _split(search, start, end, word, plane, bit)
        if middle - start <= end - middle:
            low, start = start, middle
        else:
            high, end = end, middle
        needed = floor - won - (end - start)
        won += _worth(search, low, high, listed, needed) if high - low > 1 else 1

    key, floor = 0, floor - won
    for i in range(at(start), at(end)):
        key ^= keys[_look(search, i)]
    slot = at(key & (len(memo) - 1))
    if memo[slot, 0] == key and (memo[slot, 1] & 1 or memo[slot, 1] >> 1 <= floor):
        return won + int(memo[slot, 1] >> 1)
    best, last = 1, _list_guesses(search, start, end, listed)
    for i in range(listed, last):
        if guesses[i] == NONE:
            continue
        cell, bound = guesses[i] & (1 << CELL_BITS) - 1, end - start - (guesses[i] >> CELL_BITS)
        if bound <= max(best, floor):
            best = max(best, bound)
            break
        middle = _split(search, start, end, cell // WORD, MINED, 1 << cell % WORD)
        worth = _worth(search, start, middle, last, max(best, floor))
        if worth > best and end - start == len(order):
            state[BEST_CELL] = cell
        best = max(best, worth)
        if best < bound:
            _drop_outdone(search, middle, end, cell // WORD, i + 1, last)
    memo[slot, 0], memo[slot, 1] = key, 2 * best + (best > floor)
    return won + best


@kernel_step
def _look(search: Search, i: int) -> np.uint64:
    """Counting each look also keeps these short loops from being vectorised, which is slower."""
    search.state[WORK_LEFT] -= 1
    return at(search.order[i])


@kernel_step
def _safe_difference(search: Search, start: int, end: int) -> tuple[int, int, int]:
    """The word, plane and bit of a safe cell in which the set differs. If there is none, the bit
    is 0, and the state has the live cells: those that can show two numbers."""
    planes, state = search.planes, search.state
    for word in range(len(planes)):
        state[WORK_LEFT] -= PASS_WORK
        mined = on0 = on1 = on2 = on3 = off0 = off1 = off2 = off3 = 0  # in any arrangement
        for i in range(at(start), at(end)):
            row = planes[word, _look(search, i)]
            mined, safe = mined | row[MINED], ~row[MINED]
            on0, off0 = on0 | row[0], off0 | safe & ~row[0]
            on1, off1 = on1 | row[1], off1 | safe & ~row[1]
            on2, off2 = on2 | row[2], off2 | safe & ~row[2]
            on3, off3 = on3 | row[3], off3 | safe & ~row[3]
        live = 0
        # High bits first, since they part the rare numbers from the rest.
        for plane, both in ((3, on3 & off3), (2, on2 & off2), (1, on1 & off1), (0, on0 & off0)):
            live, safe = live | both, both & ~mined
            if safe:
                return word, plane, safe & -safe
        state[LIVE + word] = live
    return 0, 0, 0


@kernel_step
def _split(search: Search, start: int, end: int, word: int, plane: int, bit: int) -> int:
    """Moves the arrangements without this bit to the front, and returns where they end."""
    planes, order = search.planes, search.order
    search.state[WORK_LEFT] -= PASS_WORK + end - start
    for i in range(at(start), at(end)):
        row = order[i]
        order[i], order[at(start)] = order[at(start)], row
        start += not planes[at(word), at(row), at(plane)] & bit
    return start


@kernel_step
def _list_guesses(search: Search, start: int, end: int, listed: int) -> int:
    """Adds the live cells, and returns where the list then ends."""
    planes, _, _, _, guesses, state = search
    last = listed
    for word in range(len(planes)):
        live = state[LIVE + word]
        while live:
            bit, mines = trailing_zeros(live), 0
            for i in range(at(start), at(end)):
                mines += planes[word, _look(search, i), MINED] >> bit & 1
            guess, place = mines << CELL_BITS | WORD * word + bit, last
            while place > listed and guesses[at(place - 1)] > guess:
                guesses[at(place)], place = guesses[at(place - 1)], place - 1
            guesses[at(place)], last, live = guess, last + 1, live & live - 1
    return last


@kernel_step
def _drop_outdone(search: Search, start: int, end: int, word: int, first: int, last: int) -> None:
    """A guess has failed in this set. A cell with a mine in all of it is no better a guess: had it
    been safe, it would have proved that one safe too."""
    planes, guesses, mined = search.planes, search.guesses, -1
    for i in range(at(start), at(end)):
        mined &= planes[at(word), _look(search, i), MINED]
    for i in range(at(first), at(last)):
        bit = (guesses[i] & (1 << CELL_BITS) - 1) - WORD * word
        if 0 <= bit < WORD and mined >> bit & 1:
            guesses[i] = NONE
