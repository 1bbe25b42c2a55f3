"""A simulated desktop with a person at it. What they do is a generator that yields its pauses."""

import contextlib

import cv2

from sweepbot.control.assist import session
from sweepbot.control.assist.settings import Settings
from sweepbot.control.options import Options
from sweepbot.control.recording import Recorder
from sweepbot.desktop.interface import Input, Window
from sweepbot.frame import Box, Frame
from sweepbot.game.rules import Rule
from tests.control.simulation import GAME, SIDE, GameDesktop, Log, practice

TERMINAL = 2


class LateOverlay:
    """An overlay that reaches the screen late, as under a compositor."""

    def __init__(self, desktop):
        self._desktop, self.picture, self.changes = desktop, None, 0

    def show(self, picture):
        self.changes += 1
        self._desktop.later(self._desktop.paint_lag, lambda: setattr(self, "picture", picture))

    def move(self, origin):
        self.picture = self.picture and Frame(self.picture.pixels, origin)

    def hide(self):
        self.show(None)


class PersonsDesktop(GameDesktop):
    """A hovered cell looks just like a 0, which is worse than in any real client."""

    def __init__(self, level="9x9x10", rule=Rule.OPENING, seed=27, hover=False, paint_lag=0.0):
        super().__init__(level, rule, seed)
        self.stack.append(Window(TERMINAL, Box(460, 30, 170, 200), "Terminal"))
        self.focus_on, self.hover, self.paint_lag = TERMINAL, hover, paint_lag
        self.sheets, self.presses, self.held = [], [], []

    def click_by_hand(self, cell, button="primary"):
        self.at = self.centre(cell)
        self.heard.append(Input(None, self.at, button, self.time))
        self._apply(cell, button)

    def painted(self, cell):
        picture, (x, y) = self.sheets[0].picture, self.centre(cell)
        box = Box(x - SIDE // 3, y - SIDE // 3, 2 * SIDE // 3, 2 * SIDE // 3)
        return picture is not None and bool(picture.crop(box).pixels[..., 3].any())

    def picture(self):
        under = self.hover and self.cell_at(self.at[0] - self.box.left, self.at[1] - self.box.top)
        lit = [cell for cell in (*self.held, under) if cell and self.game.position[cell] == "H"]
        lasting = self.overrides
        self.overrides = lasting | dict.fromkeys(lit, "0")
        try:
            return super().picture()
        finally:
            self.overrides = lasting

    def capture(self, box):
        frame = super().capture(box)
        for picture in (sheet.picture for sheet in self.sheets if sheet.picture):
            paint = picture.crop(frame.box).pixels
            if paint.size:
                colours, alpha = (
                    cv2.cvtColor(paint, cv2.COLOR_BGRA2BGR),
                    cv2.extractChannel(paint, 3),
                )
                below = frame.crop(picture.box).pixels
                below[:] = cv2.copyTo(colours, alpha, below.copy())
        return frame

    def is_button_down(self):
        return bool(self.held)

    def hot_keys(self, keys, windows):
        return contextlib.nullcontext(list(keys))

    def hot_key_presses(self):
        presses, self.presses = self.presses, []
        return presses

    def overlay(self):
        self.sheets.append(LateOverlay(self))
        return contextlib.nullcontext(self.sheets[-1])


def assist(desktop, person, settings=None, record=None, profiles=None, **options):
    """Runs `assist` until `person(log)` is done, and checks that no input went astray."""
    log = Log()
    script = person(log)

    def go_on():
        if (pause := next(script, None)) is None:
            desktop.stop_key = "F9"
        else:
            desktop.later(pause, go_on)

    desktop.later(0.5, go_on)
    link = Recorder(log, record) if record else log
    profiles = practice() if profiles is None else profiles
    session.assist(
        desktop, profiles, Options(rule=Rule.OPENING, **options), settings or Settings(), link
    )
    assert (log.stop.detail, desktop.strays) == ("F9", [])
    assert desktop.focus_on in (GAME, TERMINAL)
    return log
