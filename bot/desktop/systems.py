"""Chooses the back end for this system."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager

import mss

from ..errors import NoDesktop
from .interface import STOP_KEYS, Desktop


def check_display() -> None:
    """Raises NoDesktop unless there is a screen that we can play on."""
    if not sys.platform.startswith("linux"):
        raise NoDesktop("sweepbot plays only on Linux with X11; `read` and `solve` work here.")
    if not os.environ.get("DISPLAY"):
        raise NoDesktop("There is no screen to play on: DISPLAY is not set.")
    try:
        with mss.MSS() as screen:
            screen.grab((0, 0, 1, 1))
    except mss.ScreenShotError:
        raise NoDesktop(
            f"The display {os.environ['DISPLAY']} cannot be captured: sweepbot needs X11."
        ) from None


@contextmanager
def open_desktop(stop_keys: Collection[str] = STOP_KEYS) -> Iterator[Desktop]:
    """The person's desktop. The stop keys are ours until the block ends."""
    check_display()
    from .x11.desktop import X11Desktop

    with closing(X11Desktop(stop_keys)) as desktop:
        yield desktop
