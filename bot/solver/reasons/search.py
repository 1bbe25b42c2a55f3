"""Places mines to fit any set of clues. The solver cannot: it takes all the numbers or none."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...game.rules import Cell
from .reason import NO_CELLS, Cells, Clue

BUDGET = 1_000_000  # visits to a clue: a few seconds, which no position from real play needs
DEEPEST = 200  # nested suppositions; Python's stack allows few more

_Group = frozenset[tuple[Cells, int]]  # cells, and how many of them are mines


class TooTangled(Exception):
    """The budget is spent."""


class Way(NamedTuple):
    granted: int  # how many wishes it meets
    mines: Cells


Ways = dict[int, Way]  # the best way for each count of mines that is possible


class Search:
    """Supposes one cell at a time, and remembers each group of clues that comes apart."""

    def __init__(self) -> None:
        self._settled: dict[tuple[_Group, Cells, Cells], tuple[list[_Group], Cells, Cells] | None]
        self._settled = {}
        self._work = 0
        self.wish(NO_CELLS, NO_CELLS)

    def wish(self, safe: Cells, mines: Cells) -> None:
        """From now on, the best way has the most of these cells safe and of those mines."""
        self._wished_safe, self._wished_mines = safe, mines
        self._ways: dict[_Group, Ways] = {}

    def ways(self, clues: Iterable[Clue], safe: Cells = NO_CELLS, mines: Cells = NO_CELLS) -> Ways:
        """Over the clues' cells and the supposed ones. Empty if nothing fits."""
        group = frozenset(clue[1:] for clue in clues)
        self._spend(len(group))
        return self._suppose(group, safe, mines, 0)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > BUDGET:
            raise TooTangled

    def _suppose(self, group: _Group, safe: Cells, mines: Cells, depth: int) -> Ways:
        if (key := (group, safe, mines)) not in self._settled:
            self._settled[key] = self._settle(group, safe, mines)
        if not (settled := self._settled[key]):
            return {}
        parts, safe, mines = settled
        granted = len(safe & self._wished_safe) + len(mines & self._wished_mines)
        ways = {len(mines): Way(granted, mines)}
        for part in parts:
            if part not in self._ways:
                self._ways[part] = self._branch(part, depth + 1)
            if not (ways := _joined(ways, self._ways[part])):
                break
        return ways

    def _branch(self, group: _Group, depth: int) -> Ways:
        if depth > DEEPEST:
            raise TooTangled
        # A cell near the middle is the likeliest to split the group.
        cells = sorted(cell for cells, _ in group for cell in cells)
        cell = frozenset([cells[len(cells) // 2]])
        ways = self._suppose(group, cell, NO_CELLS, depth)
        for count, way in self._suppose(group, NO_CELLS, cell, depth).items():
            if count not in ways or way.granted > ways[count].granted:
                ways[count] = way
        return ways

    def _settle(
        self, group: _Group, safe: Cells, mines: Cells
    ) -> tuple[list[_Group], Cells, Cells] | None:
        """Follows a supposition as far as single clues go. None if one of them breaks."""
        rest, decided = list(group), -1
        while decided < (decided := len(safe) + len(mines)):
            self._spend(len(rest))
            waiting, rest = rest, []
            for cells, needs in waiting:
                cells, needs = cells - safe - mines, needs - len(cells & mines)
                if not 0 <= needs <= len(cells):
                    return None
                if needs == 0:
                    safe |= cells
                elif needs == len(cells):
                    mines |= cells
                else:
                    rest.append((cells, needs))
        parts = connected([cells for cells, _ in rest])
        return [frozenset(rest[i] for i in part) for part in parts], safe, mines


def connected(areas: list[Cells]) -> list[list[int]]:
    """The indexes of the areas, in groups that share no cell with each other."""
    holders: dict[Cell, list[int]] = defaultdict(list)
    for index, area in enumerate(areas):
        for cell in area:
            holders[cell].append(index)
    groups, seen = [], set()
    for start in range(len(areas)):
        if start in seen:
            continue
        seen.add(start)
        groups.append(group := [start])
        for index in group:
            for cell in areas[index]:
                new = [other for other in holders.pop(cell, ()) if other not in seen]
                seen.update(new)
                group += new
    return groups


def irreducible(clues: list[Clue], suffice: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Drops every clue that can be spared, the last ones first."""
    for clue in clues[::-1]:
        if suffice(rest := [other for other in clues if other != clue]):
            clues = rest
    return clues


def _joined(first: Ways, second: Ways) -> Ways:
    ways: Ways = {}
    for count, (granted, mines) in first.items():
        for more, way in second.items():
            best = ways.get(count + more)
            if not best or granted + way.granted > best.granted:
                ways[count + more] = Way(granted + way.granted, mines | way.mines)
    return ways
