"""What the person asked of `play`."""

from dataclasses import dataclass

from ..frame import Box
from ..game.rules import Rule


@dataclass(frozen=True)
class Options:
    games: int = 1
    mines: int | None = None  # instead of the counter
    rule: Rule | None = None  # instead of the profile's
    region: Box | None = None
    delay: float = 0.0
    flags: bool = True
    guess: bool = True
