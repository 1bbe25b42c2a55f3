"""The way in, for both `sweepbot window` and `python -m sweepbot.window`."""

from ..errors import NoDesktop, NoScreen
from . import system


def open_window() -> None:
    """Returns once the window is closed."""
    try:
        import tkinter as tk
    except ImportError:
        raise NoDesktop(
            "The window needs tkinter: on Debian and Ubuntu, install python3-tk."
        ) from None
    from .shell import Shell

    system.prepare_process()
    try:
        root = tk.Tk(className=system.WINDOW_CLASS)
    except tk.TclError as cause:
        reason = str(cause).partition("\n")[0]
        raise NoScreen(f"The window cannot be opened: {reason}.") from None
    Shell(root).run_until_closed()
