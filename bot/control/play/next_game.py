"""Between games: closes the client's dialogs, and starts the next game or has the person do it."""

import math
from dataclasses import replace

from ...errors import NoDesktop
from ...events import Notice
from ...frame import Pixels
from ...profiles.profile import Profile
from ...vision.controls import find_control
from ...vision.images import load_image
from ..channel import Channel
from ..track.tracker import Tracker
from ..window.inputs import Inputs
from ..window.popups import Popups
from .demonstration import Control, Demonstration, watch_person

MOST_TRIES = 4

# In seconds.
ANSWER_TIME = 2.0  # for a new board to come
LATEST_POPUP = 6.0  # after the end of a game, for a dialog or a banner to have come, or to go
QUIET_WAIT = 1.5


class NextGame:
    def __init__(self, channel: Channel, inputs: Inputs, tracker: Tracker) -> None:
        self._channel, self._inputs, self._tracker = channel, inputs, tracker
        self._window, self._desktop = tracker.window, tracker.window.desktop
        self._popups = Popups(channel, inputs, tracker.window)
        self._controls: list[Control] = []  # that the person has shown us
        self._ended_at = -math.inf
        self.pictures: list[Pixels] = []  # of those, in each face that was seen

    def start_as(self, profile: Profile) -> None:
        """Takes up a profile's ways, for a client that is played as a stranger."""
        client = self._tracker.client
        client.profile = replace(client.profile, new_game=profile.new_game, dialogs=profile.dialogs)
        self.pictures += map(load_image, profile.controls)

    def finish_game(self, wants_last_frame: bool) -> None:
        """Closes the dialogs that follow the game that has just ended."""
        tracker, client = self._tracker, self._tracker.client
        self._ended_at, result = self._desktop.now(), tracker.game.record.result
        expected = sum(dialog.after in (result, "either") for dialog in client.profile.dialogs)
        for due in reversed(range(max(expected, client.is_stranger) + 1)):
            looks = self._channel.polling(client.profile.pace.after_game if due else 0, 0.03)
            is_open = tracker.clicks.was_left_alone and any(self._window.popup() for _ in looks)
            if not (is_open and self._popups.close_dialog(client.profile)):
                break
        if wants_last_frame:
            self._wait_for_last_frame()

    def start(self) -> None:
        """Returns once the tracker has found a new board."""
        if self._tracker.phase == "new_game" or self._start_ourselves():
            return
        try:
            with self._desktop.overhearing() as overheard:
                shown = watch_person(self._channel, self._tracker, overheard, "next_game_once")
            self._learn(shown)
        except NoDesktop:  # this one cannot tell us of keys and clicks
            watch_person(self._channel, self._tracker, [], "next_game")

    def _wait_for_last_frame(self) -> None:
        """A banner may stay while it is hovered. If the pointer left it while a dialog was open,
        only another move tells it so."""
        tracker = self._tracker
        seconds = 1 if tracker.client.is_stranger else 2 * LATEST_POPUP  # a search can be slow
        for looks, _ in enumerate(self._channel.polling(seconds, 0.02)):
            is_seen = not tracker.hiding and not tracker.is_busy
            if tracker.game.reading.position.result or is_seen or tracker.poll() != "ended":
                return
            if tracker.hiding and tracker.clicks.was_left_alone:
                x, y = self._window.parking_place()
                self._inputs.move((x, y + looks % 2))

    def _start_ourselves(self) -> bool:
        tracker, client, desktop = self._tracker, self._tracker.client, self._desktop
        started = last_try = desktop.now()
        tries = 0
        for _ in self._channel.polling(math.inf, every=0.01):
            if tracker.poll() == "new_game":
                return True
            now, ways = desktop.now(), client.profile.new_game
            is_recent = now < self._ended_at + LATEST_POPUP and tracker.clicks.was_left_alone
            if is_recent and self._popups.close_dialog(client.profile):
                continue
            # A dialog's keys, or the client itself, may be dealing a new board.
            if tracker.is_busy and now < last_try + ANSWER_TIME:
                continue
            if not ways or (self._window.popup() and client.is_stranger):
                return False
            if self._inputs.give_way():
                tracker.interrupt()
            elif not self._window.has_focus():
                if now > last_try + QUIET_WAIT:
                    self._channel.wait_for("dialog" if self._window.popup() else "other_window")
                started = now
            elif not tries or now > last_try + ANSWER_TIME / max(1, len(self._controls)):
                if tries == MOST_TRIES or now > max(started, last_try) + LATEST_POPUP:
                    return False
                if self._try(tries):
                    tries, last_try = tries + 1, desktop.now()
                elif now > last_try + QUIET_WAIT:
                    self._channel.wait_for("control")
        return False

    def _try(self, tries: int) -> bool:
        """Clicks a control if one is in sight, and otherwise presses the keys in turn."""
        ways = self._tracker.client.profile.new_game
        if "click" in ways and self._click_control():
            return True
        keys = [way for way in ways if way != "click"]
        return bool(keys) and self._inputs.press(self._window.id, keys[-1 - tries % len(keys)])

    def _click_control(self) -> bool:
        window, pace = self._window, self._tracker.client.pace
        if not (box := self._desktop.window_box(window.id)):
            return False
        frame, stored = self._desktop.capture(box), map(load_image, window.profile.controls)
        point = find_control(frame, [*reversed(self.pictures), *stored])
        for control in reversed(self._controls) if not point else ():
            if seen := control.with_other_face(frame, window.grid):
                point, picture = seen
                self.pictures += [] if picture is None else [picture]
                break
        if not point or not self._inputs.click(window.id, box, point, "primary", pace.hold(False)):
            self._desktop.sleep(0.05)
            return False
        self._desktop.sleep(pace.after_click)
        self._inputs.move(window.parking_place())
        return True

    def _learn(self, shown: Demonstration) -> None:
        client = self._tracker.client
        ways = list(client.profile.new_game)
        if shown.key or shown.controls:
            ways = list(dict.fromkeys([*ways, shown.key or "click"]))
        self._controls += shown.controls
        self.pictures += [control.picture for control in shown.controls]
        titles = {dialog.title for dialog in shown.dialogs}
        dialogs = (*(d for d in client.profile.dialogs if d.title not in titles), *shown.dialogs)
        client.profile = replace(client.profile, new_game=tuple(ways), dialogs=dialogs)
        is_learned = shown.key or shown.controls or shown.dialogs
        self._channel.send(Notice("next_game_learned" if is_learned else "next_game_not_learned"))
