"""Turns each look at the screen into advice, from one game to the next."""

from collections import deque
from typing import NamedTuple

from ...errors import CutOff, ImpossiblePosition
from ...game.position import NUMBERS, Result
from ...render.advice.cards import Card
from ...render.advice.verdicts import UNSEEN_LOSS
from ...solver.reasons.advice import Advice
from ...vision.cells.rules import oddity
from ...vision.reader import is_verified
from ..attempt import follows
from ..endings import Unsettled
from ..outcomes import StopReason
from ..seat import Seat
from .coach import Coach
from .companion import Companion
from .controls import Controls, Order
from .lookout import Lookout, Obscured, Sight
from .trust import is_same_game

NEXT_GAME = "Start the next game when you like."


class Request(NamedTuple):
    """An order, and what the person had before them when they gave it."""

    order: Order
    advice: Advice | None
    changes: int


class Follower:
    def __init__(self, seat: Seat, lookout: Lookout, coach: Coach, controls: Controls) -> None:
        self._seat, self._lookout, self._coach, self._controls = seat, lookout, coach, controls
        self._complaint = ""
        self.game: Companion | None = None
        self.requests: deque[Request] = deque()
        self.changes = 0  # to the board, that were not our doing
        self.is_quiet = False

    def look(self) -> None:
        self._seat.hand.check_stop()
        self._take_orders()
        if isinstance(news := self._lookout.poll(), Sight):
            try:
                self.see(news)
            except (ImpossiblePosition, CutOff) as cause:
                self._lookout.distrust()
                self.changes += 1
                self._coach.notify(None)
                self._complain(str(cause))
        elif news:
            self._wait_out(news)

    def see(self, sight: Sight) -> None:
        game, seat, new = self.game, self._seat, sight.reading.position
        if game and game.knows(sight) and (self._coach.advice or game.is_over):
            self._coach.repaint()
            return
        self._complaint = ""
        old = game.reading.position if game else new
        # A first click that opens as Minesweeper does is proof enough.
        has_opened = old.state == "fresh" and new.count(NUMBERS) > 0 and not oddity(new)
        seat.is_verified |= is_verified(sight.reading) or has_opened
        is_still_won = game and game.result == "won" and old.state != "fresh" and follows(old, new)
        if game and not game.is_over and is_same_game(old, new):
            self.changes += game.see(sight)
        elif not game and new.result:
            unseen = [UNSEEN_LOSS] * (new.result == "lost")
            self._coach.notify(Card(new, [f"This game is {new.result}.", *unseen, NEXT_GAME]))
        elif new.result or is_still_won:
            self._coach.repaint()  # the verdict, on a board that was hidden or is being redrawn
        else:
            self.stop("abandoned")
            self.changes += 1
            self.game = Companion(seat, sight)
        self.advise()

    def advise(self) -> None:
        game = self.game
        if not game or game.is_over:
            return
        reading, analysis = game.reading, game.adviser.analysis
        is_cleared = not analysis.safe and analysis.guess is None
        flags = self._seat.table.profile.needs_flags if is_cleared else self._seat.options.flags
        result = reading.position.result
        advice = None if result else game.adviser.next_move(flags, game.near)
        self._take_orders()  # any that came while we thought were not meant for this advice
        if reading.doubtful and not result and not advice:
            doubt = f"The cell at {min(reading.doubtful)} cannot be read, so there is no advice."
            self._coach.notify(Card(reading.position, [doubt]))
        elif advice:
            self._coach.offer(advice, self.is_quiet)
        else:
            self._finish(game, result or "won")

    def stop(self, reason: StopReason) -> None:
        if self.game:
            self.game.end(None, reason)

    def _finish(self, game: Companion, result: Result) -> None:
        position = game.reading.position
        if result == "lost":
            self._coach.judge_loss(game.fatal_move(), position)
        else:
            self._coach.notify(Card(position, ["Won.", NEXT_GAME]))
        game.end(result)

    def _wait_out(self, obscured: Obscured) -> None:
        game = self.game
        if not game or game.is_over:
            return
        try:
            if result := game.hidden_result(obscured):
                self._finish(game, result)
            elif self._seat.desktop.focused() == self._seat.table.window:
                # With the focus elsewhere it is no news: some games pause, and hide their board.
                self._complain(f"Waiting for the board. {obscured.cause}")
        except Unsettled:
            self._coach.notify(None)
            self._complain("The game is over, but the board was hidden before it showed how.")
            self.stop("unclear_result")

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            self._seat.listener.say(complaint)
        self._complaint = complaint

    def _take_orders(self) -> None:
        orders = self._controls.orders()
        self.requests += [Request(order, self._coach.advice, self.changes) for order in orders]
