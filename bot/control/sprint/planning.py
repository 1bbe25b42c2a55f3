"""Orders the proved moves, so that few clicks are needed and the telling ones go first."""

import math
from collections import deque
from collections.abc import Iterator, Set
from typing import NamedTuple

from ...desktop.interface import Button
from ...game.position import COVERED, FLAG, NUMBERS, UNOPENED, Position
from ...game.rules import Cell
from ...solver.analysis import Analysis


class Click(NamedTuple):
    cell: Cell
    button: Button
    opens: frozenset[Cell] = frozenset()  # none for a flag, and several for a chord

    @property
    def is_chord(self) -> bool:
        return bool(self.opens) and self.cell not in self.opens


class Plan(NamedTuple):
    telling: deque[Click]  # their numbers may prove more
    spare: deque[Click]  # these fill the time that the client takes to draw


def plan(
    position: Position, analysis: Analysis, sent: Set[Cell], flags: bool, chord: Button | None
) -> Plan:
    """For a position whose flags are all proved, with clicks already `sent` to some cells."""
    safe = set(analysis.safe - sent)
    unflagged = set(analysis.mines - sent).difference(position.cells(FLAG)) if flags else set()
    opens = list(_chords(position, analysis, safe, chord)) if flags and chord else []
    opens += [Click(cell, "primary", frozenset([cell])) for cell in sorted(safe)]
    # An opening may make the later clicks needless.
    opens.sort(key=lambda click: -sum(_chance_of_zero(position, analysis, c) for c in click.opens))

    telling: deque[Click] = deque()
    idle = []
    for click in opens:
        if not any(_borders_on_unproved(position, analysis, cell) for cell in click.opens):
            idle.append(click)
            continue
        if click.is_chord:
            needed = unflagged.intersection(position.around(click.cell, COVERED))
            telling.extend(_flags(needed))
            unflagged -= needed
        telling.append(click)
    return Plan(telling, deque(_flags(unflagged) + idle))


def _chords(
    position: Position, analysis: Analysis, safe: set[Cell], button: Button
) -> Iterator[Click]:
    """Those that save a click, the widest first. Their cells are taken out of `safe`."""
    numbers = {number for cell in safe for number in position.around(cell, NUMBERS[1:])}
    reach = {
        number: around
        for number in sorted(numbers)
        if len(analysis.mines.intersection(around := position.around(number, UNOPENED)))
        == int(position[number])
    }
    for number in sorted(reach, key=lambda number: -len(safe.intersection(reach[number]))):
        if len(safe & (cells := analysis.safe.intersection(reach[number]))) > 1:
            safe -= cells
            yield Click(number, button, cells)


def _flags(cells: set[Cell]) -> list[Click]:
    return [Click(cell, "secondary") for cell in sorted(cells)]


def _chance_of_zero(position: Position, analysis: Analysis, cell: Cell) -> float:
    """As if its neighbours were independent, which is near enough for an order."""
    return math.prod(1 - (analysis.p_mine[y][x] or 0) for x, y in position.around(cell, UNOPENED))


def _borders_on_unproved(position: Position, analysis: Analysis, cell: Cell) -> bool:
    around = position.around(cell, COVERED)
    return any(c not in analysis.safe and c not in analysis.mines for c in around)
