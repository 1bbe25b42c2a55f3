"""Uniform seeded mine layouts, the same in any language (see docs/formats.md)."""

import numpy as np
from numpy.typing import NDArray

from ..errors import BadPosition
from .rules import Cell, Level, Rule


def splitmix64(seed: int, count: int) -> NDArray[np.uint64]:
    """The generator's first draws."""
    mixed = np.arange(1, count + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15 + seed % 2**64
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB
    return np.asarray(mixed ^ (mixed >> 31), np.uint64)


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
    turns = np.arange(mines, dtype=np.uint64)
    for i, j in enumerate((turns + splitmix64(seed, mines) % (len(places) - turns)).tolist()):
        places[i], places[j] = places[j], places[i]
    return places[:mines]
