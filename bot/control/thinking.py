"""From a settled reading to the next batch: the mine total, the analysis, and whether to guess."""

from dataclasses import replace

from ..frame import Frame
from ..game.position import FLAG
from ..game.rules import Rule
from ..solver.analysis import Analysis, TotalSource, analyze_position
from ..vision.board import with_total
from ..vision.clipping import check_room
from ..vision.reading import Reading
from .moves import Batch, next_batch
from .outcomes import Stopped
from .seat import Seat
from .watching import unreadable

MOST_COUNTER_READS = 6  # in a game; each costs as much as fifty frames


class Thinker:
    """For one game."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self.rule = seat, seat.rule
        self.counted = seat.table.first_reading.position.total
        self._flags_at_reads: set[int] = set()

    @property
    def source(self) -> TotalSource:
        if self._seat.options.mines is not None:
            return "given"
        return "assumed" if self.counted is None else "counter"

    def with_total(self, reading: Reading) -> Reading:
        given = self._seat.options.mines
        return with_total(reading, self.counted if given is None else given)

    def observe(self, frame: Frame, reading: Reading) -> None:
        """While the total is unknown, each new count of flags may show which number it is."""
        flags, table = reading.position.count(FLAG), self._seat.table
        is_spent = len(self._flags_at_reads) >= MOST_COUNTER_READS
        if self.source == "assumed" and flags not in self._flags_at_reads and not is_spent:
            self._flags_at_reads.add(flags)
            self.counted = table.reader.read_total(frame, reading)
            if not table.is_whole:
                check_room(self.with_total(reading).position)

    def decide(self, frame: Frame, reading: Reading) -> tuple[Analysis, Batch | None]:
        """Raises ImpossiblePosition, and Stopped rather than make a guess that it must not."""
        options, position, doubtful = self._seat.options, reading.position, reading.doubtful
        analysis = analyze_position(
            position, self.rule, self.source, doubtful, strategy=options.strategy
        )
        batch = next_batch(reading, analysis, options.flags, self._seat.table.profile.needs_flags)
        # A doubt on a cell that is proved safe is a number that we cannot read: only a lost clue.
        if (unknown := doubtful - analysis.safe) and (batch is None or batch.is_guess):
            raise unreadable(f"The cell at {min(unknown)} cannot be named.", frame)
        analysis = replace(analysis, safe=analysis.safe - doubtful)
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
