"""`calibrate NAME`: plays the client on the screen a little, and saves what it learns."""

import contextlib
import math
from collections import deque

from ...desktop.interface import Desktop
from ...errors import Refused, TooLarge
from ...events import AskSymbol, Link, Notice
from ...game.position import COVERED, FLAG
from ...game.rules import Rule
from ...game.transitions import Click
from ...profiles.profile import Profile
from ...profiles.saving import Target
from ...vision.reading import Reading
from ..channel import running
from ..options import Options
from ..play.planning import Plan, no_plan
from ..play.player import Player
from ..play.session import Session
from ..track.client import ZEROS_IN_A_ROW
from ..track.ending import REACTION
from ..window.evidence import keep_picture
from .writing import save_profile

MOST_GAMES = 12  # in which to see both a win and a loss
MOST_FLAGS = 12  # after which the counter is no longer looked for


class _Winner(Player):
    """Asks about looks that it cannot name, and watches the counter fall.

    It keeps its last flag back, to see whether the client counts a win without it.
    """

    keeps_last_flag = True
    _cleared_at = math.inf

    def choose(self) -> Plan:
        tracker = self._tracker
        if tracker.game.stakes.is_cleared:
            self._cleared_at = min(self._cleared_at, now := self._desktop.now())
            if now < self._cleared_at + REACTION:
                return no_plan()
        window, reading = tracker.window, tracker.game.reading
        if tracker.phase != "settled":
            is_counting = (
                not window.reader.counter.learned and reading.position.count(FLAG) < MOST_FLAGS
            )
            return no_plan() if is_counting else super().choose()
        frame = tracker.watch.capture()
        if reading.doubtful and self._channel.is_attended:
            cell, saved = (
                min(reading.doubtful),
                keep_picture(window.picture(frame), reading, "question"),
            )
            if isinstance(symbol := self._channel.ask(AskSymbol(reading, cell, saved)), str):
                window.reader.learn(frame, [cell], symbol)
                window.desktop.focus(window.id)
                tracker.unsettle()
                return no_plan()
            window.desktop.focus(window.id)
        if not window.reader.counter.learned and reading.position.count(FLAG) < MOST_FLAGS:
            window.reader.read_total(frame, reading)  # only a change shows which number it is
        return super().choose()


class _Loser(_Winner):
    """Opens the first mine that it can prove."""

    def choose(self) -> Plan:
        game = self._tracker.game
        mines = [cell for cell in sorted(game.analysis.mines) if game[cell] == COVERED]
        if not mines:
            return super().choose()
        return (
            no_plan()
            if self._tracker.clicks.awaited
            else Plan(deque([Click("open", mines[0])]), deque())
        )


def calibrate(desktop: Desktop, target: Target, options: Options, link: Link) -> None:
    earlier = target.earlier()
    with running(desktop, link) as channel:
        channel.send(Notice("calibration_begins"))
        session = Session.find(desktop, channel, (), options)
        tracker, client, seen = session.tracker, session.tracker.client, set()

        def read_with(profile: Profile) -> Reading | None:
            with contextlib.suppress(Refused, TooLarge):
                return tracker.window.search([profile]).reading
            return None

        # Its keys and its control are for no client but the one that it recognises.
        if earlier and (reading := read_with(earlier)) and reading.client:
            session.next_game.start_as(earlier)
        for _ in range(MOST_GAMES):
            session.play_game(_Loser if "won" in seen else _Winner, wants_last_frame=True)
            seen.add(tracker.game.record.result)
            if seen >= {"won", "lost"}:
                break
        # Short games, until a number under the first click, or a run of 0s, shows the rule.
        has_rule = earlier and earlier.rule is not Rule.CLASSIC
        for _ in range(0 if has_rule else ZEROS_IN_A_ROW - len(client.first_clicks)):
            if client.profile.new_game and set(client.first_clicks) == {"0"}:
                session.play_game(_Loser, wants_last_frame=True)
        session.start_game()

        def check(profile: Profile) -> None:
            if not (reading := read_with(profile)) or not reading.client:
                why = reading and reading.unused_profile
                why = why or "The board does not match its own templates."
                raise Refused(f"{why} No profile was saved.")

        channel.send(save_profile(target, session.learned(), check))
