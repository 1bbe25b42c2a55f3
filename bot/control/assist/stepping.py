"""Plays what the person has asked for, and then hands back the pointer and the focus."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ...desktop.interface import Button
from ...game.position import COVERED, FLAG
from ...solver.reasons.advice import Advice, is_free_click
from ...solver.reasons.reason import Cells
from ..attempt import Attempt
from ..hand import Hand
from ..moves import Batch, next_batch
from ..outcomes import Disturbed
from ..seat import Seat
from ..watching import PATIENCE
from .coach import Coach
from .companion import Companion
from .following import Follower, Request
from .lookout import Lookout
from .settings import Command

MOST_MARK_CLICKS = 2  # from a flag by way of a question mark to nothing, or the like


class Declined(Exception):
    """The message says why nothing, or nothing more, is played."""


class _SharedHand(Hand):
    def give_way(self) -> None:
        """The mouse is the person's, so its moving is no reason to pause."""
        self.take_over()


class Stepper:
    def __init__(self, seat: Seat, lookout: Lookout, follower: Follower, coach: Coach) -> None:
        self._seat, self._desktop, self._table = seat, seat.desktop, seat.table
        self._lookout, self._follower, self._coach = lookout, follower, coach
        self._hand = _SharedHand(seat.desktop, seat.listener.say)

    def obey(self, request: Request) -> None:
        try:
            with self._in_the_game(request.order.is_typed):
                game, advice = self._confirm(request)
                game.stop_waiting()
                if request.order.command is Command.STEP:
                    self._step(game, advice)
                else:
                    self._run(game, only_these=request.order.command is Command.PROVED)
        except Declined as cause:
            self._follower.requests.clear()
            self._seat.listener.say(str(cause))

    @contextmanager
    def _in_the_game(self, is_typed: bool) -> Iterator[None]:
        desktop, game = self._desktop, self._table.window
        theirs = desktop.focused()
        if theirs == game or not (is_typed or theirs == self._seat.person.terminal):
            yield
            return
        # An Enter that is typed ahead must not reach the game, where it might open a cell.
        with desktop.hot_keys(["Enter"], [game]):
            desktop.focus(game)
            try:
                self._await(lambda: desktop.focused() == game)
                yield
            finally:
                if theirs and desktop.focused() == game:
                    desktop.focus(theirs)
                    self._await(lambda: desktop.focused() != game)

    def _confirm(self, request: Request) -> tuple[Companion, Advice]:
        """Looks again, and returns the advice only if it is still what was asked for."""
        desktop, lookout, follower = self._desktop, self._lookout, self._follower
        if not self._coach.advice and not request.advice:
            raise Declined("There is no move to play.")
        if desktop.focused() != self._table.window:
            raise Declined("Nothing was played: click your game, and then try again.")
        if not self._seat.is_verified and not self._seat.options.consent:
            raise Declined(
                "Nothing was played: this grid may not be Minesweeper. "
                "Make the first click yourself, or add --yes."
            )
        with self._pointer_lent():
            advice, under = self._coach.advice, self._table.reader.grid.cell_at(desktop.pointer())
            if advice and under and (advice.is_guess or under == advice.cell):
                # What is under the pointer has not been believed so far, and now it matters.
                self._hand.move(self._table.parking_place())
                lookout.forget_hover()
            if not self._await(lambda: lookout.is_current and self._table.is_ours()):
                raise Declined("Nothing was played: the board is hidden, or a button is held.")
        game, advice = follower.game, self._coach.advice
        # Presses that are typed ahead of our own moves may play proved ones, but never a guess.
        is_unseen_guess = advice and advice.is_guess and advice is not request.advice
        if not game or not advice or request.changes != follower.changes or is_unseen_guess:
            raise Declined("Nothing was played: the board has changed since that advice.")
        return game, advice

    def _step(self, game: Companion, advice: Advice) -> None:
        cell, changes = advice.cell, self._follower.changes
        for _ in range(MOST_MARK_CLICKS):
            self._play(game, Batch(advice.action, [cell]))
            done = {"flag": FLAG, "unflag": COVERED}.get(advice.action)
            is_halfway = done and game.reading.position[cell] != done and not game.is_over
            if not is_halfway or self._follower.changes != changes or not game.reading.client:
                return

    def _run(self, game: Companion, only_these: bool) -> None:
        """Proved moves: those that are proved now, or all up to the next guess."""
        follower, start, changes = self._follower, game.adviser.analysis, self._follower.changes
        if not (batch := self._proved_batch(game)):
            raise Declined("Nothing was played: no move is proved, so a guess takes a step.")
        follower.is_quiet = True
        try:
            while batch and follower.changes == changes:
                self._play(game, batch)
                batch = self._proved_batch(game, start.safe | start.mines if only_these else None)
        finally:
            follower.is_quiet = False
            follower.advise()

    def _proved_batch(self, game: Companion, among: Cells | None = None) -> Batch | None:
        if game.is_over or not self._coach.advice:
            return None
        reading, analysis, flags = game.reading, game.adviser.analysis, self._seat.options.flags
        needs_flags = self._table.profile.needs_flags
        if among is not None:
            analysis = replace(analysis, safe=analysis.safe & among, mines=analysis.mines & among)
            needs_flags = flags
        batch = next_batch(reading, analysis, flags, needs_flags)
        is_free = among is None and is_free_click(reading.position, game.adviser.rule)
        return batch if batch and (is_free or not batch.is_guess) else None

    def _play(self, game: Companion, batch: Batch) -> None:
        """Clicks, and returns once the board shows it."""
        lookout, table, before = self._lookout, self._table, game.reading
        # Thinking takes time, so the last look may be an old one.
        is_steady = self._await(
            lambda: lookout.is_current and not self._desktop.survey(table.window).is_window_coming
        )
        if not is_steady or game.reading is not before or game.is_over:
            raise Declined("Nothing more was played: the board has changed.")
        attempt = Attempt(lookout.clean, before, game.adviser.analysis, batch)
        button: Button = "primary" if batch.action == "open" else "secondary"
        try:
            with self._pointer_lent():
                for cell in batch.cells:
                    if self._desktop.is_button_down():
                        raise Disturbed
                    # An opening may have spread to a later cell.
                    if not attempt.clicked or lookout.still_shows(cell):
                        point = table.reader.grid.cell_box(cell).centre
                        self._hand.click(table.window, table.box, point, button)
                        attempt.clicked.append(cell)
                        lookout.expect(attempt, point)
                        game.clicked(batch.action, cell)
        except Disturbed:
            raise Declined("That was not played: the mouse or a window got in the way.") from None
        self._await(lambda: game.is_over or (not game.is_waiting and lookout.is_current))
        if game.reading is before and not game.is_over:
            game.stop_waiting()
            raise Declined("The game has not shown that click.")

    @contextmanager
    def _pointer_lent(self) -> Iterator[None]:
        home = self._desktop.pointer()
        try:
            yield
        finally:
            if self._desktop.pointer() != home:
                self._desktop.move(home)
            self._hand.take_over()

    def _await(self, condition: Callable[[], bool]) -> bool:
        """Goes on following the board meanwhile."""
        for _ in self._hand.polling(PATIENCE):
            self._follower.look()
            if condition():
                return True
        return False
