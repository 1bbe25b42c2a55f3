"""Chooses the back end for this system."""

import re
import sys
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

from .interface import STOP_KEYS, Desktop

SYSTEM: str = sys.platform  # as a plain string, so that the type checker looks at every branch


def key_label(key: str) -> str:
    """What to tell the person to press. On Apple's keyboards, F9 by itself is a media key."""
    return f"fn+{key}" if SYSTEM == "darwin" and re.fullmatch(r"F\d+", key) else key


def check_display() -> None:
    """Raises NoDesktop unless there is a screen that we can play on."""
    if SYSTEM == "win32":
        from .win32.api import use_real_pixels

        use_real_pixels()
    elif SYSTEM == "darwin":
        from .macos.permissions import check_permissions

        check_permissions()
    else:
        from .x11.trial import check_capture

        check_capture()


@contextmanager
def open_desktop(stop_keys: Collection[str] = STOP_KEYS) -> Iterator[Desktop]:
    """The person's desktop, and its stop keys, are ours alone until the block ends."""
    check_display()
    with ExitStack() as stack:
        if SYSTEM == "win32":
            from .win32.desktop import Win32Desktop

            yield Win32Desktop(stack, stop_keys)
        elif SYSTEM == "darwin":
            from .macos.desktop import MacDesktop

            yield MacDesktop(stack, stop_keys)
        else:
            from .x11.desktop import X11Desktop

            yield X11Desktop(stack, stop_keys)
