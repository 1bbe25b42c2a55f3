"""The names that players know. They go by what numbers still need, so a 2-3 can be a 1-2."""

from collections.abc import Iterator

from .knowledge import Knowledge, cells_of
from .reason import Clue, Reason

_CORNERS = ("1-2-1", "1-2-2", "1-3-1", "2-2-2")
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def name_of_pair(low: Clue, high: Clue) -> str | None:
    """The argument is the same side by side, round a corner, or across a covered cell."""
    return f"1-{high.needs}" if low.needs == 1 else None


def name_of_corner(arms: tuple[Clue, ...], centre: Clue) -> str | None:
    """For two numbers at right angles beside a third."""
    if len(arms) != 2 or not _touch(*arms) or not all(_are_side_by_side(a, centre) for a in arms):
        return None
    low, high = sorted(arm.needs for arm in arms)
    name = f"{low}-{centre.needs}-{high}"
    return f"{name} corner" if name in _CORNERS else None


def corners(known: Knowledge) -> Iterator[tuple[tuple[Clue, ...], Clue]]:
    """The arms and the centre of each named corner, whether or not it proves anything."""
    for (x, y), centre in known.clues.items():
        if centre.needs > 1 and len(centre.cells) > 3:
            beside = [known.clues.get((x + dx, y + dy)) for dx, dy in _SIDES]
            for first, second in zip(beside, beside[1:] + beside[:1], strict=True):
                if first and second and name_of_corner((first, second), centre):
                    yield (first, second), centre


def whole_pattern(known: Knowledge, low: Clue, high: Clue) -> Reason | None:
    """The 1-2-1 or 1-2-2-1 that starts with this 1-2, if any. Its wall may turn a corner.

    Each 2 has just three cells, and each 1 has the two at its end. A 1's other cells are safe.
    """
    if name_of_pair(low, high) != "1-2" or len(high.cells) != 3 or not _touch(low, high):
        return None
    second_twos = (c for c in _next_to(known, high, 2) if len(c.cells) == 3)
    for twos in ((high,), *((high, second) for second in second_twos)):
        wall = cells_of(twos)
        for end in _next_to(known, twos[-1], 1):
            mines = (high.cells - low.cells) | (twos[-1].cells - end.cells)
            if len(mines) == 2 and all(
                len(one.cells & wall) == 2 and len(one.cells & mines) == 1 for one in (low, end)
            ):
                row = low, *twos, end
                name = "-".join(str(clue.needs) for clue in row)
                row = row if low.number < end.number else row[::-1]
                return Reason("pattern", row, cells_of(row) - mines, mines, pattern=name)
    return None


def _next_to(known: Knowledge, clue: Clue, needs: int) -> list[Clue]:
    """Those that could follow it in a row: they touch it, and share two of its cells."""
    return [
        other
        for other in known.touching(clue.cells)
        if other.needs == needs and len(other.cells & clue.cells) == 2 and _touch(clue, other)
    ]


def _touch(first: Clue, second: Clue) -> bool:
    """Diagonally too, as where a wall turns."""
    (x, y), (i, j) = first.number, second.number
    return max(abs(x - i), abs(y - j)) == 1


def _are_side_by_side(first: Clue, second: Clue) -> bool:
    (x, y), (i, j) = first.number, second.number
    return abs(x - i) + abs(y - j) == 1
