"""Keeps each finished game in the history. All the work is done between games."""

from collections.abc import Iterator
from dataclasses import replace

from ..errors import SweepbotError
from ..events import Event, GameEnded, Link, Notice
from ..game.record import GameRecord
from ..game.summary import summarise
from ..history.store import History
from ..solver.analysis import analyze_position
from ..solver.ladder import SAFEST
from ..solver.reasons.advice import Adviser
from ..solver.reasons.judging import judge_move
from .recording import Relay


class Keeper(Relay):
    """A game is in the history before its end is told. If that fails, the run goes on."""

    def __init__(self, link: Link, is_from_play: bool, is_aided: bool = False) -> None:
        super().__init__(link)
        self._is_from_play, self._is_aided = is_from_play, is_aided
        self._failure = ""  # is said once

    def send(self, event: Event) -> None:
        if isinstance(event, GameEnded) and event.record:
            event = replace(event, id=self._keep(replace(event.record, is_aided=self._is_aided)))
        self._link.send(event)

    def _keep(self, record: GameRecord) -> int | None:
        try:
            with History() as history:
                id = history.add(record, summarise(record, _kinds(record)), self._is_from_play)
        except SweepbotError as cause:
            if str(cause) != self._failure:
                self._failure = str(cause)
                self._link.send(Notice("history_failed", self._failure))
            return None
        self._failure = ""
        return id


def _kinds(record: GameRecord) -> Iterator[str]:
    """As a review finds them, but a move that was proved as it was made is not proved again."""
    rule = record.header.rule
    for _, move, is_fatal in record.opening_moves():
        if move.guess or is_fatal or not move.seen:
            position = record.positions[move.frame]
            analysis = analyze_position(position, rule, strategy=SAFEST)
            yield judge_move(Adviser(position, analysis, rule), move, is_fatal).kind
        else:
            yield "logical"
