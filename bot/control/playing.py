"""Plays one game: look, think, click, and check that the clicks took effect."""

from ..errors import CutOff, ImpossiblePosition, Refused, TooLarge
from ..frame import Frame
from ..game.position import MINE, NUMBERS, Position, Result
from ..game.rules import Cell
from ..recordings.events import Header
from ..vision.cells.endings import is_cleared
from ..vision.reader import is_verified
from ..vision.reading import Reading
from .attempt import Attempt, follows
from .endings import Unsettled
from .evidence import keep_last_frames
from .outcomes import Disturbed, Stopped, StopReason
from .privacy import Capture
from .scoresheet import Scoresheet
from .seat import Seat
from .soundness import check_first_click, is_sound
from .sprint.running import Sprint, may_sprint
from .thinking import Thinker
from .watching import DialogOpened, unreadable

MOST_RETRIES = 3  # batches in a row that change nothing, or frames in a row that make no sense
MOST_WAITS, FREEZE = 3, 8.0  # for a frozen client, and the seconds of each


class Player:
    def __init__(self, seat: Seat, thinker: Thinker) -> None:
        self._seat, self._table, self._thinker = seat, seat.table, thinker
        self.reading = self._thinker.with_total(seat.table.first_reading)  # the last sound one
        self.sheet = Scoresheet(seat, self.reading.position)
        self._attempt: Attempt | None = None  # the last, unless the person has been at the board
        self._clicked_on: Position | None = None  # the settled one that our last clicks began on
        self._unanswered = self._senseless = 0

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
            self._report(None, "unclear_result")
            return None
        except Stopped as stop:
            self._report(None, stop.reason)
            raise
        attempt = self._attempt
        if result == "lost" and attempt and attempt.opens:
            if attempt.reading.state == "fresh":
                self._seat.first_clicks.append(MINE)
            elif not attempt.is_gamble:
                listener.say(
                    "A cell that was proved safe exploded, so the board or the mine total was "
                    f"misread. {keep_last_frames(self._table.recent)}"
                )
        self._report(result)
        return result

    def _report(self, result: Result | None, stop: StopReason | None = None) -> None:
        self._seat.listener.ended(self.sheet.outcome(result, stop, self.reading, self._attempt))

    def _play_through_disturbances(self) -> Result:
        while True:
            try:
                return self._play_on()
            except DialogOpened as dialog:
                frame = self._table.capture()
                if result := dialog.result or self._ending(frame, self._read(frame)):
                    return result
            except CutOff as cause:
                raise unreadable(self._table, str(cause), self._table.capture()) from None
            except Disturbed:
                pass
            try:
                self._seat.watcher.recover()
            except DialogOpened as dialog:
                if not dialog.result:
                    raise Unsettled from None
                return dialog.result
            found = self._table.first_reading
            self._seat.is_verified |= is_verified(found)
            if found.position.result:
                if not any(found.position[cell] == MINE for cell in self._clicked):
                    self._attempt = None  # any loss is the person's
                return found.position.result
            # In mid-game a counter may be a flag ahead of the board, so the first total stands.
            if not self._thinker.counted or not follows(self.reading.position, found.position):
                self._thinker.counted = found.position.total
            self.reading, self._attempt = self._thinker.with_total(found), None
            if not self.sheet.click_times:  # the first reading may have had a hovered cell
                self.sheet = Scoresheet(self._seat, self.reading.position)
            if found.state == "fresh":
                self._clicked_on = None  # all new games look alike

    def _play_on(self) -> Result:
        while True:
            frame, reading, is_trusted = self._look()
            if not is_trusted:
                if self._goes_on_otherwise(reading):
                    raise Disturbed
                is_ignored = self._attempt and self._attempt.is_ignored(reading)
                if not is_ignored and (result := self._ending(frame, reading)):
                    return result
                self._try_again("The board no longer shows the game that was being played.", frame)
                if not reading.doubtful:
                    raise Disturbed  # there may be a new game
                continue

            is_stuck = self._accept(reading)
            if result := reading.position.result:
                return result
            try:
                analysis, batch = self._thinker.decide(frame, reading)
            except ImpossiblePosition as cause:
                self._try_again(str(cause), frame)
                if self._senseless == MOST_RETRIES:
                    raise Disturbed from None  # the page may have scrolled by whole cells
                continue
            self._senseless, self._unanswered = 0, self._unanswered + 1 if is_stuck else 0
            if batch is None:
                return "won"
            if self._unanswered >= MOST_RETRIES:
                if not analysis.safe and not analysis.guess:
                    return "won"  # a client that takes no more flags has counted the win
                if self._has_thawed(frame):
                    continue
            self._make(Attempt(frame, reading, analysis, batch))

    def _has_thawed(self, frame: Frame) -> bool:
        """Gives a frozen client time. Clicks that it has kept may cancel out, so we try anew."""
        if self._unanswered == MOST_RETRIES:
            self._seat.listener.say("The game does not answer. Waiting for it.")
        elif self._unanswered == MOST_RETRIES + MOST_WAITS:
            raise Stopped("unresponsive", "The game does not answer to clicks.")
        return self._seat.watcher.changes_from(frame, FREEZE)

    def _look(self) -> tuple[Capture, Reading, bool]:
        """The next settled frame, what it shows, and whether that is sound."""
        seat, attempt = self._seat, self._attempt
        has_shown = attempt.has_shown if attempt else lambda reading: not reading.doubtful
        frame, reading = seat.watcher.settled(self._read, has_shown)
        if not seat.is_verified and attempt and attempt.opens:
            check_first_click(self._table, frame, reading, attempt.clicked[0])
            seat.is_verified = True
        if is_trusted := is_sound(self.reading, reading, self._clicked):
            self._thinker.observe(frame, reading)
        reading = self._thinker.with_total(reading)
        # Anything else may be another page in the game's window.
        if is_trusted or (reading.state == "lost" and self._table.has_grid(frame)):
            seat.report(frame, reading)
        return frame, reading, is_trusted

    def _read(self, frame: Frame) -> Reading:
        attempt, reader = self._attempt, self._table.reader
        if attempt and not self.reading.client:
            attempt.teach(reader, frame)
        reading = reader.read_cells(frame)
        return attempt.without_pressed(reading) if attempt else reading

    def _goes_on_otherwise(self, reading: Reading) -> bool:
        """Whether a game goes on after all: this one after a scroll or a zoom, or a new one."""
        try:
            self._table.locate()
        except (Refused, TooLarge):
            return False
        found = self._table.first_reading
        if follows(self.reading.position, found.position):
            return found.grid != reading.grid
        # Some clients deal a board with an opening already made.
        return found.state == "fresh" or (found.state == "playing" and found.client is not None)

    def _accept(self, reading: Reading) -> bool:
        """Takes a sound reading as the present. Returns whether our last clicks changed nothing."""
        attempt, old, self.reading = self._attempt, self.reading.position, reading
        # Not `old`: a sprint can take a cell that is held down, and never opens, for a 0.
        clicked_on, self._clicked_on = self._clicked_on, None
        if attempt and attempt.opens and old.state == "fresh" and reading.state != "lost":
            shown = reading.position[attempt.clicked[0]]
            self._seat.first_clicks += [shown] * (shown in NUMBERS)
        is_stuck = clicked_on is not None and reading.position.rows == clicked_on.rows
        if not (is_stuck or reading.position.result):  # a frozen client may still answer them
            self._attempt = None
        return is_stuck

    def _ending(self, frame: Frame, reading: Reading) -> Result | None:
        """The result, if our last clicks ended the game. Raises Unsettled if it cannot be told."""
        is_plain = reading.client and not reading.doubtful and not is_cleared(reading.position)
        if is_plain and reading.state == "lost":
            return "lost"
        return self._seat.referee.decide(self._attempt, frame, reading) if self._attempt else None

    def _try_again(self, cause: str, frame: Capture) -> None:
        self._senseless += 1
        if self._senseless > MOST_RETRIES:
            raise unreadable(self._table, cause, frame)
        self._table.reader.reconsider()
        self._seat.hand.wait(0.2 * self._senseless)

    def _make(self, attempt: Attempt) -> None:
        """Sprints where it can, and otherwise clicks the one batch.

        Unanswered clicks may have been chords, beside question marks that we took for flags.
        """
        clicks = len(self.sheet.click_times)
        if not self._unanswered and may_sprint(self._seat, self._thinker, attempt):
            sprint = Sprint(self._seat, self._thinker, self.sheet, attempt)
            try:
                sprint.run()
            finally:
                if len(self.sheet.click_times) > clicks:
                    self._attempt, self.reading = sprint.attempt, sprint.attempt.reading
        if len(self.sheet.click_times) == clicks:
            self._click(attempt)
        if len(self.sheet.click_times) > clicks:
            self._clicked_on = attempt.reading.position

    def _click(self, attempt: Attempt) -> None:
        seat, times, batch = self._seat, self.sheet.click_times, attempt.batch
        for cell in batch.cells:
            if times:
                seat.hand.wait(times[-1] + seat.options.delay - seat.desktop.now())
            if not self._table.still_shows(cell, attempt.frame, attempt.reading.position):
                if not attempt.clicked:
                    seat.watcher.pacer.was_hasty()
                    return
                continue  # an opening has spread to it
            seat.click(cell, "primary" if batch.action == "open" else "secondary")
            self._attempt = attempt
            attempt.clicked.append(cell)
            self.sheet.note(batch.action, [cell], batch.is_guess)
