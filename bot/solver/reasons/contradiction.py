"""Reasons of last resort: suppose the opposite, and show that the numbers cannot all be met."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...game.rules import Cell
from .knowledge import Knowledge, cells_of
from .reason import NO_CELLS, Case, Cells, Clash, Clue, Reason, Step
from .search import Search, TooTangled, irreducible

MOST_TRIED = 24  # cells at a time, which bounds the wait on a large board
MOST_TRIED_WITH_TOTAL = 6  # each of these takes in every number
DEEPEST_CASE = 2  # nobody follows suppositions that are nested deeper


def from_numbers(known: Knowledge, search: Search, safe: Cells, mines: Cells) -> Iterator[Reason]:
    """`safe` and `mines` are the cells that still want a reason.

    All are tried in ever wider rings of clues, up to one ring past the first that refutes any.
    """
    trials = [_Trial(known, search, cell, cell in safe, None) for cell in sorted(safe | mines)]
    rings = [(trial, known.touching([trial.cell])) for trial in trials]
    found = 0
    with contextlib.suppress(TooTangled):
        while rings:
            narrower, rings, is_last = rings, [], found > 0
            for trial, clues in narrower:
                if trial.refute(clues):
                    yield trial.reason(clues)
                    if (found := found + 1) == MOST_TRIED:
                        return
                elif not is_last and (ring := set(known.touching(cells_of(clues))) - set(clues)):
                    rings.append((trial, clues + trial.nearest_first(ring)))


def with_total(known: Knowledge, search: Search, safe: Cells, mines: Cells) -> Iterator[Reason]:
    if known.mines_left is None:
        return
    with contextlib.suppress(TooTangled):
        for cell in (sorted(safe) + sorted(mines))[:MOST_TRIED_WITH_TOTAL]:
            trial = _Trial(known, search, cell, cell in safe, known.mines_left)
            yield trial.reason(trial.nearest_first(known.clues.values()))


def from_everything(known: Knowledge, safe: Cells, mines: Cells) -> Iterator[Reason]:
    """What the solver has proved, where the search for a smaller proof ran out of budget."""
    clues = tuple(known.clues.values())
    yield Reason("contradiction", clues, safe, mines, mines_left=known.mines_left)


@dataclass
class _Trial:
    """Supposes the wrong thing of one cell."""

    known: Knowledge
    search: Search
    cell: Cell
    as_mine: bool
    mines_left: int | None

    def __post_init__(self) -> None:
        cell = frozenset([self.cell])
        self._safe, self._mines = (NO_CELLS, cell) if self.as_mine else (cell, NO_CELLS)

    def nearest_first(self, clues: Iterable[Clue]) -> list[Clue]:
        return sorted(clues, key=lambda clue: (math.dist(clue.number, self.cell), clue.number))

    def reason(self, clues: list[Clue]) -> Reason:
        clues = irreducible(clues, self.refute)
        rules: list[_Rule] = [*clues]
        if self.mines_left is not None:
            rules.append((None, frozenset(self.known.undecided), self.mines_left))
        return Reason(
            "contradiction",
            tuple(clues),
            safe=self._mines,
            mines=self._safe,
            mines_left=self.mines_left,
            refutation=_follow(rules, self.cell, self.as_mine, DEEPEST_CASE),
        )

    def refute(self, clues: list[Clue]) -> bool:
        counts = self.search.ways(clues, self._safe, self._mines)
        if self.mines_left is None:
            return not counts
        elsewhere = len(self.known.undecided) - len(cells_of(clues) | {self.cell})
        return not any(0 <= self.mines_left - count <= elsewhere for count in counts)


_Rule = tuple[Cell | None, Cells, int]  # a clue, or with no number the mine count


def _follow(rules: list[_Rule], cell: Cell, is_mine: bool, depth: int) -> Case | None:
    """The story of a supposition that fails, in the fewest cases. None if it takes too many."""
    steps: list[Step] = []
    rules = _after(rules, frozenset([cell]), is_mine)
    while True:
        for number, cells, needs in rules:
            if not 0 <= needs <= len(cells):
                return Case(cell, is_mine, tuple(steps), Clash(number, needs < 0))
        if clash := _miscount(rules):
            return Case(cell, is_mine, tuple(steps), clash)
        # Only a cell that two rules share carries the argument on.
        uses = Counter(other for _, cells, _ in rules for other in cells)
        shared = frozenset(other for other, count in uses.items() if count > 1)
        decided = (Step(n, c & shared, k > 0) for n, c, k in rules if k in (0, len(c)))
        if not (step := next((step for step in decided if step.cells), None)):
            break
        steps.append(step)
        rules = _after(rules, step.cells, step.are_mines)
    for deeper in range(depth):
        for split, _ in uses.most_common(8):
            as_mine = _follow(rules, split, True, deeper)
            if as_mine and (as_safe := _follow(rules, split, False, deeper)):
                return Case(cell, is_mine, tuple(steps), None, (as_mine, as_safe))
    return None


def _miscount(rules: list[_Rule]) -> Clash | None:
    """Whether numbers that share no cell need more mines than are left, or more safe cells."""
    *clues, (last, undecided, left) = rules
    if last is not None:
        return None
    for has_too_many, spare in ((True, left), (False, len(undecided) - left)):
        shares = [(k if has_too_many else len(c) - k, c, n) for n, c, k in clues if n]
        apart, taken = [], NO_CELLS
        for share, cells, number in sorted(shares, key=lambda s: (-s[0], len(s[1]))):
            if share and not cells & taken:
                apart.append(number)
                taken, spare = taken | cells, spare - share
        if spare < 0:
            return Clash(None, has_too_many, tuple(apart))
    return None


def _after(rules: list[_Rule], decided: Cells, are_mines: bool) -> list[_Rule]:
    return [(n, cells - decided, k - are_mines * len(cells & decided)) for n, cells, k in rules]
