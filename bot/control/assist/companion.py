"""Keeps track of one of the person's games: its position, its moves, and how it ended."""

from dataclasses import replace
from typing import Literal

from ...frame import Frame
from ...game.position import MINE, NUMBERS, UNOPENED, Result
from ...game.rules import Cell
from ...recordings.events import Actor, Header, Move
from ...solver.analysis import analyze_position
from ...solver.reasons.advice import Action, Adviser, is_free_click
from ...solver.reasons.judging import Judgement, judge
from ...vision.reading import Reading
from ..attempt import Attempt, follows
from ..moves import Batch
from ..outcomes import Outcome, StopReason
from ..seat import Seat
from ..thinking import Thinker
from .lookout import Obscured, Sight
from .retracing import reach_of, retrace


class Companion:
    """Making one begins a game. Both it and `see` raise ImpossiblePosition for nonsense."""

    reading: Reading
    adviser: Adviser

    def __init__(self, seat: Seat, sight: Sight) -> None:
        self._seat, self._thinker = seat, Thinker(seat)
        self.near: Cell | None = None  # the person's last click
        self.result: Result | Literal["stopped"] | None = None
        self._ours: list[Cell] = []  # clicked by us, and not shown yet
        # A later click of a batch may land on a cell that has just opened, and open its neighbours.
        self._chorded: list[Cell] = []
        self._times: list[float] = []
        self._last_open: tuple[Adviser, Cell, bool] | None = None  # and whether we saw it
        self._guesses = 0
        reading, adviser = self._think(sight)
        total, thinker = reading.position.total, self._thinker
        seat.listener.began(Header(reading.client, thinker.rule, total, thinker.source))
        self._advance(sight, reading, adviser)

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def is_waiting(self) -> bool:
        """Whether a click of ours is still to show."""
        return bool(self._ours)

    def knows(self, sight: Sight) -> bool:
        """Whether a sight shows nothing new."""
        old, new = self.reading.position, sight.reading.position
        if self.is_over and new.state == "fresh":
            return False  # a first click may end a game behind a dialog
        is_same_total = new.total in (None, self._thinker.counted)
        has_same_doubts = self.reading.doubtful == sight.reading.doubtful
        return old.rows == new.rows and is_same_total and has_same_doubts

    def see(self, sight: Sight) -> bool:
        """Returns whether the person has changed the board."""
        old = self.reading.position
        if sight.is_located and sight.reading.position.total:
            self._thinker.counted = sight.reading.position.total
        reading, adviser = self._think(sight)
        new = reading.position
        if sight.clicks:
            self._chorded = []
        is_unasked = bool(sight.clicks) or not (self._ours or self._chorded)
        moves = retrace(old, new, sight.clicks, self._ours + self._chorded)
        for action, cell, was_seen in moves:
            self._note(action, cell, "person", was_seen)
        if touched := sight.clicks or [move.cell for move in moves]:
            self.near = touched[-1]
        if not new.result or (self._last_open and new[self._last_open[1]] in NUMBERS):
            self._last_open = None  # it did not lose the game
        self._ours = [cell for cell in self._ours if old[cell] == new[cell]]
        self._advance(sight, reading, adviser)
        return is_unasked or bool(moves) or not follows(old, new)

    def clicked(self, action: Action, cell: Cell) -> None:
        if self._ours:
            self._chorded += self.reading.position.around(cell, UNOPENED) * (action == "open")
        self._ours.append(cell)
        self._note(action, cell, "bot")

    def stop_waiting(self) -> None:
        """Whatever changes from now on is not our doing."""
        self._ours, self._chorded = [], []

    def hidden_result(self, obscured: Obscured) -> Result | None:
        """How the last click must have ended the game, if the game has hidden its own board.

        Raises Unsettled if it has, and nothing shows how.
        """
        table, position = self._seat.table, self.reading.position
        dialog = table.dialog()
        clicks = [*self._ours, *dict.fromkeys(obscured.clicks)]
        opens = [cell for click in clicks for cell in reach_of(position, click)]
        result: Result | None = None
        if dialog and dialog[1] and dialog[1].after != "either":
            result = dialog[1].after
        elif opens and (dialog or table.is_ours()) and not table.has_moved():
            result = self._referee(opens, obscured.frame)
        if result and (theirs := [cell for cell in opens if cell not in self._ours]):
            analysis = self.adviser.analysis
            risked = [cell for cell in theirs if cell not in analysis.safe] or theirs[-1:]
            action: Action = "flag" if result == "won" and risked[-1] in analysis.mines else "open"
            self._note(action, risked[-1], "person", len(clicks) == len(risked) == 1)
        return result

    def fatal_move(self) -> Judgement | None:
        """None if it was not seen."""
        return judge(*self._last_open) if self._last_open else None

    def end(self, result: Result | None, stop_reason: StopReason | None = None) -> None:
        if self.is_over:
            return
        self.result, times = result or "stopped", self._times or [0.0]
        fatal = self.fatal_move() if result == "lost" else None
        if fatal and fatal.position.state == "fresh" and fatal.kind != "unseen":
            self._seat.first_clicks.append(MINE)
        outcome = Outcome(
            result=self.result,
            stop_reason=stop_reason,
            board=self.reading.position.size,
            client=self.reading.client,
            seconds=round(times[-1] - times[0], 3),
            clicks=len(self._times),
            guesses=self._guesses,
            lost_on_guess=bool(fatal and fatal.kind not in ("logical", "unseen")),
        )
        self._seat.listener.ended(outcome)

    def _think(self, sight: Sight) -> tuple[Reading, Adviser | None]:
        thinker = self._thinker
        thinker.observe(sight.frame, sight.reading)
        reading = thinker.with_total(sight.reading)
        if reading.state == "lost":
            return reading, None
        analysis = analyze_position(reading.position, thinker.rule, thinker.source)
        return reading, Adviser(reading.position, analysis, thinker.rule)

    def _advance(self, sight: Sight, reading: Reading, adviser: Adviser | None) -> None:
        self.reading = reading
        if adviser:
            self.adviser = adviser
        self._seat.report(sight.frame, reading)

    def _note(self, action: Action, cell: Cell, actor: Actor, was_seen: bool = True) -> None:
        adviser, is_guess = self.adviser, False
        was_seen = was_seen and not self.reading.doubtful  # the person can read those cells
        if action == "open":
            self._last_open = adviser, cell, was_seen
            is_free = cell in adviser.analysis.safe or is_free_click(adviser.position, adviser.rule)
            is_guess = was_seen and not is_free
        self._guesses += is_guess
        self._times.append(self._seat.desktop.now())
        time = self._times[-1] - self._times[0]
        self._seat.listener.moved(Move(time, action, cell, is_guess, actor, was_seen))

    def _referee(self, opens: list[Cell], frame: Frame) -> Result | None:
        analysis, seat = self.adviser.analysis, self._seat
        is_cleared = not analysis.safe and analysis.guess is None
        if not analysis.safe.issuperset(opens):
            analysis = replace(analysis, safe=frozenset())  # to the referee, that is a gamble
        batch = Batch("flag" if is_cleared else "open", opens)
        attempt = Attempt(frame, self.reading, analysis, batch, opens)
        return seat.referee.decide(attempt, frame, seat.table.reader.read_cells(frame))
