"""Reasons from one number, and from numbers that share cells."""

from collections.abc import Iterator
from itertools import combinations

from .knowledge import Knowledge, cells_of
from .patterns import corners, name_of_corner, name_of_pair, whole_pattern
from .reason import Clue, Reason, RuleName

MOST_ARMS = 4  # a number has eight cells, and a group that says anything at least two


def one_number(known: Knowledge) -> Iterator[Reason]:
    for clue in known.clues.values():
        if clue.needs == 0:
            yield Reason("has_all", (clue,), safe=clue.cells)
        elif clue.needs == len(clue.cells):
            yield Reason("needs_all", (clue,), mines=clue.cells)


def at_a_glance(known: Knowledge) -> Iterator[Reason]:
    """Pairs of numbers, and the patterns that have names."""
    for high in known.clues.values():
        for low in known.touching(high.cells):
            if low is not high and (reason := _by_pair(low, high)):
                yield whole_pattern(known, low, high) or reason
    for arms, centre in corners(known):
        if reason := _by_groups(arms, centre):
            yield reason


def several_numbers(known: Knowledge) -> Iterator[Reason]:
    for centre in known.clues.values():
        touching, size = known.touching(centre.cells), len(centre.cells)
        others = [clue for clue in touching if 2 <= len(clue.cells & centre.cells) <= size - 2]
        for count in range(2, MOST_ARMS + 1):
            for arms in combinations(others, count):
                if reason := _by_groups(arms, centre):
                    yield reason


def _by_pair(low: Clue, high: Clue) -> Reason | None:
    """If one number needs as many more than another as it has cells of its own, those are mines,
    and the shared cells hold all that the other needs."""
    mines, safe = high.cells - low.cells, low.cells - high.cells
    if high.needs - low.needs != len(mines) or not (mines or safe):
        return None
    if not mines:  # the outer one comes last
        low, high = high, low
    rule: RuleName = "overlap" if mines and safe else "subset"
    return Reason(rule, (low, high), safe, mines, pattern=name_of_pair(low, high))


def _by_groups(arms: tuple[Clue, ...], centre: Clue) -> Reason | None:
    """Each arm shares a group of cells with the centre. The fewest mines that the groups can hold
    may be all that the centre needs, or the most may be just enough."""
    groups = [arm.cells & centre.cells for arm in arms]
    rest = centre.cells.difference(*groups)
    if len(rest) + sum(map(len, groups)) != len(centre.cells):
        return None
    outside = cells_of(arms) - centre.cells
    fewest = [arm.needs - len(arm.cells - centre.cells) for arm in arms]
    is_limited = all(arm.needs < len(group) for arm, group in zip(arms, groups, strict=True))
    if min(fewest) > 0 and sum(fewest) == centre.needs:
        safe, mines = rest, outside
    elif is_limited and sum(arm.needs for arm in arms) + len(rest) == centre.needs:
        safe, mines = outside, rest
    else:
        return None
    if not safe and not mines:
        return None
    rule: RuleName = "overlaps" if outside else "subsets"
    return Reason(rule, (*arms, centre), safe, mines, pattern=name_of_corner(arms, centre))
