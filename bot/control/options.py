"""What the person asked of `play` or `assist`."""

from dataclasses import dataclass, field

from ..game.rules import Rule
from ..solver.ladder import BEST, Strategy
from ..vision.reader import Hints


@dataclass(frozen=True)
class Options:
    games: int = 1
    mines: int | None = None  # instead of the counter
    rule: Rule | None = None  # instead of the profile's
    hints: Hints = field(default_factory=Hints)
    pick: bool = False  # the person points out the region
    consent: bool = False  # to a first click on a grid that we cannot verify
    delay: float = 0.0
    flags: bool = True
    guess: bool = True
    known_only: bool = False  # a board in a skin that no profile has is left alone
    strategy: Strategy = BEST
    keeps_frames: bool = False  # so each of them must be a settled one
    own_pid: int | None = None  # a process whose windows are never the game
