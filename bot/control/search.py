"""Finds the game to play, and brings it to the front."""

from collections.abc import Callable, Collection

from ..desktop.interface import Desktop
from ..errors import NoBoard, Refused
from ..frame import Box, Frame
from ..profiles.profile import Profile
from ..vision.reader import readers
from .evidence import save_picture
from .hand import Hand
from .table import Table

PATIENCE = 15.0  # seconds
TO_COME_FORWARD = 1.5  # for a window to be raised, unpause and redraw


def find_table(
    desktop: Desktop,
    hand: Hand,
    profiles: Collection[Profile],
    region: Box | None,
    say: Callable[[str], None],
) -> Table:
    """Raises Refused if no board can be read in time. Each likely window is raised only once."""
    raised: set[int] = set()
    failure: tuple[Refused, Frame] | None = None
    for attempt, _ in enumerate(hand.polling(PATIENCE, every=0.3)):
        screen = desktop.capture(region or desktop.screen)
        likely, unknown = _likely_windows(desktop, screen, profiles)
        failure = (unknown, screen) if unknown else None
        for window in likely:
            is_new = window not in raised
            if is_new:
                raised.add(window)
                desktop.focus(window)
            for _ in hand.polling(TO_COME_FORWARD if is_new else 0, every=0.1):
                try:
                    return Table(desktop, window, profiles, region)
                except Refused as refusal:
                    failure = refusal, desktop.capture(desktop.window_box(window) or screen.box)
        if attempt == 0:
            cause = f"{failure[0]} " if failure else ""
            say(f"{cause}Waiting up to {PATIENCE:.0f} s for a Minesweeper board on the screen.")
    if failure:
        error, frame = failure
        raise type(error)(f"{error} Nothing was clicked. {save_picture(frame)}")
    raise NoBoard(f"No Minesweeper board was on the screen within {PATIENCE:.0f} s.")


def _likely_windows(
    desktop: Desktop, screen: Frame, profiles: Collection[Profile]
) -> tuple[list[int], Refused | None]:
    """Windows that show a known skin or belong to a known client; and a grid that does neither.

    A window's class is only a reason to look: the game may be paused, or behind the terminal.
    """
    showing, unknown = set(), None
    for reader in readers(screen, profiles):
        if reader.read_cells(screen):
            showing.add(desktop.window_at(reader.grid.box.centre))
        else:
            unknown = unknown or reader.unknown_skin()
    kinds = {profile.window_class for profile in profiles}
    likely = [
        window.id
        for window in desktop.windows()
        if window.id in showing
        or (window.kind in kinds and not window.owner and window.box.overlap(screen.box).area)
    ]
    focused = desktop.focused()
    return sorted(likely, key=lambda window: (window != focused, window not in showing)), unknown
