"""The rules for a click on the board, which hold for play and assist alike."""

from typing import Literal

from ...desktop.interface import Button
from ...frame import Box
from ...game.position import COVERED, FLAG, NUMBERS, QUESTION, UNOPENED
from ...game.transitions import FEW_DOUBTS, Click
from ..window.inputs import Inputs
from .pending import Sent
from .tracker import Tracker

NEARBY = 3  # cells on each side of a click, which are looked at just before it
_BEFORE = {
    "open": COVERED + QUESTION,
    "chord": COVERED,
    "flag": COVERED + QUESTION,
    "unflag": FLAG + QUESTION,
}

# After `last`, the board must be seen again before any other click is chosen.
Outcome = Literal["sent", "last", "needless", "later", "refused"]


class Clicker:
    def __init__(self, tracker: Tracker, inputs: Inputs) -> None:
        self._tracker, self._inputs, self._desktop = tracker, inputs, tracker.window.desktop

    def click(self, click: Click, has_looked: bool = False) -> Outcome:
        """A click that was chosen on the game's last position."""
        tracker, window = self._tracker, self._tracker.window
        clicks, game, client = tracker.clicks, tracker.game, tracker.client
        is_trial = self._is_trial(click)
        if not self.may_leave(click) or (clicks.awaited and (is_trial or self._may_chord(click))):
            return "later"
        if not has_looked:
            tracker.look(self._around(click))
        if tracker.has_strayed():
            return "later"
        if not (left := self._still_to_do(click)):
            return "needless"
        is_retry = click.cell in clicks.overdue
        hold, point = client.pace.hold(is_retry), window.grid.cell_box(click.cell).centre
        may_end = game.is_guess(left) or game.reading.state == "fresh" or self._may_clear(left)
        if not self._inputs.click(window.id, window.box, point, self._button(click), hold):
            return "refused"
        if tracker.person:
            tracker.person.own_points.append(point)
        tracker.sent(Sent(left, self._desktop.now(), may_end, is_trial, bool(hold), is_retry))
        return "last" if may_end or is_trial else "sent"

    def may_leave(self, to: Click | None = None) -> bool:
        """Whether the pointer may leave the last click. Some games ask where it is a frame later.

        To find out, it goes on at once from one safe cell to another, where that can do no harm.
        """
        clicks, game, pace = self._tracker.clicks, self._tracker.game, self._tracker.client.pace
        last = clicks.last
        # Its cell may have been opened by the click before it, if the pointer left that early.
        if not last or (last.follows_wait and not clicks.is_last_awaited):
            return True
        has_opened = len(game.record.moves) == 1 and len(self._tracker.watch.changes) > FEW_DOUBTS
        if has_opened or self._desktop.now() >= last.time + pace.after_click:
            return True
        is_harmless = to and to.action == last.click.action == "open" and not game.is_guess(to)
        under_way = sum(sent.is_left_early for sent in clicks.awaited.values())
        return bool(is_harmless and last.follows_wait and under_way < pace.pointer_trials)

    def park(self) -> None:
        """Takes the pointer off the board as soon as it may leave."""
        window = self._tracker.window
        if window.grid.box.contains(self._desktop.pointer()) and self.may_leave():
            self._inputs.move(window.parking_place())
            self._tracker.unsettle()

    def _is_trial(self, click: Click) -> bool:
        """Marks come round in a cycle that differs between clients, so each step is looked at."""
        client, game = self._tracker.client, self._tracker.game
        if self._tracker.ending.may_be_won_by_flags(click):
            return True
        if click.action == "chord":
            return client.chord is None
        if click.action == "flag":
            may_be_over = (
                game.stakes.is_cleared and client.is_stranger and not client.flags_when_cleared
            )
            return may_be_over or not client.has_shown_flag or game[click.cell] != COVERED
        return click.action == "unflag"

    def _may_chord(self, click: Click) -> bool:
        """If an opening gets to its cell first, some clients open around it, trusting the flags."""
        game = self._tracker.game
        return click.action == "open" and any(
            game[cell] == FLAG and cell not in game.analysis.mines
            for cell in game.neighbours(click.cell)
        )

    def _around(self, click: Click) -> Box | None:
        """Enough cells to show a new game or a scroll, which only their numbers can."""
        game, grid = self._tracker.game, self._tracker.window.grid
        if not any(game[cell] in NUMBERS for cell in game.neighbours(click.cell)):
            return None
        return Box(*click.cell, 1, 1).grown(NEARBY).overlap(Box(0, 0, grid.width, grid.height))

    def _still_to_do(self, click: Click) -> Click | None:
        """An opening or an earlier chord may have done its work, or be doing it."""
        tracker, game = self._tracker, self._tracker.game
        changes, awaited = tracker.watch.changes, tracker.clicks.awaited
        is_restless = tracker.stillness.is_restless(self._desktop.now())
        cells = tuple(
            cell
            for cell in click.opens or [click.cell]
            if game[cell] in _BEFORE[click.action]
            and cell not in awaited
            and (cell not in changes or (is_restless and not changes[cell]))
        )
        if click.action != "chord":
            return click if cells else None
        if not (tracker.client.chord or tracker.client.chord_on_trial):
            return None
        for cell in game.neighbours(click.cell):
            is_flagged = cell in awaited or (game[cell] == FLAG and cell not in changes)
            if game[cell] in UNOPENED and cell in game.analysis.mines and not is_flagged:
                return None
            if changes.get(cell) == FLAG and cell not in awaited:
                return None
        return click._replace(around=cells) if cells else None

    def _may_clear(self, click: Click) -> bool:
        game = self._tracker.game
        if not click.opens or not game.stakes.is_near_end:
            return False
        opening = self._tracker.clicks.unshown.keys() | self._tracker.watch.changes.keys()
        opened = {cell for cell in game.analysis.safe if cell in opening or game[cell] in NUMBERS}
        return game.stakes.may_clear(opened.union(click.opens))

    def _button(self, click: Click) -> Button:
        client = self._tracker.client
        if click.action == "chord":
            return client.chord or client.chord_on_trial or "primary"
        return "primary" if click.action == "open" else "secondary"
