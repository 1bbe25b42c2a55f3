"""Finds the numbers that are written around a board, in print or in seven segments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ..frame import Box, Frame, Pixels
from .shapes import likeness

CHARACTERS = "0123456789/a"
SHORTEST, TALLEST = 7, 90  # characters, in pixels
MOST_CHARACTERS = 300  # the nearest to the board; a desktop has thousands
FAINTEST_INK = 50
LEAST_LIKENESS, LEAST_LEAD = 0.78, 0.02
LEAST_ALONE = 0.92  # an icon can look somewhat like one digit, but not like several
SPACE = 0.45  # of a character's height
# Ink counts from these shares of the strongest ink nearby. In print the lowest keeps a thin slash
# whole and the highest parts touching digits; segments need one that drops the unlit ones.
PRINT, SEGMENTS = (0.35, 0.55, 0.7), (0.6,)


class Word(NamedTuple):
    """In `text`, "a" stands for any letter or unclear shape, and "." for a point or a colon."""

    text: str
    box: Box
    likeness: float


def find_words(frame: Frame, board: Box) -> list[Word]:
    """The words with a digit or a slash in them, outside the board, from left to right."""
    if not frame.box.area:
        return []
    inside = board.overlap(frame.box)
    inside = inside._replace(left=inside.left - frame.origin[0], top=inside.top - frame.origin[1])
    found: list[Word] = []
    for ink, gap in _inks(frame.pixels):
        ink[inside.top : inside.bottom, inside.left : inside.right] = 0
        peak = cv2.dilate(ink, np.ones((21, 21), np.uint8))
        for threshold in PRINT if gap == 1 else SEGMENTS:
            floor = cv2.max(cv2.convertScaleAbs(peak, alpha=threshold), np.array([FAINTEST_INK]))
            found += _words(_characters(ink, (ink > floor).view(np.uint8), gap, inside))
    kept: list[Word] = []
    # One number is read several times over. Its fullest clear reading stands.
    for word in sorted(found, key=_fullness, reverse=True):
        if not any(word.box.overlap(other.box).area for other in kept):
            kept.append(word)
    x, y = frame.origin
    moved = [w._replace(box=Box(w.box.left + x, w.box.top + y, *w.box[2:])) for w in kept]
    return sorted(moved, key=lambda word: word.box.left)


def _fullness(word: Word) -> tuple[bool, int, int, float]:
    digits = sum(character not in "a.-" for character in word.text)
    return "a" not in word.text, digits, -len(word.text), word.likeness


def _inks(image: Pixels) -> Iterator[tuple[Pixels, int]]:
    """Dark, light and coloured strokes, each with the gap to bridge between segments."""
    grey, stroke = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.ones((15, 15), np.uint8)
    blue, green, red = cv2.split(image)
    colour = cv2.subtract(cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red))
    yield cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, stroke), 1
    yield (light := cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, stroke)).copy(), 1
    yield (coloured := cv2.morphologyEx(colour, cv2.MORPH_TOPHAT, stroke)).copy(), 5
    # A lossy file blurs colours but not brightness, and a zoom widens the gaps.
    is_coloured = cv2.dilate(coloured, np.ones((3, 3), np.uint8)) > FAINTEST_INK
    yield cv2.convertScaleAbs(light, alpha=1.2) * is_coloured, 7


def _characters(ink: Pixels, mask: Pixels, gap: int, board: Box) -> list[Word]:
    """Each patch of ink as a word of one character."""
    roomy = cv2.copyMakeBorder(mask, gap // 2, gap // 2, 0, 0, cv2.BORDER_CONSTANT, value=[0])
    joined = cv2.dilate(roomy, np.ones((gap, 1), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:, :4] - (0, 0, 0, gap - 1)
    stats = stats[(stats[:, 2:] <= TALLEST).all(axis=1)]
    beside = np.abs(stats[:, :2] - board.centre) - np.divide(board[2:], 2)
    nearest = np.argsort(beside.max(axis=1), kind="stable")[:MOST_CHARACTERS]
    boxes = [Box(*box) for box in stats[nearest].tolist()]
    tall = [box for box in boxes if box.height >= SHORTEST]
    marks = [Word(".", box, 1) for box in boxes if box.height < SHORTEST]
    if not tall:
        return []
    # The faint fringe of print helps to name it; unlit segments do not.
    strokes = ink if gap == 1 else mask * np.uint8(255)
    scores = likeness([Frame(strokes).crop(box).pixels for box in tall], CHARACTERS)
    characters = []
    for box, score in zip(tall, scores, strict=True):
        second, best = np.sort(score)[-2:]
        is_clear = (
            best >= LEAST_LIKENESS and best - second >= LEAST_LEAD and box.width <= box.height
        )
        characters.append(Word(CHARACTERS[score.argmax()] if is_clear else "a", box, float(best)))
    return characters + marks


def _words(characters: list[Word]) -> Iterator[Word]:
    """Grows a word from each digit, over everything that stands close beside it on its line."""
    characters = sorted(characters, key=lambda character: character.box.left)
    used: set[Word] = set()
    for start in characters:
        if start.text in "a." or start in used:
            continue
        line = [c for c in characters if start.box.top <= c.box.centre[1] <= start.box.bottom]
        first = last = line.index(start)
        while first > 0 and _adjoin(line[first - 1], line[first], start.box.height):
            first -= 1
        while last + 1 < len(line) and _adjoin(line[last], line[last + 1], start.box.height):
            last += 1
        word = line[first : last + 1]
        used.update(word)
        left, right = word[0].box.left, max(character.box.right for character in word)
        text = "".join(_in_line(character, start.box) for character in word)
        text = re.sub(r"\.{3,}", "/", text)  # a thin slash falls to pieces
        if all(c.box.width < 0.3 * start.box.height for c in word) and "/" not in text:
            continue  # bare bars are the edges of things far more often than 1s
        if len(word) == 1 and start.likeness < LEAST_ALONE:
            continue
        tallest = max(
            (c.box for c in word if c.text.isdigit()), key=lambda b: b.height, default=start.box
        )
        box = Box(left, tallest.top, right - left, tallest.height)
        yield Word(text, box, min(character.likeness for character in word))


def _adjoin(left: Word, right: Word, height: int) -> bool:
    # A seven-segment 1 keeps to the right of its place, and leaves a gap that is no space.
    start = min(right.box.left, right.box.right - height // 2 * (right.text == "1"))
    return start - left.box.right <= SPACE * height


def _in_line(character: Word, line: Box) -> str:
    box = character.box
    if box.height > 0.78 * line.height:
        return character.text if box.height < 1.3 * line.height else "a"
    if (
        1.5 * box.height < box.width < 0.7 * line.height
        and abs(box.centre[1] - line.centre[1]) < line.height / 4
    ):
        return "-"
    return "." if box.width < 0.4 * line.height else "a"
