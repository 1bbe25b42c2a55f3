"""The one move to offer next, with its proof."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

from ...game.position import COVERED, FLAG, Position, covering
from ...game.rules import Cell, Rule
from ..analysis import Analysis
from .forcing import arrangements_that_force
from .proving import Prover
from .reason import Cells, Inference, Proof, Reason, difficulty, effort

Action = Literal["open", "flag", "unflag"]
# A guess is `forced` only once that is proved.
Basis = Literal["proof", "first_click", "forced", "guess"]


@dataclass(frozen=True)
class Advice:
    position: Position
    analysis: Analysis
    action: Action
    cell: Cell
    basis: Basis
    inference: Inference | None = None
    arrangements: tuple[Cells, ...] = ()  # that force a guess

    @cached_property
    def proof(self) -> Proof:
        return self.inference.proof() if self.inference else ()

    @property
    def is_guess(self) -> bool:
        return self.basis in ("forced", "guess")

    @property
    def p_mine(self) -> float:
        return 0.0 if self.basis == "first_click" else risk(self.analysis, self.cell)


def risk(analysis: Analysis, cell: Cell) -> float:
    return analysis.p_mine[cell[1]][cell[0]] or 0.0


def is_free_click(position: Position, rule: Rule) -> bool:
    """A cell that could not be read, or lies beyond a cut, may be open already."""
    return position.state == "fresh" and rule is not Rule.UNSAFE and position.is_all_seen


class Adviser:
    """For one position."""

    def __init__(self, position: Position, analysis: Analysis, rule: Rule = Rule.CLASSIC) -> None:
        self.position, self.analysis, self.rule = position, analysis, rule

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self.position, self.analysis)

    @cached_property
    def _quick_prover(self) -> Prover:
        return Prover(self.position, self.analysis, skips_plain=True)

    def key_step(self, cell: Cell) -> Reason | None:
        """The hardest step in the proof of a proved cell. None if single numbers are enough."""
        inference = self._quick_prover.inference(cell)
        return inference.key_step if inference else None

    def easiest_safe(self) -> tuple[Cell, Reason | None] | None:
        """The safe cell that is easiest to see, and its key step."""
        prover, safe = self._quick_prover, self.analysis.safe
        found = filter(None, map(safe.intersection, chain([prover.given_safe], prover.rounds())))
        cells = sorted(next(found, ()))
        steps = ((cell, self.key_step(cell)) for cell in cells)
        return min(steps, key=lambda pair: difficulty(pair[1]), default=None)

    def next_move(self, flags: bool = True, near: Cell | None = None) -> Advice | None:
        """The simplest move, and of equally simple ones the nearest. None if nothing is left."""
        position = self.position
        safe = self.analysis.safe
        wrong = safe.intersection(position.cells(FLAG))
        # Some clients refuse more flags than mines.
        if flags and (position.total is None or position.count(FLAG) < position.total):
            mines = self.analysis.mines.difference(position.cells(FLAG))
        else:
            mines = frozenset()
        # A wrong flag comes first, since a chord beside it loses the game.
        choices = (wrong, safe | mines) if flags else (safe - wrong, wrong)
        if not (wanted := next(filter(None, choices), None)):
            return self.guess()
        cells = next(filter(None, map(wanted.intersection, self._prover.rounds())))

        def order(cell: Cell) -> tuple[object, ...]:
            distance = math.dist(cell, near) if near else 0
            return effort(self.move_at(cell).proof), distance, cell in mines, cell[::-1]

        return self.move_at(min(cells, key=order))

    def proved_moves(self) -> Iterator[Advice]:
        """One for each safe cell and each mine that has no flag, the simplest first."""
        seen = self.analysis.safe | self.analysis.mines
        return (self.move_at(c) for cells in self._prover.rounds() for c in cells if c in seen)

    def all_moves(self) -> list[Advice]:
        """The next move, then every other that is proved. With no safe cell, the guess is first."""
        if self.position.state in ("won", "lost"):
            return []
        if not (first := self.guess() or self.next_move()):
            return []
        return [first, *(move for move in self.proved_moves() if move.cell != first.cell)]

    def move_at(self, cell: Cell) -> Advice:
        """For a cell that is proved."""
        action = "flag" if cell in self.analysis.mines else self._to_open(cell)
        inference = self._prover.inference(cell)
        return Advice(self.position, self.analysis, action, cell, "proof", inference)

    def proving(self, cell: Cell) -> "Adviser":
        """One that has a proof for this cell even if it has a flag, which is otherwise taken as
        proved before."""
        if self.position[cell] != FLAG or cell not in self.analysis.mines:
            return self
        return Adviser(covering(self.position, self.position.cells(FLAG)), self.analysis, self.rule)

    def guess(self) -> Advice | None:
        position, analysis = self.position, self.analysis
        if not (cell := analysis.guess):
            return None
        if is_free_click(position, self.rule):
            return Advice(position, analysis, self._to_open(cell), cell, "first_click")
        found = arrangements_that_force(position, analysis)
        basis: Basis = "forced" if found else "guess"
        return Advice(position, analysis, self._to_open(cell), cell, basis, arrangements=found)

    def _to_open(self, cell: Cell) -> Action:
        """Some clients ignore a click on a question mark, too."""
        return "open" if self.position[cell] == COVERED else "unflag"
