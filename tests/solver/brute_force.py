"""Answers by trying everything. Shares no code with the solver."""

import itertools
import random
from functools import cache

from sweepbot import Position


def brute_force(rows, total):
    """The covered cells, and every set of mines that fits."""
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    covered = [cell for cell, symbol in cells.items() if not symbol.isdigit()]
    numbers = [(cell, int(symbol)) for cell, symbol in cells.items() if symbol.isdigit()]
    return covered, [
        frozenset(mines)
        for size in (range(len(covered) + 1) if total is None else [total])
        for mines in itertools.combinations(covered, size)
        if all(count_around(cell, mines) == number for cell, number in numbers)
    ]


def count_around(cell, mines):
    return sum((cell[0] + dx, cell[1] + dy) in mines for dx in (-1, 0, 1) for dy in (-1, 0, 1))


def shown(width, height, mines, opened):
    return tuple(
        "".join(str(count_around((x, y), mines)) if opened(x, y) else "H" for x in range(width))
        for y in range(height)
    )


def split(layouts, cell):
    """The layouts in which a cell is safe, by the number that it shows."""
    groups = {}
    for mines in layouts:
        if cell not in mines:
            groups.setdefault(count_around(cell, mines), []).append(mines)
    return groups


def wins_after(covered, layouts, first):
    """The layouts that the best play wins after opening `first`, with no pruning."""

    @cache
    def wins(layouts):
        options = [split(layouts, cell).values() for cell in covered]
        narrowing = [groups for groups in options if all(len(g) < len(layouts) for g in groups)]
        return max([1, *(sum(wins(tuple(g)) for g in groups) for groups in narrowing)])

    return sum(wins(tuple(group)) for group in split(layouts, first).values())


def real_position(seed, most_covered=10):
    """A position with its mines, and few enough covered cells to try everything."""
    rng = random.Random(seed)
    width, height = rng.randint(3, 7), rng.randint(2, 4)
    cells = list(itertools.product(range(width), range(height)))
    # Covered cells in a patch or two, as in a game.
    seeds = rng.sample(cells, 2)
    cells.sort(key=lambda c: min(abs(c[0] - x) + abs(c[1] - y) for x, y in seeds) + rng.random())
    covered = cells[: rng.randint(4, min(most_covered, len(cells) - 1))]
    mines = {cell for cell in covered if rng.random() < 0.45}
    return Position(shown(width, height, mines, lambda x, y: (x, y) not in covered), len(mines))
