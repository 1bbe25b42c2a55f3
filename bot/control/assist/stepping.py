"""Plays what the person has asked for, and then hands back the pointer and the focus."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...events import Command, Notice, NoticeKind
from ...game.position import COVERED, FLAG
from ...game.rules import Cell
from ...game.transitions import Click
from ...solver.reasons.advice import Advice, is_free_click
from ..channel import Channel
from ..options import Options
from ..play.planning import plan_game, to_open
from ..track.clicker import Clicker
from ..track.tracker import Tracker
from ..window.inputs import Inputs
from ..window.popups import Popups
from .advising import Advising, Request
from .display import Display

MOST_MARK_CLICKS = 2  # from a flag by way of a question mark to nothing, or the like
PATIENCE = 2.5  # seconds


class Stepper:
    """Its methods return why nothing, or nothing more, was played."""

    def __init__(
        self,
        channel: Channel,
        tracker: Tracker,
        advising: Advising,
        display: Display,
        options: Options,
    ) -> None:
        self._channel, self._tracker, self._options = channel, tracker, options
        self._advising, self._display = advising, display
        self._window, self._desktop = tracker.window, tracker.window.desktop
        self._inputs = Inputs(self._desktop, channel, gives_way=False)
        self._clicker = Clicker(tracker, self._inputs)
        self._home = (0, 0)  # where the person had the pointer

    def obey(self, request: Request) -> None:
        """A step plays only a move that is shown, and an answer may show none."""
        display, is_step = self._display, request.command is Command.STEP
        if display.asked and not (is_step and display.advice):
            display.put_answer_away()
            if is_step:
                return
            request = request._replace(advice=display.advice)
        with self._in_the_game(request.is_from_home), self._pointer_borrowed():
            declined = self._check(request) or self._play(request.command)
        if declined:
            self._advising.requests.clear()
            self._channel.send(Notice(declined))

    @contextmanager
    def _in_the_game(self, is_from_home: bool) -> Iterator[None]:
        desktop, game = self._desktop, self._window.id
        theirs = desktop.focused()
        if theirs == game or not (is_from_home or theirs == self._channel.home):
            yield
            return
        # An Enter that is typed ahead must not reach the game, where it might open a cell.
        with desktop.hot_keys(["Enter"], [game]):
            desktop.focus(game)
            try:
                self._await(self._window.has_focus)
                self._tracker.unsettle()  # a game that was paused is about to show its board
                yield
            finally:
                if theirs and desktop.focused() == game:
                    desktop.focus(theirs)
                    self._await(lambda: desktop.focused() != game)

    @contextmanager
    def _pointer_borrowed(self) -> Iterator[None]:
        self._channel.has_pointer_moved()
        self._home = self._desktop.pointer()
        try:
            yield
        finally:
            self._give_pointer_back()

    def _give_pointer_back(self) -> None:
        """Unless the person has taken it."""
        if self._desktop.pointer() == self._channel.pointer != self._home:
            self._inputs.move(self._home)

    def _check(self, request: Request) -> NoticeKind | None:
        """Looks again at whether the advice is still what was asked for."""
        tracker, advice = self._tracker, self._display.advice
        if not advice and not request.advice:
            return "no_move"
        if not self._window.has_focus():
            return "game_not_focused"
        if not tracker.client.is_verified and not self._options.consent:
            return "grid_unverified"
        under = self._window.grid.cell_at(self._home)
        # What is under the pointer has not been believed so far, and may now matter.
        matters = advice and under and (advice.is_guess or under == advice.cell)
        if matters and tracker.person and not tracker.person.is_holding:
            self._clicker.park()
            tracker.person.forget_hover()
        if not self._await_rest():
            return "board_hidden"
        advice = self._display.advice
        # Presses that are typed ahead of our own moves may play proved ones, but never a guess.
        is_unseen_guess = advice and advice.is_guess and advice is not request.advice
        if not advice or request.changes != tracker.persons_changes or is_unseen_guess:
            return "board_changed"
        return None

    def _play(self, command: Command) -> NoticeKind | None:
        advice, analysis = self._display.advice, self._tracker.game.analysis
        if command is Command.STEP and advice:
            return self._step(advice)
        among = analysis.safe | analysis.mines if command is Command.PROVED else None
        if not self._proved(among):
            return "nothing_proved"
        changes, self._advising.is_quiet = self._tracker.persons_changes, True
        self._display.notify(None)
        declined = None
        while not declined and self._tracker.persons_changes == changes:
            if not (clicks := self._proved(among)):
                break
            declined = self._click(clicks)
        self._advising.resume()
        return declined

    def _step(self, advice: Advice) -> NoticeKind | None:
        tracker, game = self._tracker, self._tracker.game
        changes, wanted = (
            tracker.persons_changes,
            {"flag": FLAG, "unflag": COVERED}.get(advice.action),
        )
        for _ in range(MOST_MARK_CLICKS):
            if declined := self._click([Click(advice.action, advice.cell)]):
                return declined
            is_halfway = wanted and game[advice.cell] != wanted and not game.is_over
            if not is_halfway or tracker.persons_changes != changes or not game.reading.client:
                break
        return None

    def _proved(self, among: frozenset[Cell] | None) -> list[Click]:
        """Of those cells, or else any, and a first click that cannot lose."""
        game = self._tracker.game
        if game.is_over:
            return []
        position, guess = game.reading.position, game.analysis.guess
        if among is None and guess and is_free_click(position, game.rule):
            return [to_open(position, guess)]
        telling, spare = plan_game(self._tracker, self._options.flags, may_chord=False)
        return [click for click in (*telling, *spare) if among is None or click.cell in among]

    def _click(self, clicks: list[Click]) -> NoticeKind | None:
        """Returns once the board shows them."""
        tracker, game = self._tracker, self._tracker.game
        before, changes = game.reading, tracker.persons_changes
        # Thinking takes time, so the last look may be an old one.
        if not self._await_rest() or game is not tracker.game or game.reading is not before:
            return "board_changed"
        for click in clicks:
            for _ in self._channel.polling(PATIENCE):
                if self._is_person_busy() or tracker.persons_changes != changes:
                    return "interrupted"
                if (
                    tracker.hiding
                    or game.is_over
                    or (outcome := self._clicker.click(click)) != "later"
                ):
                    break
                self._advising.look()
            if tracker.hiding or game.is_over or outcome in ("last", "later"):
                break
            if outcome == "refused":
                return "interrupted"
        return self._see_shown()

    def _see_shown(self) -> NoticeKind | None:
        tracker, game = self._tracker, self._tracker.game
        self._await(self._clicker.may_leave)
        self._await(lambda: not tracker.clicks.is_last_awaited, tracker.client.pace.settle)
        # The cell may look hovered, or pressed, for as long as the pointer is on it.
        if self._window.grid.cell_at(self._home):
            self._clicker.park()
        else:
            self._give_pointer_back()
        self._await(lambda: tracker.phase != "drawing" and not self._may_pass_for_hover())
        if tracker.has_opened_menu():
            Popups(self._channel, self._inputs, self._window).close_menu()
            self._await_rest()
            return "plays_without_flags"
        is_shown = game.is_over or tracker.hiding or not tracker.clicks.unshown
        advice = self._display.advice
        if advice and advice.action == "flag" and not tracker.client.takes_flags:
            self._advising.resume()
        return None if is_shown else "click_not_shown"

    def _may_pass_for_hover(self) -> bool:
        """A 0 can look like a hovered cell, until the pointer has been off it for a while."""
        person, unshown = self._tracker.person, self._tracker.clicks.unshown
        return bool(person and person.trail.keys() & unshown.keys())

    def _is_person_busy(self) -> bool:
        person = self._tracker.person
        return self._desktop.is_button_down() or bool(person and person.has_unheard)

    def _await_rest(self) -> bool:
        def is_at_rest() -> bool:
            is_ready = self._tracker.phase in ("settled", "ended") and not self._is_person_busy()
            return is_ready and not self._desktop.survey(self._window.id).is_window_coming

        return self._await(is_at_rest)

    def _await(self, condition: Callable[[], bool], seconds: float = PATIENCE) -> bool:
        """Goes on following the board meanwhile."""
        for _ in self._channel.polling(seconds):
            self._advising.look()
            if condition():
                return True
        return False
