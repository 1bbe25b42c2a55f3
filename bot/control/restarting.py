"""Between games: closes the client's dialogs, and starts the next game."""

import contextlib
from collections.abc import Callable

from ..game.position import Result
from ..vision.controls import find_new_game_control
from ..vision.reading import Reading
from .hand import Hand
from .outcomes import Disturbed, Stopped
from .table import Table
from .watching import PATIENCE, DialogOpened, Watcher

MOST_TRIES = 3


class Restarter:
    def __init__(
        self, table: Table, hand: Hand, watcher: Watcher, say: Callable[[str], None]
    ) -> None:
        self._table, self._hand, self._watcher, self._say = table, hand, watcher, say

    def close_dialogs(self, result: Result) -> None:
        """Waits for each dialog that may follow this result. Some clients save a score only then."""
        profile = self._table.profile
        for _ in (dialog for dialog in profile.dialogs if dialog.after == result):
            if not any(
                self._table.dialog() for _ in self._hand.polling(profile.pace.after_game, 0.03)
            ):
                return
            self._close_dialog()

    def start_next_game(self) -> None:
        """Returns once a new board is showing, and has been located."""
        tries, finished, has_asked = 0, None, False
        while True:
            try:
                reading = self._watcher.settled(lambda _: True)[1]
                finished = finished or reading
                if _is_new(reading, finished):
                    return self._watcher.locate()
                if tries < MOST_TRIES and self._ask_for_new_game():
                    tries += 1
                elif not has_asked:
                    self._say("Start the next game, and sweepbot will go on.")
                    has_asked = True
                self._watcher.settled(lambda seen, old=finished: _is_new(seen, old))  # type: ignore[misc]
            except DialogOpened:
                self._close_dialog()
            except Disturbed:
                with contextlib.suppress(DialogOpened):
                    self._watcher.recover()

    def _ask_for_new_game(self) -> bool:
        """False if we know of no way."""
        table, action = self._table, self._table.profile.new_game
        if action == "click" and table.reader.costume:
            control = find_new_game_control(table.capture(), table.reader.costume.skin)
            if control:
                self._hand.click(table.window, control, "primary")
            return control is not None
        if action:
            self._hand.press(table.window, action)
        return action is not None

    def _close_dialog(self) -> None:
        desktop, hand = self._table.desktop, self._hand
        if not (found := self._table.dialog()):
            return
        window, dialog = found
        for _ in range(MOST_TRIES):
            with contextlib.suppress(Disturbed):
                self._wait_for_focus(window.id)
                for key in dialog.keys:
                    hand.wait(self._table.profile.pace.settle)
                    hand.press(window.id, key)
            if any(not desktop.window_box(window.id) for _ in hand.polling(PATIENCE)):
                return
        raise Stopped("unresponsive", f'The dialog "{dialog.title}" does not close.')

    def _wait_for_focus(self, dialog: int) -> None:
        """For as long as the dialog is there: the person may be busy in another window."""
        desktop = self._table.desktop
        while desktop.window_box(dialog) and desktop.focused() != dialog:
            self._hand.wait(0.02)


def _is_new(reading: Reading, finished: Reading) -> bool:
    if reading.doubtful or reading.state == "lost":
        return False
    # A board that starts with an opening is told from a won one by its covered cells.
    has_more_covered = reading.position.count("H") > finished.position.count("H")
    return reading.state == "fresh" or has_more_covered or finished.state == "lost"
