"""What passes between the window and the worker that looks back on games. All are plain values."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..game.summary import Summary
from .messages import Card

Game = int | Path  # an id in the history, or a replay file


# What the worker is asked, each followed by its last reply. That may be a Failure instead.


@dataclass(frozen=True)
class ListGames:
    limit: int
    forget: tuple[int, ...] = ()  # first
    forget_all: bool = False


@dataclass(frozen=True)
class Listed:
    games: list[Summary]  # the newest first
    count: int  # in the whole history
    damage: str = ""


@dataclass(frozen=True)
class Review:
    game: Game


class Step(NamedTuple):
    columns: tuple[str, ...]  # in the list of moves
    card: Card
    is_key: bool  # a guess or a mistake


@dataclass(frozen=True)
class Reviewed:
    title: str
    summary: str
    start: int  # the step that mattered


@dataclass(frozen=True)
class Coach:
    folder: Path | None  # of replays or recordings; None is the history


class Section(NamedTuple):
    """As in `render.coaching`."""

    title: str
    paragraphs: list[str]
    rows: list[tuple[str, ...]]


@dataclass(frozen=True)
class Coached:
    games: int  # that it used
    sections: list[Section]


@dataclass(frozen=True)
class SavePage:
    """And opens it in the browser. The reply is a Note."""

    subject: Review | Coach
    file: Path


Request = ListGames | Review | Coach | SavePage


@dataclass(frozen=True)
class Progress:
    """Comes before the last reply. A review's steps come with it, a few at a time."""

    done: int
    total: int
    steps: tuple[Step, ...] = ()
