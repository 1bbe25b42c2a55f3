"""Weighs every total that a board could have against the numbers that stand around it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...frame import Box
from ...game.position import FLAG, NUMBERS, Position
from ...game.rules import standard_total
from .roles import Role
from .words import Word

LEAST_BELIEF = 0.95
LEAST_CONFIDENCE = 0.9  # of a number's reading

# How much likelier a number in a role is to be the mines that remain, or else the fixed total,
# than to be neither. These are judgements of what clients do, not measurements.
ODDS = {
    Role.MINES_LEFT: (300, 0),
    Role.TOTAL: (3, 300),
    Role.FLAGS: (300, 1),
    Role.MINES: (300, 100),
    Role.BESIDE_MINE: (300, 50),
    Role.LEFT_OF_FACE: (300, 1),
    Role.RIGHT_OF_FACE: (50, 0),
    Role.BESIDE_TIMER: (30, 3),
    Role.UNLABELLED: (0.5, 0.05),
}
FRACTION_ODDS = 300  # for one that the flags bear out
SURE_ODDS = 100
FAR_ODDS = 0.01  # a number beyond the game's panels may belong to the page around it
FALL_ODDS = 10  # for each time that a number fell by as many as the flags rose


class Total(NamedTuple):
    mines: int
    counter: Word
    counts_down: bool = False  # by its label or its place


def likeliest_total(
    position: Position, roles: Mapping[Word, Role], falls: Mapping[Word, int], panels: Box
) -> Total | None:
    """The total that a number gives, if it is far likelier than all other totals together."""
    belief = _prior(position)
    strongest: dict[int, tuple[float, Word]] = {}
    flags = position.count(FLAG)
    # A client that counts the flags up often leaves its number of mines fixed.
    counts_up = flags > 0 and any(word.number == flags for word in roles)
    for word, seen in roles.items():
        role = Role.MINES if counts_up and seen is Role.BESIDE_MINE else seen
        trust = word.confidence * (1 if panels.overlap(word.box).area else FAR_ODDS)
        support = np.ones_like(belief)
        for total, weight in _suggestions(word, role, falls.get(word, 0), position):
            if not 0 < total < len(belief):
                continue
            support[total] += trust * weight
            # A number that is unclear or stuck can cast doubt on a total, but not give one.
            if weight and word.confidence >= LEAST_CONFIDENCE and not is_stuck(word, position):
                strongest[total] = max(strongest.get(total, (0, word)), (weight, word))
        belief *= support
    best = int(belief.argmax())
    if best in strongest and belief[best] > LEAST_BELIEF * belief.sum():
        word = strongest[best][1]
        remaining, fixed = ODDS.get(roles[word], (0, 0))
        return Total(best, word, remaining > SURE_ODDS * fixed)
    return None


def fraction_total(word: Word, flags: int) -> int | None:
    """From "flags/total" or "remaining/total", which the board's own flags must bear out."""
    if not (match := re.fullmatch(r"(\d{1,5})/(\d{1,5})", word.text)):
        return None
    part, total = map(int, match.groups())
    return total if flags in (part, total - part) else None


def is_stuck(counter: Word, position: Position) -> bool:
    """At 0 before the end: some counters stop there, however many flags are placed."""
    return counter.number == 0 and _unopened(position) > position.count(FLAG)


def _suggestions(
    word: Word, role: Role, falls: int, position: Position
) -> Iterator[tuple[int, float]]:
    """Totals, each with how much likelier it makes this word than chance would."""
    flags, number = position.count(FLAG), word.number
    if total := fraction_total(word, flags):
        if role in ODDS or role is Role.PLACED:
            yield total, FRACTION_ODDS * _rarity(total)
    elif number is not None and (falls or role in ODDS):
        # A number that equals the flags may just count them.
        remaining, fixed = ODDS.get(role if number != flags else Role.UNLABELLED, (0.01, 0))
        yield number + flags, remaining * FALL_ODDS**falls * _rarity(number)
        yield number, fixed * _rarity(number)


def _rarity(number: int) -> float:
    """One over the chance that a timer or a score shows just this number."""
    return 4 * (abs(number) + 5)


def _prior(position: Position) -> NDArray[np.float64]:
    """The chance of each total from 0 up: about one cell in seven, and often a round number."""
    cells = position.width * position.height
    totals = np.arange(1, cells + 1)
    usual_density = np.exp(-0.5 * (np.log(totals / cells / 0.15) / 0.4) ** 2)
    chances = (usual_density + 0.01) / totals * np.where(totals % 5, 1, 5) * (totals <= cells / 2)
    chances = np.append(0, chances / max(chances.sum(), 1e-9))
    if usual := standard_total(position.width, position.height):
        chances[usual] += 3  # three boards in four
    # A player seldom places more flags than there are mines.
    chances[: position.count(FLAG)] *= 0.05
    return np.asarray(chances[: _unopened(position) + 1])


def _unopened(position: Position) -> int:
    return position.width * position.height - position.count(NUMBERS)
