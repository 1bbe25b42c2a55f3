"""Which clicks may end a game, and how it has ended if the board no longer says."""

from collections.abc import Collection, Mapping, Set
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Frame, Pixels
from ...game.position import COVERED, FLAG, MINE, NUMBERS, UNOPENED, Position, Result
from ...game.rules import Cell, neighbours
from ...solver.analysis import Analysis
from ...vision.cells.endings import is_cleared
from ...vision.cells.looks import board_pixels
from ...vision.colours import undimmed
from ...vision.grid import Grid

DIGITS = NUMBERS[1:]
# With m mines among n cells, one opening clears them about once in exp(8 * m * m / n) times.
MOST_CROWDING = 0.75  # m * m / n
FEW_SAFE_CELLS = 8  # that it may clear however crowded they are
LEAST_DENSITY = 0.08  # that is reckoned with where the total is unknown
UNCHANGED = 6  # levels of 255, as a cell's mean


class Stakes:
    """What is left to do in one position."""

    def __init__(self, position: Position, analysis: Analysis) -> None:
        self._position, self._safe = position, analysis.safe
        self.mines = analysis.mines | analysis.unseen_mines
        decided = len(self._safe) + len(self.mines) + len(analysis.unseen_safe)
        self._decided = self._safe, self.mines, analysis.unseen_safe
        self._openings: dict[Cell, set[Cell]] = {}
        self._unknown_count = position.count(UNOPENED) - decided
        self._hidden_mines = None if position.total is None else position.total - len(self.mines)

    @property
    def is_cleared(self) -> bool:
        return not self._safe and not self._unknown_count and self._position.count(NUMBERS) > 0

    @cached_property
    def has_all_mines(self) -> bool:
        """Whether the proved mines may be all that there are."""
        if self._hidden_mines is not None:
            return self._hidden_mines == 0
        return not any(self._position.around(cell, DIGITS) for cell in self._unknown)

    def is_proved(self, opened: Set[Cell]) -> bool:
        return opened <= self._safe

    def clears(self, opened: Set[Cell]) -> bool:
        """Whether no safe cell is left once these are open."""
        left = self._unknown_count - len(opened - self._safe)
        return self._safe <= opened and left == (self._hidden_mines or 0)

    def is_all_flagged(self, flags: Set[Cell]) -> bool:
        return self._hidden_mines == 0 and flags == self.mines

    @cached_property
    def is_near_end(self) -> bool:
        """Whether so little is left that one opening might clear it."""
        cells, mines = self._unknown_count, self._hidden_mines
        least = LEAST_DENSITY * cells if mines is None else mines
        return least * least <= MOST_CROWDING * cells or cells - least <= FEW_SAFE_CELLS

    def may_clear(self, opened: Set[Cell], covered: Set[Cell] = frozenset()) -> bool:
        """Whether opening these could leave no safe cell, while those stay `covered`."""
        if not self.is_near_end:
            return False
        mines, reached = (
            self._hidden_mines,
            set(opened).union(*map(self._opening, opened)) - covered,
        )
        left = self._unknown - reached
        if not self._safe <= reached or (mines is not None and len(left) > mines):
            return False
        position, as_mines = self._position, left | self.mines
        numbers = {number for cell in left for number in position.around(cell, NUMBERS)}
        return all(
            len(as_mines.intersection(position.around(n, UNOPENED))) <= int(position[n])
            for n in numbers
        )

    @cached_property
    def _unknown(self) -> set[Cell]:
        return set(self._position.cells(UNOPENED)).difference(*self._decided)

    def _opening(self, start: Cell) -> set[Cell]:
        """The most that a click can open."""
        if start not in self._openings:
            reached, waiting = {start}, [start]
            for cell in waiting:
                if self.mines.isdisjoint(around := self._position.around(cell, UNOPENED)):
                    self._openings[cell] = reached
                    waiting += set(around) - reached
                    reached.update(around)
            self._openings[start] = reached
        return self._openings[start]


def shown_result(position: Position, opened: Collection[Cell]) -> Result | None:
    """In an unknown skin, mines that are shown may mean either. The last clicks tell which."""
    if any(position[cell] == MINE for cell in opened):
        return "lost"
    if opened and is_cleared(position):
        return "won"
    return position.result


class Verdict(NamedTuple):
    """An unsure one holds only if the game is over, which a pause looks just like."""

    result: Result | None  # None if it could be either
    is_sure: bool = False


def judge_hidden(stakes: Stakes, opened: Set[Cell], visible: Mapping[Cell, str]) -> Verdict | None:
    """On a board that was hidden just after these cells were opened. None if the game goes on."""
    if any(visible.get(cell) == MINE for cell in opened):
        return Verdict("lost", is_sure=True)
    covered = {cell for cell, symbol in visible.items() if symbol == COVERED} - opened
    risked = {c for c in opened if not stakes.is_proved({c}) and visible.get(c, "?") not in DIGITS}
    if not risked:
        if stakes.clears(opened):
            return Verdict("won", is_sure=True)
        return Verdict("won" if opened else None) if stakes.may_clear(opened, covered) else None
    mines = sum(symbol == MINE for symbol in visible.values())
    if not stakes.may_clear(opened, covered):
        return Verdict("lost", is_sure=mines > 1)
    # Some clients show the mines after a win too, but none flags them after a loss.
    # A flag on an opened cell is a mine that was misread.
    flags = {cell for cell, symbol in visible.items() if symbol == FLAG}
    return Verdict("won" if flags and flags.isdisjoint(opened) and not mines else None)


def unveiled(
    frame: Frame, believed: Frame, grid: Grid, old: Position, opened: Set[Cell] = frozenset()
) -> Frame | None:
    """The board without a veil that has dimmed it all over. None if there is none.

    A wide opening can look like one, but it leaves the mines as they were. Cells that are known to
    have been `opened` since say nothing of a veil.
    """
    before = unchanged_cells(frame, believed, grid)
    if len(before.intersection(old.cells(UNOPENED))) > 1:
        return None
    # Open cells stay as they are, so they measure it best.
    steady = set(old.cells(NUMBERS if old.count(DIGITS) > 2 else NUMBERS + UNOPENED)) - opened
    mask = Frame(np.zeros((grid.box.height, grid.box.width), np.uint8), grid.box[:2])
    for cell in steady:
        mask.crop(grid.cell_box(cell)).pixels[:] = 1
    pixels = undimmed(board_pixels(frame, grid), board_pixels(believed, grid), mask.pixels)
    if pixels is None:
        return None
    board = Frame(pixels, grid.box[:2])
    same = unchanged_cells(board, believed, grid).intersection(steady)
    return board if 4 * len(same) > len(steady) and not same <= before else None


def unchanged_cells(frame: Frame, believed: Frame, grid: Grid) -> set[Cell]:
    """Whole, with the lines around them."""
    gaps = cv2.absdiff(board_pixels(frame, grid), board_pixels(believed, grid))
    means = cv2.resize(gaps, (grid.width, grid.height), interpolation=cv2.INTER_AREA).mean(axis=2)
    return {(x, y) for y, x in np.argwhere(means < UNCHANGED).tolist()}


def visible_cells(old: Position, new: Position, same: Set[Cell]) -> dict[Cell, str]:
    """What the covered cells show beside a banner, where those cells look the `same` as before.

    One that has changed counts only among cells that have not, since a banner changes them all.
    """
    visible = {}
    for cell in old.cells(COVERED):
        around, digits = neighbours(cell, old.width, old.height), old.around(cell, DIGITS)
        is_clear = 3 * sum(other in same for other in around) >= 2 * len(around)
        is_clear |= bool(digits) and all(digit in same for digit in digits)
        if cell in same:
            visible[cell] = COVERED
        elif is_clear and new[cell] != COVERED:
            visible[cell] = new[cell]
    return visible


class EndingPictures:
    """How earlier endings looked, to tell one that is hidden at once."""

    def __init__(self) -> None:
        self._examples: dict[Result, list[Pixels]] = {"won": [], "lost": []}

    def add(self, result: Result, frame: Frame, grid: Grid) -> None:
        self._examples[result] = [*self._examples[result][-7:], _small(frame, grid)]

    def result_like(self, frame: Frame, grid: Grid) -> Result | None:
        """Goes by the pixels that all wins share and all losses share, and in which they differ."""
        wins, losses, picture = self._examples["won"], self._examples["lost"], _small(frame, grid)
        if not wins or not losses:
            return None
        is_steady = np.maximum(np.ptp(wins, axis=0), np.ptp(losses, axis=0)).max(axis=2) < 4
        is_telling = is_steady & (np.abs(wins[0] - losses[0]).max(axis=2) > 12)
        as_won, as_lost = (
            np.count_nonzero(is_telling & (np.abs(picture - example).max(axis=2) < 4))
            for example in (wins[0], losses[0])
        )
        if max(as_won, as_lost) < max(0.8 * is_telling.sum(), 5):
            return None
        return "won" if as_won > as_lost else "lost"


def _small(frame: Frame, grid: Grid) -> Pixels:
    box = grid.box.grown(round(2 * grid.pitch))
    picture = frame.crop(box).padded(box).pixels
    return cv2.resize(picture, (48, 48), interpolation=cv2.INTER_AREA).astype(np.float32)
