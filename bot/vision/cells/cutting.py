"""Chooses which cells of a skin to keep as its templates."""

from collections.abc import Iterator

import numpy as np

from ...frame import Frame, Pixels
from ...game.position import Position
from ...profiles.profile import Skin
from ..grid import Grid
from .looks import Looks
from .templates import Templates

CLOSE, CONFIDENT = 9.0, 0.55

Sample = tuple[str, Pixels]  # a symbol, and a cell that shows it


def samples_of(frame: Frame, grid: Grid, position: Position) -> Iterator[Sample]:
    """Each look in a frame, with the symbol that most of its cells have."""
    looks = Looks()
    layout, symbols = looks.layout(frame, grid), np.array([list(row) for row in position.rows])
    for look, cell in enumerate(looks.samples):
        names, counts = np.unique(symbols[layout == look], return_counts=True)
        yield str(names[counts.argmax()]), cell


def more_templates(skin: Skin, kept: list[Sample], samples: list[Sample]) -> list[Sample]:
    """The samples that the templates kept so far do not name with room to spare."""
    added: list[Sample] = []
    templates = Templates(skin, kept) if kept else None
    for symbol, cell in samples * 2:  # a new template can make an earlier cell less sure
        if templates:
            match = templates.match(cell)
            is_roomy = match.distance <= CLOSE and match.confidence >= CONFIDENT
            if match.distance < 1 or (match.symbol == symbol and is_roomy):
                continue
        added.append((symbol, cell))
        templates = Templates(skin, kept + added)
    return added
