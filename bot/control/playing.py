"""Plays one game: look, think, click, and check that the clicks took effect."""

from ..errors import CutOff, ImpossiblePosition, Refused, TooLarge
from ..frame import Frame
from ..game.position import COVERED, MINE, NUMBERS, Result
from ..game.rules import Cell
from ..recordings.events import Header, Move
from ..render.picture import draw_reading
from ..vision.endings import is_cleared
from ..vision.possibility import oddity
from ..vision.reading import Reading
from .attempt import Attempt, follows, new_zeros
from .endings import Unsettled, is_gamble
from .evidence import save_last_frames, save_picture
from .outcomes import Disturbed, Outcome, Stopped, StopReason
from .seat import Seat
from .thinking import Thinker
from .watching import DialogOpened, unreadable

MOST_RETRIES = 3  # batches in a row that change nothing, or frames in a row that make no sense
FEW_DOUBTS = 3  # more new ones at once are no rare digit, but something over the board


class Player:
    def __init__(self, seat: Seat, thinker: Thinker) -> None:
        self._seat, self._table, self._thinker = seat, seat.table, thinker
        self.reading = self._thinker.with_total(seat.table.first_reading)  # the last sound one
        self.click_times: list[float] = []
        self._attempt: Attempt | None = None  # the last, unless the person has been at the board
        self._guesses = self._retries = 0

    @property
    def _clicked(self) -> list[Cell]:
        return self._attempt.clicked if self._attempt else []

    def play(self) -> Result | None:
        """None if the game ended unseen. Raises Stopped, after saying how far the game got."""
        listener, thinker = self._seat.listener, self._thinker
        total = self.reading.position.total
        listener.began(Header(self.reading.client, thinker.rule, total, thinker.source))
        try:
            result = self._play_through_disturbances()
        except Unsettled:
            listener.say("The game is over, but the board was hidden before it showed the result.")
            listener.ended(self._outcome(None, "unclear_result"))
            return None
        except Stopped as stop:
            listener.ended(self._outcome(None, stop.reason))
            raise
        attempt = self._attempt
        if result == "lost" and attempt and attempt.opens:
            if attempt.reading.state == "fresh":
                self._seat.first_clicks.append(MINE)
            elif not is_gamble(attempt):
                listener.say(
                    "A cell that was proved safe exploded, so the board or the mine total was "
                    f"misread. {save_last_frames(self._table.recent)}"
                )
        listener.ended(self._outcome(result, None))
        return result

    def _play_through_disturbances(self) -> Result:
        while True:
            try:
                return self._play_on()
            except DialogOpened as dialog:
                frame = self._table.capture()
                if result := dialog.result or self._ending(frame, self._read(frame)):
                    return result
            except CutOff as cause:
                raise unreadable(str(cause), self._table.capture()) from None
            except Disturbed:
                pass
            try:
                self._seat.watcher.recover()
            except DialogOpened as dialog:
                if not dialog.result:
                    raise Unsettled from None
                return dialog.result
            found = self._table.first_reading
            if found.position.result:
                if not any(found.position[cell] == MINE for cell in self._clicked):
                    self._attempt = None  # any loss is the person's
                return found.position.result
            if found.position.total or not follows(self.reading.position, found.position):
                self._thinker.counted = found.position.total
            self.reading, self._attempt = self._thinker.with_total(found), None

    def _play_on(self) -> Result:
        while True:
            attempt, thinker = self._attempt, self._thinker
            has_shown = attempt.has_shown if attempt else lambda reading: not reading.doubtful
            frame, reading = self._seat.watcher.settled(self._read, has_shown)
            if is_sound := self._is_sound(frame, reading):
                thinker.observe(frame, reading)
            reading = thinker.with_total(reading)
            self._seat.listener.saw(frame, reading)
            if not is_sound:
                if self._has_shifted(reading):
                    raise Disturbed
                if result := self._ending(frame, reading):
                    return result
                self._try_again("The board no longer shows the game that was being played.", frame)
                if not reading.doubtful:
                    raise Disturbed  # there may be a new game
                continue

            is_stuck = self._accept(reading)
            if result := reading.position.result:
                return result
            try:
                analysis, batch = thinker.decide(frame, reading)
            except ImpossiblePosition as cause:
                self._try_again(str(cause), frame)
                continue
            # With every safe cell open, a client that takes no more flags has counted the win.
            self._retries = self._retries + 1 if is_stuck else 0
            if batch is None or (self._retries > 1 and not analysis.safe and not analysis.guess):
                return "won"
            if self._retries >= MOST_RETRIES:
                raise Stopped("unresponsive", "The game does not answer to clicks.")
            self._click(Attempt(frame, reading, analysis, batch))

    def _read(self, frame: Frame) -> Reading:
        if self._attempt and not self.reading.client:
            self._attempt.teach(self._table.reader, frame)
        return self._table.reader.read_cells(frame)

    def _is_sound(self, frame: Frame, reading: Reading) -> bool:
        """Whether a reading can be the same game a few clicks on, with nothing drawn over it."""
        old, new = self.reading.position, reading.position
        clicked = self._clicked
        if not self._seat.is_verified and clicked:
            is_opened = new[clicked[0]] in NUMBERS and not oddity(new) and not reading.doubtful
            if not is_opened and not (new[clicked[0]] == MINE and new.count(MINE) > 2):
                where = save_picture(frame, draw_reading(frame, reading))
                raise Stopped(
                    "not_minesweeper", f"The first click opened no Minesweeper cell. {where}"
                )
            self._seat.is_verified = True
        if new.state == "lost":
            # Some clients show the mines after a win too, and a banner's text can pass for them.
            return any(new[cell] == MINE for cell in clicked) and self._is_plain_loss(reading)
        if len(reading.doubtful - self.reading.doubtful) > FEW_DOUBTS or not follows(old, new):
            return False
        return not any(new.around(cell, COVERED) for cell in new_zeros(old, new))

    def _is_plain_loss(self, reading: Reading) -> bool:
        return not reading.doubtful and follows(self.reading.position, reading.position)

    def _has_shifted(self, reading: Reading) -> bool:
        """Whether the game goes on elsewhere in its window, as after a scroll or a zoom."""
        try:
            self._table.locate()
        except (Refused, TooLarge):
            return False
        found = self._table.first_reading
        return found.grid != reading.grid and follows(self.reading.position, found.position)

    def _accept(self, reading: Reading) -> bool:
        """Takes a sound reading as the present. Returns whether our last clicks changed nothing."""
        attempt, old, self.reading = self._attempt, self.reading.position, reading
        if attempt and attempt.opens and old.state == "fresh" and reading.state != "lost":
            shown = reading.position[attempt.clicked[0]]
            self._seat.first_clicks += [shown] * (shown in NUMBERS)
        if attempt and not reading.position.result:
            self._attempt = None
        return bool(attempt and attempt.clicked) and reading.position.rows == old.rows

    def _ending(self, frame: Frame, reading: Reading) -> Result | None:
        """The result, if our last clicks ended the game. Raises Unsettled if it cannot be told."""
        is_plain = reading.client and not reading.doubtful and not is_cleared(reading.position)
        if is_plain and reading.state == "lost":
            return "lost"
        return self._seat.referee.decide(self._attempt, frame, reading) if self._attempt else None

    def _try_again(self, cause: str, frame: Frame) -> None:
        self._retries += 1
        if self._retries > MOST_RETRIES:
            raise unreadable(cause, frame)
        self._table.reader.reconsider()
        self._seat.hand.wait(0.2 * self._retries)

    def _click(self, attempt: Attempt) -> None:
        seat, table, batch = self._seat, self._table, attempt.batch
        opens, times = batch.action == "open", self.click_times
        for cell in batch.cells:
            if times:
                seat.hand.wait(times[-1] + seat.options.delay - seat.desktop.now())
            if table.has_moved():
                raise Disturbed
            if not table.still_shows(cell, attempt.frame):
                if not attempt.clicked:
                    seat.watcher.pacer.was_hasty()
                    return
                continue  # an opening has spread to it
            point = table.reader.grid.cell_box(cell).centre
            seat.hand.click(table.window, point, "primary" if opens else "secondary")
            self._attempt = attempt
            attempt.clicked.append(cell)
            times.append(seat.desktop.now())
            is_guess = opens and batch.is_guess
            self._guesses += is_guess and not self._retries
            seat.listener.moved(Move(times[-1] - times[0], batch.action, cell, is_guess))

    def _outcome(self, result: Result | None, stop_reason: StopReason | None) -> Outcome:
        times = self.click_times or [0.0]
        return Outcome(
            result=result or "stopped",
            stop_reason=stop_reason,
            board=self.reading.position.size,
            client=self.reading.client,
            seconds=round(times[-1] - times[0], 3),
            clicks=len(self.click_times),
            guesses=self._guesses,
            lost_on_guess=result == "lost" and bool(self._attempt and is_gamble(self._attempt)),
        )
