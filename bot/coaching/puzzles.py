"""Puzzles: positions in which the player erred or hesitated, and which logic can solve."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..game.position import FLAG, QUESTION, covering
from ..game.record import GameRecord
from ..game.rules import Cell
from ..solver.reasons.advice import Adviser
from ..solver.reasons.reason import Reason
from .report import Moment, Report
from .turns import Turn, turns_of

MOST_PUZZLES, MOST_FOR_ONE_ADVICE = 12, 4
MOST_TRIED = 40  # moments of one list; each means loading a game
MARGIN = 2  # cells around the proof that the puzzle shows, so that its frame gives nothing away


@dataclass(frozen=True)
class Puzzle:
    moment: Moment
    advice: int | None  # its place in the report's advice
    turn: Turn
    adviser: Adviser  # for the position with only its proved flags, since the others would mislead
    wants_mine: bool  # and otherwise a safe cell
    answers: list[Cell]  # the intended one, and then the others by their distance from it
    step: Reason | None  # the hardest on the way to it
    numbers: list[Cell]  # to start from
    area: tuple[int, int, int, int]  # the first and last column and row to look at


def puzzles_for(report: Report, load: Callable[[int], GameRecord | None]) -> list[Puzzle]:
    """Some for each piece of advice, and then the worst other mistakes."""
    puzzles: list[Puzzle] = []

    def made(moments: Iterable[Moment], advice: int | None) -> Iterator[Puzzle]:
        for moment in islice(moments, MOST_TRIED):
            is_new = all(moment != puzzle.moment for puzzle in puzzles)
            record = load(moment.game) if is_new else None
            puzzle = record and _puzzle(record, moment, advice)
            if puzzle and not any(_are_alike(puzzle, other) for other in puzzles):
                yield puzzle

    for advice, weakness in enumerate(report.advice):
        for puzzle in islice(made(weakness.moments, advice), MOST_FOR_ONE_ADVICE):
            puzzles.append(puzzle)
    for puzzle in islice(made(report.mistakes, None), MOST_PUZZLES - len(puzzles)):
        puzzles.append(puzzle)
    return puzzles


def _are_alike(one: Puzzle, other: Puzzle) -> bool:
    return one.moment.game == other.moment.game and one.answers[0] == other.answers[0]


def _lesson(turn: Turn) -> Cell | None:
    """The cell that the player should have seen, or seen sooner. None if a guess was forced."""
    safe, played = turn.analysis.safe, turn.move.cell
    if turn.is_proved:
        return turn.cells[0]
    if wrongly_flagged := safe.intersection([played, *turn.trusted_flags]):
        return min(wrongly_flagged)
    if turn.fault == "slip" or (played in turn.analysis.mines and turn.missed_step):
        return played
    best = turn.adviser.next_move(flags=False, near=played) if safe else None
    return best.cell if best else None


def _puzzle(record: GameRecord, moment: Moment, advice: int | None) -> Puzzle | None:
    turn = next(turn for turn in turns_of(record) if turn.number == moment.move)
    if not (cell := _lesson(turn)):
        return None
    analysis = turn.analysis
    found = analysis.mines.intersection(turn.position.cells(FLAG)) - {cell}
    position = covering(turn.position, set(turn.position.cells(FLAG + QUESTION)) - found)
    adviser = Adviser(position, analysis, turn.adviser.rule)
    if not (inference := adviser.move_at(cell).inference):
        return None
    key = inference.key_step
    step = key or inference.reason
    wants_mine = cell in analysis.mines
    right = analysis.mines - found if wants_mine else analysis.safe
    answers = sorted(right, key=lambda other: (math.dist(other, cell), other))
    area = 0, 0, position.width - 1, position.height - 1
    if step.mines_left is None:
        xs, ys = zip(cell, *step.numbers, *inference.reason.numbers, strict=True)
        near = min(xs) - MARGIN, min(ys) - MARGIN, max(xs) + MARGIN, max(ys) + MARGIN
        area = max(near[0], 0), max(near[1], 0), min(near[2], area[2]), min(near[3], area[3])
    return Puzzle(moment, advice, turn, adviser, wants_mine, answers, key, step.numbers, area)
