"""The strategies by name, weakest first. Each can do all that the one before it can."""

from enum import StrEnum


class Strategy(StrEnum):
    SINGLE_POINT = "single-point"
    SUBSET = "subset"
    LINEAR = "linear"
    SAFEST = "safest"
    LOOKAHEAD = "lookahead"
    BEST = "best"

    @property
    def compares_numbers(self) -> bool:
        return self is not Strategy.SINGLE_POINT

    @property
    def counts(self) -> bool:
        return self in (Strategy.SAFEST, Strategy.LOOKAHEAD, Strategy.BEST)
