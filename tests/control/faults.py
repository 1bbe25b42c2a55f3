"""One seeded game with one fault in it, judged by the game and not by what the bot believes."""

import random
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from sweepbot import analyze
from sweepbot.control.options import Options
from sweepbot.control.play import session
from sweepbot.control.window.inputs import STILLNESS
from sweepbot.desktop.interface import Window
from sweepbot.frame import Box
from sweepbot.game.rules import Rule
from tests.control.simulation import GAME, GameDesktop, Log, practice

OTHER = 2
MODES = ("sprint", "sprint", "settled", "unknown")  # the last has no profile


class FaultyDesktop(GameDesktop):
    """The fault strikes a few looks after a chosen click; never between a check and a click."""

    def __init__(self, fault, rng):
        super().__init__(rng.choice(["9x9x12", "12x10x20"]), Rule.OPENING, rng.getrandbits(32))
        self.fault, self.rng, self.has_struck = fault, rng, False
        self.chord, self.lag = rng.choice([None, "primary", "middle"]), rng.choice([0, 0, 0.03])
        self.corner = 30, 80  # in a page that has room to scroll and zoom
        self.place(replace(self.stack[0], box=self.box._replace(width=420, height=420)))
        self.unforced, self.quiet_until, self.is_hidden = [], 0, False
        self.filters, self.past, self.backlog = [], [], None
        self.next_click = None  # what becomes of it
        self._due_click, self._due_looks = rng.randint(1, 12), rng.randint(0, 4)

    def capture(self, box):
        if len(self.inputs) >= self._due_click:
            self._due_looks -= 1
            self._strike_if_due()
        if self.box:
            self.past = [*self.past[-5:], super().picture()]
        frame = super().capture(box)
        self.filters = [f for f in self.filters if getattr(f, "lasts", False)]
        return frame

    def picture(self):
        picture = super().picture()
        for change in self.filters:
            picture = change(picture)
        return picture

    def exists(self, window):
        return self.is_hidden or super().exists(window)

    def click(self, point, button, hold=0.0):
        if self.time < self.quiet_until or self.focus_on != GAME or self.stop_key:
            self.strays.append(("unbidden", point))
        super().click(point, button, hold)
        if len(self.inputs) >= self._due_click:
            self._strike_if_due()

    def clicked(self, x, y, button):
        fate, self.next_click = self.next_click, None
        if self.backlog is not None:
            self.backlog.append((x, y, button))
        elif fate:
            fate(lambda: self.clicked(x, y, button))
        else:
            super().clicked(x, y, button)

    def _apply(self, cell, button):
        game, before = self.game, self.game.position
        super()._apply(cell, button)
        if game.result == "lost" and not before.result and analyze(before).safe:
            self.unforced.append(cell)
        if button == "secondary" and not before.result and cell not in (game.mines or ()):
            self.strays.append(("wrong flag", cell))

    def _strike_if_due(self):
        if not self.has_struck and self._due_looks <= 0 and not self.game.result:
            self.has_struck = True
            self.fault(self, self.rng)


def moved(desktop, rng):
    step = rng.choice([1, desktop.side])  # whole cells are the hardest to notice
    by = step * rng.randint(-1, 48 // step), step * rng.choice([-1, 1])
    desktop.place(replace(desktop.stack[0], box=desktop.box.moved(by)))


def resized(desktop, rng):
    zoomed(desktop, rng)
    desktop.place(replace(desktop.stack[0], box=desktop.box._replace(width=rng.randint(430, 500))))


def minimised(desktop, rng):
    window, desktop.is_hidden = desktop.stack[0], True
    desktop.remove(GAME)
    desktop.focus_on = None
    desktop.later(rng.uniform(0.1, 20), lambda: (desktop.place(window), desktop.focus(GAME)))


def closed(desktop, rng):
    desktop.remove(GAME)


def notified(desktop, rng):
    place = rng.randint(40, 250), rng.randint(60, 280), rng.randint(40, 200), rng.randint(60, 120)
    desktop.place(Window(OTHER, Box(*place)))
    desktop.later(rng.uniform(0.05, 15), lambda: desktop.remove(OTHER))


def covered(desktop, rng):
    notified(desktop, rng)
    desktop.focus_on = OTHER


def scrolled(desktop, rng):
    by = rng.choice([-desktop.side, desktop.side, 2 * desktop.side, rng.randint(3, 60)])
    desktop.corner = desktop.corner[0], desktop.corner[1] + by


def zoomed(desktop, rng):
    desktop.side = rng.choice([19, 22, 26, 30])


def mouse_moved(desktop, rng):
    def nudge():
        desktop.at = rng.randint(50, 600), rng.randint(50, 400)
        desktop.quiet_until = desktop.time + STILLNESS

    nudge()
    for _ in range(rng.randint(0, 3)):
        desktop.later(rng.uniform(0, 1.5), nudge)


def new_game(desktop, rng):
    desktop.deal_again()
    desktop.overrides.clear()
    desktop._plans.clear()  # clicks that the client has had belong to the old game


def click_lost(desktop, rng):
    desktop.next_click = lambda send: None


def click_late(desktop, rng):
    desktop.next_click = lambda send: desktop.later(rng.choice([0.05, 0.6, 3]), send)


def click_doubled(desktop, rng):
    desktop.next_click = lambda send: (send(), desktop.later(rng.choice([0, 0.1]), send))


def cell_dead(desktop, rng):
    game, can_open = desktop.game, desktop.game._can_open
    dead = rng.choice(sorted(set(game.position.cells("H")) - (game.mines or set())))
    game._can_open = lambda cell: cell != dead and can_open(cell)


def frozen(desktop, rng):
    def thaw():
        backlog, desktop.backlog = desktop.backlog, None
        for click in backlog:
            desktop.clicked(*click)

    desktop.backlog = []
    desktop.later(rng.choice([0.3, 1, 3, 8, 25]), thaw)


def frame_torn(desktop, rng):
    row, old = rng.randint(90, 300), desktop.past[0]
    desktop.filters.append(lambda picture: np.vstack([picture[:row], old[row:]]))


def frame_stale(desktop, rng):
    old = desktop.past[0]
    desktop.filters.append(lambda picture: old)


def digit_misread(desktop, rng):
    """The newest number, if there is one: an old one would be known to be wrong."""

    def misdraw(_):
        position, before = desktop.game.position, dict(desktop.overrides)
        numbers = list(position.cells("1234567"))
        if numbers:
            last = desktop.cell_at(*np.subtract(desktop.inputs[-1][1], desktop.box[:2]))
            cell = last if last in numbers else rng.choice(numbers)
            desktop.overrides[cell] = str(int(position[cell]) + rng.choice([-1, 1]))
        picture, desktop.overrides = GameDesktop.picture(desktop), before
        return picture

    desktop.filters.append(misdraw)


def colours_shifted(desktop, rng):
    warmth = rng.uniform(0.1, 0.45)

    def tint(picture):
        return (picture * np.array([1 - warmth, 1 - warmth / 2, 1], np.float32)).astype(np.uint8)

    tint.lasts = True
    desktop.filters.append(tint)


def stop_key(desktop, rng):
    desktop.stop_key = "F9"


# Each fault, and why play may stop under it. With no reason, the game must be finished.
FAULTS = dict.fromkeys(
    [
        *(moved, resized, minimised, notified, covered, scrolled, zoomed, mouse_moved, new_game),
        *(click_lost, click_late, click_doubled, frozen),
        *(frame_torn, frame_stale, digit_misread, colours_shifted),
    ],
    (),
) | {closed: ["window_closed"], cell_dead: ["unresponsive", "unreadable"], stop_key: ["stop_key"]}


class Verdict(NamedTuple):
    strays: list
    unforced: list
    false_results: list  # what the bot reported, and the game does not confirm
    early_stop: str | None  # why it gave up a game that it could have finished


def run(fault, seed):
    """A game that is over before its fault strikes does not count, and the next is dealt."""
    for attempt in count():
        rng = random.Random(f"{fault.__name__} {seed} {attempt}")
        desktop, log, mode = FaultyDesktop(fault, rng), Log(), MODES[seed % len(MODES)]
        profiles = [] if mode == "unknown" else practice(chord=desktop.chord)
        options = Options(rule=Rule.OPENING, consent=True, flags=rng.random() < 0.8)
        session.play(desktop, profiles, replace(options, keeps_frames=mode == "settled"), log)
        if desktop.has_struck:
            break
    is_declared = log.moves[-1].guess and log.outcomes[-1].lost_on_guess
    undeclared = ["not declared"] * (desktop.results == ["lost"] and not is_declared)
    false_results = [r for r in log.results if r != "stopped" and [r] != desktop.results]
    reason = log.stop.reason if log.stop else "no reason"
    is_done = reason in FAULTS[fault] or log.results[-1:] == desktop.results != []
    early_stop = None if is_done else reason
    return Verdict(desktop.strays, desktop.unforced + undeclared, false_results, early_stop)
