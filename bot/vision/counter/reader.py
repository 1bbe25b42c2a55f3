"""Reads the mine total from a client's counter. A total proves cells safe: in doubt, give none."""

import re
from collections.abc import Iterator

from ...frame import Box, Frame
from ...game.position import FLAG
from ...profiles.profile import Counter
from ..reading import Reading
from .evidence import LEAST_CONFIDENCE, Total, fraction_total, is_stuck, likeliest_total
from .lines import distance, find_lines
from .roles import find_roles, is_level
from .words import Word, is_same_place, read_words

FARTHEST = 500  # pixels from the board: a status bar stays at the edge of a large window
PANEL = 70  # a panel of counters is this close to the board, or two cells if that is more
MOST_LINES = 100  # the nearest to the board; a desktop has many more


class CounterReader:
    """For one board. Where no profile says which number is the counter, the evidence must."""

    def __init__(self) -> None:
        self.learned: Counter | None = None  # what a profile could say, once it is certain
        self.box: Box | None = None  # on the screen, of the counter that gave the last total
        self._flags = 0
        self._falls: dict[Word, int] = {}  # the last numbers, and how often each followed the flags

    def read(self, frame: Frame, reading: Reading, counter: Counter | None) -> int | None:
        total = self.read_total(frame, reading, counter)
        return total.mines if total else None

    def read_total(self, frame: Frame, reading: Reading, counter: Counter | None) -> Total | None:
        position, counter = reading.position, counter or self.learned
        # A lost board may no longer show the flags that were counted, and a doubt may be a flag.
        if position.state == "lost" or reading.doubtful:
            return None
        total = None
        if counter and counter.shows == "remaining":
            total = _from_panel(frame, reading, counter)
        total = total or self._from_surroundings(frame, reading, counter)
        if not total or not 0 < total.mines < position.width * position.height:
            return None
        self.box = total.counter.box
        return total

    def _from_surroundings(
        self, frame: Frame, reading: Reading, counter: Counter | None
    ) -> Total | None:
        position, board = reading.position, reading.box
        flags = position.count(FLAG)
        words = _words_in(frame, board.grown(FARTHEST), board, FARTHEST)
        self._follow(words, flags)
        fractions = {
            mines: word
            for word in words
            if word.confidence >= LEAST_CONFIDENCE and (mines := fraction_total(word, flags))
        }
        if counter and counter.shows == "flags/total" and len(fractions) == 1:
            return Total(*fractions.popitem())
        panels = board.grown(2 * _reach(reading))
        if not (total := likeliest_total(position, find_roles(words), self._falls, panels)):
            return None
        if total.counter.number is None:
            self.learned = Counter("flags/total")
        elif self._falls[total.counter]:
            self.learned = _describe(total.counter, frame, reading)
        elif counter:
            return None  # the counter is not where it should be, so this may be another client
        return total

    def _follow(self, words: list[Word], flags: int) -> None:
        """Counts the times running that each number has fallen by one for each new flag."""
        falls = {}
        for word in words:
            if word.number is not None:
                expected = word.number + flags - self._flags
                counts = (
                    count + (flags != self._flags)
                    for old, count in self._falls.items()
                    if old.number == expected and old.box.overlap(word.box).area
                )
                falls[word] = max(counts, default=0)
        self._flags, self._falls = flags, falls


def _reach(reading: Reading) -> int:
    return max(PANEL, round(2 * reading.grid.pitch))


def _words_in(frame: Frame, area: Box, board: Box, reach: int) -> list[Word]:
    found = find_lines(frame.crop(area), board)
    lines = [line for line in found[:MOST_LINES] if distance(line, board) < reach]
    return [word for word in read_words(frame, lines) if not board.contains(word.box.centre)]


def _from_panel(frame: Frame, reading: Reading, counter: Counter) -> Total | None:
    """The count of remaining mines, from the place that a profile names."""
    numbers = _panel(frame, reading, counter.side)
    if len(numbers) != counter.numbers:
        return None
    word = numbers[counter.number - 1]
    position = reading.position
    if word.number is None or word.confidence < LEAST_CONFIDENCE or is_stuck(word, position):
        return None
    return Total(word.number + position.count(FLAG), word)


def _panel(frame: Frame, reading: Reading, side: str) -> list[Word]:
    """The numbers and times on the most prominent line just above or below the board."""
    board, reach = reading.box, _reach(reading)
    # More is read than is used, so that the crop never cuts into a number.
    height = reach + PANEL // 2
    top = board.top - height if side == "above" else board.bottom
    area = Box(board.left - 2 * PANEL, top, board.width + 4 * PANEL, height)
    # The edge of a frame may pass for a very unsure digit.
    words = [word for word in _words_in(frame, area, board, reach) if word.confidence > 0.5]
    numbers = [word for word in words if re.fullmatch(r"-?\d+([:.]\d+)*", word.text)]
    line = max((word.box for word in numbers), key=lambda box: box.area, default=board)
    return [word for word in numbers if is_level(word.box, line)]


def _places(frame: Frame, reading: Reading) -> Iterator[tuple[Word, Counter]]:
    """Each number in the panels, and its place as a profile says it."""
    for side in ("above", "below"):
        numbers = _panel(frame, reading, side)
        for number, word in enumerate(numbers, 1):
            yield word, Counter("remaining", side, number, len(numbers))


def _describe(counter: Word, frame: Frame, reading: Reading) -> Counter | None:
    """None if it is in no panel."""
    places = _places(frame, reading)
    return next((place for word, place in places if is_same_place(word.box, counter.box)), None)


def counters_showing(frame: Frame, reading: Reading, number: int) -> set[Counter]:
    return {place for word, place in _places(frame, reading) if word.number == number}
