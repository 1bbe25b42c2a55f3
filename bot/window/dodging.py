"""Keeps the window in sight during a run, and off the game."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..frame import Box
from . import placing

if TYPE_CHECKING:
    from .shell import Shell

ROOMY, TIGHT = 48, 6  # gaps to the game
MOVE_SECONDS = 0.5  # until a move that was asked for shows in the window's place


class Dodger:
    """Nothing here takes the focus."""

    def __init__(self, shell: "Shell", smallest: tuple[int, int]) -> None:
        self._shell, self._root, self._smallest = shell, shell.root, smallest
        self._is_on_top = False
        self._last: tuple[Box | None, float] = None, 0.0  # a game, and when it was avoided

    def go_behind(self) -> None:
        """While the game is not yet found, since it may be under the window."""
        self._stay_on_top(False)
        self._root.lower()
        self._root.update_idletasks()

    def come_forward(self) -> None:
        """Other windows can cover it again."""
        self._stay_on_top(True)  # Windows raises no window by `lift` unless it has the focus
        self._root.update_idletasks()
        self.give_way()
        self._root.lift()

    def wait_at_the_side(self) -> None:
        """A game that cannot be read yet is most likely in the middle, and must stay in view."""
        window = self._shell.box
        area = placing.nearest(window, self._shell.areas)
        edge = area.left if window.centre[0] < area.centre[0] - area.width // 8 else area.right
        self._shell.place(placing.inside(window._replace(left=edge), area))
        self._root.update_idletasks()
        self.come_forward()

    def give_way(self) -> None:
        self._stay_on_top(False)
        self._last = None, 0.0

    def avoid(self, boxes: Sequence[Box]) -> bool:
        """False if there is no room beside them. The window then stays behind."""
        shell, game = self._shell, placing.around(boxes)
        if self._last[0] == game and time.monotonic() < self._last[1] + MOVE_SECONDS:
            return self._is_on_top
        self._last = game, time.monotonic()
        window, (roomy, tight) = shell.box, (game.grown(shell.theme.px(g)) for g in (ROOMY, TIGHT))
        if window.overlap(game).area or (not self._is_on_top and window.overlap(roomy).area):
            areas = shell.areas
            places = (
                placing.clear_of(box, window, areas, self._smallest) for box in (roomy, tight)
            )
            if not (place := max(filter(None, places), key=lambda p: p.area, default=None)):
                self.go_behind()
                return False
            # Only once it has moved may it rise, or it could catch a click that is on its way.
            shell.place(place)
            self._root.update_idletasks()
            if shell.box.overlap(game).area:  # as under a window manager that tiles
                self.go_behind()
                return False
        self._stay_on_top(True)
        return True

    def _stay_on_top(self, is_on_top: bool) -> None:
        if is_on_top != self._is_on_top:
            self._is_on_top = is_on_top
            self._root.attributes("-topmost", is_on_top)
