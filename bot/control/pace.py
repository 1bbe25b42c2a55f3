"""Learns how long a client's picture must hold still before it is final."""

QUICKEST, SLOWEST = 0.05, 1.0


class Pacer:
    """An animation pauses between its frames; the wait must outlast the longest pause."""

    def __init__(self, settle: float, may_hasten: bool) -> None:
        self.settle = settle
        self._floor = QUICKEST if may_hasten else settle

    def saw_pause(self, longest: float) -> None:
        """The longest that the picture held still, after it began to change, and then changed."""
        self.settle = min(SLOWEST, max(self._floor, 0.8 * self.settle, 1.5 * longest))

    def was_hasty(self) -> None:
        """A picture that was taken for final changed again."""
        self.settle = min(SLOWEST, 2 * self.settle)
