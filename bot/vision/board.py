"""Reads one board, frame after frame."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..errors import Refused
from ..frame import Frame
from ..game.position import COVERED, FLAG, NUMBERS, QUESTION, Position
from ..profiles.profile import Profile
from .counter import read_total
from .grid import Grid
from .looks import Looks
from .reading import Reading
from .recognition import Costume, KnownSkins


class BoardReader:
    """The grid is found once, and each look is named once, so later frames cost little."""

    def __init__(self, grid: Grid, profiles: Iterable[Profile]) -> None:
        self.grid = grid
        self._looks = Looks()
        self._skins = KnownSkins(self._looks, profiles)

    @property
    def costume(self) -> Costume | None:
        return self._skins.costume

    @property
    def profile(self) -> Profile:
        """The client's, or one with nothing in it."""
        return self.costume.profile if self.costume else Profile("")

    def read_cells(self, frame: Frame) -> Reading | None:
        """The cells, with no total and no verdict on a win; None if this is no board we know."""
        if self._looks.is_full and self.costume:
            self._looks = Looks()
            self._skins = KnownSkins(self._looks, [self.costume.profile])
        layout = self._looks.layout(frame, self.grid)
        matches = self._skins.name(layout)
        if matches is None or self.costume is None:
            return None
        symbols = {look: m.symbol if m.is_sure else COVERED for look, m in matches.items()}
        position = Position(
            tuple("".join(map(symbols.__getitem__, row)) for row in layout.tolist())
        )
        if position.state == "lost":
            position = replace(position, result="lost")
        ys, xs = np.nonzero(np.isin(layout, [k for k, m in matches.items() if not m.is_sure]))
        doubtful = frozenset(zip(xs.tolist(), ys.tolist(), strict=True))
        confidence = min(match.confidence for match in matches.values())
        return Reading(position, self.grid, self.costume.profile.name, confidence, doubtful)

    def unknown_skin(self) -> Refused:
        size = f"{self.grid.width}x{self.grid.height}"
        return Refused(f"There is a {size} grid, but in no skin that sweepbot knows.")

    def read_total(self, frame: Frame, reading: Reading) -> int | None:
        """The mine total by the counter. A doubtful cell may be a flag that it has counted."""
        counter = self.profile.counter
        if not counter or (reading.doubtful and counter.shows == "remaining"):
            return None
        total = read_total(frame, self.grid.box, reading.position, counter)
        cells = self.grid.width * self.grid.height
        return total if total is not None and 0 < total < cells else None


def with_total(reading: Reading, total: int | None) -> Reading:
    """The reading with its mine total, and marked as won if it is."""
    position = replace(reading.position, total=total)
    if position.state == "playing" and _is_cleared(position):
        position = replace(position, result="won")
    return replace(reading, position=position)


def _is_cleared(position: Position) -> bool:
    """Whether only flags are left, and just where the numbers and the total want mines."""
    if position.count(COVERED + QUESTION) or position.total not in (None, position.count(FLAG)):
        return False
    return all(
        len(position.around(cell, FLAG)) == int(position[cell]) for cell in position.cells(NUMBERS)
    )
