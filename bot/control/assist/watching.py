"""`assist --watch`: follows the person's games, and shows and clicks nothing."""

import contextlib
from collections.abc import Collection
from dataclasses import replace

from ...desktop.interface import Desktop, Input
from ...errors import ImpossiblePosition, NoDesktop
from ...events import Link, Notice
from ...profiles.profile import Profile
from ...solver.ladder import SAFEST
from ..channel import IDLE_POLL, POLL, Channel, Stop, running
from ..options import Options
from ..track.tracker import Tracker
from ..window.finding import Finder


def watch(desktop: Desktop, profiles: Collection[Profile], options: Options, link: Link) -> None:
    """Goes on until it is stopped. Raises a SweepbotError if it cannot begin."""
    options = replace(options, strategy=SAFEST)  # choosing a guess would miss clicks
    with running(desktop, link) as channel, contextlib.ExitStack() as stack:
        window, found = Finder(desktop, channel, profiles, options).find()
        overheard: list[Input] = []
        with contextlib.suppress(NoDesktop):  # the moves are then worked out from the board alone
            overheard = stack.enter_context(desktop.overhearing(keys=False))
        channel.send(Notice("only_watching"))
        tracker = Tracker(channel, window, found, options, overheard=overheard)
        try:
            while True:
                _look(channel, tracker)
                desktop.sleep(POLL if tracker.is_busy else IDLE_POLL / 2)
        except Stop as stop:
            tracker.ending.give_up(stop.event.reason)
            tracker.game.report()
            raise


def _look(channel: Channel, tracker: Tracker) -> None:
    channel.check_stop()
    if tracker.poll() == "new_game":
        try:
            tracker.begin_game()
        except ImpossiblePosition as cause:
            channel.wait_for("refused", str(cause))
    tracker.game.report()
