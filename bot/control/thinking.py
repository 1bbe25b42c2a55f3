"""From a settled reading to the next batch: the mine total, the analysis, and whether to guess."""

from ..game.position import COVERED, FLAG, Position
from ..game.rules import Rule
from ..solver.analysis import Analysis, TotalSource, analyze_position
from ..vision.board import with_total
from ..vision.reader import check_room
from ..vision.reading import Reading
from .moves import Batch, next_batch
from .outcomes import Stopped
from .privacy import Capture
from .seat import Seat
from .watching import unreadable

MOST_COUNTER_READS = 6  # in a game; each costs as much as fifty frames


class Thinker:
    """For one game."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self.rule = seat, seat.rule
        self.counted = seat.table.first_reading.position.total
        self._flags_at_reads: set[int] = set()
        self._last: tuple[object, Analysis] | None = None

    @property
    def source(self) -> TotalSource:
        if self._seat.options.mines is not None:
            return "given"
        return "assumed" if self.counted is None else "counter"

    @property
    def is_observing(self) -> bool:
        """Whether there is still something to learn from settled frames."""
        return self._is_counting

    @property
    def _is_counting(self) -> bool:
        return self.source == "assumed" and len(self._flags_at_reads) < MOST_COUNTER_READS

    def with_total(self, reading: Reading) -> Reading:
        given = self._seat.options.mines
        return with_total(reading, self.counted if given is None else given)

    def observe(self, frame: Capture, reading: Reading) -> None:
        """While the total is unknown, each new count of flags may show which number it is."""
        flags, table = reading.position.count(FLAG), self._seat.table
        if self._is_counting and flags not in self._flags_at_reads:
            self._flags_at_reads.add(flags)
            self.counted = table.reader.read_total(frame, reading)
            if not table.is_whole:
                check_room(self.with_total(reading).position)

    def decide(self, frame: Capture, reading: Reading) -> tuple[Analysis, Batch | None]:
        """Raises ImpossiblePosition, and Stopped rather than make a guess that it must not."""
        options, position, doubtful = self._seat.options, reading.position, reading.doubtful
        analysis = self._analyse(position)
        batch = next_batch(reading, analysis, options.flags, self._seat.table.profile.needs_flags)
        # A doubt on a cell that is proved safe is a number that we cannot read: only a lost clue.
        if batch is None and (unknown := doubtful - analysis.unseen_safe):
            raise unreadable(
                self._seat.table, f"The cell at {min(unknown)} could not be read.", frame
            )
        if not batch or not batch.is_guess:
            return analysis, batch
        if position.state == "fresh" and self.rule is not Rule.UNSAFE:
            return analysis, batch._replace(is_guess=False)
        if not options.guess:
            x, y = batch.cells[0]
            raise Stopped(
                "forced_guess",
                f"No cell is proved safe. The best guess is {(x, y)}, "
                f"with a {100 * (analysis.p_mine[y][x] or 0):.3g}% risk.",
            )
        return analysis, batch

    def _analyse(self, position: Position) -> Analysis:
        """Flags change no analysis, and one that ends in a guess can be slow."""
        key = str(position).replace(FLAG, COVERED)
        if not self._last or self._last[0] != key:
            strategy = self._seat.options.strategy
            analysis = analyze_position(position, self.rule, self.source, strategy=strategy)
            self._last = key, analysis
        return self._last[1]
