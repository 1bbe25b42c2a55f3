"""Counts a game's clicks as they are sent, and sums the game up."""

from collections.abc import Set

from ..game.effort import fewest_clicks
from ..game.position import MINE, NUMBERS, UNOPENED, Position, Result
from ..game.rules import Cell
from ..recordings.events import Move
from ..solver.reasons.advice import Action
from ..vision.reading import Reading
from .attempt import Attempt, follows
from .outcomes import Outcome, StopReason
from .seat import Seat


class Scoresheet:
    def __init__(self, seat: Seat, start: Position) -> None:
        self._seat, self._start = seat, start
        self.click_times: list[float] = []
        self._guessed: set[Cell] = set()  # a click that was lost, and sent again, is one guess

    def note(self, action: Action, cells: list[Cell], is_guess: bool = False) -> None:
        """One click. That of a chord is a move for each of its cells."""
        times, is_guess = self.click_times, is_guess and action == "open"
        times.append(self._seat.desktop.now())
        self._guessed.update(cells * is_guess)
        for cell in cells:
            self._seat.listener.moved(Move(times[-1] - times[0], action, cell, is_guess))

    def outcome(
        self, result: Result | None, stop: StopReason | None, reading: Reading, last: Attempt | None
    ) -> Outcome:
        times = self.click_times or [0.0]
        seconds, clicks = times[-1] - times[0], len(self.click_times)
        effort = self._three_bv(reading.position, last) if result == "won" else None
        return Outcome(
            result=result or "stopped",
            stop_reason=stop,
            board=reading.position.size,
            client=reading.client,
            seconds=round(seconds, 3),
            clicks=clicks,
            guesses=len(self._guessed),
            lost_on_guess=result == "lost" and bool(last and last.is_gamble),
            three_bv=effort,
            three_bv_per_second=round(effort / seconds, 1) if effort and seconds else None,
            clicks_per_three_bv=round(clicks / effort, 2) if effort else None,
        )

    def _three_bv(self, end: Position, last: Attempt | None) -> int | None:
        """Of the board as we found it. None if a banner hid what the last click opened."""
        cells = {(x, y) for x in range(end.width) for y in range(end.height)}
        mines = cells.difference(end.cells(NUMBERS), last.clicked if last and last.opens else ())
        if last and len(last.analysis.mines) == end.total:
            mines = set(last.analysis.mines)
        if not follows(self._start, end) or not _is_layout(mines, end):
            return None
        return len(fewest_clicks(self._start, mines))


def _is_layout(mines: Set[Cell], position: Position) -> bool:
    return position.total in (None, len(mines)) and all(
        len(mines & set(position.around(cell, UNOPENED + MINE))) == int(position[cell])
        for cell in position.cells(NUMBERS)
    )
