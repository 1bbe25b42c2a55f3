"""A review as steps to go through: each move with its grade, and a card that says why."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from ..coaching.reviewing import Review
from ..coaching.turns import DEEP_RULES, Turn
from ..game.layout import known_mines
from ..game.position import FLAG, MINE, WRONG_FLAG, Position, showing
from ..game.record import GameRecord
from ..solver.reasons.reason import Reason
from ..solver.reasons.skills import skill_of
from .advice.cards import Card, Mark, move_card
from .advice.sentences import capital, say
from .advice.verdicts import UNSEEN_LOSS, judgement_card, summary
from .advice.words import chance

Grade = Literal[
    "plain",
    "pattern",
    "deep",
    "forced",
    "guess",
    "risky",
    "needless",
    "slip",
    "wrong_flag",
    "unproved_flag",
    "unseen",
    "unflag",
]
GRADE_NAMES: dict[Grade, str] = {
    "plain": "Logical",
    "pattern": "Pattern",
    "deep": "Deep logic",
    "forced": "Forced guess",
    "guess": "Guess",
    "risky": "Risky guess",
    "needless": "Needless guess",
    "slip": "Slip",
    "wrong_flag": "Wrong flag",
    "unproved_flag": "Unproved flag",
    "unseen": "Not seen",
    "unflag": "Unmarked",
}
KEY_GRADES: set[Grade] = {"forced", "guess", "risky", "needless", "slip", "wrong_flag"}


class Weight(NamedTuple):
    """How much a move mattered, field by field."""

    is_fatal: bool
    is_mistake: bool
    risk: float
    seconds: float


class Step(NamedTuple):
    number: int
    grade: Grade
    skill: str | None  # that a pattern or deep logic took
    card: Card
    weight: Weight


def step_of(turn: Turn) -> Step:
    grade = _grade(turn)
    skill = capital(skill_of(_key_step(turn))) if grade in ("pattern", "deep") else None
    risk = (turn.judgement.p_mine or 0.0) if turn.move.opens else 0.0
    weight = Weight(turn.is_fatal, turn.fault is not None, risk, turn.seconds)
    return Step(turn.number, grade, skill, _card(turn, grade), weight)


def key_move(weights: Sequence[Weight]) -> int:
    """The place of the fatal move, or else of the worst mistake, risk or wait, in that order."""
    return max(range(len(weights)), key=weights.__getitem__, default=0)


def review_summary(review: Review) -> str:
    text = summary([move.judgement for move in review.moves], review.result)
    return f"{text} {UNSEEN_LOSS}" if review.is_loss_unseen else text


def end_position(record: GameRecord) -> Position:
    """With the mines, if they are known."""
    end, mines = record.positions[-1], known_mines(record)
    if mines is None or record.result != "lost":
        return end
    flags = set(end.cells(FLAG))
    return showing(showing(end, mines - flags, MINE), flags - mines, WRONG_FLAG)


def _grade(turn: Turn) -> Grade:
    if turn.move.action == "unflag":
        return "unflag"
    if turn.is_fatal and turn.move.action == "chord":
        return "wrong_flag"
    if turn.is_proved and not turn.is_fatal:
        step = _key_step(turn)
        return "plain" if not step else "deep" if step.rule in DEEP_RULES else "pattern"
    if turn.fault:
        return turn.fault
    if not turn.move.opens:
        return "unproved_flag" if turn.was_seen else "unseen"
    grades: dict[str, Grade] = {"forced": "forced", "unproved": "guess", "needless": "needless"}
    return "plain" if turn.is_free and turn.was_seen else grades.get(turn.judgement.kind, "unseen")


def _key_step(turn: Turn) -> Reason | None:
    return turn.proof.inference.key_step if turn.proof.inference else None


def _card(turn: Turn, grade: Grade) -> Card:
    position, cell = turn.position, turn.move.cell
    if turn.move.opens:
        card = judgement_card(turn.judgement, turn.is_fatal)
        if grade == "slip" and turn.analysis.safe:
            return replace(card, sentences=["That looks like a slip.", *card.sentences[1:]])
        return card
    if grade == "unflag":
        verb = "took the flag off" if position[cell] == FLAG else "changed the mark on"
        return Card(position, [say("This {} {}.", verb, cell)])
    if turn.is_proved:
        card = move_card(turn.proof)
        return replace(card, sentences=[say("{} was a mine.", cell), *card.sentences[1:]])
    if grade == "unseen":
        return Card(
            position, [say("sweepbot did not see the position before {} got a flag.", cell)]
        )
    if cell in turn.analysis.safe:
        card = move_card(turn.adviser.move_at(cell))
        lead = say("The flag at {} was on a safe cell.", cell)
        return replace(card, sentences=[lead, *card.sentences[1:]])
    sentences = [
        say("Nothing proved a mine at {}.", cell),
        f"The chance of one was {chance(turn.risk)}"
        + (", and there was none." if grade == "wrong_flag" else "."),
    ]
    return Card(position, sentences, {cell: Mark("played", p_mine=turn.risk)})
