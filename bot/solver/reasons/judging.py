"""Whether a cell that was opened had to be risked."""

from dataclasses import dataclass, replace
from typing import Literal

from ...game.position import FLAG, Position
from ...game.record import Move
from ...game.rules import Cell
from .advice import Advice, Adviser, is_free_click, risk

# `unproved` is a guess that had no safe move beside it, but is not proved to be forced.
Kind = Literal["logical", "forced", "needless", "unproved", "wrong_flag", "unseen"]


@dataclass(frozen=True)
class Judgement:
    position: Position
    cell: Cell
    kind: Kind
    p_mine: float | None = None
    advice: Advice | None = None  # the proof of a logical move, or else the best there was
    chord: Cell | None = None  # the number that was clicked, if the cell was opened so
    flags: tuple[Cell, ...] = ()  # the unproved ones that a fatal chord trusted


def judge_move(adviser: Adviser, move: Move, is_fatal: bool) -> Judgement:
    """A chord is judged by the riskiest cell that it opened. It can only lose by a wrong flag."""
    position, analysis = adviser.position, adviser.analysis
    was_seen = move.seen and not position.doubtful  # such a cell may have been the player's clue
    if move.action != "chord":
        return judge(adviser, move.cell, was_seen)
    cell = max(move.around, key=lambda cell: risk(analysis, cell))
    if not is_fatal:
        return replace(judge(adviser, cell, was_seen), chord=move.cell)
    cell = cell if move.around[-1] in analysis.safe else move.around[-1]
    flags = tuple(c for c in position.around(move.cell, FLAG) if c not in analysis.mines)
    advice = next((adviser.move_at(flag) for flag in flags if flag in analysis.safe), None)
    return Judgement(position, cell, "wrong_flag", risk(analysis, cell), advice, move.cell, flags)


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
