"""`play`: one game after another on the client that is on the screen."""

import contextlib
import math
from collections.abc import Collection

from ..desktop.interface import Desktop
from ..profiles.profile import Profile
from ..solver.analysis import check_possible
from ..vision.board import with_total
from .options import Options
from .outcomes import Disturbed, Listener
from .person import Prompt, nobody
from .playing import Player
from .restarting import Restarter
from .seat import Seat
from .thinking import Thinker


def play(
    desktop: Desktop,
    profiles: Collection[Profile],
    options: Options,
    listener: Listener,
    prompt: Prompt = nobody,
) -> None:
    """Raises Stopped if it ends early, and a SweepbotError if it cannot begin."""
    seat = Seat(desktop, profiles, options, listener, prompt)
    restarter, found = Restarter(seat), seat.table.first_reading
    finished = found.position if found.position.result else None
    if options.mines is not None and not finished:
        check_possible(with_total(found, options.mines).position)

    last_start = -math.inf
    for _ in range(options.games):
        with contextlib.suppress(Disturbed):
            seat.hand.wait(last_start + seat.table.profile.pace.between_games - desktop.now())
        if finished:
            restarter.start_next_game(finished)
        player = Player(seat, Thinker(seat))
        restarter.close_dialogs(player.play())
        finished = player.reading.position
        last_start = min(player.sheet.click_times, default=last_start)
