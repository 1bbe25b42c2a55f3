"""sweepbot plays the Minesweeper on your screen. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import Explanation, Game, Recording, explain, load_recording, read_screen
    from .errors import ImpossiblePosition, SweepbotError
    from .game.position import Position
    from .labels.cases import Case, cases
    from .solver.analysis import Analysis, analyze
    from .vision.reader import read_image
    from .vision.reading import Reading

__all__ = [
    "Analysis",
    "Case",
    "Explanation",
    "Game",
    "ImpossiblePosition",
    "Position",
    "Reading",
    "Recording",
    "SweepbotError",
    "analyze",
    "cases",
    "explain",
    "load_recording",
    "read_image",
    "read_screen",
]

# Each name is imported on first use, because numba and cv2 take a second to load.
_NAMES = {
    ".api": ("Explanation", "Game", "Recording", "explain", "load_recording", "read_screen"),
    ".errors": ("ImpossiblePosition", "SweepbotError"),
    ".game.position": ("Position",),
    ".labels.cases": ("Case", "cases"),
    ".solver.analysis": ("Analysis", "analyze"),
    ".vision.reader": ("read_image",),
    ".vision.reading": ("Reading",),
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES.items():
        if name in names:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
