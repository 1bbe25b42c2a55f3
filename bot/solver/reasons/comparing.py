"""Reasons from one number, and from numbers that share cells."""

from collections.abc import Iterator
from itertools import combinations

from .knowledge import Knowledge, cells_of
from .patterns import name_of_pair, whole_pattern
from .reason import Clue, Reason

MOST_INSIDE = 4  # a number has eight cells, and an undecided one at least two


def one_number(known: Knowledge) -> Iterator[Reason]:
    for clue in known.clues.values():
        if clue.needs == 0:
            yield Reason("has_all", (clue,), safe=clue.cells)
        elif clue.needs == len(clue.cells):
            yield Reason("needs_all", (clue,), mines=clue.cells)


def one_inside_another(known: Knowledge) -> Iterator[Reason]:
    for outer in known.clues.values():
        for inner in _inside(known, outer):
            if reason := _by_the_rest((inner,), outer):
                yield whole_pattern(known, inner, outer) or reason


def overlapping(known: Knowledge) -> Iterator[Reason]:
    """If one number needs as many more than another as it has cells of its own, those are mines,
    and the shared cells hold all that the other needs."""
    for high in known.clues.values():
        for low in known.touching(high.cells):
            mines, safe = high.cells - low.cells, low.cells - high.cells
            if mines and safe and high.needs - low.needs == len(mines):
                yield whole_pattern(known, low, high) or Reason(
                    "overlap", (low, high), safe, mines, pattern=name_of_pair(low, high)
                )


def several_inside_another(known: Knowledge) -> Iterator[Reason]:
    for outer in known.clues.values():
        inside = _inside(known, outer)
        for count in range(2, MOST_INSIDE + 1):
            for inners in combinations(inside, count):
                are_apart = len(cells_of(inners)) == sum(len(clue.cells) for clue in inners)
                if are_apart and (reason := _by_the_rest(inners, outer)):
                    yield reason


def _inside(known: Knowledge, outer: Clue) -> list[Clue]:
    return [clue for clue in known.touching(outer.cells) if clue.cells < outer.cells]


def _by_the_rest(inners: tuple[Clue, ...], outer: Clue) -> Reason | None:
    rest = outer.cells - cells_of(inners)
    needs = outer.needs - sum(clue.needs for clue in inners)
    if not rest or needs not in (0, len(rest)):
        return None
    safe, mines = (frozenset(), rest) if needs else (rest, frozenset())
    if len(inners) > 1:
        return Reason("subsets", (*inners, outer), safe, mines)
    return Reason("subset", (*inners, outer), safe, mines, pattern=name_of_pair(inners[0], outer))
