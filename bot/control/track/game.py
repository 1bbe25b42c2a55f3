"""One game as the tracker knows it: the position that is believed, and the record so far."""

from collections import deque
from collections.abc import Mapping, Set
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from ...events import BoardSeen, GameBegan, GameEnded, Moved, StopReason
from ...frame import Frame
from ...game.effort import three_bv, wasted_clicks
from ...game.layout import known_mines
from ...game.position import COVERED, FLAG, Position, Result, covering
from ...game.record import Actor, GameRecord, Header, Move, TimedClick, TotalSource
from ...game.rules import Cell, Rule, neighbours
from ...game.transitions import Click
from ...solver.analysis import Analysis, analyze_position
from ...solver.reasons.advice import is_free_click
from ...vision.board import with_total
from ...vision.reading import Reading
from ..channel import Channel
from ..options import Options
from .results import Stakes

KEPT_FRAMES = 8  # to show what led to a loss that should not have happened


class TrackedGame:
    """`reading` and `analysis` are of the last position in the record. More may be believed."""

    analysis: Analysis

    def __init__(self, channel: Channel, options: Options, rule: Rule, found: Reading) -> None:
        self._channel, self._options, self.rule = channel, options, rule
        self.counted = found.position.total
        self.reading = self.with_total(found)
        self.record = GameRecord(
            Header(found.client, rule, self.reading.position.total, self.source)
        )
        self.recent: deque[BoardSeen] = deque(maxlen=KEPT_FRAMES)
        self._first: BoardSeen | None = None
        self.start_mark: Cell | None = None
        self.stop_reason: StopReason | None = None
        self.news: set[str] = set()  # the symbols that have been believed since `reading`
        self._rows = [list(row) for row in self.reading.position.rows]
        self._analysed: tuple[object, Analysis] | None = None
        self.started: float | None = None  # the time of the first move
        self.heard: list[TimedClick] = []  # the person's clicks, by the desktop's clock
        self._is_reported = False

    def __getitem__(self, cell: Cell) -> str:
        return self._rows[cell[1]][cell[0]]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return neighbours(cell, len(self._rows[0]), len(self._rows))

    @property
    def position(self) -> Position:
        """All that is believed."""
        position = self.reading.position
        return replace(position, rows=tuple(map("".join, self._rows))) if self.news else position

    @property
    def source(self) -> TotalSource:
        if self._options.mines is not None:
            return "given"
        return "assumed" if self.counted is None else "counter"

    @property
    def is_over(self) -> bool:
        return self.record.result is not None

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.reading.position, self.analysis)

    def with_total(self, reading: Reading) -> Reading:
        given = self._options.mines
        return with_total(reading, self.counted if given is None else given)

    def analyse(self, position: Position) -> Analysis:
        """Raises ImpossiblePosition. Flags change no analysis, and a guess can be slow."""
        key = "".join(position.rows).replace(FLAG, COVERED), position.total, position.doubtful
        if not self._analysed or self._analysed[0] != key:
            strategy = self._options.strategy
            self._analysed = (
                key,
                analyze_position(position, self.rule, self.source, strategy=strategy),
            )
        analysis = self._analysed[1]
        if self.start_mark and position.state == "fresh":
            return replace(analysis, guess=self.start_mark)
        return analysis

    def believe(self, changes: Mapping[Cell, str]) -> None:
        for (x, y), symbol in changes.items():
            self._rows[y][x] = symbol
        self.news.update(changes.values())

    def forget_news(self) -> None:
        self._rows = [list(row) for row in self.reading.position.rows]
        self.news.clear()

    def doubt(self, cells: Set[Cell]) -> None:
        """Their numbers have turned out to be no clues."""
        position = covering(self.position, cells)
        self.reading = self.reading.showing(replace(position, doubtful=position.doubtful | cells))
        self.forget_news()

    def add(self, reading: Reading, picture: Frame, may_store: bool) -> None:
        """The next position. Raises ImpossiblePosition, and then nothing has changed."""
        if reading.state != "lost":
            self.analysis = self.analyse(reading.position)
            self.__dict__.pop("stakes", None)
        if not self.record.positions:
            self._channel.send(GameBegan(self.record.header))
        self.reading = reading
        self.forget_news()
        self.record.positions.append(reading.position)
        self.recent.append(BoardSeen(reading, picture, may_store))
        self._first = self._first or self.recent[-1]
        self._channel.send(self.recent[-1])

    def first_and_last(self) -> list[BoardSeen]:
        return [self._first, self.recent[-1]] if self._first else []

    def is_guess(self, click: Click) -> bool:
        is_proved = self.analysis.safe.issuperset(click.opens)
        return not is_proved and not is_free_click(self.reading.position, self.rule)

    def note(self, click: Click, actor: Actor, time: float, was_seen: bool = True) -> None:
        """A move that was made on the last position."""
        moves = self.record.moves
        if self.started is None:
            self.started, self.record.played_at = time, datetime.now().timestamp()
        seconds = max(time - self.started, moves[-1].time if moves else 0.0)
        # The person can read the cells that we could not.
        was_seen = was_seen and (actor == "bot" or not self.reading.doubtful)
        frame, guess = len(self.record.positions) - 1, was_seen and self.is_guess(click)
        moves.append(Move(frame, seconds, *click[:2], guess, actor, was_seen, click.around))
        self._channel.send(Moved(moves[-1]))

    def end(self, result: Result | None, stop_reason: StopReason | None = None) -> None:
        if not self.is_over:
            self.record.result, self.stop_reason = result or "stopped", stop_reason

    def report(self) -> None:
        """Says once how a game that began has ended."""
        record, moves = self.record, self.record.moves
        if self._is_reported or not record.positions or not record.result:
            return
        self._is_reported, fatal = True, record.fatal_move()
        self._complete_record()
        may_store = self.recent[-1].may_store and any(move.opens for move in moves)
        is_chord = fatal is not None and fatal.action == "chord" and fatal.actor == "person"
        is_first = fatal is not None and record.positions[fatal.frame].state == "fresh"
        is_ours = record.result == "won" and moves and all(m.actor == "bot" for m in moves)
        ended = GameEnded(
            record.result,
            self.stop_reason,
            self.reading.position.size,
            self.reading.client,
            seconds=record.seconds,
            clicks=len(moves),
            # A click that was lost, and sent again, is one guess.
            guesses=len({move.cell for move in moves if move.guess}),
            lost_on_guess=bool(fatal and not is_chord and (fatal.guess or is_first)),
            lost_on_wrong_flag=is_chord,
            three_bv=three_bv(record) if is_ours else None,
            record=record if may_store else None,
        )
        self._channel.send(ended)

    def _complete_record(self) -> None:
        record, started = self.record, self.started or 0.0
        heard = [click._replace(time=round(click.time - started, 3)) for click in self.heard]
        record.wasted = wasted_clicks(heard, record)
        # A banner may have hidden the last board, and then we know more than the record shows.
        proved = self.analysis.mines if len(self.analysis.mines) == self.position.total else None
        record.mines = known_mines(replace(record, positions=[self.position], mines=proved))
