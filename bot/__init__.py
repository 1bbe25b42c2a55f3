"""sweepbot plays the Minesweeper on your screen. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import ImpossiblePosition, SweepbotError
    from .game.position import Position
    from .solver.analysis import Analysis, analyze
    from .vision.reader import read_image
    from .vision.reading import Reading

__all__ = [
    "Analysis",
    "ImpossiblePosition",
    "Position",
    "Reading",
    "SweepbotError",
    "analyze",
    "read_image",
]

# Each name is imported on first use, because numba and cv2 take a second to load.
_HOMES = {
    "Analysis": ".solver.analysis",
    "ImpossiblePosition": ".errors",
    "Position": ".game.position",
    "Reading": ".vision.reading",
    "SweepbotError": ".errors",
    "analyze": ".solver.analysis",
    "read_image": ".vision.reader",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
