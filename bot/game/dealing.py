"""Uniform seeded mine layouts, the same in any language (see docs/formats.md)."""

from collections.abc import Iterator

from ..errors import BadPosition
from .rules import Cell, Level, Rule

_MASK = 2**64 - 1


def splitmix64(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        yield mixed ^ (mixed >> 31)


def deal(level: Level, rule: Rule, first_click: Cell, seed: int) -> list[Cell]:
    """The mines, in the order drawn."""
    width, height, mines = level
    free = rule.mine_free(first_click, width, height)
    cells = [(x, y) for y in range(height) for x in range(width) if (x, y) not in free]
    if mines > len(cells):
        raise BadPosition(f"{level} leaves no room for a first click under the {rule} rule.")
    for i, draw in zip(range(mines), splitmix64(seed), strict=False):
        j = i + draw % (len(cells) - i)
        cells[i], cells[j] = cells[j], cells[i]
    return cells[:mines]
