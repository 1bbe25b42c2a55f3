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

Found = tuple[int, Box]  # a total, and the counter that gave it


class CounterReader:
    """Where no profile says which number is the counter, the flags on the board show it."""

    def __init__(self) -> None:
        self.learned: Counter | None = None
        self.box: Box | None = None  # on the screen, of the counter that gave the last total
        self._earlier: tuple[int, list[Word]] | None = None  # a number of flags, and the words then
        self._followed: list[int] = []  # the totals of numbers that fell as flags were placed

    def read(self, frame: Frame, reading: Reading, counter: Counter | None) -> int | None:
        position, counter = reading.position, counter or self.learned
        # A lost board may no longer show the flags that were counted, and a doubt may be a flag.
        if position.state == "lost" or reading.doubtful:
            return None
        found = None
        if counter and counter.shows == "remaining":
            found = _remaining(_panel(frame, reading, counter.side), position, counter)
        if found is None:
            words = find_words(frame.crop(reading.box.grown(FARTHEST)), reading.box)
            if found := _by_fraction(words, position, is_expected=counter is not None):
                self.learned = Counter("flags/total")
            found = found or self._by_change(frame, reading, words)
            found = found or (None if counter else _by_convention(words, reading))
        if not found or not 0 < found[0] < position.width * position.height:
            return None
        total, self.box = found
        return total

    def _by_change(self, frame: Frame, reading: Reading, words: list[Word]) -> Found | None:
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
                return total, word.box
            self._followed.append(total)
        return None


def _is_likely(total: int, position: Position) -> bool:
    return LIKELY_DENSITY[0] <= total / (position.width * position.height) <= LIKELY_DENSITY[1]


def _by_fraction(words: list[Word], position: Position, is_expected: bool) -> Found | None:
    """From "flags/total" or "remaining/total", which the board's own flags must bear out."""
    flags = position.count(FLAG)
    totals = {
        total: box
        for part, total, box in _fractions(words)
        if flags in (part, total - part) and (is_expected or _is_likely(total, position))
    }
    return totals.popitem() if len(totals) == 1 else None


def _by_convention(words: list[Word], reading: Reading) -> Found | None:
    """The first likely number beside the board, if it gives the usual total for that size."""
    position = reading.position
    flags = position.count(FLAG)
    near = reading.box.grown(max(PANEL, round(4 * reading.grid.pitch)))
    totals = [(int(w.text) + flags, w.box) for w in _whole(words) if near.overlap(w.box).area]
    likely = [found for found in totals if _is_likely(found[0], position)]
    usual = standard_total(position.width, position.height)
    return likely[0] if likely and likely[0][0] == usual else None


def _remaining(numbers: list[Word], position: Position, counter: Counter) -> Found | None:
    if len(numbers) != counter.numbers or "." in (text := numbers[counter.number - 1].text):
        return None
    flags = position.count(FLAG)
    # Some counters stop at 0, however many more flags are placed.
    is_stuck = int(text) == 0 and position.count(UNOPENED) > flags
    return None if is_stuck else (int(text) + flags, numbers[counter.number - 1].box)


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


def _fractions(words: list[Word]) -> Iterator[tuple[int, int, Box]]:
    """Each "3/10" or "3 / 10"."""
    for word in words:
        text, box = word.text, word.box
        level = [w for w in words if w.box.top < box.centre[1] < w.box.bottom]
        if text.startswith("/"):
            text = "".join(w.text for w in level if 0 <= box.left - w.box.right < box.height) + text
        if text.endswith("/"):
            text += "".join(w.text for w in level if 0 <= w.box.left - box.right < box.height)
        if match := re.fullmatch(r"(\d+)/(\d+)", text):
            is_whole = text == word.text
            yield int(match[1]), int(match[2]), box if is_whole else box.grown(3 * box.height)
