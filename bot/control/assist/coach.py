"""What the person is shown: the advice in the chosen view, hints, and verdicts."""

from typing import Protocol

from ...game.position import Position
from ...render.advice.cards import Card, View, card_for, hint_card
from ...render.advice.verdicts import UNSEEN_LOSS, judgement_card
from ...solver.reasons.advice import Advice
from ...solver.reasons.judging import Judgement
from ..seat import Seat
from .glass import Glass

FULL_HINT = 3


class Terminal(Protocol):
    def show(self, card: Card, all_risks: bool = False) -> None: ...

    def advised(self, advice: Advice) -> None:
        """New advice has been given in full."""

    def judged(self, judgement: Judgement) -> None:
        """A fatal move has been judged."""


class Coach:
    def __init__(self, seat: Seat, glass: Glass, terminal: Terminal, hints_only: bool) -> None:
        self._seat, self._glass, self._terminal = seat, glass, terminal
        self._hints_only, self._level = hints_only, 0
        self._view = View.MOVE
        self._notice: Card | None = None  # stands in for advice
        self.advice: Advice | None = None

    def offer(self, advice: Advice, is_quiet: bool = False) -> None:
        """In the middle of a run it `is_quiet`, since nobody could read it."""
        self.advice, self._notice, self._level = advice, None, 0
        if is_quiet:
            self._paint(None)
            return
        if not self._hints_only:
            self._terminal.advised(advice)
        self._show()

    def notify(self, card: Card | None) -> None:
        """Withdraws the advice."""
        self.advice, self._notice = None, card
        self._show()

    def judge_loss(self, judgement: Judgement | None, lost: Position) -> None:
        if judgement:
            self._terminal.judged(judgement)
            self.notify(judgement_card(judgement, is_fatal=True))
        else:
            self.notify(Card(lost, [UNSEEN_LOSS]))

    def hint(self) -> None:
        self._level, self._view = self._level + 1, View.MOVE
        if self.advice and self._level == FULL_HINT:
            self._terminal.advised(self.advice)
        self._show()

    def next_view(self) -> None:
        views = list(View)
        self._view = views[(views.index(self._view) + 1) % len(views)]
        if self._view is View.OFF:
            self._seat.listener.say("The overlay is off.")
            self.repaint()
        else:
            self._show()

    def repaint(self) -> None:
        self._paint(self._card())

    def _show(self) -> None:
        self._paint(card := self._card())
        if card:
            self._terminal.show(card, all_risks=bool(self.advice) and self._view is View.RISK)

    def _paint(self, card: Card | None) -> None:
        table = self._seat.table
        window = self._seat.desktop.window_box(table.window) or table.reader.grid.box
        self._glass.show(None if self._view is View.OFF else card, table.reader.grid, window)

    def _card(self) -> Card | None:
        if not self.advice:
            return self._notice
        if self._hints_only and self._view in (View.MOVE, View.OFF):
            return hint_card(self.advice, self._level) if self._level else None
        return card_for(self.advice, self._view)
