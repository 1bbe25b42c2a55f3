"""Reads the mine total from a client's counter. A total proves cells safe: in doubt, give none."""

import re
from collections.abc import Iterator

from ..frame import Box, Frame
from ..game.position import FLAG, UNOPENED, Position
from ..profiles.profile import Counter
from .words import Word, find_words

FARTHEST = 500  # pixels from the board: a status bar stays at the edge of a large window
PANEL = 70  # a panel of counters is this close to the board, or two cells if that is more


def read_total(frame: Frame, board: Box, position: Position, counter: Counter) -> int | None:
    if position.state == "lost":
        return None  # the flags that the counter counted may no longer be shown
    flags = position.count(FLAG)
    if counter.shows == "flags/total":
        words = find_words(frame.crop(board.grown(FARTHEST)), board)
        totals = {total for placed, total in _fractions(words) if placed == flags}
        return totals.pop() if len(totals) == 1 else None

    reach = max(PANEL, 2 * board.height // position.height)
    top = board.top - reach if counter.side == "above" else board.bottom
    panel = frame.crop(Box(board.left - 10, top, board.width + 20, reach))
    numbers = [w for w in find_words(panel, board) if re.fullmatch(r"-?\d+(\.+\d+)?", w.text)]
    if numbers:
        line = max(numbers, key=lambda word: word.box.area).box
        numbers = [
            w for w in numbers if abs(w.box.top - line.top) + abs(w.box.bottom - line.bottom) < 3
        ]
    if len(numbers) != counter.numbers or "." in (text := numbers[counter.number - 1].text):
        return None
    # Some counters stop at 0, however many more flags are placed.
    stuck = int(text) == 0 and position.count(UNOPENED) > flags
    return None if stuck else int(text) + flags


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
