"""All that passes between the window and its workers.

These are plain values. The solver's own types would make the window load numba to unpickle them.
"""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from PIL.Image import Image

from ..frame import Box
from ..game.position import Position
from ..game.rules import Cell, Rule
from ..vision.grid import Grid
from .preferences import Preferences


class Mark(NamedTuple):
    """As in `render.advice.cards`."""

    shape: str
    letter: str = ""
    p_mine: float | None = None
    is_move: bool = False
    group: int | None = None


@dataclass(frozen=True)
class Card:
    """Marks on a position, and the sentences about them. The first is the headline."""

    position: Position
    sentences: list[str]
    marks: dict[Cell, Mark] = field(default_factory=dict)


@dataclass(frozen=True)
class Failure:
    code: str  # a SweepbotError's, or "crash"
    sentence: str


@dataclass(frozen=True)
class Note:
    sentence: str


# What the solver is asked, each followed by its reply. Any reply may be a Failure instead.


@dataclass(frozen=True)
class Compiling:
    """Sent unasked, before any reply. A `share` of 1 means that the solver is ready."""

    share: float


@dataclass(frozen=True)
class Read:
    source: Path | Image | None  # None is the clipboard
    region: Box | None = None
    size: tuple[int, int] | None = None


@dataclass(frozen=True)
class Seen:
    """A file of text has no picture, and a picture with no board has no position."""

    picture: Image | None
    position: Position | None = None
    grid: Grid | None = None
    rule: Rule = Rule.CLASSIC
    refusal: Failure | None = None


@dataclass(frozen=True)
class Solve:
    position: Position
    rule: Rule
    cell: Cell | None = None  # to be explained, instead of the whole board


@dataclass(frozen=True)
class Answer:
    card: Card
    is_possible: bool = True
    if_whole: str = ""  # what would be gained if a board that may be cut is not


@dataclass(frozen=True)
class FindMove:
    """The reply is a Card, or None if no move is left."""

    position: Position
    rule: Rule
    flags: bool
    cell: Cell | None = None  # of a move that was made, instead of the next one


@dataclass(frozen=True)
class Keep:
    """A corrected screenshot, as a fixture. The reply is a Note."""

    picture: Image
    grid: Grid
    position: Position
    folder: Path


@dataclass(frozen=True)
class Capture:
    pass


@dataclass(frozen=True)
class Screen:
    picture: Image
    pixels: Box  # where it lies, as a region is given
    units: Box  # the same, as a window is placed


@dataclass(frozen=True)
class Ping:
    """The reply is None."""


Request = Read | Solve | FindMove | Keep | Capture | Ping


# What a run is told.

RunKind = Literal["play", "assist", "check"]


@dataclass(frozen=True)
class Start:
    kind: RunKind
    preferences: Preferences
    is_practice: bool = False  # on our own practice game, which it opens
    region: Box | None = None
    size: tuple[int, int] | None = None
    window_pid: int = field(default_factory=os.getpid)

    @property
    def only_watches(self) -> bool:
        return self.kind == "assist" and self.preferences.watch_only and not self.is_practice


@dataclass(frozen=True)
class Order:
    command: str  # one of `events.Command`


@dataclass(frozen=True)
class Reply:
    value: bool | int | str | None


# What a run tells, besides Compiling, Notes, Cards and a Failure. Boxes are in the window's units.


@dataclass(frozen=True)
class Keys:
    stop: tuple[str, ...]
    commands: dict[str, str] = field(default_factory=dict)  # assist's, for each that has one


@dataclass(frozen=True)
class Sighted:
    position: Position
    rule: Rule
    game: Box  # the board, with its counter and its new-game button
    move: Cell | None = None  # the last that was made on this position


@dataclass(frozen=True)
class Wait:
    cause: str  # an `events.WaitCause`
    sentence: str


@dataclass(frozen=True)
class Question:
    sentences: list[str]
    answers: list[tuple[str, Reply]]
    boards: list[Box] = field(default_factory=list)  # that the person must be able to see


@dataclass(frozen=True)
class Result:
    is_won: bool
    seconds: float
    sentences: list[str]
    id: int | None = None  # in the history


@dataclass(frozen=True)
class Halted:
    cause: str  # an `events.StopCause`
    sentence: str


@dataclass(frozen=True)
class Finding:
    check: str
    passed: bool
    detail: str
