"""Reads the numbers, words and icons on lines, with the network that `tools/sight` trains."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase, digits
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Box, Frame, Pixels
from ..networks import run_network, softmax

NETWORK = Path(__file__).with_name("words.onnx")
STRIP_PX, LINE_PX = 24, 18  # the height of what the network sees, and of the line in its middle
MARGIN = 2  # seen beyond each end of a line, in heights
SURE = 0.995  # a count that is read with less confidence is looked at again

FLAG_ICON, MINE_ICON, CLOCK_ICON, FACE_ICON = ICONS = "FMCS"
UNKNOWN = "#"  # any other character or icon
# The network names each column of pixels: between words, between characters, or a character.
CLASSES = " _" + digits + "-/:." + ascii_lowercase + ICONS + UNKNOWN

# A spaced colon needs two digits before it, as one may be the misread end of a label.
_TIME = r"\d+(?:(?:[.:]|(?<=\d\d) ?: ?)\d+)+[a-z\d#]*"
# An icon, a time, or letters and digits with any minus before them or slash among them.
_WORD = re.compile(rf"[{ICONS}]|{_TIME}|(?:(?<![a-z\d#])-(?=\d))?(?:[a-z\d#]| ?/ ?)+")


class Word(NamedTuple):
    """Letters are in lower case, and an icon is a word of its own."""

    text: str
    box: Box
    confidence: float

    @property
    def number(self) -> int | None:
        """Its value, if it is a whole number such as "010", "-3" or "x10"."""
        match = re.fullmatch(r"x?(-?\d{1,5})", self.text)
        return int(match[1]) if match else None

    @property
    def is_count(self) -> bool:
        """Whether it is a whole number or a fraction."""
        return re.fullmatch(r"x?-?\d+(/\d+)?", self.text) is not None


class _View(NamedTuple):
    height: float  # of the strip, in heights of the line
    stretch: float = 1
    gamma: float = 1


_PLAIN = _View(STRIP_PX / LINE_PX)
# Closer and darker, which puts out a display's unlit segments; and farther, for small print.
_OTHER_VIEWS = _View(1.15, stretch=1.2, gamma=2), _View(1.6)


def read_words(frame: Frame, lines: list[Box]) -> list[Word]:
    """The words on these lines, each once, from left to right."""
    found = _read(frame, [(line, _PLAIN) for line in lines])
    unsure = [w.box for w in _best_readings(found) if w.is_count and w.confidence < SURE]
    again = _read(frame, [(box, view) for box in unsure for view in _OTHER_VIEWS])
    found += [w for w in again if w.is_count and any(is_same_place(w.box, box) for box in unsure)]
    return sorted(_best_readings(found), key=lambda word: word.box.left)


def _read(frame: Frame, lines: list[tuple[Box, _View]]) -> list[Word]:
    if not lines:
        return []
    boxes = [_with_margins(line, view) for line, view in lines]
    strips = [_strip(frame, box, view) for box, (_, view) in zip(boxes, lines, strict=True)]
    ends = np.cumsum([strip.shape[-1] for strip in strips])
    chances = np.split(_classify(np.concatenate(strips, axis=-1)), ends[:-1])
    parts = zip(chances, boxes, lines, strict=True)
    return [word for own, box, (line, _) in parts for word in _words(own, box, line)]


def normalised(strips: Pixels) -> Pixels:
    """Pictures as the network takes them: colour planes, whatever the brightness and contrast."""
    planes = np.moveaxis(strips, -1, -3).astype(np.float32)
    planes -= planes.mean(axis=(-2, -1), keepdims=True)
    return np.asarray(planes / (planes.std(axis=(-3, -2, -1), keepdims=True) + 4))


def _with_margins(line: Box, view: _View) -> Box:
    across, down = MARGIN * line.height, round(line.height * (view.height - 1) / 2)
    return Box(line.left - across, line.top - down, line.width + 2 * across, line.height + 2 * down)


def _strip(frame: Frame, box: Box, view: _View) -> Pixels:
    seen = frame.crop(box)
    ground = np.median(seen.pixels[::2, ::2], axis=(0, 1))
    whole = Frame(np.full((box.height, box.width, 3), ground, np.uint8), box[:2])
    whole.paste(seen)
    width = 2 * round(view.stretch * box.width * STRIP_PX / box.height / 2)
    levels = np.rint(255 * (np.arange(256) / 255) ** view.gamma).astype(np.uint8)
    return normalised(resized(cv2.LUT(whole.pixels, levels), width))


def resized(picture: Pixels, width: int) -> Pixels:
    method = cv2.INTER_AREA if len(picture) > STRIP_PX else cv2.INTER_LINEAR
    return cv2.resize(picture, (width, STRIP_PX), interpolation=method)


def _classify(strip: Pixels) -> Pixels:
    """Each column's chance of each class. The network answers for two columns at a time."""
    return softmax(run_network(NETWORK, strip[None])[0, :, 0].T.reshape(-1, len(CLASSES)))


class _Character(NamedTuple):
    text: str
    start: int
    end: int
    confidence: float


def _characters(chances: Pixels) -> list[_Character]:
    """With spaces. A faint character is kept, unsure, so that "10" never passes for a sure "1"."""
    is_ink = chances[:, :2].sum(axis=1) < 0.7
    found = []
    for start, end in np.flatnonzero(np.diff(is_ink, prepend=False, append=False)).reshape(-1, 2):
        own = chances[start:end, 2:]
        shares = own.sum(axis=0) / own.sum()
        text = CLASSES[2 + shares.argmax()]
        # A slash or a colon is so narrow that the network is never sure which column it is in.
        presence = own.sum(axis=1).max() if text.isalnum() else 1
        found.append(_Character(text, int(start), int(end), float(shares.max() * presence)))
    spaced = found[:1]
    for before, after in pairwise(found):
        space = float(chances[before.end : after.start, 0].max())
        # Whether two digits are one number matters as much as what they are.
        sure = max(space, 1 - space) if (before.text + after.text).isdigit() else 1
        spaced[-1] = spaced[-1]._replace(confidence=min(spaced[-1].confidence, sure))
        if space > 0.5:
            spaced.append(_Character(" ", before.end, after.start, 1))
        spaced.append(after._replace(confidence=min(after.confidence, sure)))
    return spaced


def _words(chances: Pixels, strip: Box, line: Box) -> Iterator[Word]:
    characters, scale = _characters(chances), strip.width / len(chances)
    for match in _WORD.finditer("".join(character.text for character in characters)):
        own = characters[match.start() : match.end()]
        # Only the middle half of a character is named.
        start = own[0].start - (own[0].end - own[0].start) / 2
        end = own[-1].end + (own[-1].end - own[-1].start) / 2
        if start < LINE_PX or end > len(chances) - LINE_PX:
            continue  # it may go on beyond the strip
        left, width = strip.left + round(start * scale), round((end - start) * scale)
        confidence = min(character.confidence for character in own)
        yield Word(match[0].replace(" ", ""), Box(left, line.top, width, line.height), confidence)


def _best_readings(words: list[Word]) -> list[Word]:
    """Lines overlap. The fullest sure reading stands, and is doubted if another number is sure."""
    kept: list[Word] = []
    for word in sorted(words, key=_weight, reverse=True):
        rivals = [at for at, other in enumerate(kept) if is_same_place(word.box, other.box)]
        if not rivals:
            kept.append(word)
        for at in rivals:
            if word.is_count and word.text != kept[at].text:
                ours, theirs = kept[at].confidence, max(word.confidence, 0.5)
                share = ours * (1 - theirs) / (ours * (1 - theirs) + theirs * (1 - ours) + 1e-9)
                kept[at] = kept[at]._replace(confidence=share)
    return kept


def _weight(word: Word) -> float:
    return word.confidence**2 * len(word.text.replace(UNKNOWN, ""))


def is_same_place(one: Box, other: Box) -> bool:
    return one.contains(other.centre) or other.contains(one.centre)
