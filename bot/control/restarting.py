"""Between games: closes the client's dialogs, and starts the next game."""

import contextlib
import math

import numpy as np

from ..errors import Refused, TooLarge
from ..game.position import Position, Result
from ..vision.controls import find_new_game_control
from .attempt import follows
from .outcomes import Disturbed, Stopped
from .seat import Seat
from .watching import PATIENCE

MOST_TRIES = 4
ASK = "Start the next game, and sweepbot will go on."


class Restarter:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._table, self._hand = seat, seat.table, seat.hand

    def close_dialogs(self, result: Result | None) -> None:
        """Waits for each dialog that may follow this result. A score may be saved only then."""
        table, profile = self._table, self._table.profile
        for _ in (dialog for dialog in profile.dialogs if dialog.after in (result, "either")):
            if not any(table.dialog() for _ in self._hand.polling(profile.pace.after_game, 0.03)):
                return
            self._close_dialog()

    def start_next_game(self, finished: Position) -> None:
        """Returns once a new board has been located: by our own doing, or else by the person's."""
        tries, has_asked = 0, False
        may_have_begun = not self._table.profile.new_game  # a dialog's keys can deal a new board
        while True:
            try:
                self._seat.watcher.wait_for_window(ASK)
                self._close_dialog()
                self._seat.watcher.check_view(may_have_moved=True)
                if may_have_begun and self.has_new_board(finished):
                    return
                if tries < MOST_TRIES and self._table.profile.new_game:
                    self._ask_for_new_game(tries)
                    tries += 1
                elif not has_asked:
                    self._seat.listener.say(ASK)
                    has_asked = True
                if self.wait_for_new_board(finished, math.inf if has_asked else PATIENCE):
                    return
            except Disturbed:
                may_have_begun = True

    def wait_for_new_board(self, finished: Position, seconds: float) -> bool:
        """Looks each time that the board's place has changed and come to rest."""
        table, desktop = self._table, self._seat.desktop
        shown, changed = desktop.capture(table.reader.grid.box).pixels, desktop.now()
        for _ in self._hand.polling(seconds, every=0.02):
            self._hand.give_way()
            self._seat.watcher.check_view(may_have_moved=True)
            if not np.array_equal(shown, shown := desktop.capture(table.reader.grid.box).pixels):
                changed = desktop.now()
            elif desktop.now() - changed >= self._seat.watcher.pacer.settle:
                if self.has_new_board(finished):
                    return True
                changed = math.inf
        return False

    def has_new_board(self, finished: Position) -> bool:
        try:
            self._table.locate()
        except (Refused, TooLarge):
            return False
        new = self._table.first_reading.position
        # Some clients deal a board with an opening already made.
        return new.state == "fresh" or (new.state == "playing" and not follows(finished, new))

    def _ask_for_new_game(self, attempt: int) -> None:
        """Clicks the control if it is in sight, and otherwise tries the keys in turn."""
        table, ways = self._table, self._table.profile.new_game
        keys = [way for way in ways if way != "click"]
        for _ in self._hand.polling(0 if keys else PATIENCE, every=0.05):
            window = self._seat.desktop.window_box(table.window)
            if "click" in ways and window and (costume := table.reader.skin):
                frame = self._seat.desktop.capture(window)
                if control := find_new_game_control(frame, costume.skin):
                    self._hand.click(table.window, window, control, "primary")
                    return self._hand.move(table.parking_place())
        if keys:
            self._hand.press(table.window, keys[attempt % len(keys)])
        return None

    def _close_dialog(self) -> None:
        desktop, hand = self._seat.desktop, self._hand
        window, dialog = self._table.dialog() or (None, None)
        if not window or not dialog:
            return
        for _ in range(MOST_TRIES):
            with contextlib.suppress(Disturbed):
                # For as long as it is there: the person may be busy in another window.
                while desktop.window_box(window.id) and desktop.focused() != window.id:
                    hand.wait(0.02)
                for key in dialog.keys:
                    hand.wait(self._table.profile.pace.settle)
                    hand.press(window.id, key)
            if any(not desktop.window_box(window.id) for _ in hand.polling(PATIENCE)):
                return
        raise Stopped("unresponsive", f'The dialog "{dialog.title}" does not close.')
