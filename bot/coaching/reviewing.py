"""Judges each move of a game that opened cells. A flag risks nothing, so it is passed over."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..game.record import GameRecord
from ..solver.reasons.judging import Judgement
from .turns import Turn, turns_of


class Reviewed(NamedTuple):
    number: int  # among all the moves of the game, from 1
    actor: str
    judgement: Judgement
    survival: float  # the chance of coming through every guess up to and with this one
    is_fatal: bool = False


class Review(NamedTuple):
    """Its judgements keep no advice: a long game has no room for an analysis of every position."""

    moves: list[Reviewed]
    result: str | None

    @property
    def survival(self) -> float:
        return self.moves[-1].survival if self.moves else 1.0

    @property
    def is_loss_unseen(self) -> bool:
        return self.result == "lost" and not any(move.is_fatal for move in self.moves)


def review_game(
    record: GameRecord,
    on_move: Callable[[Reviewed], None] | None = None,
    on_turn: Callable[[Turn], None] | None = None,
) -> Review:
    """`on_move` gets each verdict with its advice, and `on_turn` every move, flags too."""
    moves, survival = [], 1.0
    for turn in turns_of(record):
        if turn.move.opens:
            judgement = turn.judgement
            survival *= 1 - (judgement.p_mine or 0)
            move = Reviewed(turn.number, turn.move.actor, judgement, survival, turn.is_fatal)
            moves.append(move._replace(judgement=replace(judgement, advice=None)))
            if on_move:
                on_move(move)
        if on_turn:
            on_turn(turn)
    return Review(moves, record.result)
