"""What a run plays, and what it notes of each game."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.rules import Cell, Level, Rule
from ..solver import ladder
from ..solver.ladder import Strategy

Games = NDArray[np.void]

GAME = np.dtype(
    [
        ("won", np.int8),
        ("fair", np.float64),  # `won`, less the luck of the guesses: the same mean, and less noise
        ("logical", np.int32),  # clicks on proved cells
        ("guesses", np.int32),
        ("seconds", np.float64),
        ("slowest", np.float64),  # move
    ]
)


class Trial(NamedTuple):
    level: Level
    rule: Rule
    strategy: Strategy
    start: Cell
    solvable: bool = False

    def __str__(self) -> str:
        boards = f"{self.level} {self.rule}{', solvable' * self.solvable}"
        return f"{self.strategy} on {boards}, from {self.start}"


@cache
def solver_id() -> str:
    """Changes with the solver, so that a run never mixes the games of two."""
    folder = Path(ladder.__file__).parent
    sources = sorted(p for p in folder.rglob("*") if p.suffix in (".py", ".npz"))
    # Without line ends, which a checkout on Windows may have changed.
    lines = (line for source in sources for line in source.read_bytes().splitlines())
    return hashlib.sha256(b"".join(lines)).hexdigest()[:12]
