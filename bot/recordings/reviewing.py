"""Judges each move of a game that opened cells. A flag risks nothing, so it is passed over."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile, SweepbotError
from ..game.record import GameRecord
from ..solver.analysis import analyze_position
from ..solver.reasons.advice import Adviser
from ..solver.reasons.judging import Judgement, judge_move
from . import EVENTS_FILE


class Reviewed(NamedTuple):
    number: int  # among all the moves of the recording, from 1
    actor: str
    judgement: Judgement
    survival: float  # the chance of coming through every guess up to and with this one
    is_fatal: bool = False


class Review(NamedTuple):
    moves: list[Reviewed]
    result: str | None


def games_in(folder: Path) -> list[Path]:
    """The folder of one game, or those that `--record` has made in it."""
    if not folder.is_dir():
        raise BadFile("There is no such folder.")
    found = [*folder.glob(EVENTS_FILE)] or sorted(folder.glob(f"*/{EVENTS_FILE}"))
    if not found:
        raise BadFile(f"It holds no recording: there is no {EVENTS_FILE} in it or just below it.")
    return [file.parent for file in found]


def review_game(record: GameRecord) -> Review:
    opens = [(number, move) for number, move in enumerate(record.moves, 1) if move.opens]
    moves: list[Reviewed] = []
    survival, fatal = 1.0, record.fatal_move()
    for frame, batch in groupby(opens, key=lambda made: made[1].frame):
        adviser = _adviser(record, frame)
        for number, move in batch:
            judgement = judge_move(adviser, move, is_fatal=move is fatal)
            if moves and moves[-1].judgement == judgement:  # a click that was lost, and sent again
                moves[-1] = moves[-1]._replace(is_fatal=move is fatal)
                continue
            survival *= 1 - (judgement.p_mine or 0)
            moves.append(Reviewed(number, move.actor, judgement, survival, move is fatal))
    return Review(moves, record.result)


def _adviser(record: GameRecord, frame: int) -> Adviser:
    position, rule = record.positions[frame], record.header.rule
    try:
        return Adviser(position, analyze_position(position, rule), rule)
    except SweepbotError as cause:
        raise type(cause)(f"Frame {frame}: {cause}") from None
