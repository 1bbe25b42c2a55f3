"""A reason as data, which the text, the pictures and the JSON all render."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from ...game.rules import Cell

Cells = frozenset[Cell]
NO_CELLS: Cells = frozenset()

# From the easiest. A player takes in a named pattern faster than the pair that it starts with.
RuleName = Literal[
    "has_all",
    "needs_all",
    "subset",
    "pattern",
    "overlap",
    "subsets",
    "overlaps",
    "count",
    "contradiction",
]
_DIFFICULTY = {rule: max(0, rank - 1) for rank, rule in enumerate(get_args(RuleName))}


class Clue(NamedTuple):
    """A number, less what is known around it: `needs` of these cells are mines."""

    number: Cell
    cells: Cells
    needs: int


class Group(NamedTuple):
    """Cells that hold at least, or at most, so many mines, because of these numbers."""

    clues: tuple[Clue, ...]
    cells: Cells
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

    In the rules that compare numbers, the last clue is the one that the others are held against.
    """

    rule: RuleName
    clues: tuple[Clue, ...]
    safe: Cells = NO_CELLS
    mines: Cells = NO_CELLS
    known_safe: Cells = NO_CELLS
    known_mines: Cells = NO_CELLS
    pattern: str | None = None  # its familiar name
    mines_left: int | None = None  # only if it rests on the mine total
    areas: tuple[Group, ...] = ()  # of a count
    refutation: Case | None = None  # None if there are too many cases to follow

    @property
    def numbers(self) -> list[Cell]:
        return [clue.number for clue in self.clues]

    @property
    def cells(self) -> Cells:
        return self.safe | self.mines

    @property
    def groups(self) -> tuple[Group, ...]:
        """What a counting argument adds up. They share no cell."""
        if self.rule not in ("subset", "overlap", "subsets", "overlaps"):
            return self.areas
        *arms, centre = self.clues
        return tuple(
            Group((arm,), arm.cells & centre.cells, arm.needs - len(arm.cells & self.mines))
            for arm in arms
        )


Proof = tuple[Reason, ...]  # each rests on proved flags and those before it; the last is the point


def difficulty(reason: Reason | None) -> int:
    """0 for one number, and for no reason at all."""
    return _DIFFICULTY[reason.rule] if reason else 0


def effort(proof: Proof) -> tuple[int, int]:
    """Its hardest rule, then its size. A named row counts as a pair."""
    sizes = (2 if reason.rule == "pattern" else len(reason.clues) for reason in proof)
    return max(map(difficulty, proof)), sum(sizes)


@dataclass(frozen=True)
class Inference:
    """A reason, linked to those that proved its known cells. Long proofs share their links."""

    reason: Reason
    number: int = field(compare=False)  # higher than that of any which it rests on
    rests_on: tuple["Inference", ...] = field(compare=False, repr=False)
    # The hardest step of its proof, unless single numbers are enough.
    key_step: Reason | None = field(compare=False, repr=False)

    def proof(self) -> Proof:
        found, waiting = {self.number: self.reason}, [self]
        while waiting:
            for earlier in waiting.pop().rests_on:
                if earlier.number not in found:
                    found[earlier.number] = earlier.reason
                    waiting.append(earlier)
        return tuple(found[number] for number in sorted(found))
