"""Whether a cell that was opened had to be risked."""

from dataclasses import dataclass
from typing import Literal

from ...game.position import Position
from ...game.rules import Cell
from .advice import Advice, Adviser, is_free_click, risk

# `unproved` is a guess that had no safe move beside it, but is not proved to be forced.
Kind = Literal["logical", "forced", "needless", "unproved", "unseen"]


@dataclass(frozen=True)
class Judgement:
    position: Position
    cell: Cell
    kind: Kind
    p_mine: float | None = None
    advice: Advice | None = None  # the proof of a logical move, or else the best there was


def judge(adviser: Adviser, cell: Cell, was_seen: bool = True) -> Judgement:
    """Unless `was_seen`, the player may have known more than the adviser's position shows."""
    position, analysis = adviser.position, adviser.analysis
    if cell in analysis.safe:
        return Judgement(position, cell, "logical", 0.0, adviser.move_at(cell))
    if is_free_click(position, adviser.rule) and was_seen:
        first = Advice(position, analysis, "open", cell, "first_click")
        return Judgement(position, cell, "logical", 0.0, first)
    if not was_seen:
        return Judgement(position, cell, "unseen")
    best = adviser.next_move(flags=False, near=cell)
    kind: Kind = "forced" if best and best.basis == "forced" else "unproved"
    if analysis.safe or cell in analysis.mines:
        kind = "needless"
    return Judgement(position, cell, kind, risk(analysis, cell), best)
