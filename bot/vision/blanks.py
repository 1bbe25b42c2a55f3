"""Tells covered cells from 0s, in a skin where both are just an empty tile."""

from collections.abc import Mapping

import numpy as np

from ..frame import Pixels
from ..game.position import COVERED, FLAG, NUMBERS, QUESTION
from .anatomy import Anatomy, tile_distance
from .kinds import blank_kinds
from .possibility import count_around, faults, numbers_of

CLEARLY_NEARER = 0.6
IDENTICAL, ALIKE = 1.5, 12.0  # levels of 255
SPARSEST = 0.04  # the least share of a board that its mines take up
MOST_KINDS = 150


def name_blanks(
    board: Pixels, layout: Pixels, parts: Mapping[int, Anatomy], unnamed: list[int]
) -> dict[int, str | None]:
    """A symbol, or None, for each unnamed blank look. `board` shows them all as covered.

    A kind is covered if the numbers need its cells. Otherwise it is what it looks most like: the
    tiles that are surely covered, or those under the digits.
    """
    if not (numbers_of(board) >= 0).any():
        # Dots on some cells only may be digits that are too small to read.
        is_even = len({parts[look].is_dotted for look in unnamed}) < 2
        return dict.fromkeys(unnamed, COVERED if is_even else None)
    kinds = blank_kinds({look: parts[look] for look in unnamed}, layout)
    if len(kinds) > MOST_KINDS:
        return dict.fromkeys(unnamed)
    blanks = _Blanks(board, layout, parts, unnamed)
    # Once the likeliest 0s are in place, the numbers need more of the rest.
    kinds.sort(key=blanks.to_opened)
    for step in (blanks.if_needed, blanks.if_like_opened, blanks.if_needed, blanks.by_likeness):
        for kind in kinds:
            if kind[0] not in blanks.names and (symbol := step(kind)):
                blanks.name(kind, symbol)
    for kind in kinds:
        # As in Sudoku: no Minesweeper draws a covered cell just like an open one.
        if blanks.names.get(kind[0]) == COVERED and blanks.to_opened(kind, 0.95) < IDENTICAL:
            blanks.names.update(dict.fromkeys(kind))
    return {look: blanks.names.get(look) for look in unnamed}


class _Blanks:
    """What is settled so far, and the tests that settle more. A kind is a list of looks."""

    def __init__(
        self, board: Pixels, layout: Pixels, parts: Mapping[int, Anatomy], unnamed: list[int]
    ) -> None:
        self.names: dict[int, str | None] = {}
        self._board, self._layout, self._parts = board.copy(), layout, parts
        self._faults = faults(board)

        def tiles(symbols: str) -> list[Anatomy]:
            looks = set(layout[np.isin(board, list(symbols))].tolist()).difference(unnamed)
            return [parts[look] for look in sorted(looks)]

        self._covered, self._opened = tiles(COVERED), tiles(NUMBERS)
        self._marked = tiles(FLAG + QUESTION)
        self._is_beside_a_mark = count_around(np.isin(board, [FLAG, QUESTION])) > 0

    def name(self, kind: list[int], symbol: str) -> None:
        self.names.update(dict.fromkeys(kind, symbol))
        self._board[np.isin(self._layout, kind)] = symbol
        (self._covered if symbol == COVERED else self._opened).extend(self._tiles(kind))

    def to_opened(self, kind: list[int], share: float = 0.75) -> float:
        return tile_distance(self._tiles(kind), self._opened, share)

    def if_needed(self, kind: list[int]) -> str | None:
        return COVERED if faults(self._as_zeros(kind)) > self._faults else None

    def if_like_opened(self, kind: list[int]) -> str | None:
        if self.to_opened(kind) < min(ALIKE, CLEARLY_NEARER * self._to_covered(kind)):
            return self.if_needed(kind) or "0"
        return None

    def by_likeness(self, kind: list[int]) -> str | None:
        to_covered, to_opened = self._to_covered(kind), self.to_opened(kind)
        if self.if_needed(kind) or np.mean(numbers_of(self._as_zeros(kind)) < 0) < SPARSEST:
            return COVERED
        if to_covered < min(ALIKE, CLEARLY_NEARER * to_opened):
            return COVERED
        if self._is_beside_a_mark[np.isin(self._layout, kind)].mean() > 0.5:
            return COVERED if to_covered < to_opened else None
        if to_covered < CLEARLY_NEARER / 2 * to_opened:
            return COVERED
        # Where digits have tinted tiles, a 0 is like neither.
        return "0" if to_covered > max(ALIKE, CLEARLY_NEARER * to_opened) else None

    def _tiles(self, kind: list[int]) -> list[Anatomy]:
        return [self._parts[look] for look in kind]

    def _to_covered(self, kind: list[int]) -> float:
        return tile_distance(self._tiles(kind), self._covered or self._marked)

    def _as_zeros(self, kind: list[int]) -> Pixels:
        return np.where(np.isin(self._layout, kind), "0", self._board)
