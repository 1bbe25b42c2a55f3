"""Board sizes, neighbours and first-click rules."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from ..errors import BadPosition, TooLarge

Cell = tuple[int, int]  # (x, y) from the top left
Side = Literal["left", "top", "right", "bottom"]
SIDES: tuple[Side, ...] = ("left", "top", "right", "bottom")

LONGEST_SIDE = 255
USUAL_DENSITY = 0.18  # between Intermediate's and Expert's


@lru_cache(maxsize=4096)
def neighbours(cell: Cell, width: int, height: int) -> tuple[Cell, ...]:
    x, y = cell
    return tuple(
        (i, j)
        for j in range(max(y - 1, 0), min(y + 2, height))
        for i in range(max(x - 1, 0), min(x + 2, width))
        if (i, j) != cell
    )


def check_size(width: int, height: int, mines: int | None) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise TooLarge(
            f"A {width}x{height} board is past the limit of {LONGEST_SIDE}x{LONGEST_SIDE}."
        )
    if min(width, height) < 1:
        raise BadPosition(f"A {width}x{height} board has no cells.")
    if mines is not None and not 0 <= mines <= width * height:
        raise BadPosition(f"A {width}x{height} board cannot hold {mines} mines.")


class Rule(StrEnum):
    """What a client promises about the first click."""

    CLASSIC = "classic"  # it is no mine
    OPENING = "opening"  # nor are its neighbours
    UNSAFE = "unsafe"  # nothing

    def mine_free(self, click: Cell, width: int, height: int) -> set[Cell]:
        if self is Rule.OPENING:
            return {click, *neighbours(click, width, height)}
        return {click} if self is Rule.CLASSIC else set()


class Level(NamedTuple):
    width: int
    height: int
    mines: int

    @classmethod
    def parse(cls, text: str) -> "Level":
        """A level from its name, or from WxHxM."""
        name = text.strip().lower()
        if name in LEVELS:
            return LEVELS[name]
        if not (match := re.fullmatch(r"(\d{1,9})x(\d{1,9})x(\d{1,9})", name)):
            raise BadPosition(f"{text!r} is not a level: give {', '.join(LEVELS)} or WxHxM.")
        level = cls(*map(int, match.groups()))
        check_size(*level)
        return level

    def __str__(self) -> str:
        return f"{self.width}x{self.height}x{self.mines}"


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}


def standard_total(width: int, height: int) -> int | None:
    """The mines that nearly all clients put on a board of this size, if it is a standard one."""
    for level in (*LEVELS.values(), Level(8, 8, 10)):
        if sorted((width, height)) == sorted((level.width, level.height)):
            return level.mines
    return None


def assumed_total(width: int, height: int) -> int:
    return standard_total(width, height) or round(USUAL_DENSITY * width * height)
