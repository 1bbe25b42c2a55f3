"""How a game ends, and who is told."""

from dataclasses import dataclass
from typing import Literal

from ..recordings.events import Header, Move
from ..vision.reading import Reading
from .privacy import GamePicture

StopReason = Literal[
    "stop_key",
    "corner",
    "forced_guess",
    "unreadable",
    "unresponsive",
    "window_closed",
    "not_minesweeper",
    "unclear_result",
    "abandoned",
]


class Stopped(Exception):
    """Play cannot, or must not, go on. The message is a sentence for the person."""

    def __init__(self, reason: StopReason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Disturbed(Exception):
    """The person or another window got in the way, so what was read before may be stale."""


@dataclass(frozen=True)
class Outcome:
    result: Literal["won", "lost", "stopped"]
    stop_reason: StopReason | None
    board: str
    client: str | None
    seconds: float  # from the first click to the last
    clicks: int
    guesses: int
    lost_on_guess: bool
    three_bv: int | None = None  # of a won board, as we found it
    three_bv_per_second: float | None = None
    clicks_per_three_bv: float | None = None


class Listener:
    """Hears what the bot does. Subclasses override what they care about."""

    keeps_frames = False  # and so needs each of them to be a settled one

    def say(self, message: str) -> None:
        """Something that the person should know."""

    def began(self, header: Header) -> None:
        """A game is about to be played."""

    def saw(self, reading: Reading) -> None:
        """The board as it is now."""

    def pictured(self, picture: GamePicture, reading: Reading) -> None:
        """A picture of it, on which the following moves are based."""

    def moved(self, move: Move) -> None:
        """A click was sent."""

    def ended(self, outcome: Outcome) -> None:
        """The game that began is over, or was stopped."""


class Audience(Listener):
    """Several listeners as one."""

    def __init__(self, *listeners: Listener) -> None:
        self._listeners = listeners
        self.keeps_frames = any(listener.keeps_frames for listener in listeners)

    def say(self, message: str) -> None:
        for listener in self._listeners:
            listener.say(message)

    def began(self, header: Header) -> None:
        for listener in self._listeners:
            listener.began(header)

    def saw(self, reading: Reading) -> None:
        for listener in self._listeners:
            listener.saw(reading)

    def pictured(self, picture: GamePicture, reading: Reading) -> None:
        for listener in self._listeners:
            listener.pictured(picture, reading)

    def moved(self, move: Move) -> None:
        for listener in self._listeners:
            listener.moved(move)

    def ended(self, outcome: Outcome) -> None:
        for listener in self._listeners:
            listener.ended(outcome)
