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
    places = deal_places(level, rule, first_click, seed)
    return [(place % level.width, place // level.width) for place in places]


def deal_places(level: Level, rule: Rule, first_click: Cell, seed: int) -> list[int]:
    """The same, each as y * width + x."""
    width, height, mines = level
    places = list(range(width * height))
    for x, y in sorted(rule.mine_free(first_click, width, height), key=lambda c: (-c[1], -c[0])):
        del places[y * width + x]
    if mines > len(places):
        raise BadPosition(f"{level} leaves no room for a first click under the {rule} rule.")
    for i, draw in zip(range(mines), splitmix64(seed), strict=False):
        j = i + draw % (len(places) - i)
        places[i], places[j] = places[j], places[i]
    return places[:mines]
