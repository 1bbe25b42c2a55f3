"""One game, as it was seen and played. Everything that looks back on a game reads this."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .position import COVERED, MINE, NUMBERS, QUESTION, UNOPENED, WRONG_FLAG, Position
from .rules import Cell, Rule

Action = Literal["open", "flag", "unflag", "chord"]
Actor = Literal["bot", "person"]
TotalSource = Literal["given", "counter", "assumed"]
Ending = Literal["won", "lost", "stopped"]


class Click(NamedTuple):
    action: Action
    cell: Cell


@dataclass(frozen=True)
class Header:
    client: str | None
    rule: Rule
    total: int | None
    total_source: TotalSource


@dataclass(frozen=True)
class Move:
    """One press of a button."""

    frame: int  # which of the record's positions it was decided on
    time: float  # seconds since the first move
    action: Action
    cell: Cell  # for a chord, the number
    guess: bool = False
    actor: Actor = "bot"
    seen: bool = True  # False if the person may have had more on the screen than that position


@dataclass
class GameRecord:
    """The positions carry their doubtful cells. A game that was cut short has no `result`."""

    header: Header
    positions: list[Position] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    result: Ending | None = None
