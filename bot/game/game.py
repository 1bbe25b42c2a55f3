"""A game with its hidden mines. The bot never sees one, only its pixels."""

from collections.abc import Callable, Iterable

from .dealing import deal
from .position import COVERED, FLAG, MINE, QUESTION, WRONG_FLAG, Position, Result
from .rules import Cell, Level, Rule, neighbours

Dealer = Callable[[Level, Rule, Cell, int], list[Cell]]


class Game:
    """Mines are dealt at the first click."""

    def __init__(
        self, level: Level, rule: Rule = Rule.CLASSIC, seed: int = 0, dealer: Dealer = deal
    ) -> None:
        self.level, self.rule, self.seed, self.dealer = level, rule, seed, dealer
        self.mines: frozenset[Cell] | None = None
        self.result: Result | None = None
        self.exploded: Cell | None = None
        self.has_question_marks = True
        # Positions share the rows that a move leaves alone, so a long game's are small.
        self._rows = [COVERED * level.width] * level.height
        self._left_to_open = level.width * level.height - level.mines

    def __getitem__(self, cell: Cell) -> str:
        return self._rows[cell[1]][cell[0]]

    @property
    def position(self) -> Position:
        return Position(tuple(self._rows), self.level.mines, self.result)

    def open(self, cell: Cell) -> None:
        """A left click. A flag protects its cell, also from a spreading opening."""
        if self.result or not self._can_open(cell):
            return
        if self.mines is None:
            self.mines = frozenset(self.dealer(self.level, self.rule, cell, self.seed))
        if cell in self.mines:
            self._lose(cell, self.mines)
            return
        self._spread(cell, self.mines)
        if not self._left_to_open:
            self._show(self.mines, FLAG)
            self.result = "won"

    def mark(self, cell: Cell) -> None:
        """A right click: flag, question mark, nothing."""
        after_flag = QUESTION if self.has_question_marks else COVERED
        symbol = {COVERED: FLAG, FLAG: after_flag, QUESTION: COVERED}.get(self[cell])
        if symbol and not self.result:
            self._show([cell], symbol)

    def _can_open(self, cell: Cell) -> bool:
        return self[cell] in (COVERED, QUESTION)

    def _spread(self, start: Cell, mines: frozenset[Cell]) -> None:
        waiting = [start]
        while waiting:
            if self._can_open(cell := waiting.pop()):
                around = neighbours(cell, self.level.width, self.level.height)
                number = len(mines.intersection(around))
                self._show([cell], str(number))
                self._left_to_open -= 1
                if number == 0:
                    waiting += around

    def _lose(self, cell: Cell, mines: frozenset[Cell]) -> None:
        flags = set(self.position.cells(FLAG))
        self._show(mines - flags, MINE)
        self._show(flags - mines, WRONG_FLAG)
        self.result, self.exploded = "lost", cell

    def _show(self, cells: Iterable[Cell], symbol: str) -> None:
        for x, y in cells:
            self._rows[y] = self._rows[y][:x] + symbol + self._rows[y][x + 1 :]
