"""Where a board's cells are, and how they are found in a picture."""

from .geometry import Grid, View

__all__ = ["Grid", "View"]
