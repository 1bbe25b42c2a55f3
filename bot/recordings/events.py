"""The lines of a recording's `events.jsonl`. docs/formats.md describes them."""

from dataclasses import dataclass
from typing import Literal

from ..game.rules import Cell, Rule
from ..solver.analysis import TotalSource
from ..solver.reasons.advice import Action

VERSION = 1
EVENTS_FILE = "events.jsonl"

Actor = Literal["bot", "person"]


@dataclass(frozen=True)
class Header:
    client: str | None
    rule: Rule
    total: int | None
    total_source: TotalSource


@dataclass(frozen=True)
class Move:
    time: float  # seconds since the first click
    action: Action
    cell: Cell
    guess: bool = False
    actor: Actor = "bot"
    seen: bool = True  # False if the person may have had more on the screen than its frame shows
