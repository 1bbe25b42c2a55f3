"""One seeded game with one fault in it, judged by the game and not by what the bot believes."""

import random
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from sweepbot import analyze
from sweepbot.control.options import Options
from sweepbot.control.play import session
from sweepbot.control.track.ending import LONGEST_PAUSE
from sweepbot.control.window.inputs import STILLNESS
from sweepbot.desktop.interface import Input, Window
from sweepbot.frame import Box, Frame
from sweepbot.game.rules import Rule
from tests.control.simulation import GAME, GameDesktop, Log, practice

OTHER, DIALOG = 5, 6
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
        self.is_away, self.dialog_since = False, None  # the board takes no clicks
        self.next_click = None  # what becomes of it
        self._due_click, self._due_looks = rng.randint(1, 12), rng.randint(0, 4)

    def capture(self, box):
        if len(self.inputs) >= self._due_click:
            self._due_looks -= 1
            self._strike_if_due()
        if self.box and not self.has_struck:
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
        is_unbidden = self.time < self.quiet_until or self.focus_on != GAME or self.stop_key
        if is_unbidden or self.is_away:
            self.strays.append(("unbidden", point))
        super().click(point, button, hold)
        if len(self.inputs) >= self._due_click:
            self._strike_if_due()

    def pressed(self, window, key):
        if (window, key) == (DIALOG, "esc") and self.time < self.dialog_since + 2:
            self.close_dialog()
        else:
            super().pressed(window, key)

    def cover(self, look):
        """Returns what takes it away again."""
        look.lasts, self.is_away = True, True
        self.filters.append(look)

        def uncover():
            self.filters, self.is_away = [f for f in self.filters if f is not look], False

        return uncover

    def open_dialog(self, rng):
        box = Box(rng.randint(60, 160), rng.randint(90, 200), rng.randint(120, 260), 110)
        self.place(Window(DIALOG, box, "Spiel", owner=GAME))
        self.focus_on, self.dialog_since = DIALOG, self.time

    def close_dialog(self):
        if self.window_box(DIALOG):
            self.remove(DIALOG)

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
            last = desktop.cell_at(*np.subtract(desktop.at, desktop.box[:2]))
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


def _board(desktop):
    width, height, _ = desktop.game.level
    return Box(*desktop.corner, width * desktop.side, height * desktop.side)


def _pause_look(desktop, rng, may_look_fresh):
    board, tile = _board(desktop), desktop.tile("H")

    def sheet(picture):
        Frame(picture := picture.copy()).crop(board).pixels[:] = colour
        cv2.putText(picture, "Paused", (board.left + 50, board.centre[1]), 0, 1, (255,) * 3, 2)
        return picture

    def veil(picture):
        return cv2.convertScaleAbs(picture, alpha=strength, beta=0)

    def covered_cells(picture):
        Frame(picture := picture.copy()).crop(board).pixels[:] = np.tile(tile, (*cells[::-1], 1))
        return picture

    cells, strength = desktop.game.level[:2], rng.uniform(0.3, 0.7)
    colour = rng.choice([(30, 30, 30), (240, 240, 240), tile[12, 12].tolist()])
    return rng.choice([sheet, veil, covered_cells] if may_look_fresh else [sheet, veil])


def paused_without_focus(desktop, rng):
    resume = desktop.cover(_pause_look(desktop, rng, may_look_fresh=True))
    desktop.place(Window(OTHER, Box(560, 400, 60, 60)))
    desktop.focus_on = OTHER
    desktop.later(rng.uniform(0.1, 14), lambda: (desktop.remove(OTHER), resume()))


def paused_by_button(desktop, rng):
    desktop.at, desktop.quiet_until = (440, 60), desktop.time + STILLNESS
    desktop.heard.append(Input(None, desktop.at, "primary", desktop.time))
    desktop.later(rng.uniform(0.1, 14), desktop.cover(_pause_look(desktop, rng, False)))


def paused_by_key(desktop, rng):
    """Nothing shows the person's hand, so a long pause just after a guess passes for a loss."""
    desktop.later(
        rng.uniform(0.1, LONGEST_PAUSE - 1), desktop.cover(_pause_look(desktop, rng, False))
    )


def dialog_opened(desktop, rng):
    desktop.open_dialog(rng)
    desktop.later(rng.uniform(0.1, 14), desktop.close_dialog)


def dialog_at_the_end(desktop, rng):
    desktop.on_end = lambda _: desktop.open_dialog(rng)


def banner_at_the_end(desktop, rng):
    board, strength = _board(desktop), rng.choice([1, 0.5])
    box = Box(board.left - 10, board.top + rng.randint(40, 100), board.width + 20, 70)

    def banner(picture):
        picture = cv2.convertScaleAbs(picture, alpha=strength)
        Frame(picture).crop(box).pixels[:] = 245
        cv2.putText(picture, "Game over", (box.left + 30, box.top + 45), 0, 1, (0, 0, 0), 2)
        return picture

    desktop.on_end = lambda _: desktop.cover(banner)


def board_moves_at_the_end(desktop, rng):
    def move(_):
        desktop.corner, desktop.is_away = (desktop.corner[0], desktop.corner[1] + by), True

    by, desktop.on_end = rng.choice([desktop.side, rng.randint(5, 70)]), move


def board_slides(desktop, rng):
    def step():
        desktop.corner = desktop.corner[0] + across, desktop.corner[1] + down

    across, down = rng.randint(0, 4), rng.randint(2, 6)
    step()
    for frame in range(1, 10):
        desktop.later(0.02 * frame, step)


def stop_key(desktop, rng):
    desktop.stop_key = "F9"


# Each fault, and why play may stop under it. With no reason, the game must be finished.
FAULTS = dict.fromkeys(
    [
        *(moved, resized, minimised, notified, covered, scrolled, zoomed, mouse_moved, new_game),
        *(click_lost, click_late, click_doubled, frozen),
        *(paused_without_focus, paused_by_button, paused_by_key, dialog_opened, board_slides),
        *(dialog_at_the_end, banner_at_the_end, board_moves_at_the_end),
        *(frame_torn, frame_stale, digit_misread, colours_shifted),
    ],
    (),
) | {
    closed: ["window_closed"],
    cell_dead: ["unresponsive", "unreadable"],
    stop_key: ["stop_key"],
    banner_at_the_end: ["unclear_result"],  # where it hides a last 50/50
}


class Verdict(NamedTuple):
    strays: list
    unforced: list
    false_results: list  # what the bot reported, and the game does not confirm
    false_advice: list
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
    is_declared = [move for move in log.moves if move.opens][-1].guess
    is_declared &= log.outcomes[-1].lost_on_guess or log.results[-1] == "stopped"
    undeclared = ["not declared"] * (desktop.results == ["lost"] and not is_declared)
    false_results = [r for r in log.results if r != "stopped" and [r] != desktop.results]
    reason = log.outcomes[-1].stop_reason or "no reason"
    is_done = reason in FAULTS[fault] or log.results[-1:] == desktop.results != []
    early_stop = None if is_done else reason
    return Verdict(desktop.strays, desktop.unforced + undeclared, false_results, [], early_stop)
