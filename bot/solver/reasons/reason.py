"""A reason as data, which the text, the pictures and the JSON all render."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...game.rules import Cell

Cells = frozenset[Cell]
NO_CELLS: Cells = frozenset()

RuleName = Literal[
    "has_all", "needs_all", "subset", "overlap", "pattern", "subsets", "count", "contradiction"
]
_DIFFICULTY: dict[RuleName, int] = {
    "has_all": 0,
    "needs_all": 0,
    "subset": 1,
    "overlap": 2,
    "pattern": 2,
    "subsets": 3,
    "count": 4,
    "contradiction": 5,
}


class Clue(NamedTuple):
    """A number, less what is known around it: `needs` of these cells are mines."""

    number: Cell
    cells: Cells
    needs: int


class Area(NamedTuple):
    """Numbers whose cells hold at least, or at most, so many mines."""

    clues: tuple[Clue, ...]
    mines: int


class Step(NamedTuple):
    """A number decides some cells. None stands for the mine count."""

    number: Cell | None
    cells: Cells
    are_mines: bool


class Clash(NamedTuple):
    """A number, or the mine count, gets too many mines or too few."""

    number: Cell | None
    has_too_many: bool
    apart: tuple[Cell, ...] = ()  # numbers that share no cell, and so cannot meet the count


class Case(NamedTuple):
    """A supposition and what follows from it: a clash, or else two cases that both fail."""

    cell: Cell
    is_mine: bool
    steps: tuple[Step, ...]
    clash: Clash | None
    cases: tuple["Case", ...] = ()


@dataclass(frozen=True)
class Reason:
    """`safe` and `mines` follow from the clues, given cells that have been proved before.

    In the rules that compare numbers, the last clue is the outer one, or the one that needs more.
    """

    rule: RuleName
    clues: tuple[Clue, ...]
    safe: Cells = NO_CELLS
    mines: Cells = NO_CELLS
    known_safe: Cells = NO_CELLS
    known_mines: Cells = NO_CELLS
    pattern: str | None = None  # its familiar name
    mines_left: int | None = None  # only if it rests on the mine total
    areas: tuple[Area, ...] = ()
    refutation: Case | None = None  # None if there are too many cases to follow

    @property
    def numbers(self) -> list[Cell]:
        return [clue.number for clue in self.clues]

    @property
    def cells(self) -> Cells:
        return self.safe | self.mines


Proof = tuple[Reason, ...]  # each rests on proved flags and those before it; the last is the point


def effort(proof: Proof) -> tuple[int, int]:
    """Its hardest rule, then its size. A player takes in a named pattern as fast as a pair."""
    sizes = (2 if reason.rule == "pattern" else len(reason.clues) for reason in proof)
    return max(_DIFFICULTY[reason.rule] for reason in proof), sum(sizes)


@dataclass(frozen=True)
class Inference:
    """A reason, linked to those that proved its known cells. Long proofs share their links."""

    reason: Reason
    number: int = field(compare=False)  # higher than that of any which it rests on
    rests_on: tuple["Inference", ...] = field(compare=False, repr=False)

    def proof(self) -> Proof:
        found, waiting = {self.number: self.reason}, [self]
        while waiting:
            for earlier in waiting.pop().rests_on:
                if earlier.number not in found:
                    found[earlier.number] = earlier.reason
                    waiting.append(earlier)
        return tuple(found[number] for number in sorted(found))
