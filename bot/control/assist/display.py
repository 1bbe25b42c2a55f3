"""What the person is shown: the advice in the chosen view, hints, and verdicts."""

from dataclasses import replace

from ...events import Advised, Asked, Displayed, Notice, View
from ...render.advice.verdicts import card_of
from ...solver.reasons.advice import Advice
from ...solver.reasons.judging import Judgement
from ..channel import Channel
from ..track.tracker import Tracker

FULL_HINT = 3


class Display:
    """The answer to a question lies over the rest, until it is put away or the board changes."""

    def __init__(self, channel: Channel, tracker: Tracker, hints_only: bool) -> None:
        self._channel, self._tracker, self._hints_only = channel, tracker, hints_only
        self._view = View.MOVE
        self._shown: Displayed | None = None
        self._level = 0
        self.asked: Asked | None = None
        self.advice: Advice | None = None  # what a step would play

    def offer(self, advice: Advice, needless: Judgement | None = None) -> None:
        self._shown, self._level = Displayed(advice.position, advice, needless=needless), 0
        self._present(advice, None)

    def notify(self, shown: Displayed | None) -> None:
        """Withdraws the advice."""
        self._shown = shown
        self._present(None, None)

    def answer(self, asked: Asked, move: Advice | None) -> None:
        """`move` is the one that the answer proves."""
        self._present(None if self._hints_only else move, asked)

    def put_answer_away(self) -> None:
        if self.asked:
            self._present(self._offered, None)

    def hint(self) -> None:
        self._level, self._view = self._level + 1, View.MOVE
        self.advice, self.asked = self._offered, None
        if self.advice and self._level == FULL_HINT:
            self._channel.send(Advised(self.advice))
        self._show()

    def next_view(self) -> None:
        views = list(View)
        self._view = views[(views.index(self._view) + 1) % len(views)]
        if self._view is View.OFF:
            self._channel.send(Notice("overlay_off"))
            self.repaint()
        else:
            self._show()

    def repaint(self) -> None:
        tracker, shown = self._tracker, self._in_view()
        window, mask = tracker.window, tracker.mask
        if mask.has_paint:
            is_on = self.asked or self._view is not View.OFF
            card = card_of(shown) if shown and is_on else None
            mask.show(card, window.grid, window.box or window.grid.box)
            if not tracker.hiding:
                mask.restore()

    @property
    def _offered(self) -> Advice | None:
        subject = self._shown and self._shown.subject
        return subject if isinstance(subject, Advice) else None

    def _present(self, advice: Advice | None, asked: Asked | None) -> None:
        self.advice, self.asked = advice, asked
        if advice and not self._hints_only:
            self._channel.send(Advised(advice))
        self._show()

    def _show(self) -> None:
        self.repaint()
        if shown := self._in_view():
            self._channel.send(shown)

    def _in_view(self) -> Displayed | None:
        if self.asked:
            return Displayed(self._tracker.game.reading.position, self.asked)
        if not self._shown or not self.advice:
            return self._shown
        if self._hints_only and self._view in (View.MOVE, View.OFF):
            is_due = self._level or self._shown.needless
            return replace(self._shown, hint=self._level) if is_due else None
        return replace(self._shown, view=self._view)
