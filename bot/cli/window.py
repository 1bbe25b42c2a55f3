"""The command that opens the window."""

from .output import Output


def window() -> None:
    """Open a window to play, assist or solve a screenshot."""
    from ..window.starting import open_window

    with Output(False):
        open_window()
