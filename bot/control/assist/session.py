"""`assist`: advice on the game that is on the screen, until the person stops it."""

import contextlib
from collections.abc import Collection

from ...desktop.interface import Desktop, Input
from ...errors import NoDesktop
from ...events import Command, KeysTaken, Link, Notice
from ...profiles.profile import Profile
from ..channel import IDLE_POLL, POLL, Stop, running
from ..options import Options
from ..track.tracker import Tracker
from ..window.finding import Finder
from ..window.overlay import OverlayMask
from .advising import Advising
from .display import Display
from .settings import Settings
from .stepping import Stepper


def assist(
    desktop: Desktop,
    profiles: Collection[Profile],
    options: Options,
    settings: Settings,
    link: Link,
) -> None:
    """Goes on until it is stopped. Raises a SweepbotError if it cannot begin."""
    with running(desktop, link) as channel, contextlib.ExitStack() as stack:
        channel.home = settings.home or channel.home
        # Looking at a grid needs no consent; that is needed once there is something to click.
        window, found = Finder(desktop, channel, profiles, options).find()
        marks = caption = None
        if settings.has_overlay:
            marks, caption = (stack.enter_context(desktop.overlay()) for _ in range(2))
            if not marks:
                channel.send(Notice("no_overlay"))
        overheard: list[Input] = []
        with contextlib.suppress(NoDesktop):  # the moves are then worked out from the board alone
            overheard = stack.enter_context(desktop.overhearing(keys=False))
        keys = settings.offered_keys
        hot_keys = {key: command for command, key in keys.items() if command is not Command.STOP}
        taken = stack.enter_context(
            desktop.hot_keys(hot_keys, {window.id, channel.home or window.id})
        )
        not_free = frozenset(
            c for c, key in keys.items() if key not in (*taken, *desktop.stop_keys)
        )
        channel.send(KeysTaken(keys, not_free, settings.hints_only))

        tracker = Tracker(
            channel, window, found, options, OverlayMask(desktop, marks, caption), overheard
        )
        display = Display(channel, tracker, settings.hints_only)
        advising = Advising(channel, tracker, display, options, hot_keys)
        stepper = Stepper(channel, tracker, advising, display, options)
        try:
            while True:
                advising.look()
                if not advising.requests:
                    desktop.sleep(2 * POLL if tracker.is_busy else IDLE_POLL)
                elif (request := advising.requests.popleft()).command is Command.ASK:
                    advising.ask()
                elif request.command is Command.VIEW:
                    display.put_answer_away() if display.asked else display.next_view()
                elif not settings.hints_only:
                    stepper.obey(request)
                elif request.command is Command.STEP:
                    display.hint()
        except Stop as stop:
            tracker.ending.give_up(stop.event.reason)
            tracker.game.report()
            raise
