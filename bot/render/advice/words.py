"""Small pieces of sentences."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from ...game.position import Position
from ...game.rules import Cell
from ...solver.reasons.reason import Cells, Group
from .groups import GROUPS
from .sentences import about, joined, say

LETTERS = [letter for letter in ascii_uppercase if letter not in "FIOQX"]  # those are marks or 1, 0
MOST_LISTED = 8


class Names:
    """Gives a cell a letter when it is first mentioned, or with no board to show, its place."""

    def __init__(self, position: Position, has_board: bool = True) -> None:
        self.letters: dict[Cell, str] = {}
        self.groups: list[Group] = []  # that have a colour, in the order of GROUPS
        self.has_board, self._position = has_board, position

    def colour(self, groups: Sequence[Group], taken: Cells) -> None:
        """All of them or none. A cell has one mark, so none may be `taken` or have a colour."""
        cells = [cell for group in groups for cell in group.cells]
        is_free = taken.union(*(group.cells for group in self.groups)).isdisjoint(cells)
        if is_free and self._can_show(cells) and len(self.groups) + len(groups) <= len(GROUPS):
            self.groups += groups

    def colour_of(self, number: Cell) -> int | None:
        """That of the first group that it bounds."""
        owners = ([clue.number for clue in group.clues] for group in self.groups)
        return next((index for index, numbers in enumerate(owners) if number in numbers), None)

    def cell(self, cell: Cell) -> str:
        if self._can_show([cell]) and cell not in self.letters and len(self.letters) < len(LETTERS):
            self.letters[cell] = LETTERS[len(self.letters)]
        return about([cell], self.letters.get(cell) or str(cell))

    def cells(self, cells: Iterable[Cell]) -> str:
        names = {cell: self.cell(cell) for cell in sorted(cells)}
        return listed([names[c] for c in sorted(names, key=lambda c: self.letters.get(c, ""))])

    def number(self, cell: Cell) -> str:
        text = f"the {self._position[cell]} at {self.cell(cell)}"
        return about([cell], text, self.colour_of(cell))

    def group(self, group: Group) -> str:
        if group in self.groups:
            index = self.groups.index(group)
            return about(sorted(group.cells), f"the {GROUPS[index].name}", index)
        is_short = len(group.cells) <= MOST_LISTED
        return self.cells(group.cells) if is_short else places(sorted(group.cells))

    def marked(self, how: str, cells: Iterable[Cell]) -> str:
        """Such as "the ringed cells"."""
        cells = sorted(cells)
        text = f"the {how} cell{'s' * (len(cells) > 1)}"
        return about(cells, text) if self._can_show(cells) else places(cells)

    def _can_show(self, cells: Iterable[Cell]) -> bool:
        return self.has_board and all(cell in self._position for cell in cells)


def listed(parts: Sequence[str], last: str = " and ") -> str:
    return joined([joined(parts[:-1], ", "), *parts[-1:]], last)


def places(cells: Iterable[Cell], most: int = MOST_LISTED) -> str:
    cells = list(cells)
    named, more = (cells, []) if len(cells) <= most else (cells[: most - 1], cells[most - 1 :])
    rest = [about(more, f"{len(more)} more")] if more else []
    return listed([*(say("{}", cell) for cell in named), *rest])


def being(count: int, are_mines: bool) -> str:
    if count == 1:
        return "is a mine" if are_mines else "is safe"
    return "are mines" if are_mines else "are safe"


def chance(p: float) -> str:
    """A percentage that is never rounded to a certainty."""
    if 0 < p < 0.001:
        return "under 0.1%"
    if 0.999 < p < 1:
        return "over 99.9%"
    return f"{p:.1%}" if 0 < p < 0.095 or 0.99 < p < 1 else f"{p:.0%}"
