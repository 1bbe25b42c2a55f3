"""Reasons from the mine count: some areas take all the mines that are left, or leave too many."""

import contextlib
from collections.abc import Iterator

from .knowledge import Knowledge, cells_of
from .reason import NO_CELLS, Cells, Clue, Group, Reason
from .search import Search, TooTangled, connected, irreducible


def by_count(known: Knowledge, search: Search, safe: Cells, mines: Cells) -> Iterator[Reason]:
    """`safe` and `mines` are the cells that still want a reason."""
    for wanted, are_mines in ((safe, False), (mines, True)):
        with contextlib.suppress(TooTangled):
            if wanted and (reason := _outside_areas(known, search, wanted, are_mines)):
                yield reason


def _outside_areas(
    known: Knowledge, search: Search, wanted: Cells, are_mines: bool
) -> Reason | None:
    """Cells are mines when the areas use up the safe cells, so one argument serves both ways."""
    if (left := known.mines_left) is None:
        return None
    to_use_up = len(known.undecided) - left if are_mines else left

    def share(clue: Clue) -> int:
        return len(clue.cells) - clue.needs if are_mines else clue.needs

    def areas(clues: list[Clue]) -> list[Group]:
        groups = ([clues[i] for i in part] for part in connected([c.cells for c in clues]))
        bound = max if are_mines else min
        return [Group(tuple(g), cells_of(g), bound(search.ways(g))) for g in groups]

    def suffice(clues: list[Clue]) -> bool:
        if sum(map(share, clues)) < to_use_up:
            return False
        bound = sum(area.mines for area in areas(clues))
        return (len(cells_of(clues)) - bound if are_mines else bound) == to_use_up

    # Those that give little and overlap much are dropped first, to leave areas of one number.
    clues = sorted(known.clues.values(), key=lambda c: -share(c) / len(known.touching(c.cells)))
    for chosen in ([clue for clue in clues if not clue.cells & wanted], clues):
        if wanted - cells_of(chosen) and suffice(chosen):
            found = areas(sorted(irreducible(chosen, suffice), key=lambda clue: clue.number))
            cited = tuple(clue for area in found for clue in area.clues)
            rest = frozenset(known.undecided - cells_of(cited))
            safe, mines = (NO_CELLS, rest) if are_mines else (rest, NO_CELLS)
            return Reason("count", cited, safe, mines, mines_left=left, areas=tuple(found))
    return None
