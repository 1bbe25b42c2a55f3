"""Looks before every click, and thinks again whenever the telling clicks have run out."""

from collections import deque

from ...errors import ImpossiblePosition
from ...frame import Box
from ...game.position import FLAG, NUMBERS, QUESTION
from ...game.rules import Cell
from ...vision.changes import ChangeReader
from ..attempt import Attempt
from ..moves import Batch
from ..scoresheet import Scoresheet
from ..seat import Seat
from ..table import with_windows
from ..thinking import Thinker
from .belief import Belief
from .planning import Click, plan

BLINK = 0.0005  # seconds between looks while there is nothing to click
NEARBY = 3  # cells on each side of a click, which are looked at just before it
LATE = 0.5  # seconds after which clicks that have not shown are left to the careful loop
LAST_SPREAD = 16  # cells; with no more left to open, one opening may well win the game


def may_sprint(seat: Seat, thinker: Thinker, attempt: Attempt) -> bool:
    """Chords trust the flags, so all must be proved."""
    reading, position = attempt.reading, attempt.reading.position
    is_watched = seat.options.delay or seat.listener.keeps_frames
    is_plain = not reading.doubtful and not position.count(QUESTION)
    is_known = reading.client is not None and not thinker.is_observing
    are_flags_proved = attempt.analysis.mines.issuperset(position.cells(FLAG))
    return is_known and is_plain and are_flags_proved and not is_watched


class Sprint:
    """It judges nothing: whatever it cannot explain, the game's end included, ends the sprint."""

    def __init__(self, seat: Seat, thinker: Thinker, sheet: Scoresheet, start: Attempt) -> None:
        self._seat, self._table, self._thinker, self._sheet = seat, seat.table, thinker, sheet
        self._changes = ChangeReader(seat.table.reader, start.frame)
        self._belief = Belief(start.reading.position)
        self._frame = start.frame
        self._all_cells = Box(0, 0, start.reading.grid.width, start.reading.grid.height)
        self._changed, self._settle = seat.desktop.now(), seat.watcher.pacer.settle
        self._adopt(start)

    def run(self) -> None:
        """Afterwards, also after an exception, `attempt` has the clicks since the last thought."""
        desktop, belief = self._seat.desktop, self._belief
        progressed = desktop.now()
        while True:
            if self._click(self._plan.telling):
                progressed = desktop.now()
                continue
            if self._look(self._all_cells):
                if self._has_cause_to_think():
                    if not self._think():
                        return
                    progressed = desktop.now()
                    continue
                if self._click(self._plan.spare, has_looked=True):
                    progressed = desktop.now()
                    continue
                if not (any(self._plan) or belief.opening or belief.flagging):
                    return
            is_still = desktop.now() - max(self._changed, progressed) > self._settle
            if (is_still and belief.is_puzzled) or desktop.now() - progressed > LATE:
                return
            self._idle()

    def _look(self, cells: Box) -> bool:
        """Whether they still show the game as we know it."""
        self._frame = self._table.glance(self._table.reader.grid.part(cells).box)
        if changes := self._changes.read(self._frame, cells):
            self._changed = self._seat.desktop.now()
        return self._belief.update(changes, cells)

    def _click(self, queue: deque[Click], has_looked: bool = False) -> bool:
        """Whether the next of these was sent, or found needless."""
        if not queue or self._may_have_ended():
            return False
        if not has_looked and not self._look(self._around(queue[0].cell)):
            return False
        click = queue.popleft()
        # An opening, or an earlier chord, may have done its work.
        if cells := sorted(filter(self._belief.is_untouched, click.opens or [click.cell])):
            self._send(click, cells)
        return True

    def _around(self, cell: Cell) -> Box:
        """Enough cells to show a new game or a scroll, which only their numbers can."""
        if not self.attempt.reading.position.around(cell, NUMBERS):
            return self._all_cells
        return Box(*cell, 1, 1).grown(NEARBY).overlap(self._all_cells)

    def _adopt(self, attempt: Attempt) -> None:
        belief, (action, cells, is_guess) = self._belief, attempt.batch
        flags = self._seat.options.flags or action == "flag"
        sent, chord = belief.opening | belief.flagging, self._table.profile.chord
        self._plan = plan(attempt.reading.position, attempt.analysis, sent, flags, chord)
        if action == "open" and cells and not attempt.analysis.safe and not sent:
            self._plan.telling.append(Click(cells[0], "primary", frozenset(cells)))
        self.attempt = Attempt(
            attempt.frame,
            attempt.reading,
            attempt.analysis,
            Batch("open", [], is_guess),
            clicked=sorted(belief.opening),
            flagged=sorted(belief.flagging),
        )

    def _may_have_ended(self) -> bool:
        """Then the next click could land on a dialog that is just opening."""
        attempt = self.attempt
        return attempt.is_gamble or (attempt.opens and attempt.may_clear(LAST_SPREAD))

    def _has_cause_to_think(self) -> bool:
        belief = self._belief
        if belief.news - {FLAG}:
            return not self._plan.telling or self._may_have_ended()
        return bool(belief.news) and not (any(self._plan) or belief.opening or belief.flagging)

    def _think(self) -> bool:
        """Whether there is more to do."""
        frame = with_windows(self._seat.desktop, self._table.window, self._frame)
        reading = self.attempt.reading.showing(self._belief.take_position())
        try:
            analysis, batch = self._thinker.decide(frame, reading)
        except ImpossiblePosition:
            return False
        self._seat.report(frame, reading)
        self._adopt(Attempt(frame, reading, analysis, batch or Batch("open", [])))
        return batch is not None

    def _send(self, click: Click, cells: list[Cell]) -> None:
        attempt, belief = self.attempt, self._belief
        self._seat.click(click.cell, click.button)
        if not click.opens:
            belief.flagging.add(click.cell)
            attempt.flagged.append(click.cell)
            self._sheet.note("flag", [click.cell])
            return
        belief.opening.update(cells)
        attempt.clicked += cells
        attempt.chorded += [click.cell] * click.is_chord
        self._sheet.note("open", cells, attempt.batch.is_guess)

    def _idle(self) -> None:
        """A hovered cell may have a look of its own."""
        desktop, hand = self._seat.desktop, self._seat.hand
        hand.give_way()
        if self._belief.is_puzzled and self._table.reader.grid.box.contains(desktop.pointer()):
            hand.move(self._table.parking_place())
        desktop.sleep(BLINK)
