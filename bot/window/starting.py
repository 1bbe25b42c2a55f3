"""The way in, for `sweepbot window`, `python -m sweepbot.window` and `sweepbot label`."""

from typing import TYPE_CHECKING

from ..errors import NoDesktop, NoScreen
from . import system

if TYPE_CHECKING:
    import tkinter as tk


def open_window() -> None:
    """Returns once the window is closed."""
    root = new_root()
    from .shell import Shell

    Shell(root).run_until_closed()


def new_root() -> "tk.Tk":
    """A window that is not shown yet."""
    try:
        import tkinter as tk
    except ImportError:
        raise NoDesktop(
            "The window needs tkinter: on Debian and Ubuntu, install python3-tk."
        ) from None
    system.prepare_process()
    try:
        root = tk.Tk(className=system.WINDOW_CLASS)
    except tk.TclError as cause:
        reason = str(cause).partition("\n")[0]
        raise NoScreen(f"The window cannot be opened: {reason}.") from None
    root.withdraw()
    root.title("sweepbot")
    system.name_process(root)
    return root
