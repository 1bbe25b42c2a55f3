"""Waits for a frame that can be acted on."""

import math
from collections.abc import Callable

import numpy as np

from ..errors import Refused
from ..frame import Frame
from ..game.position import Result
from ..vision.reading import Reading
from .evidence import save_picture
from .hand import Hand
from .outcomes import Disturbed, Stopped
from .table import Table

PATIENCE = 2.0  # seconds for a client to show what we expect of it
UNREADABLE_AFTER = 8.0  # longer than any banner stays
QUIET_WAIT = 1.0  # a dialog that is just opening or closing is not worth a message


class DialogOpened(Exception):
    """The client has announced the end of the game."""

    def __init__(self, result: Result) -> None:
        self.result = result


class Watcher:
    def __init__(self, table: Table, hand: Hand, say: Callable[[str], None]) -> None:
        self._table, self._hand, self._say = table, hand, say

    def settled(
        self, is_expected: Callable[[Reading], bool], patience: float = PATIENCE
    ) -> tuple[Frame, Reading]:
        """The first frame that has held still and is as expected; after a while, any still one."""
        table, desktop = self._table, self._table.desktop
        self._hand.move(table.parking_place())
        started = changed = desktop.now()
        frame, reading, before = table.capture(), None, None
        for _ in self._hand.polling(patience + UNREADABLE_AFTER):
            self._hand.give_way()
            now, frame = desktop.now(), table.capture()
            board = frame.crop(table.reader.grid.box).pixels
            if before is None or not np.array_equal(board, before):
                before, changed, reading = board, now, None
            elif now - changed >= table.profile.pace.settle:
                self._check_view()
                reading = reading or table.reader.read_cells(frame)
                if reading and (is_expected(reading) or now - started >= patience):
                    table.recent.append((frame, reading))
                    return frame, reading
        raise unreadable("The board does not hold still.", frame)

    def recover(self) -> None:
        """After a disturbance, holds still until the game is ours again, and finds its board."""
        while True:
            try:
                self._wait_for_window()
                self.locate()
            except Disturbed:
                continue
            return

    def locate(self) -> None:
        """Finds the board afresh, waiting out whatever is drawn over it."""
        table = self._table
        for _ in self._hand.polling(UNREADABLE_AFTER, every=0.1):
            self._hand.give_way()
            self._check_view(may_have_moved=True)
            try:
                if not table.has_moved():
                    self._hand.move(table.parking_place())
                return table.locate()
            except Refused as refusal:
                cause = str(refusal)
        raise unreadable(cause, table.capture())

    def _check_view(self, may_have_moved: bool = False) -> None:
        if self._table.is_ours() and (may_have_moved or not self._table.has_moved()):
            return
        if found := self._table.dialog():
            raise DialogOpened(found[1].after)
        raise Disturbed

    def _wait_for_window(self) -> None:
        table, desktop = self._table, self._table.desktop
        speak_at = desktop.now() + QUIET_WAIT
        for _ in self._hand.polling(math.inf, every=0.03):
            self._hand.give_way()
            if not desktop.exists(table.window):
                raise Stopped("window_closed", "The game's window was closed.")
            if table.is_ours() or table.dialog():
                return
            if desktop.now() > speak_at:
                self._say("Holding still: another window is in the way. Click your game to go on.")
                speak_at = math.inf


def unreadable(cause: str, frame: Frame) -> Stopped:
    return Stopped("unreadable", f"{cause} {save_picture(frame)}")
