"""`play`: one game after another on the client that is on the screen."""

import contextlib
import math
from collections.abc import Collection

from ..desktop.interface import Desktop
from ..profiles.profile import Profile
from ..solver.analysis import analyze
from ..vision.board import with_total
from .hand import Hand
from .options import Options
from .outcomes import Disturbed, Listener
from .playing import Player
from .restarting import Restarter
from .search import find_table
from .watching import Watcher


def play(
    desktop: Desktop, profiles: Collection[Profile], options: Options, listener: Listener
) -> None:
    """Raises Stopped if it ends early, and Refused if it finds no board to begin on."""
    listener.say(f"To stop: {', '.join(desktop.stop_keys)}, or the pointer in a screen corner.")
    hand = Hand(desktop, listener.say)
    table = find_table(desktop, hand, profiles, options.region, listener.say)
    hand.take_over()
    watcher = Watcher(table, hand, listener.say)
    restarter = Restarter(table, hand, watcher, listener.say)
    is_finished = table.first_reading.position.result is not None
    if options.mines is not None and not is_finished:
        analyze(with_total(table.first_reading, options.mines).position)  # it may be impossible

    last_start = -math.inf
    for _ in range(options.games):
        with contextlib.suppress(Disturbed):
            hand.wait(last_start + table.profile.pace.between_games - desktop.now())
        if is_finished:
            restarter.start_next_game()
        player = Player(table, hand, watcher, options, listener)
        restarter.close_dialogs(player.play())
        last_start, is_finished = player.first_click_time or last_start, True
