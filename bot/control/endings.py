"""Tells a win from a loss when the board no longer says: a banner hides it, or has redrawn it."""

from collections.abc import Iterable

import cv2
import numpy as np

from ..frame import Frame, Pixels
from ..game.position import COVERED, FLAG, MINE, NUMBERS, Result
from ..game.rules import Cell
from ..vision.reading import Reading
from .attempt import Attempt, follows

# The most cells that one last opening is believed to spread over. A guess is likelier to lose.
LARGEST_SPREAD, LARGEST_LUCKY_SPREAD = 60, 8


class Unsettled(Exception):
    """The game is over, but nothing shows how it ended."""


class Referee:
    """Remembers how sure endings looked, to settle a last 50/50 that is hidden at once."""

    def __init__(self) -> None:
        self._examples: dict[Result, list[Pixels]] = {"won": [], "lost": []}

    def decide(self, attempt: Attempt, frame: Frame, reading: Reading) -> Result | None:
        """How the game must have ended; None if these clicks cannot have ended it.

        Raises Unsettled if they could have won it or lost it, and nothing shows which.
        """
        picture = frame.crop(reading.box.grown(round(2 * reading.grid.pitch))).pixels
        small = cv2.resize(picture, (48, 48), interpolation=cv2.INTER_AREA).astype(np.float32)
        try:
            result = _by_logic(attempt, reading)
        except Unsettled:
            if not (result := self._by_example(small)):
                raise
            return result
        if result:
            self._examples[result] = [*self._examples[result][-7:], small]
        return result

    def _by_example(self, picture: Pixels) -> Result | None:
        """Goes by the pixels that all wins share and all losses share, and in which they differ."""
        wins, losses = self._examples["won"], self._examples["lost"]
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


def _by_logic(attempt: Attempt, reading: Reading) -> Result | None:
    old, new = attempt.reading.position, reading.position
    if not attempt.opens:
        return "won" if not attempt.analysis.safe and attempt.analysis.guess is None else None
    # While all the numbers can be seen, doubts may be no more than new numbers that we cannot read.
    spread = 0 if follows(old, new) and new.state != "lost" else LARGEST_SPREAD
    if not attempt.is_gamble:
        return "won" if attempt.may_clear(spread) else None

    def seen(cells: Iterable[Cell]) -> str:
        """What those cells show whose neighbouring numbers can still be read."""
        return "".join(
            new[cell]
            for cell in cells
            if cell not in reading.doubtful
            and (numbers := old.around(cell, NUMBERS[1:]))
            and all(new[number] == old[number] for number in numbers)
        )

    clicked = seen(attempt.clicked)
    has_spread = follows(old, new) and new.count(NUMBERS[1:]) > old.count(NUMBERS[1:]) + 2
    if (clicked and clicked in NUMBERS[1:]) or (has_spread and new.state != "lost"):
        return "won" if attempt.may_clear(spread) else None
    if clicked == MINE or not attempt.may_clear(LARGEST_LUCKY_SPREAD):
        return "lost"
    others = seen(set(old.cells(COVERED)) - set(attempt.clicked))
    if MINE in others:
        return "lost"
    if FLAG in others:
        return "won"
    raise Unsettled
