"""What a strategy is made of, and ours by name. Each can do all that the one before it can."""

import hashlib
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from .user_function import UserFunction


class Logic(IntEnum):
    """How cells are proved."""

    SINGLE_NUMBERS, PAIRS, ELIMINATION, COUNTING = range(4)


class Effort(NamedTuple):
    """The most that an exact search takes on."""

    arrangements: int
    work: int


NO_SEARCH = Effort(0, 0)


class Depth(NamedTuple):
    """How far close candidates are followed."""

    outcomes: int = 0  # the most that are looked at one move further
    doubt: float = 0.0  # by how much of its worth one may have been misjudged
    effort: Effort = NO_SEARCH  # for such an outcome


SHALLOW = Depth()


@dataclass(frozen=True)
class Strategy:
    name: str
    logic: Logic = Logic.COUNTING
    looks_ahead: bool = False
    trust: float = 0.0  # in the network: its share of a guess's score
    effort: Effort = NO_SEARCH
    depth: Depth = SHALLOW
    function: UserFunction | None = None  # makes the moves; the proofs are still ours

    def __str__(self) -> str:
        return self.name

    @property
    def compares_numbers(self) -> bool:
        return self.logic >= Logic.PAIRS

    @property
    def counts(self) -> bool:
        return self.logic is Logic.COUNTING

    @property
    def fingerprint(self) -> str:
        """Changes with its parameters, and with a user's code."""
        code = self.function and self.function.digest
        parts = self.logic.value, self.looks_ahead, self.trust, self.effort, self.depth, code
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]

    def without_search(self) -> "Strategy":
        return replace(self, effort=NO_SEARCH, depth=self.depth._replace(effort=NO_SEARCH))


SAFEST = Strategy("safest")
LOOKAHEAD = Strategy("lookahead", looks_ahead=True, effort=Effort(1_000, 20_000_000))
BEST = Strategy(
    "best",
    looks_ahead=True,
    trust=0.8,
    effort=Effort(10_000, 40_000_000),
    depth=Depth(outcomes=12, doubt=0.022, effort=Effort(300, 300_000)),
)
LADDER = {
    strategy.name: strategy
    for strategy in (
        Strategy("single-point", Logic.SINGLE_NUMBERS),
        Strategy("subset", Logic.PAIRS),
        Strategy("linear", Logic.ELIMINATION),
        SAFEST,
        LOOKAHEAD,
        BEST,
    )
}
