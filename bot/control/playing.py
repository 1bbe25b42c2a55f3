"""Plays one game: look, think, click, and check that the clicks took effect."""

from ..errors import ImpossiblePosition
from ..frame import Frame
from ..game.position import UNOPENED, Position, Result
from ..game.rules import Cell, Rule
from ..recordings.events import Header, Move
from ..solver.analysis import Analysis, TotalSource, analyze_position
from ..vision.board import with_total
from ..vision.reading import Reading
from .evidence import save_last_frames
from .hand import Hand
from .moves import Batch, next_batch
from .options import Options
from .outcomes import Disturbed, Listener, Outcome, Stopped
from .table import Table
from .watching import DialogOpened, Watcher, unreadable

MOST_RETRIES = 3  # batches in a row that change nothing, or frames in a row that make no sense


class Player:
    def __init__(
        self, table: Table, hand: Hand, watcher: Watcher, options: Options, listener: Listener
    ) -> None:
        self._table, self._hand, self._watcher = table, hand, watcher
        self._options, self._listener = options, listener
        self._rule = options.rule or table.profile.rule
        self._reading = self._with_total(table.first_reading, table.first_reading.position.total)
        self._clicked: list[Cell] = []  # since the last frame
        self._was_sure = False  # whether the last cells opened were proved safe
        self._was_guess = False
        self._click_times: list[float] = []
        self._guesses = 0

    @property
    def first_click_time(self) -> float | None:
        return self._click_times[0] if self._click_times else None

    def play(self) -> Result:
        """Raises Stopped, after telling the listener how far the game got."""
        header = Header(self._reading.client, self._rule, self._position.total, self._source)
        self._listener.began(header)
        try:
            result = self._play_through_disturbances()
        except Stopped as stop:
            self._listener.ended(self._outcome(None, stop))
            raise
        if result == "lost" and self._was_sure:
            self._listener.say(
                "A cell that was proved safe exploded, so the board or the mine total was misread. "
                + save_last_frames(self._table.recent)
            )
        self._listener.ended(self._outcome(result, None))
        return result

    @property
    def _position(self) -> Position:
        return self._reading.position

    @property
    def _source(self) -> TotalSource:
        if self._options.mines is not None:
            return "given"
        return "assumed" if self._position.total is None else "counter"

    def _with_total(self, reading: Reading, counted: int | None) -> Reading:
        return with_total(reading, counted if self._options.mines is None else self._options.mines)

    def _play_through_disturbances(self) -> Result:
        try:
            while True:
                try:
                    return self._play_on()
                except Disturbed:
                    self._watcher.recover()
                    found = self._table.first_reading
                    if found.state != "lost":  # or else it is the end of our own last move
                        self._was_sure = self._was_guess = False
                    # A finished board often has no counter to read.
                    total = self._position.total if found.position.result else found.position.total
                    self._reading, self._clicked = self._with_total(found, total), []
        except DialogOpened as dialog:
            return dialog.result

    def _play_on(self) -> Result:
        retries = 0
        while True:
            before, clicked = self._position, self._clicked
            frame = self._look()
            if self._position.result:
                return self._position.result
            try:
                batch = self._decide(frame)
            except ImpossiblePosition as cause:
                retries += 1
                if retries > MOST_RETRIES:
                    raise unreadable(str(cause), frame) from None
                self._hand.wait(0.2 * retries)
                continue
            if batch is None:
                return "won"
            retries = retries + 1 if clicked and self._position.rows == before.rows else 0
            if retries >= MOST_RETRIES:
                raise Stopped("unresponsive", "The game does not answer to clicks.")
            self._click(batch, frame, is_retry=retries > 0)

    def _look(self) -> Frame:
        frame, reading = self._watcher.settled(self._is_expected)
        self._reading, self._clicked = self._with_total(reading, self._position.total), []
        self._listener.saw(frame, self._reading)
        return frame

    def _is_expected(self, reading: Reading) -> bool:
        """Whether a frame shows our clicks, and nothing that a half-drawn board would."""
        old, new = self._position, reading.position
        if new.state == "lost":
            return True
        if reading.doubtful - self._reading.doubtful or any(
            new[c] == old[c] for c in self._clicked
        ):
            return False
        # A cell under a held button looks like a 0, but a real 0 opens its unflagged neighbours.
        return not any(old[cell] != "0" and new.around(cell, UNOPENED) for cell in new.cells("0"))

    def _decide(self, frame: Frame) -> Batch | None:
        analysis = self._analyze()
        if not analysis.safe and self._position.total is None:
            # The counter gets another chance, as the total may save a guess.
            total = self._table.reader.read_total(frame, self._reading)
            self._reading = self._with_total(self._reading, total)
            analysis = self._analyze()
        profile, doubtful = self._table.profile, self._reading.doubtful
        batch = next_batch(self._reading, analysis, self._options.flags, profile.needs_flags)
        if doubtful and (batch is None or batch.is_guess):
            raise unreadable(f"The cell at {min(doubtful)} cannot be named.", frame)
        if not batch or not batch.is_guess:
            return batch
        if self._position.state == "fresh" and self._rule is not Rule.UNSAFE:
            return batch._replace(is_guess=False)
        if not self._options.guess:
            x, y = batch.cells[0]
            raise Stopped(
                "forced_guess",
                f"No cell is proved safe. The best guess is {(x, y)}, "
                f"with a {100 * (analysis.p_mine[y][x] or 0):.3g}% risk.",
            )
        return batch

    def _analyze(self) -> Analysis:
        return analyze_position(self._position, self._rule, self._source, self._reading.doubtful)

    def _click(self, batch: Batch, frame: Frame, is_retry: bool) -> None:
        table, opens = self._table, batch.action == "open"
        for cell in batch.cells:
            if self._click_times:
                self._hand.wait(self._click_times[-1] + self._options.delay - table.desktop.now())
            if table.has_moved():
                raise Disturbed
            if not table.still_shows(cell, frame):
                continue  # an opening has spread to it
            point = table.reader.grid.cell_box(cell).centre
            self._hand.click(table.window, point, "primary" if opens else "secondary")
            self._clicked.append(cell)
            self._click_times.append(table.desktop.now())
            if opens:
                self._was_guess = batch.is_guess
                self._was_sure = not batch.is_guess and self._position.state != "fresh"
                self._guesses += batch.is_guess and not is_retry
            elapsed = self._click_times[-1] - self._click_times[0]
            self._listener.moved(Move(elapsed, batch.action, cell, opens and batch.is_guess))

    def _outcome(self, result: Result | None, stop: Stopped | None) -> Outcome:
        times = self._click_times or [0.0]
        return Outcome(
            result=result or "stopped",
            stop_reason=stop.reason if stop else None,
            board=self._position.size,
            client=self._reading.client,
            seconds=round(times[-1] - times[0], 3),
            clicks=len(self._click_times),
            guesses=self._guesses,
            lost_on_guess=result == "lost" and self._was_guess,
        )
