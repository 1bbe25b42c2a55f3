"""All that passes between live play and whoever runs it: events go out, and messages come in.

Each is a plain value that can be pickled, so the two ends may be different processes.
`render/messages.py` has the sentences for them.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Literal, Protocol

from .frame import Box, Frame
from .game.position import Position
from .game.record import Ending, GameRecord, Header, Move
from .game.rules import Cell, Rule
from .solver.analysis import Analysis
from .solver.reasons.advice import Advice
from .solver.reasons.judging import Judgement
from .vision.reading import Reading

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
    "bad_strategy",
]


class Command(StrEnum):
    STEP = "step"
    PROVED = "proved"
    ONWARD = "onward"
    VIEW = "view"
    ASK = "ask"
    STOP = "stop"


class View(StrEnum):
    MOVE = "move"
    ALL = "all"
    RISK = "risk"
    OFF = "off"


@dataclass(frozen=True)
class Started:
    stop_keys: tuple[str, ...]


@dataclass(frozen=True)
class KeysTaken:
    """Assist's key for each command that it offers."""

    keys: dict[Command, str]
    not_free: frozenset[Command]  # another program holds their keys
    hints_only: bool


WaitCause = Literal[
    "no_board",  # at the start
    "mouse",  # the person has moved it
    "pointer",  # it does not go where it is sent
    "other_window",
    "dialog",
    "hidden",  # the game's own window shows no board that can be followed
    "refused",  # it shows one that is cut off or impossible
    "no_answer",
    "control",  # that starts a new game
    "next_game",
    "next_game_once",  # and we watch how it is started
]


@dataclass(frozen=True)
class Waiting:
    """Sent once for each wait. Any later event about the game means that it is over."""

    cause: WaitCause
    refusal: str = ""  # the reader's, if there is one


NoticeKind = Literal[
    "keeps_scores",
    "unused_profile",
    "plays_without_flags",
    "next_game_learned",
    "next_game_not_learned",
    "safe_cell_exploded",
    "no_overlay",
    "overlay_off",
    "no_cell",
    "recording_failed",
    "history_failed",
    "only_watching",
    "calibration_begins",
    "private_screen",
    "nested_screen",
    "practice_assisted",
    "animation",
    # Why assist has not played what it was asked to.
    "no_move",
    "game_not_focused",
    "grid_unverified",
    "board_hidden",
    "board_changed",
    "nothing_proved",
    "interrupted",
    "click_not_shown",
]


@dataclass(frozen=True)
class Saved:
    """What became of a picture: it has a `path` or an `error`, or else it was not ours to store."""

    path: Path | None = None
    error: str = ""


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    detail: str = ""  # a name or an error
    saved: Saved | None = None


@dataclass(frozen=True)
class GameBegan:
    header: Header


@dataclass(frozen=True)
class BoardSeen:
    """The next position of the game's record. The moves that follow were decided on it."""

    reading: Reading
    picture: Frame  # cropped to the game
    may_store: bool


@dataclass(frozen=True)
class Moved:
    move: Move


@dataclass(frozen=True)
class GameEnded:
    result: Ending
    stop_reason: StopReason | None
    board: str
    client: str | None
    seconds: float  # from the first click to the last
    clicks: int
    guesses: int
    lost_on_guess: bool
    lost_on_wrong_flag: bool = False
    three_bv: int | None = None  # of a board that we have won, as we found it
    id: int | None = None  # in the history, if it was kept
    # None unless a cell was opened, on a grid that may be stored.
    record: GameRecord | None = field(default=None, compare=False, repr=False)

    @property
    def three_bv_per_second(self) -> float | None:
        return round(self.three_bv / self.seconds, 1) if self.three_bv and self.seconds else None

    @property
    def clicks_per_three_bv(self) -> float | None:
        return round(self.clicks / self.three_bv, 2) if self.three_bv else None


@dataclass(frozen=True)
class Advised:
    """New advice has been given in full."""

    advice: Advice


@dataclass(frozen=True)
class Judged:
    """The move that lost the game."""

    judgement: Judgement


@dataclass(frozen=True)
class Asked:
    """The cell that the person wants to know about."""

    cell: Cell
    analysis: Analysis
    rule: Rule


@dataclass(frozen=True)
class Displayed:
    """What assist now shows. `render.advice.verdicts.card_of` gives its marks and sentences."""

    position: Position
    subject: Advice | Judgement | Asked | Literal["won", "lost", "doubt"]  # "lost": not seen how
    view: View = View.MOVE
    hint: int | None = None  # how much of the advice to tell, from 0; all of it if None
    needless: Judgement | None = None  # the guess that led here, though a cell was safe


@dataclass(frozen=True)
class FoundGrid:
    size: str
    box: Box
    title: str  # of its window


@dataclass(frozen=True)
class AskConsent:
    """May we click on a grid that has not proved to be Minesweeper? The answer is a bool."""

    grid: FoundGrid
    is_outlined: bool


@dataclass(frozen=True)
class AskWhichBoard:
    """The answer is an index."""

    grids: tuple[FoundGrid, ...]


@dataclass(frozen=True)
class AskToPoint:
    """The answer is True, once the pointer is on that corner of the board."""

    corner: Literal["top left", "bottom right"]


@dataclass(frozen=True)
class AskSymbol:
    """What does a cell show? The answer is a `.mine` symbol."""

    reading: Reading
    cell: tuple[int, int]
    saved: Saved


@dataclass(frozen=True)
class AskProfileName:
    """Shall what was learned of the client be kept? The answer is a free name, or None."""


Question = AskConsent | AskWhichBoard | AskToPoint | AskSymbol | AskProfileName


@dataclass(frozen=True)
class ProfileSaved:
    name: str
    folder: Path
    sheet: Path  # a picture of what was learned
    summary: tuple[str, ...]


StopCause = Literal[
    "asked",  # by the key or signal in `detail`
    "corner",
    "forced_guess",
    "unreadable",
    "no_answer",
    "pointer_stuck",
    "users_guess",
    "bad_strategy",
    "window_closed",
    "not_minesweeper",
]
_REASONS: dict[str, StopReason] = {
    "asked": "stop_key",
    "users_guess": "forced_guess",
    "no_answer": "unresponsive",
    "pointer_stuck": "unresponsive",
}


@dataclass(frozen=True)
class Stopped:
    """The last event of a run that has ended early."""

    cause: StopCause
    detail: str = ""  # a key, a title, or the reader's refusal
    saved: Saved | None = None
    guess: tuple[tuple[int, int], float] | None = None  # the one that was not made, and its risk

    @property
    def reason(self) -> StopReason:
        return _REASONS.get(self.cause, self.cause)  # type: ignore[arg-type]


Event = (
    Started
    | KeysTaken
    | Waiting
    | Notice
    | GameBegan
    | BoardSeen
    | Moved
    | GameEnded
    | Advised
    | Judged
    | Displayed
    | Question
    | ProfileSaved
    | Stopped
)


@dataclass(frozen=True)
class Order:
    """A command for assist, given where the run was started. The game gets the focus for it."""

    command: Command


@dataclass(frozen=True)
class Answer:
    value: bool | int | str | None  # None if nobody is there


@dataclass(frozen=True)
class Cancel:
    by: str = ""  # such as "Ctrl+C"


Message = Order | Answer | Cancel


class Link(Protocol):
    """The far end of a run. Every `Question` must get an `Answer`, or a `Cancel`."""

    is_attended: bool  # if not, nothing is asked

    def send(self, event: Event) -> None: ...

    def receive(self) -> Message | None:
        """Never waits."""
