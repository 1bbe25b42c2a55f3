"""A game move by move: what each move took to see, or what was wrong with it.

`review` and `coach` both read a game through this, so they agree. Nothing is worked out until it
is asked for, since most moves are plain and `coach` has very many to get through.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..errors import BadFile, SweepbotError
from ..game.layout import known_mines
from ..game.position import FLAG, NUMBERS, WRONG_FLAG, Position
from ..game.record import GameRecord, Move
from ..game.rules import Cell
from ..solver.analysis import Analysis, analyze_position
from ..solver.reasons.advice import Advice, Adviser, is_free_click, risk
from ..solver.reasons.judging import Judgement, judge_move
from ..solver.reasons.reason import Cells, Reason
from ..solver.reasons.skills import plain_cells
from .recalling import recalled_advice

Fault = Literal[
    "needless",  # a guess while a cell was safe, or on a mine that takes some thought to see
    "slip",  # a click on a mine that single numbers show
    "wrong_flag",  # a flag on a cell with no mine, or a risk that came of trusting flags
    "risky",  # a guess that had to be made, but in a much worse place than the best
]

DEEP_RULES = ("subsets", "overlaps", "count", "contradiction")  # that nobody sees at a glance
CLEARLY_RISKIER = 0.05  # than the best guess; good guesses differ by less


@dataclass
class Turn:
    record: GameRecord
    number: int  # among all the moves of the game, from 1
    move: Move
    is_fatal: bool
    mines: Cells | None  # where they turned out to be
    settled: set[Cell]  # by the reasons for earlier moves; all the turns of a game share it
    analyses: dict[int, Adviser]  # of the latest frame, which several turns may share

    @property
    def position(self) -> Position:
        return self.record.positions[self.move.frame]

    @property
    def seconds(self) -> float:
        """Since the move before."""
        return max(0.0, self.move.time - self._before.time)

    @property
    def travel(self) -> float:
        """How many cells the pointer had to go."""
        return math.dist(self.move.cell, self._before.cell)

    @property
    def _before(self) -> Move:
        return self.record.moves[max(self.number - 2, 0)]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.move.opens or (self.move.cell,)

    @cached_property
    def adviser(self) -> Adviser:
        frame, rule = self.move.frame, self.record.header.rule
        if frame not in self.analyses:
            self.analyses.clear()
            try:
                analysis = analyze_position(self.position, rule)
            except SweepbotError as cause:
                raise type(cause)(f"Frame {frame}: {cause}") from None
            self.analyses[frame] = Adviser(self.position, analysis, rule)
        return self.analyses[frame]

    @property
    def analysis(self) -> Analysis:
        return self.adviser.analysis

    @property
    def was_seen(self) -> bool:
        """Whether the position holds all that the player had to go by."""
        return self.move.seen and not self.position.doubtful

    @property
    def is_free(self) -> bool:
        return is_free_click(self.position, self.record.header.rule)

    @cached_property
    def is_plain(self) -> bool:
        """Whether single numbers prove the move right."""
        return self._is_right(*plain_cells(self.position))

    @cached_property
    def is_proved(self) -> bool:
        return self._is_right(self.analysis.safe, self.analysis.mines)

    def _is_right(self, safe: Cells, mines: Cells) -> bool:
        return (mines if self.move.action == "flag" else safe).issuperset(self.cells)

    @cached_property
    def proof(self) -> Advice:
        """Of a proved move."""
        advice = recalled_advice(self.adviser, self.cells[0], self.settled, self.move.cell)
        self.settled.update(*(reason.cells for reason in advice.proof))
        return advice

    @cached_property
    def judgement(self) -> Judgement:
        """Of a move that opened cells."""
        if self.is_fatal or not self.is_proved:
            return judge_move(self.adviser, self.move, self.is_fatal)
        chord = self.move.cell if self.move.action == "chord" else None
        return Judgement(self.position, self.cells[0], "logical", 0.0, self.proof, chord)

    @cached_property
    def key_step(self) -> Reason | None:
        """What a proved move took to see, beyond single numbers and what was seen before."""
        step = self.adviser.key_step(self.cells[0])
        if not step or step.cells <= self.settled:
            return None
        self.settled.update(step.cells)
        return step

    @cached_property
    def missed_step(self) -> Reason | None:
        """What would have spared a needless guess. None if single numbers would have.

        It counts even if an earlier move seemed to use it, since that move may have been luck.
        """
        _, step = self.adviser.easiest_safe() or (None, None)
        cell = self.move.cell
        return step or (self.adviser.key_step(cell) if cell in self.analysis.mines else None)

    @property
    def risk(self) -> float:
        return max(risk(self.analysis, cell) for cell in self.cells)

    @cached_property
    def extra_risk(self) -> float:
        """Over that of the best guess, where there was no safe cell."""
        analysis = self.analysis
        # A 50/50 that nothing can settle costs the same whenever it is taken.
        is_flip = analysis.coin_flip and math.isclose(self.risk, 0.5)
        if is_flip or not analysis.guess or not analysis.exact:
            return 0.0
        return max(0.0, self.risk - risk(analysis, analysis.guess))

    @cached_property
    def fault(self) -> Fault | None:
        """Only what the player could have avoided."""
        if self.move.action == "unflag" or not self.was_seen or self.is_proved or self.is_free:
            return None
        safe, cell = self.analysis.safe, self.move.cell
        if self.move.action == "flag":
            return "wrong_flag" if safe and self._has_no_mine(cell) else None
        if safe and (self.trusted_flags or all(self.position[c] == FLAG for c in safe)):
            return "wrong_flag"
        if cell in self.analysis.mines:
            return "slip" if cell in plain_cells(self.position)[1] else "needless"
        if safe:
            return "needless"
        return "risky" if self.extra_risk > CLEARLY_RISKIER else None

    @cached_property
    def trusted_flags(self) -> list[Cell]:
        """The unproved flags by which an unproved move looked safe."""
        position, cell = self.position, self.move.cell
        numbers = [cell] if self.move.action == "chord" else position.around(cell, NUMBERS)
        full = (n for n in numbers if len(position.around(n, FLAG)) >= int(position[n]))
        flags = {flag for number in full for flag in position.around(number, FLAG)}
        return sorted(flags - self.analysis.mines)

    def _has_no_mine(self, cell: Cell) -> bool:
        if self.mines is not None:
            return cell not in self.mines
        return cell in self.analysis.safe or self.record.positions[-1][cell] in NUMBERS + WRONG_FLAG

    @property
    def blamed_flag(self) -> int | None:
        """The number of the move that placed a wrong flag which this one trusted."""
        wrong = set(filter(self._has_no_mine, self.trusted_flags))
        earlier = enumerate(self.record.moves[: self.number - 1], 1)
        return max((n for n, m in earlier if m.action == "flag" and m.cell in wrong), default=None)


def turns_of(record: GameRecord) -> Iterator[Turn]:
    """Every move in order, and a click that had to be sent again once."""
    if len({(position.width, position.height) for position in record.positions}) > 1:
        raise BadFile("Its frames are of more than one size of board.")
    is_fatal = {number: fatal for number, _, fatal in record.opening_moves()}
    mines, settled, analyses = known_mines(record), set[Cell](), dict[int, Adviser]()
    for number, move in enumerate(record.moves, 1):
        if record.positions and (number in is_fatal or not move.opens):
            if move.cell not in record.positions[0]:
                raise BadFile(f"Move {number} is at {move.cell}, which is not on the board.")
            yield Turn(record, number, move, is_fatal.get(number, False), mines, settled, analyses)
