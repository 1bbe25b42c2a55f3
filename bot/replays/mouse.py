"""A replay is a board and what the mouse's buttons did. This plays it, as those programs do."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import BadFile, TooLarge
from ..game.playback import Playback
from ..game.position import NUMBERS, UNOPENED
from ..game.record import Actor, Button, GameRecord, TimedClick
from ..game.rules import Cell, Level, check_size

MOST_CLICKS = 100_000  # more than the largest board needs; each may take two kilobytes
LONGEST_NAME = 80  # characters
_YEAR_3000 = 32_503_680_000  # a later time is damaged, and not every system could show it


class MouseEvent(NamedTuple):
    """The names are RawVF's: `lc` and `lr` press and release the left button, and so on."""

    time: float
    name: str
    cell: Cell


@dataclass(frozen=True)
class Replay:
    width: int
    height: int
    mines: frozenset[Cell]
    events: list[MouseEvent]
    question_marks: bool | None  # None if the file cannot be trusted on that
    program: str = ""
    player: str = ""
    played_at: float = 0
    is_won: bool = False  # the file says so
    looks_cut: bool = False  # its events end before its time does
    actor: Actor = "person"


def play_replay(replay: Replay) -> GameRecord:
    check_size(replay.width, replay.height, len(replay.mines))
    if len(replay.events) > 2 * MOST_CLICKS:
        raise TooLarge(f"The replay is past the limit of {MOST_CLICKS:,} clicks.")
    record = _Mouse(replay, bool(replay.question_marks)).play()
    if replay.question_marks is None and record.result != "won":
        record = max(record, _Mouse(replay, question_marks=True).play(), key=_how_far)
    if replay.looks_cut and not record.result:
        raise BadFile("The file is cut short: its events end before its game does.")
    if not any(move.opens for move in record.moves):
        raise BadFile("The replay has no click that opens a cell.")
    if replay.is_won and record.result != "won":
        raise BadFile("The replay says that it was won, but its clicks do not clear its board.")
    record.result = record.result or "stopped"
    record.header = replace(record.header, client=_name(replay.program))
    record.player = _name(replay.player)
    record.played_at = replay.played_at if 0 < replay.played_at < _YEAR_3000 else None
    return record


def _how_far(record: GameRecord) -> tuple[int, int, bool]:
    """With the wrong setting for question marks, cells stay shut, or a game ends early."""
    return record.positions[-1].count(NUMBERS), record.clicks, record.result is not None


def _name(text: str) -> str | None:
    return text.strip()[:LONGEST_NAME] or None


class _Mouse:
    """A flag goes down with the right button. A cell opens, or a chord strikes, on a release."""

    def __init__(self, replay: Replay, question_marks: bool) -> None:
        level = Level(replay.width, replay.height, len(replay.mines))
        self._playback = Playback(level, replay.mines, replay.actor, question_marks)
        self._events = replay.events
        self._held: set[str] = set()  # of "l", "r" and "m"
        self._on_release: Button | None = "left"  # some files lack their first press
        self._right_cell = 0, 0  # where that button went down

    def play(self) -> GameRecord:
        for event in self._events:
            if button := self._click_of(event):
                cell = self._right_cell if button == "right" else event.cell
                self._playback.click(TimedClick(event.time, button, cell))
        return self._playback.record

    def _click_of(self, event: MouseEvent) -> Button | None:
        name, held, position = event.name, self._held, self._playback.position
        if name in ("l", "r", "m"):  # a press or a release, whichever is due
            name += "r" if name in held else "c"
        match name:
            case "pf":  # a flag from before the first open
                self._right_cell = event.cell
                return "right"
            case "mt":
                self._playback.toggle_question_marks()
            case "mc":
                held.add("m")
            case "mr":
                held.discard("m")
                return "chord"
            case "sc" | "cc":  # the left button with Shift, or the second of both buttons
                held.update("l" if name == "sc" else "lr")
                self._on_release = "chord"
            case "lc":
                held.add("l")
                self._on_release = "chord" if "r" in held else "left"
            case "rc":
                held.add("r")
                self._right_cell = event.cell
                if "l" not in held and event.cell in position and position[event.cell] in UNOPENED:
                    self._on_release = None
                    return "right"
                # On an open cell it is a wasted click, unless it turns out to begin a chord.
                self._on_release = "chord" if "l" in held else "right"
            case "lr" | "rr":
                held.discard(name[0])
                if self._on_release in ("chord", "left" if name == "lr" else "right"):
                    button, self._on_release = self._on_release, None
                    return button
        return None
