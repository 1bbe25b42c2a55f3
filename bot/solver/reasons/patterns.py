"""The names that players know. They go by what numbers still need, so a 2-3 can be a 1-2."""

from .knowledge import Knowledge, cells_of
from .reason import Clue, Reason

# What each number of the row needs, and which of them have a mine opposite.
_ROWS = {"1-2-1": ((1, 2, 1), (0, 2)), "1-2-2-1": ((1, 2, 2, 1), (1, 2))}


def name_of_pair(low: Clue, high: Clue) -> str | None:
    (x, y), (i, j) = low.number, high.number
    is_side_by_side = abs(x - i) + abs(y - j) == 1
    return f"1-{high.needs}" if is_side_by_side and low.needs == 1 and high.needs <= 2 else None


def whole_pattern(known: Knowledge, low: Clue, high: Clue) -> Reason | None:
    """The row of numbers along a wall of covered cells that starts with this 1-2, if any."""
    if name_of_pair(low, high) != "1-2":
        return None
    (x, y), (i, j) = low.number, high.number
    dx, dy = i - x, j - y
    for name, (needs, mined) in _ROWS.items():
        places = [(x + n * dx, y + n * dy) for n in range(len(needs))]
        row = [known.clues[place] for place in places if place in known.clues]
        if tuple(clue.needs for clue in row) != needs:
            continue
        for side in (1, -1):
            wall = [(a + side * dy, b + side * dx) for a, b in places]
            # Each 2 has just the three cells of the wall; a 1 may have others, which are safe.
            if all(row[n].cells == set(wall[n - 1 : n + 2]) for n in range(1, len(row) - 1)):
                mines = frozenset(wall[n] for n in mined)
                clues = tuple(sorted(row, key=lambda clue: clue.number))
                return Reason("pattern", clues, cells_of(row) - mines, mines, pattern=name)
    return None
