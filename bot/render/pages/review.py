"""The review page: a game's moves, each with its board, its grade and the reason for that."""

from collections.abc import Sequence

from ...coaching.reviewing import Review
from ...coaching.turns import Turn
from ...game.effort import three_bv
from ...game.position import COVERED, Position
from ...game.record import GameRecord
from ..advice.cards import Card
from ..advice.verdicts import UNSEEN_LOSS
from ..advice.words import chance
from ..reviewing import (
    GRADE_NAMES,
    KEY_GRADES,
    Weight,
    end_position,
    key_move,
    step_of,
)
from .document import Data, card_data, document, packed, places, risks_data, short_names

MOST_ARRANGEMENTS = 24


class GameSteps:
    """Takes a game's turns one at a time, and keeps only what the page needs of each."""

    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._steps: list[Data] = []
        self._rows: Sequence[str] = ()
        self._weights: list[Weight] = []

    def add(self, turn: Turn) -> None:
        move, (number, grade, skill, card, weight) = turn.move, step_of(turn)
        step = {
            "number": number,
            "action": move.action,
            "place": places(turn.position, [move.cell])[0],
            "seconds": round(turn.seconds, 3),
            "grade": grade,
            "changes": self._changes(turn.position),
            **card_data(card),
        }
        optional = {
            "fatal": turn.is_fatal,
            "risk": weight.risk,
            "byBot": move.actor == "bot" and self._record.actor == "both",
            "skill": skill,
            "blames": grade == "wrong_flag" and move.opens and turn.blamed_flag,
            "risks": (weight.risk or weight.is_mistake) and risks_data(turn.adviser),
            "arrangements": _arrangements(card),
        }
        self._steps.append(step | {name: value for name, value in optional.items() if value})
        self._weights.append(weight)

    def data(self, review: Review) -> Data:
        record, weights = self._record, self._weights
        end = end_position(record)
        card = Card(end, _closing_words(record, review))
        last = {"grade": "end", "changes": self._changes(end), **card_data(card)}
        return {
            "player": record.player,
            "client": record.header.client,
            "playedAt": record.played_at,
            "result": record.result,
            "board": end.size,
            "width": end.width,
            "height": end.height,
            "total": end.total,
            "facts": _facts(record, review),
            "steps": [*self._steps, last],
            "start": len(weights) if review.is_loss_unseen else key_move(weights),
        }

    def _changes(self, position: Position) -> dict[str, list[int]]:
        """The places of each symbol that is new since the step before."""
        width, changes = position.width, dict[str, list[int]]()
        before = self._rows or [COVERED * width] * position.height
        for y, (old, new) in enumerate(zip(before, position.rows, strict=True)):
            if old != new:
                for x in (x for x in range(width) if old[x] != new[x]):
                    changes.setdefault(new[x], []).append(y * width + x)
        self._rows = position.rows
        return changes


def review_page(games: Sequence[tuple[str, Data]]) -> str:
    names = short_names([name for name, _ in games])
    title = f"Review of {names[0] if len(games) == 1 else f'{len(games)} games'}"
    named = [{"name": name, **data} for name, (_, data) in zip(names, games, strict=True)]
    grades = {g: {"name": name, "isKey": g in KEY_GRADES} for g, name in GRADE_NAMES.items()}
    return document("review", title, {"games": named, "grades": grades})


def _arrangements(card: Card) -> list[str]:
    shown = card.arrangements[:MOST_ARRANGEMENTS]
    return [packed(places(card.position, mines)) for mines in shown]


def _facts(record: GameRecord, review: Review) -> list[tuple[str, str]]:
    """Speed and efficiency count the whole board's 3BV, so only a win has them."""
    facts = [("Seconds", f"{record.seconds:.2f}"), ("Clicks", str(record.clicks))]
    if effort := three_bv(record):
        facts.append(("3BV", str(effort)))
        if record.result == "won" and record.seconds:
            facts.append(("3BV/s", f"{effort / record.seconds:.2f}"))
            facts.append(("Efficiency", f"{effort / record.clicks:.0%}"))
    return [*facts, ("Survival", chance(review.survival))]


def _closing_words(record: GameRecord, review: Review) -> list[str]:
    ending = record.result if record.result in ("won", "lost") else "left unfinished"
    sentences = [f"The game was {ending} after {record.seconds:.2f} seconds."]
    if review.survival < 1:
        sentences.append(f"The chance of surviving all its guesses was {chance(review.survival)}.")
    return [*sentences, UNSEEN_LOSS] if review.is_loss_unseen else sentences
