"""`assist`: advice on the game that is on the screen, until the person stops it."""

import contextlib
from collections.abc import Collection, Iterable

from ...desktop.interface import Desktop, Input
from ...errors import NoDesktop
from ...profiles.profile import Profile
from ..hand import POLL
from ..options import Options
from ..outcomes import Listener, Stopped
from ..person import Prompt, nobody
from ..seat import Seat
from .coach import Coach, Terminal
from .controls import Controls
from .following import Follower
from .glass import Glass
from .lookout import Lookout
from .settings import Command, Settings
from .stepping import Stepper

IDLE_POLL = 0.05  # seconds between looks at a board on which nothing is going on


def assist(
    desktop: Desktop,
    profiles: Collection[Profile],
    options: Options,
    listener: Listener,
    settings: Settings,
    terminal: Terminal,
    lines: Iterable[str] = (),
    prompt: Prompt = nobody,
) -> None:
    """Ends by raising Stopped, or a SweepbotError if it cannot begin. `lines` are typed ones."""
    # Looking at a grid needs no consent; it is asked for when there is something to click.
    seat = Seat(desktop, profiles, options, listener, prompt, clicks_at_once=False)
    seat.person.terminal = settings.terminal or seat.person.terminal
    with contextlib.ExitStack() as stack:
        marks = caption = None
        if settings.has_overlay:
            marks, caption = (stack.enter_context(desktop.overlay()) for _ in range(2))
            if not marks:
                listener.say("This screen can have no overlay, so the advice is shown here only.")
        heard: list[Input] = []
        with contextlib.suppress(NoDesktop):  # the moves are then worked out from the board alone
            heard = stack.enter_context(desktop.overhearing(keys=False))
        controls = Controls(desktop, settings, lines, listener.say)
        windows = {seat.table.window, seat.person.terminal or seat.table.window}
        stack.enter_context(controls.listening(windows))

        glass = Glass(desktop, marks, caption)
        lookout, coach = (
            Lookout(seat, glass, heard),
            Coach(seat, glass, terminal, settings.hints_only),
        )
        follower = Follower(seat, lookout, coach, controls)
        stepper = Stepper(seat, lookout, follower, coach)
        try:
            follower.see(lookout.first_sight)
            while True:
                follower.look()
                if not follower.requests:
                    desktop.sleep(2 * POLL if lookout.is_busy else IDLE_POLL)
                elif (request := follower.requests.popleft()).order.command is Command.VIEW:
                    coach.next_view()
                elif settings.hints_only:
                    coach.hint()
                else:
                    stepper.obey(request)
        except Stopped as stop:
            follower.stop(stop.reason)
            raise
