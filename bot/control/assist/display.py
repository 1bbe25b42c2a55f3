"""What the person is shown: the advice in the chosen view, hints, and verdicts."""

from dataclasses import replace

from ...events import Advised, Displayed, Notice, View
from ...render.advice.verdicts import card_of
from ...solver.reasons.advice import Advice
from ..channel import Channel
from ..track.tracker import Tracker

FULL_HINT = 3


class Display:
    def __init__(self, channel: Channel, tracker: Tracker, hints_only: bool) -> None:
        self._channel, self._tracker, self._hints_only = channel, tracker, hints_only
        self._view = View.MOVE
        self._shown: Displayed | None = None
        self._level = 0
        self.advice: Advice | None = None

    def offer(self, advice: Advice) -> None:
        self.advice, self._shown, self._level = advice, Displayed(advice.position, advice), 0
        if not self._hints_only:
            self._channel.send(Advised(advice))
        self._show()

    def notify(self, shown: Displayed | None) -> None:
        """Withdraws the advice."""
        self.advice, self._shown = None, shown
        self._show()

    def hint(self) -> None:
        self._level, self._view = self._level + 1, View.MOVE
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
            card = card_of(shown) if shown and self._view is not View.OFF else None
            mask.show(card, window.grid, window.box or window.grid.box)
            if not tracker.hiding:
                mask.restore()

    def _show(self) -> None:
        self.repaint()
        if shown := self._in_view():
            self._channel.send(shown)

    def _in_view(self) -> Displayed | None:
        if not self._shown or not self.advice:
            return self._shown
        if self._hints_only and self._view in (View.MOVE, View.OFF):
            return replace(self._shown, hint=self._level) if self._level else None
        return replace(self._shown, view=self._view)
