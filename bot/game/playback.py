"""Plays timed clicks on a board whose mines are known, and makes the game's record."""

from collections.abc import Iterable
from dataclasses import replace

from .game import Game
from .position import COVERED, NUMBERS, Position
from .record import Actor, GameRecord, Header, Move, TimedClick
from .rules import Cell, Level, Rule
from .transitions import Click, targets


class Playback:
    """Each move is followed by a position of its own. The clock starts at the first open."""

    def __init__(
        self,
        level: Level,
        mines: Iterable[Cell],
        actor: Actor = "person",
        question_marks: bool = False,
    ) -> None:
        self._game, self._actor, self._mines = Game(level), actor, frozenset(mines)
        self._game.mines, self._game.has_question_marks = self._mines, question_marks
        self._started: float | None = None
        self.time = 0.0  # of the latest click
        header = Header(None, Rule.CLASSIC, level.mines, "given")
        self.record = GameRecord(header, [self._game.position], mines=self._mines)

    @property
    def position(self) -> Position:
        return self.record.positions[-1]

    def toggle_question_marks(self) -> None:
        self._game.has_question_marks = not self._game.has_question_marks

    def click(self, timed: TimedClick) -> None:
        """One that is off the board, or comes after the end, is no click of this game."""
        record, game = self.record, self._game
        if record.result or timed.cell not in self.position:
            return
        if self._started is not None:
            self.time = max(self.time, round(timed.time - self._started, 3))
        if not (click := self.effect(timed)):
            record.wasted.append(timed._replace(time=self.time))
            return
        if not click.opens:
            game.mark(click.cell)
        elif self._started is None:
            self._started = timed.time
            if click.cell in self._mines:
                record.header = replace(record.header, rule=Rule.UNSAFE)
        for cell in click.opens:
            game.open(cell)
        frame, (action, cell, around) = len(record.positions) - 1, click
        record.moves.append(Move(frame, self.time, action, cell, actor=self._actor, around=around))
        record.positions.append(game.position)
        record.result = game.result

    def effect(self, timed: TimedClick) -> Click | None:
        """What a click would do now, if anything."""
        position, cell = self.position, timed.cell
        is_open = position[cell] in NUMBERS
        if is_open != (timed.button == "chord"):
            return None
        if timed.button == "right":
            return Click("flag" if position[cell] == COVERED else "unflag", cell)
        if not (click := targets(position, cell)):
            return None
        safe = [other for other in click.around if other not in self._mines]
        fatal = [other for other in click.around if other in self._mines]
        return click._replace(around=(*safe, *fatal[:1]))


def play_back(
    level: Level,
    mines: Iterable[Cell],
    clicks: Iterable[TimedClick],
    actor: Actor = "person",
    question_marks: bool = False,
) -> GameRecord:
    playback = Playback(level, mines, actor, question_marks)
    for click in clicks:
        playback.click(click)
    return playback.record
