"""Perfect play over a list of arrangements.

A set of arrangements is worth the number of them that can be won: the best cell's sum over the
sets that its numbers leave, or 1 when no cell can tell them apart.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import IntRows, Ints, kernel, kernel_loop
from ..constraints import NONE

# Cell x arrangement: the number that the cell shows, or BOMB.
Shown = Annotated[NDArray[np.uint8], "uint8", 2]
Ranks = Annotated[NDArray[np.int64], "int64", 3]

BOMB = 9
MOST_ARRANGEMENTS = 2**15
NODE_WORK = 60  # a unit of work is one cell looked at in one arrangement
WORK_LEFT, BEST_CELL = 0, 1  # the fields of Search.state


class Search(NamedTuple):
    shown: Shown
    order: Ints  # the arrangements; every set is a stretch of this, which its search may shuffle
    spare: Ints
    keys: Ints  # a random number for each arrangement; a set is known by their XOR
    memo: (
        IntRows  # rows of a key, and twice a worth, plus 1 if that is exact and no mere upper bound
    )
    live: Ranks  # depth x (cell, the arrangements in which it is safe), safest first
    ends: IntRows  # depth x number: where the set that it leaves ends
    state: Ints


_KEYS = np.random.default_rng(0).integers(1, 2**63, MOST_ARRANGEMENTS)


def solve(shown: Shown, budget: int) -> tuple[int, int] | None:
    """The arrangements that perfect play wins, and its first cell; None past the budget.

    The cell is NONE where no cell can tell the arrangements apart.
    """
    search = _new_search(shown, budget)
    wins = _search_all(search, np.empty(0, np.int64))
    return None if search.state[WORK_LEFT] < 0 else (wins, int(search.state[BEST_CELL]))


def solve_after(shown: Shown, cells: Ints, budget: int) -> Ints | None:
    """The arrangements that perfect play wins after opening each of these cells."""
    search, wins = _new_search(shown, budget), cells.copy()
    _search_all(search, wins)
    return None if search.state[WORK_LEFT] < 0 else wins


def _new_search(shown: Shown, budget: int) -> Search:
    cells, count = shown.shape
    depth = min(cells, count) + 3
    live = np.empty((depth, cells, 2), np.int64)
    live[:2, :, 0] = np.arange(cells)
    order, state = np.arange(count), np.array([budget, NONE])
    memo = np.zeros((1 << min(count.bit_length() + 5, 18), 2), np.int64)
    ends = np.empty((depth, BOMB + 2), np.int64)
    return Search(shown, order, order.copy(), _KEYS, memo, live, ends, state)


@kernel
def _search_all(search: Search, firsts: Ints) -> int:
    """The worth of all arrangements; or, in place of each of the `firsts`, the worth after it."""
    cells, count = search.shown.shape
    # Not constants, for each of which numba would compile the search again.
    zero, one = count - count, 1 + cells - cells
    for i, cell in enumerate(firsts):
        _split(search, zero, count, one, cell)
        firsts[i] = 0
        for number in range(BOMB):
            low, high = search.ends[1, number], search.ends[1, number + 1]
            firsts[i] += _worth(search, low, high, one + 1, cells, zero) if low < high else 0
    return 0 if len(firsts) else _worth(search, zero, count, one, cells, zero)


@kernel_loop
def _worth(search: Search, start: int, end: int, depth: int, cells: int, floor: int) -> int:
    """The worth of order[start:end], or an upper bound on it if that is no more than `floor`."""
    _, order, _, keys, memo, live, ends, state = search
    if end - start == 2 and depth > 1:
        state[WORK_LEFT] -= 2 * cells
        return _worth_of_two(search.shown, live[depth - 1, :cells], order[start], order[start + 1])
    key = 0
    for i in range(start, end):
        key ^= keys[order[i]]
    slot = key & (len(memo) - 1)
    if memo[slot, 0] == key and (memo[slot, 1] & 1 or memo[slot, 1] >> 1 <= floor):
        return int(memo[slot, 1] >> 1)
    state[WORK_LEFT] -= NODE_WORK
    if state[WORK_LEFT] < 0:
        return 0

    cells = _rank_cells(search, start, end, depth, cells)
    best = 1
    for i in range(cells):
        cell, bound = live[depth, i, 0], live[depth, i, 1]
        is_free = bound == end - start
        if bound > max(best, floor):
            _split(search, start, end, depth, cell)
            # Small sets first: they are cheap, and what they lose raises the floor for the large.
            done = 0
            while bound > max(best, floor):
                number = _smallest_set(ends, depth, done)
                if number == NONE:
                    break
                done |= 1 << number
                low, high = ends[depth, number], ends[depth, number + 1]
                bound -= high - low
                bound += _worth(search, low, high, depth + 1, cells, max(best, floor) - bound)
        if bound > best:
            best = bound
            if depth == 1:
                state[BEST_CELL] = cell
        if is_free:  # a safe cell that tells something is always a best move
            break
    memo[slot, 0], memo[slot, 1] = key, 2 * best + (best > floor)
    return best


@kernel_loop
def _worth_of_two(shown: Shown, live: IntRows, a: int, b: int) -> int:
    for i in range(len(live)):
        in_a, in_b = shown[live[i, 0], a], shown[live[i, 0], b]
        if in_a != in_b and in_a != BOMB and in_b != BOMB:
            return 2
    return 1


@kernel_loop
def _rank_cells(search: Search, start: int, end: int, depth: int, cells: int) -> int:
    """Keeps those of the parent's cells that can still show two numbers. Returns how many."""
    shown, order, live = search.shown, search.order, search.live
    kept = 0
    for i in range(cells):
        cell, seen, safe = live[depth - 1, i, 0], 0, 0
        for at in range(np.uint64(start), np.uint64(end)):
            number = shown[np.uint64(cell), np.uint64(order[at])]
            seen |= 1 << number
            safe += number != BOMB
        seen &= ~(1 << BOMB)
        search.state[WORK_LEFT] -= end - start
        if seen & (seen - 1):
            place = kept
            while place and live[depth, place - 1, 1] < safe:
                live[depth, place, 0] = live[depth, place - 1, 0]
                live[depth, place, 1] = live[depth, place - 1, 1]
                place -= 1
            live[depth, place, 0], live[depth, place, 1] = cell, safe
            kept += 1
            if safe == end - start:  # it will be played, so the others can wait
                for later in range(i + 1, cells):
                    live[depth, kept, 0] = live[depth - 1, later, 0]
                    kept += 1
                break
    return kept


@kernel_loop
def _split(search: Search, start: int, end: int, depth: int, cell: int) -> None:
    """Sorts a set by what a cell shows."""
    shown, order, spare, ends = search.shown, search.order, search.spare, search.ends
    search.state[WORK_LEFT] -= 3 * (end - start)
    for number in range(BOMB + 2):
        ends[depth, number] = 0
    for at in range(start, end):
        spare[at] = order[at]
        ends[depth, shown[cell, order[at]]] += 1
    ends[depth, 0] += start
    for number in range(BOMB + 1):
        ends[depth, number + 1] += ends[depth, number]
    for at in range(start, end):
        number = shown[cell, spare[at]]
        ends[depth, number] -= 1
        order[ends[depth, number]] = spare[at]


@kernel_loop
def _smallest_set(ends: IntRows, depth: int, done: int) -> int:
    """A set of one arrangement is won already, and needs no search."""
    smallest, least = NONE, MOST_ARRANGEMENTS
    for number in range(BOMB):
        size = ends[depth, number + 1] - ends[depth, number]
        if 1 < size < least and not done >> number & 1:
            smallest, least = number, size
    return smallest
