"""What `coach` notes of one game. It is small and holds no board, so it can be kept."""

import math
from bisect import bisect
from collections import defaultdict
from statistics import fmean
from typing import Literal

from msgspec import Struct

from ..game.effort import three_bv
from ..game.record import GameRecord
from ..game.rules import Cell
from ..solver.reasons.reason import Reason
from ..solver.reasons.skills import skill_of
from .turns import Fault, Turn, turns_of

Cause = Literal["forced", "needless", "wrong_flag", "slip", "unseen"]

REACHES = (1.5, 3.0, 7.0)  # cells; the times of moves compare only over a like distance
QUICKEST, LONGEST = 0.05, 20.0  # seconds: any less is one gesture, and any more is a break


class Skill(Struct, frozen=True, array_like=True):
    name: str  # of the pattern, or else of the kind of argument
    rule: str | None  # None for single numbers

    @classmethod
    def of(cls, step: Reason | None) -> "Skill":
        return cls(skill_of(step), step.rule if step else None)


class Find(Struct, array_like=True):
    """A move that took more than single numbers to see."""

    move: int
    skill: Skill
    seconds: float | None  # None if its time says nothing of the player
    reach: int


class Mistake(Struct, array_like=True):
    move: int
    fault: Fault
    is_fatal: bool
    is_flag: bool  # it placed one, and so risked nothing yet
    losses: float  # how many games it costs
    seconds: float  # that it wasted
    skill: Skill  # that would have spared a needless guess
    is_repeat: bool  # that very step was missed before


class Pace(Struct, array_like=True):
    """The plain moves of one reach."""

    reach: int
    moves: int
    log_seconds: float  # their mean


class Study(Struct):
    board: str
    result: str | None
    seconds: float
    three_bv: int | None
    clicks: int
    played_at: float | None
    is_unaided: bool  # no advice was on show, and the bot made no move
    moves: int = 0  # the person's
    loss: Cause | None = None
    finds: list[Find] = []
    mistakes: list[Mistake] = []
    paces: list[Pace] = []


def study_game(record: GameRecord) -> Study:
    """Only the person's moves count."""
    board = record.positions[-1].size if record.positions else ""
    is_unaided = record.actor == "person" and not record.is_aided
    study = Study(
        board,
        record.result,
        record.seconds,
        three_bv(record),
        record.clicks,
        record.played_at,
        is_unaided,
        loss="unseen" if record.result == "lost" else None,
    )
    plain: dict[int, list[float]] = defaultdict(list)
    missed: set[Cell] = set()
    for turn in turns_of(record):
        if turn.move.actor != "person":
            study.loss = None if turn.is_fatal else study.loss
            continue
        study.moves += 1
        if turn.is_fatal:
            study.loss = _cause(turn)
        if not turn.was_seen or turn.move.action == "unflag" or turn.is_free:
            continue
        seconds = min(max(turn.seconds, QUICKEST), LONGEST) if is_unaided else None
        reach = bisect(REACHES, turn.travel)
        if not turn.is_plain and not turn.is_proved:
            if turn.fault:
                study.mistakes.append(_mistake(turn, turn.fault, missed))
        elif not turn.is_plain and (step := turn.key_step):
            study.finds.append(Find(turn.number, Skill.of(step), seconds, reach))
        elif seconds and turn.move.action != "chord":  # which often comes in one go with its flag
            plain[reach].append(math.log(seconds))
    study.paces = [Pace(reach, len(logs), fmean(logs)) for reach, logs in plain.items()]
    return study


def _cause(turn: Turn) -> Cause:
    if turn.move.action == "chord":
        return "wrong_flag"
    if not turn.was_seen or turn.is_proved or turn.is_free:
        return "unseen"
    return "forced" if turn.fault is None or turn.fault == "risky" else turn.fault


def _mistake(turn: Turn, fault: Fault, missed: set[Cell]) -> Mistake:
    """A guess costs its risk, whether or not luck was kind. Flags and slips cost what they did."""
    is_flag = turn.move.action == "flag"
    losses = {"needless": turn.risk, "risky": turn.extra_risk}.get(fault, float(turn.is_fatal))
    step = turn.missed_step if fault == "needless" else None
    is_repeat = bool(step and step.cells <= missed)
    missed.update(step.cells if step else ())
    seconds = _wasted_on_flag(turn) if is_flag else 0.0
    skill = Skill.of(step)
    return Mistake(turn.number, fault, turn.is_fatal, is_flag, losses, seconds, skill, is_repeat)


def _wasted_on_flag(turn: Turn) -> float:
    """The time of placing it, and of taking it off again."""
    moves = turn.record.moves
    later = (n for n in range(turn.number, len(moves)) if moves[n].cell == turn.move.cell)
    removal = next((moves[n].time - moves[n - 1].time for n in later), 0.0)
    return min(turn.seconds, LONGEST) + min(max(removal, 0.0), LONGEST)
