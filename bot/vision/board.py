"""Reads one board, frame after frame."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..frame import Frame, Pixels
from ..game.position import COVERED, FLAG, MINE, Position
from ..game.rules import Cell
from ..profiles.profile import Pace, Profile
from .counter import CounterReader
from .endings import has_exploded, is_cleared
from .grid import Grid
from .judging import UNNAMED, Judge, Name
from .looks import Looks
from .possibility import as_position
from .reading import Reading
from .recognition import Costume, KnownSkins
from .templates import FARTHEST

UNKNOWN_CLIENT = Profile("", needs_flags=True, pace=Pace(settle=0.25))


class BoardReader:
    """The grid is found once, and each look is named once, so later frames cost little."""

    def __init__(self, grid: Grid, profiles: Iterable[Profile]) -> None:
        self.grid = grid
        self.counter = CounterReader()
        self._start_afresh(profiles)

    def _start_afresh(self, profiles: Iterable[Profile]) -> None:
        self._looks = Looks()
        self._skins, self._judge = KnownSkins(self._looks, profiles), Judge(self._looks)
        self._names: dict[int, Name] = {}
        self._allowed: dict[int, str] = {}

    @property
    def costume(self) -> Costume | None:
        return self._skins.costume

    @property
    def profile(self) -> Profile:
        return self.costume.profile if self.costume else UNKNOWN_CLIENT

    def read_cells(self, frame: Frame) -> Reading:
        """The cells, with no total, and so with no verdict on a win."""
        if self._looks.is_full:
            self._start_afresh([self.profile])
        layout = self._looks.layout(frame, self.grid)
        present = np.unique(layout).tolist()
        if not all(self._names.get(look, UNNAMED).symbol for look in present):
            self._names |= self._name(layout)
        symbols = np.full(present[-1] + 1, "")
        symbols[present] = [self._names[look].symbol or "" for look in present]
        board = symbols[layout]
        ys, xs = np.nonzero(board == "")
        board[ys, xs] = COVERED
        return Reading(
            position=self._with_loss(as_position(board), layout[board == MINE]),
            grid=self.grid,
            client=self.profile.name or None,
            confidence=min(self._names[look].confidence for look in present),
            doubtful=frozenset(zip(xs.tolist(), ys.tolist(), strict=True)),
        )

    def quick_symbol(self, cell: Pixels) -> str:
        """By a name that its look has already, or by the skin's templates; else "".

        The likeliest 0 will do, as no 0 can be believed but by its neighbours.
        """
        look = self._looks.look_of(cell)
        if symbol := self._names.get(look, UNNAMED).symbol:
            return symbol
        match = self.costume and self._skins.match(self.costume, look)
        return match.symbol if match and (match.is_sure or match.symbol == "0") else ""

    def read_total(self, frame: Frame, reading: Reading) -> int | None:
        return self.counter.read(frame, reading, self.profile.counter)

    def changed(self, before: Frame, after: Frame, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that have another look than they had."""
        old, new = (self._looks.layout(frame, self.grid) for frame in (before, after))
        return [(x, y) for x, y in cells if old[y, x] != new[y, x]]

    def learn(self, frame: Frame, cells: Iterable[Cell], symbols: str) -> None:
        """Takes it as known that these cells of a frame show one of these symbols."""
        layout = self._looks.layout(frame, self.grid)
        for look in {int(layout[y, x]) for x, y in cells}:
            self._allowed[look] = symbols
            if (self._names.get(look, UNNAMED).symbol or "-") not in symbols:
                self.reconsider()

    def reconsider(self) -> None:
        """Judges every look again at the next frame, for when the names have led to nonsense."""
        self._names.clear()

    def _name(self, layout: Pixels) -> dict[int, Name]:
        """By the templates of a known skin, and what they leave in doubt by shape and the rules."""
        matches = self._skins.name(layout) or {}
        names = {k: Name(m.symbol, m.confidence) for k, m in matches.items() if m.is_sure}
        if matches and len(names) == len(matches):
            return names
        known = {look: match.symbol for look, match in matches.items() if match.is_sure}
        judged = self._judge.name(layout, self._allowed | known)
        if matches:
            # In a known skin, a blank that is far from any template is something over the board.
            for look, match in matches.items():
                if self._judge.parts[look].is_blank and match.distance > 1.5 * FARTHEST:
                    judged[look] = UNNAMED
        return judged | names

    def _with_loss(self, position: Position, mines: Pixels) -> Position:
        if position.state != "lost":
            return position
        if self.costume or not is_cleared(position):
            return replace(position, result="lost")
        if has_exploded([self._judge.parts[look] for look in set(mines.tolist())]):
            return replace(position, result="lost")
        return Position(tuple(row.replace(MINE, FLAG) for row in position.rows))


def with_total(reading: Reading, total: int | None) -> Reading:
    """The reading with its mine total, and marked as won if it is."""
    position = replace(reading.position, total=total)
    if position.state == "playing" and is_cleared(position):
        position = replace(position, result="won")
    return reading.showing(position)
