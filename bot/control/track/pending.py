"""The clicks whose effect has not been seen yet: our own, and any of the person's."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...desktop.interface import Button, Input
from ...frame import Point
from ...game.position import COVERED, FLAG, NUMBERS, QUESTION, UNOPENED, Position
from ...game.record import TimedClick
from ...game.rules import Cell
from ...game.transitions import Click, targets
from ..window.game_window import GameWindow
from .client import Client
from .game import TrackedGame

# In seconds.
ANSWER_TIME = 0.3  # for a client to start drawing a click of the person's
MEMORY = 2.0  # one that has shown nothing by then did nothing
HOVER_FADE = 0.4  # for which a cell that the pointer has left may still look hovered

_NUMBERS, _UNOPENED = frozenset(NUMBERS), frozenset(UNOPENED)


@dataclass(eq=False)
class Sent:
    """A click of ours."""

    click: Click
    time: float
    may_end: bool  # the game
    is_trial: bool  # we cannot be sure what it will do
    is_held: bool
    is_retry: bool
    is_left_early: bool = False  # the pointer moved on before it showed
    follows_wait: bool = False  # so the click before it cannot have landed on its cell
    has_menu: bool = False  # it has opened one
    cells: tuple[Cell, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.cells = self.click.opens or (self.click.cell,)


class OwnClicks:
    """What becomes of each is a lesson about the client."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.awaited: dict[Cell, Sent] = {}
        self.overdue: dict[Cell, Sent] = {}  # a frozen client may still answer them
        self.last: Sent | None = None
        self.was_left_alone = True  # the person has not been at the game since the last
        self.last_mark: Sent | None = None  # the last right click
        self.last_shown: Sent | None = None  # the latest of those that have
        self.touched: set[Cell] = set()  # that they may have changed, since all were settled

    @property
    def unshown(self) -> dict[Cell, Sent]:
        return self.overdue | self.awaited

    @property
    def opens(self) -> set[Cell]:
        return {cell for cell, sent in self.unshown.items() if sent.click.opens}

    @property
    def is_last_awaited(self) -> bool:
        return self.last is not None and any(cell in self.awaited for cell in self.last.cells)

    def add(self, sent: Sent, game: TrackedGame) -> None:
        if self.last and self.is_last_awaited:
            self.last.is_left_early = sent.time - self.last.time < ANSWER_TIME / 2
        self.was_left_alone = True
        sent.follows_wait = not (self.last and self.last.is_left_early)
        if sent.click.opens and (self.awaited or self.overdue):
            # An opening may get there first, and in some clients it is then a chord.
            self.touched.update(game.neighbours(sent.click.cell))
        self.last, self.last_mark = sent, self.last_mark if sent.click.opens else sent
        self.touched.update(sent.cells)
        for cell in sent.cells:
            self.overdue.pop(cell, None)
            self.awaited[cell] = sent

    def explained(
        self, changes: Mapping[Cell, str], steady: Collection[Cell], game: TrackedGame
    ) -> dict[Cell, str]:
        """The steady changes that these clicks account for, on a board that is being drawn."""

        def shown(cell: Cell) -> str:
            sent = self.awaited.get(cell)
            return FLAG if sent and not sent.click.opens else changes.get(cell, game[cell])

        final = {}
        for cell in steady:
            symbol, sent = changes.get(cell, ""), self.awaited.get(cell)
            if sent and not sent.click.opens:
                is_final = symbol in _UNOPENED
            elif symbol not in _NUMBERS or game[cell] not in COVERED + QUESTION:
                is_final = False
            elif sent and symbol != "0":
                is_final = True
            else:
                around = {shown(other) for other in game.neighbours(cell)}
                # A cell that is held down looks like a 0, but opens nothing.
                is_final = (bool(sent) or "0" in around) and (symbol != "0" or around <= _NUMBERS)
            if is_final:
                final[cell] = symbol
        return final

    def show(self, cells: Collection[Cell], game: TrackedGame, now: float) -> None:
        """These cells have changed."""
        client = self._client
        for cell in cells:
            if not (sent := self.awaited.pop(cell, None) or self.overdue.pop(cell, None)):
                continue
            if not self.last_shown or sent.time >= self.last_shown.time:
                self.last_shown = sent
            if now - sent.time < client.pace.patience:
                client.pace.saw_answer(now - sent.time, sent.is_held)
            if not sent.click.opens:
                client.saw_mark(is_cleared=game.stakes.is_cleared)
            elif sent.click.action == "chord":
                if sent.is_trial and not client.chord and game[cell] in NUMBERS:
                    client.saw_chord_tried(has_worked=True)
            elif sent.is_left_early and sent.follows_wait and not _is_beside_zero(game, cell):
                client.pace.saw_trial_passed()

    def due_at(self, sent: Sent) -> float:
        pace, is_chord_trial = self._client.pace, sent.is_trial and sent.click.action == "chord"
        return sent.time + (pace.trial_patience if is_chord_trial else pace.patience)

    def expire(self, now: float, game: TrackedGame) -> None:
        client = self._client
        late = {cell: sent for cell, sent in self.awaited.items() if now >= self.due_at(sent)}
        for cell in late:
            self.overdue[cell] = self.awaited.pop(cell)
        for sent in set(late.values()):
            if sent.click.action == "open":
                client.pace.saw_no_answer(sent.is_held, sent.is_left_early)
            elif sent.click.action == "chord" and sent.is_trial:
                client.saw_chord_tried(has_worked=False)
                for cell in sent.cells:
                    self.overdue.pop(cell, None)
            elif sent.click.action == "chord":
                client.saw_chord_ignored()
        if any(sent.click.action == "flag" for sent in late.values()):
            client.saw_flags_ignored(is_cleared=game.stakes.is_cleared)

    def released(self) -> set[Cell]:
        """Clicked cells that cannot be held down any longer, and so are open if they look it."""
        answered = self.last_shown.time if self.last_shown else -1
        return {
            cell
            for cell, sent in self.overdue.items()
            if sent.click.action == "open" and (sent.is_retry or sent.time < answered)
        }

    def in_failed_chords(self, position: Position) -> set[Cell]:
        """A chord that lacks a flag may leave its cells pressed."""
        return {
            cell
            for cell, sent in self.unshown.items()
            if sent.click.action == "chord"
            and str(len(position.around(sent.click.cell, FLAG))) != position[sent.click.cell]
        }


def _is_beside_zero(game: TrackedGame, cell: Cell) -> bool:
    """If so, an opening may have reached it."""
    return any(game[other] == "0" for other in game.neighbours(cell))


class Heard(NamedTuple):
    cell: Cell
    button: Button | None
    time: float

    def as_click(self) -> TimedClick:
        if self.button == "middle":
            return TimedClick(self.time, "chord", self.cell)
        return TimedClick(self.time, "right" if self.button == "secondary" else "left", self.cell)


class Person:
    """Their clicks on the board, and the cells that their pointer is over."""

    def __init__(self, window: GameWindow, inputs: list[Input]) -> None:
        """`inputs` grows as they are overheard."""
        self._window, self._desktop, self._inputs = window, window.desktop, inputs
        self.clicks: list[Heard] = []
        self.own_points: list[Point] = []  # our clicks are overheard too
        self.answer_by = 0.0
        self.is_holding = self.has_clicked_elsewhere = False
        self._released_at = 0.0
        self.trail: dict[Cell, float] = {}  # when the pointer was last on each cell
        self._pointer: Cell | None = None

    @property
    def hovered(self) -> set[Cell]:
        return self.trail.keys() - {heard.cell for heard in self.clicks}

    @property
    def has_unheard(self) -> bool:
        """Whether they have clicked since we last listened."""
        return any(heard.point not in self.own_points for heard in self._inputs)

    def listen(self, is_in_view: bool) -> list[Heard]:
        """Returns the clicks that they have just made. A click on a hidden board is none."""
        desktop, grid, new = self._desktop, self._window.grid, []
        now, self.is_holding = desktop.now(), desktop.is_button_down()
        while self._inputs:
            heard = self._inputs.pop(0)
            if heard.point in self.own_points:
                self.own_points.remove(heard.point)
            elif is_in_view and (cell := grid.cell_at(heard.point)):
                new.append(Heard(cell, heard.button, heard.time))
                self.has_clicked_elsewhere = False
            else:
                self.has_clicked_elsewhere = True
        if new or (self.is_holding and self.clicks):
            self._released_at, self.answer_by = now, now + ANSWER_TIME
        elif is_in_view and now - self._released_at > MEMORY:
            self.clicks.clear()
        self.clicks += new
        before, self._pointer = self._pointer, grid.cell_at(desktop.pointer())
        self.trail = {cell: time for cell, time in self.trail.items() if now - time < HOVER_FADE}
        self.trail |= {cell: now for cell in (before, self._pointer) if cell}
        return new

    def forget_hover(self) -> None:
        self.trail, self._pointer = {}, None

    def keep_unshown(self, old: Position, new: Position) -> None:
        if old.rows != new.rows:
            self.clicks = [h for h in self.clicks if old[h.cell] == new[h.cell] == COVERED]
        if not self.clicks:
            self.answer_by = 0.0

    def attempts(self, position: Position) -> list[tuple[Click, float]]:
        """What their latest clicks will have done, where that cannot be seen."""
        attempts = {}
        for cell, button, time in self.clicks:
            click = targets(position, cell)
            if position[cell] not in NUMBERS and button in ("secondary", "middle"):
                click = Click("flag", cell) if position[cell] == COVERED else None
            if click:
                attempts[cell] = click, time
        return list(attempts.values())
