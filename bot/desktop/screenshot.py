"""One picture of the whole screen, for whoever will not click on it."""

from contextlib import closing

import mss

from ..errors import NoDesktop
from ..frame import Frame
from .monitors import Monitors
from .systems import SYSTEM, check_display


def open_monitors() -> Monitors:
    if SYSTEM == "darwin":
        from .macos.monitors import MacMonitors

        return MacMonitors()
    return Monitors()


def capture_screen() -> tuple[Frame, float]:
    """All monitors, and their pixels to a unit. It takes no keys, so play may go on meanwhile."""
    check_display()
    try:
        with closing(open_monitors()) as monitors:
            return monitors.capture(monitors.screen), float(monitors.scale)
    except mss.ScreenShotError as cause:
        raise NoDesktop(f"The screen cannot be captured: {cause}.") from None
