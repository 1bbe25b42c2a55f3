"""Turns what the tracker says into advice, from one game to the next, and takes orders."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from ...errors import ImpossiblePosition
from ...events import Asked, Command, Displayed, Judged, Notice
from ...game.position import FLAG
from ...game.record import Move
from ...solver.reasons.advice import Advice, Adviser
from ...solver.reasons.judging import Judgement, judge_move
from ..channel import Channel
from ..options import Options
from ..track.tracker import Tracker
from .display import Display

QUIET_WAIT = 1.0  # seconds; a board that is back by then is not worth a message


class Request(NamedTuple):
    """An order, and what the person had before them when they gave it."""

    command: Command
    is_from_home: bool  # and so the game needs the focus
    advice: Advice | None
    changes: int


class Advising:
    def __init__(
        self,
        channel: Channel,
        tracker: Tracker,
        display: Display,
        options: Options,
        hot_keys: Mapping[str, Command],
    ) -> None:
        self._channel, self._tracker, self._display = channel, tracker, display
        self._options, self._hot_keys, self._desktop = options, hot_keys, tracker.window.desktop
        self._advised_on: object = None
        self._adviser: Adviser | None = None  # of the last advice
        self._readings = self._judged_moves = 0
        self.requests: deque[Request] = deque()
        self.is_quiet = False  # in the middle of a run of moves, when nobody could read advice

    def look(self) -> None:
        tracker = self._tracker
        self._channel.check_stop()
        self._take_orders()
        if tracker.poll() == "new_game":
            self._begin()
        game, hiding = tracker.game, tracker.hiding
        subject = game, len(game.record.positions) * (not game.is_over)
        if subject != self._advised_on and tracker.phase != "new_game":
            if game.is_over:
                self._advised_on = subject
                self._sum_up()
            elif not self.is_quiet:
                self._advised_on = subject
                self._advise()
        elif self._readings != tracker.readings and not self.is_quiet:
            self._display.repaint()
        self._readings = tracker.readings
        # With the focus elsewhere it is no news: some games pause, and hide their board.
        is_lasting = hiding and self._desktop.now() > hiding.since + QUIET_WAIT
        if hiding and is_lasting and not game.is_over and tracker.window.has_focus():
            self._channel.wait_for(hiding.cause, str(hiding.refusal or ""))

    def resume(self) -> None:
        """Gives the advice anew, as after a run of moves."""
        self.is_quiet = False
        if not self._tracker.game.is_over:
            self._advised_on = None
        self.look()

    def ask(self) -> None:
        """About the cell under the pointer. To ask again, or off the board, ends the answer."""
        tracker, display, adviser = self._tracker, self._display, self._adviser
        cell = tracker.window.grid.cell_at(self._desktop.pointer())
        if display.asked and cell in (None, display.asked.cell):
            display.put_answer_away()
        elif not cell or not adviser or tracker.game.is_over or tracker.hiding:
            self._channel.send(Notice("no_cell"))
        else:
            analysis, has_flag = adviser.analysis, adviser.position[cell] == FLAG
            is_to_flag = cell in analysis.mines and not has_flag and self._may_flag
            move = adviser.move_at(cell) if is_to_flag or cell in analysis.safe else None
            display.answer(Asked(cell, analysis, adviser.rule), move)

    def _begin(self) -> None:
        self._adviser, self._judged_moves = None, 0
        try:
            self._tracker.begin_game()
        except ImpossiblePosition as cause:
            self._channel.wait_for("refused", str(cause))

    @property
    def _may_flag(self) -> bool:
        game, client = self._tracker.game, self._tracker.client
        is_wanted = client.needs_flags if game.stakes.is_cleared else self._options.flags
        return is_wanted and client.takes_flags

    def _advise(self) -> None:
        game, needless = self._tracker.game, self._needless_guess()
        position = game.reading.position
        near = next((m.cell for m in reversed(game.record.moves) if m.actor == "person"), None)
        self._adviser = Adviser(position, game.analysis, game.rule)
        advice = self._adviser.next_move(self._may_flag, near)
        self._take_orders()  # any that came while we thought were not meant for this advice
        if advice:
            self._display.offer(advice, needless)
        else:
            doubt = Displayed(position, "doubt", needless=needless)
            self._display.notify(doubt if position.doubtful else None)

    def _needless_guess(self) -> Judgement | None:
        """The last that the person has made since the advice before."""
        moves = self._tracker.game.record.moves
        new, self._judged_moves = moves[self._judged_moves :], len(moves)
        verdicts = (self._judge(m, False) for m in new[::-1] if m.guess and m.actor == "person")
        return next((verdict for verdict in verdicts if verdict.kind == "needless"), None)

    def _judge(self, move: Move, is_fatal: bool) -> Judgement:
        game, adviser = self._tracker.game, self._adviser
        before = game.record.positions[move.frame]
        if not adviser or adviser.position != before:
            adviser = Adviser(before, game.analyse(before), game.rule)
        return judge_move(adviser, move, is_fatal)

    def _sum_up(self) -> None:
        game, shown = self._tracker.game, None
        record, position = game.record, game.reading.position
        if fatal := record.fatal_move():
            self._channel.send(Judged(judgement := self._judge(fatal, is_fatal=True)))
            shown = Displayed(judgement.position, judgement)
        elif record.result == "won":
            shown = Displayed(position, "won", needless=self._needless_guess())
        elif record.result == "lost":
            shown = Displayed(position, "lost")
        self._display.notify(shown)
        game.report()

    def _take_orders(self) -> None:
        # Enter is a hot key only while we have borrowed the terminal's focus.
        presses = self._desktop.hot_key_presses()
        orders = [(self._hot_keys.get(key, Command.STEP), key == "Enter") for key in presses]
        orders += [(order.command, True) for order in self._channel.take_orders()]
        advice, changes = self._display.advice, self._tracker.persons_changes
        self.requests += [Request(*order, advice, changes) for order in orders]
