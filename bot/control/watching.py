"""Waits for a frame that can be acted on."""

import math
from collections.abc import Callable

import numpy as np

from ..errors import Refused, TooLarge
from ..frame import Frame, Pixels
from ..profiles.profile import Dialog
from ..vision.reading import Reading
from .evidence import NOT_SAVED, keep_picture
from .hand import Hand
from .outcomes import Disturbed, Stopped
from .pace import Pacer
from .privacy import Capture
from .table import Table

PATIENCE = 2.0  # seconds for a client to show what we expect of it
RESTLESS = 0.5  # a board that never holds still is final once it has read the same for this long
UNREADABLE_AFTER = 8.0  # longer than any banner stays
QUIET_WAIT = 1.0  # a dialog that is just opening or closing is not worth a message


class DialogOpened(Disturbed):
    """The game has opened a dialog. If its profile names it, that tells how the game ended."""

    def __init__(self, named: Dialog | None) -> None:
        self.is_named = named is not None
        self.result = named.after if named and named.after != "either" else None


class Watcher:
    def __init__(self, table: Table, hand: Hand, say: Callable[[str], None]) -> None:
        self._table, self._hand, self._say = table, hand, say
        self.pacer = Pacer(table.profile.pace.settle, may_hasten=not table.profile.name)

    def settled(
        self, read: Callable[[Frame], Reading], is_expected: Callable[[Reading], bool]
    ) -> tuple[Capture, Reading]:
        """The first frame that has held still and is as expected; after a while, any still one."""
        table, desktop = self._table, self._table.desktop
        self._hand.move(table.parking_place())
        started = changed = same_since = desktop.now()
        frame = table.capture()
        board, is_read = self._board(frame), False
        reading: Reading | None = None
        pauses: list[float] = []
        for _ in self._hand.polling(PATIENCE + UNREADABLE_AFTER):
            self._hand.give_way()
            now, frame = desktop.now(), table.capture()
            if not np.array_equal(board, board := self._board(frame)):
                pauses.append(now - changed)
                changed, is_read = now, False
            is_still, is_late = now - changed >= self.pacer.settle, now - started >= PATIENCE
            if not (is_still or is_late):
                continue
            self.check_view()
            if not is_read or not reading:
                before, reading, is_read = reading, read(frame), True
                if not before or before.position != reading.position:
                    same_since = now
            if (is_still or now - same_since >= RESTLESS) and (is_late or is_expected(reading)):
                self.pacer.saw_pause(max(pauses[1:], default=0))
                return frame, reading
        raise unreadable(table, "The board does not hold still.", frame)

    def changes_from(self, frame: Frame, seconds: float) -> bool:
        for _ in self._hand.polling(seconds, every=0.05):
            self._hand.give_way()
            self.check_view()
            if not np.array_equal(self._board(frame), self._board(self._table.capture())):
                return True
        return False

    def recover(self) -> None:
        """After a disturbance, holds still until the game is ours again, and finds its board.

        Raises DialogOpened only for a dialog that ends the game.
        """
        while True:
            try:
                self.wait_for_window()
                return self._locate()
            except Disturbed as cause:
                if isinstance(cause, DialogOpened) and cause.is_named:
                    raise

    def check_view(self, may_have_moved: bool = False) -> None:
        if self._table.is_ours() and (may_have_moved or not self._table.has_moved()):
            return
        if found := self._table.dialog():
            raise DialogOpened(found[1])
        raise Disturbed

    def wait_for_window(self, message: str = "Click your game to go on.") -> None:
        """Until the game is ours, or shows a dialog that we can close."""
        table, desktop = self._table, self._table.desktop
        speak_at = desktop.now() + QUIET_WAIT
        for _ in self._hand.polling(math.inf, every=0.03):
            self._hand.give_way()
            table.check_open()
            if table.is_ours() or ((found := table.dialog()) and found[1]):
                return
            if desktop.now() > speak_at:
                self._say(f"Holding still: another window is in the way. {message}")
                speak_at = math.inf

    def _locate(self) -> None:
        """Finds the board afresh, waiting out whatever is drawn over it."""
        table = self._table
        for _ in self._hand.polling(UNREADABLE_AFTER, every=0.1):
            self._hand.give_way()
            self.check_view(may_have_moved=True)
            try:
                if not table.has_moved():
                    self._hand.move(table.parking_place())
                return table.locate()
            except (Refused, TooLarge) as refusal:
                cause = str(refusal)
        raise unreadable(table, cause, table.capture())

    def _board(self, frame: Frame) -> Pixels:
        return frame.crop(self._table.reader.grid.box).pixels


def unreadable(table: Table, cause: str, frame: Capture) -> Stopped:
    where = keep_picture(table.picture(frame)) if table.has_grid(frame) else NOT_SAVED
    return Stopped("unreadable", f"{cause} {where}")
