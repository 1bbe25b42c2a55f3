"""Reads the mine total from a client's counter. A total proves cells safe: in doubt, give none."""

import re
from collections.abc import Iterator
from itertools import product

from ..frame import Box, Frame
from ..game.position import FLAG, UNOPENED, Position
from ..game.rules import standard_total
from ..profiles.profile import Counter
from .reading import Reading
from .words import Word, find_words

FARTHEST = 500  # pixels from the board: a status bar stays at the edge of a large window
PANEL = 70  # a panel of counters is this close to the board, or two cells if that is more
LIKELY_DENSITY = (0.04, 0.5)


class CounterReader:
    """Where no profile says which number is the counter, the flags on the board show it."""

    def __init__(self) -> None:
        self.learned: Counter | None = None
        self._earlier: tuple[int, list[Word]] | None = None  # a number of flags, and the words then
        self._followed: list[int] = []  # the totals of numbers that fell as flags were placed

    def read(self, frame: Frame, reading: Reading, counter: Counter | None) -> int | None:
        position, counter = reading.position, counter or self.learned
        # A lost board may no longer show the flags that were counted, and a doubt may be a flag.
        if position.state == "lost" or reading.doubtful:
            return None
        total = None
        if counter and counter.shows == "remaining":
            total = _remaining(_panel(frame, reading, counter.side), position, counter)
        if total is None:
            words = find_words(frame.crop(reading.box.grown(FARTHEST)), reading.box)
            if total := _by_fraction(words, position, is_expected=counter is not None):
                self.learned = Counter("flags/total")
            total = total or self._by_change(frame, reading, words)
            total = total or (None if counter else _by_convention(words, reading))
        return total if total and 0 < total < position.width * position.height else None

    def _by_change(self, frame: Frame, reading: Reading, words: list[Word]) -> int | None:
        """The number that falls by one for each flag. A countdown could do so once, by chance."""
        position = reading.position
        flags = position.count(FLAG)
        earlier, self._earlier = self._earlier, (flags, words)
        if not earlier or earlier[0] == flags:
            return None
        usual = standard_total(position.width, position.height)
        for word, old in product(_whole(words), _whole(earlier[1])):
            total = int(word.text) + flags
            if not word.box.overlap(old.box).area or int(old.text) + earlier[0] != total:
                continue
            if total in (*self._followed, usual):
                self.learned = _describe(word, frame, reading)
                return total
            self._followed.append(total)
        return None


def _is_likely(total: int, position: Position) -> bool:
    return LIKELY_DENSITY[0] <= total / (position.width * position.height) <= LIKELY_DENSITY[1]


def _by_fraction(words: list[Word], position: Position, is_expected: bool) -> int | None:
    """From "flags/total" or "remaining/total", which the board's own flags must bear out."""
    flags = position.count(FLAG)
    totals = {total for part, total in _fractions(words) if flags in (part, total - part)}
    totals = {total for total in totals if is_expected or _is_likely(total, position)}
    return totals.pop() if len(totals) == 1 else None


def _by_convention(words: list[Word], reading: Reading) -> int | None:
    """The first likely number beside the board, if it gives the usual total for that size."""
    position = reading.position
    flags = position.count(FLAG)
    near = reading.box.grown(max(PANEL, round(4 * reading.grid.pitch)))
    totals = [int(word.text) + flags for word in _whole(words) if near.overlap(word.box).area]
    likely = [total for total in totals if _is_likely(total, position)]
    usual = standard_total(position.width, position.height)
    return usual if likely[:1] == [usual] else None


def _remaining(numbers: list[Word], position: Position, counter: Counter) -> int | None:
    if len(numbers) != counter.numbers or "." in (text := numbers[counter.number - 1].text):
        return None
    flags = position.count(FLAG)
    # Some counters stop at 0, however many more flags are placed.
    is_stuck = int(text) == 0 and position.count(UNOPENED) > flags
    return None if is_stuck else int(text) + flags


def _panel(frame: Frame, reading: Reading, side: str) -> list[Word]:
    """The numbers on the most prominent line just above or below the board."""
    board, reach = reading.box, max(PANEL, round(2 * reading.grid.pitch))
    # More is read than is used, so that the crop never cuts into a number.
    height = reach + PANEL // 2
    top = board.top - height if side == "above" else board.bottom
    words = find_words(
        frame.crop(Box(board.left - 2 * PANEL, top, board.width + 4 * PANEL, height)), board
    )
    words = [word for word in words if board.grown(reach).overlap(word.box).area]
    numbers = [w for w in words if re.fullmatch(r"-?\d+(\.+\d+)?", w.text)]
    line = max((word.box for word in numbers), key=lambda box: box.area, default=board)
    return [w for w in numbers if abs(w.box.top - line.top) + abs(w.box.bottom - line.bottom) < 3]


def _describe(counter: Word, frame: Frame, reading: Reading) -> Counter | None:
    """Where the counter is, as a profile says it. None if it is in no panel."""
    for side in ("above", "below"):
        numbers = _panel(frame, reading, side)
        for number, word in enumerate(numbers, 1):
            if word.box.overlap(counter.box).area:
                return Counter("remaining", side, number, len(numbers))
    return None


def _whole(words: list[Word]) -> list[Word]:
    return [word for word in words if re.fullmatch(r"-?\d{1,5}", word.text)]


def _fractions(words: list[Word]) -> Iterator[tuple[int, int]]:
    """Each "3/10" or "3 / 10"."""
    for word in words:
        text, box = word.text, word.box
        level = [w for w in words if w.box.top < box.centre[1] < w.box.bottom]
        if text.startswith("/"):
            text = "".join(w.text for w in level if 0 <= box.left - w.box.right < box.height) + text
        if text.endswith("/"):
            text += "".join(w.text for w in level if 0 <= w.box.left - box.right < box.height)
        if match := re.fullmatch(r"(\d+)/(\d+)", text):
            yield int(match[1]), int(match[2])
