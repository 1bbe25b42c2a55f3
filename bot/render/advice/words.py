"""Small pieces of sentences."""

from collections.abc import Iterable
from string import ascii_uppercase

from ...game.position import Position
from ...game.rules import Cell

LETTERS = [letter for letter in ascii_uppercase if letter not in "FIOQX"]  # those are marks or 1, 0
MOST_LISTED = 8


class Names:
    """Gives a cell a letter when it is first mentioned, or with no board to show, its place."""

    def __init__(self, position: Position, has_board: bool = True) -> None:
        self.letters: dict[Cell, str] = {}
        self.has_board, self._position = has_board, position

    def cell(self, cell: Cell) -> str:
        is_shown = self.has_board and cell in self._position
        if is_shown and cell not in self.letters and len(self.letters) < len(LETTERS):
            self.letters[cell] = LETTERS[len(self.letters)]
        return self.letters.get(cell) or str(cell)

    def cells(self, cells: Iterable[Cell]) -> str:
        return listed([self.cell(cell) for cell in sorted(cells)])

    def number(self, cell: Cell) -> str:
        return f"the {self._position[cell]} at {self.cell(cell)}"

    def marked(self, how: str, cells: Iterable[Cell]) -> str:
        """Such as "the dotted cells"."""
        cells = sorted(cells)
        is_shown = self.has_board and all(cell in self._position for cell in cells)
        return f"the {how} cell{'s' * (len(cells) > 1)}" if is_shown else places(cells)


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def places(cells: Iterable[Cell], most: int = MOST_LISTED) -> str:
    named = [str(cell) for cell in cells]
    return listed(
        named if len(named) <= most else [*named[: most - 1], f"{len(named) - most + 1} more"]
    )


def being(count: int, are_mines: bool) -> str:
    if count == 1:
        return "is a mine" if are_mines else "is safe"
    return "are mines" if are_mines else "are safe"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def chance(p: float) -> str:
    """A percentage that is never rounded to a certainty."""
    if 0 < p < 0.001:
        return "under 0.1%"
    if 0.999 < p < 1:
        return "over 99.9%"
    return f"{p:.1%}" if 0 < p < 0.095 or 0.99 < p < 1 else f"{p:.0%}"
