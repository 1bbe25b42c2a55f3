"""Faults on real clients. Windows of our own catch any input that misses the game."""

import contextlib
import os
import random
import signal
import subprocess
import time
from unittest.mock import patch

from Xlib import XK, X
from Xlib.ext import xtest

from sweepbot.control.window.inputs import STILLNESS
from sweepbot.desktop.x11.connection import connect
from sweepbot.desktop.x11.overhearing import overhear
from tests.live.browser import Page
from tests.live.records import shows_a_win
from tests.live.stage import until

LONG_GAME = "48x30x270"  # sgt-mines deals only boards that need no guess
MARK = "F5"  # pressed along with a fault, to show its place among the clicks


class Witness:
    """Hears every click and key, and counts those that reach its own windows."""

    def __init__(self, stack, stage):
        self.stage = stage
        with patch.dict(os.environ, DISPLAY=stage.display):
            self._display = stack.enter_context(contextlib.closing(connect()))
            self.inputs = stack.enter_context(overhear(self._display, keys=True))
        self._root = self._display.screen().root
        self.show((0, 0, 1280, 900), is_managed=False).configure(stack_mode=X.Below)
        self._root.grab_key(self._code(MARK), X.AnyModifier, 0, X.GrabModeAsync, X.GrabModeAsync)
        self._display.sync()

    def show(self, box, is_managed):
        window = self._root.create_window(
            *box,
            0,
            X.CopyFromParent,
            background_pixel=0x777777,
            override_redirect=not is_managed,
            event_mask=X.ButtonPressMask | X.KeyPressMask,
        )
        window.map()
        self._display.sync()
        return window

    def hide(self, window):
        window.unmap()
        self._display.sync()

    def press(self, key):
        for kind in (X.KeyPress, X.KeyRelease):
            xtest.fake_input(self._display, kind, self._code(key))
        self._display.sync()

    def point_at(self, x, y):
        xtest.fake_input(self._display, X.MotionNotify, x=x, y=y)
        self._display.sync()

    def clicks(self, after=None):
        self._display.sync()
        keys = [heard.key for heard in self.inputs]
        return keys[keys.index(after) if after else 0 :].count(None)

    def strays(self):
        self._display.sync()
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        presses = (e for e in events if e.type in (X.ButtonPress, X.KeyPress))
        return [press for press in presses if press.detail != self._code(MARK)]

    def is_button_held(self):
        return bool(self._root.query_pointer().mask & (7 * X.Button1Mask))

    def _code(self, key):
        return self._display.keysym_to_keycode(XK.string_to_keysym(key))


class Scene:
    """What a fault has to work with."""

    def __init__(self, witness, bot, window, pid=None):
        self.witness, self.bot, self.window, self.pid = witness, bot, window, pid
        self.xdotool = witness.stage.xdotool


def moved(scene):
    scene.xdotool("windowmove", scene.window, 60, 80)


def resized(scene):
    scene.xdotool("windowsize", scene.window, 900, 640)


def minimised(scene):
    scene.xdotool("windowminimize", "--sync", scene.window, "sleep", 1.5)
    scene.xdotool("windowactivate", scene.window)


def closed(scene):
    os.kill(scene.pid, signal.SIGKILL)
    return "window_closed"


def covered(scene, is_managed=True):
    window = scene.witness.show((400, 300, 400, 300), is_managed)
    scene.bot.hear("Holding still")
    scene.witness.hide(window)


def notified(scene):
    covered(scene, is_managed=False)


def mouse_moved(scene):
    for step in range(20):
        scene.witness.point_at(600 + 5 * step, 400)
        time.sleep(0.005)
    clicks = scene.witness.clicks()
    time.sleep(0.75 * STILLNESS)
    assert scene.witness.clicks() == clicks, "it clicked while the person had the mouse"


def _halt(scene):
    """GTK grabs the X server now and then. Halted at such a time, it would halt all the rest."""
    while True:
        os.kill(scene.pid, signal.SIGSTOP)
        with contextlib.suppress(subprocess.TimeoutExpired):
            return scene.witness.stage.run("xdotool", "getmouselocation", timeout=1)
        os.kill(scene.pid, signal.SIGCONT)
        time.sleep(0.005)


def frozen(scene):
    _hold_up(scene)
    os.kill(scene.pid, signal.SIGCONT)


def _stopped(scene, key, heard_as):
    scene.witness.press(key)
    scene.bot.finish(130)
    assert scene.witness.clicks(after=heard_as) <= 2, "it clicked on"
    return "stop_key"


def f9(scene):
    return _stopped(scene, "F9", "f9")


def esc(scene):
    return _stopped(scene, "Escape", "esc")


def ctrl_c(scene, number=signal.SIGINT):
    scene.bot.process.send_signal(number)
    return _stopped(scene, MARK, MARK.lower())


def sigterm(scene):
    return ctrl_c(scene, signal.SIGTERM)


def scrolled(scene):
    scene.xdotool("click", 5)


def zoomed(scene):
    scene.xdotool("key", "ctrl+minus")


STOPS = f9, esc, ctrl_c, sigterm
IN_THE_GAP = moved, resized, minimised, closed, covered, notified  # between a check and its click
FAULTS = *IN_THE_GAP, mouse_moved, frozen, *STOPS
PAGE_FAULTS = scrolled, zoomed


def on_sgt_mines(stage, fault, seed, in_full_flight):
    """Unless `in_full_flight`, a fault that could strike in the gap waits until the bot does."""
    with contextlib.ExitStack() as stack:
        witness = Witness(stack, stage)
        window = stage.launch("sgt-mines", LONG_GAME, MINES_SEED=str(seed), MINES_CELL="20")
        pid = int(stage.xdotool("getwindowpid", window))
        scene = Scene(witness, stage.sweepbot("play"), window, pid)
        due = random.Random(seed).randint(20, 100)
        until(lambda: witness.clicks() > due, 90, "the game to begin")
        if fault in IN_THE_GAP and not in_full_flight:
            _hold_up(scene)
        reason = fault(scene)
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
        game, *_ = scene.bot.finish({None: 0, "window_closed": 1, "stop_key": 130}[reason])
        assert (game["stop_reason"], game["guesses"]) == (reason, 0), game
        assert game["clicks"] > due
        assert not witness.strays(), "an input missed the game"
        assert not witness.is_button_held()
        assert reason or shows_a_win(stage, "sgt-mines"), game


def _hold_up(scene):
    """With the client halted, the bot sends its clicks again, and then none for some seconds."""
    _halt(scene)
    scene.bot.hear("does not answer")


def on_a_page(stage, fault, seed, in_full_flight):
    """Unless `in_full_flight`, the fault follows a click at once, and the next is a while away."""
    with contextlib.ExitStack() as stack:
        witness = Witness(stack, stage)
        page = Page(stage, "classic", width=24, height=14, mines=45, seed=seed, room=200)
        bot = stage.sweepbot("play", "--yes", *[] if in_full_flight else ["--delay", 0.03])
        due = random.Random(seed).randint(5, 30)
        until(lambda: witness.clicks() > due or bot.lines, 90, "the game to begin")
        fault(Scene(witness, bot, page.window))
        (game,) = bot.finish()
        assert game["result"] == "won" or game["lost_on_guess"], game
        assert [game["result"]] == page.results(1)
        assert not witness.strays(), "an input missed the game"
