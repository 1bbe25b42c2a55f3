"""The back end for macOS, against fakes with the values that Apple documents."""

import importlib
import os
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import mss
import numpy as np
import pytest

from sweepbot.desktop import base
from sweepbot.desktop.interface import Input, Window
from sweepbot.errors import NoDesktop
from sweepbot.frame import Box, Frame
from tests.desktop.fakes import Camera, Gui

pytest.importorskip("fcntl", reason="Windows has none, and macOS does")

LEFT_DOWN, KEY_DOWN, TAP_TIMED_OUT = 1, 10, 0xFFFFFFFE
REPEAT, KEY_CODE, SENDER = 8, 9, 41
F8, F9, ESC, N = 100, 101, 53, 45
CONSTANTS = {
    "kCGEventLeftMouseDown": LEFT_DOWN,
    "kCGEventRightMouseDown": 3,
    "kCGEventOtherMouseDown": 25,
    "kCGEventKeyDown": KEY_DOWN,
    "kCGKeyboardEventAutorepeat": REPEAT,
    "kCGKeyboardEventKeycode": KEY_CODE,
    "kCGEventSourceUnixProcessID": SENDER,
    "kCGEventFlagMaskShift": 1 << 17,
    "kCGEventFlagMaskControl": 1 << 18,
    "kCGEventFlagMaskAlternate": 1 << 19,
    "kCGEventFlagMaskCommand": 1 << 20,
    "kCGWindowListOptionOnScreenOnly": 1,
    "kCGWindowListOptionIncludingWindow": 8,
    "kCGWindowListExcludeDesktopElements": 16,
}
KEYS = ("Number", "Layer", "OwnerPID", "OwnerName", "Bounds", "Alpha", "IsOnscreen", "Name")


def window(number, layer, process, box, is_on_screen=True):
    bounds = dict(zip(("X", "Y", "Width", "Height"), map(float, box), strict=True))
    return dict(zip(KEYS, (number, layer, process, "Mines", bounds, 1, is_on_screen), strict=False))


WINDOWS = [
    window(1, 24, 5, (0, 0, 400, 22)),  # the menu bar
    window(2, 8, 7, (60, 60, 50, 40)),
    window(3, 0, 7, (20, 30, 200, 150)),
    window(4, 0, 7, (0, 0, 10, 10), is_on_screen=False),
]


@pytest.fixture
def mac(monkeypatch, tmp_path):
    quartz = MagicMock(**CONSTANTS, **{f"kCGWindow{key}": key for key in KEYS})
    quartz.CGDisplayBounds().size.height = 240
    quartz.CGGetActiveDisplayList.return_value = 0, (1,), 1
    quartz.CGEventGetIntegerValueField = lambda event, field: event.get(field, 0)
    quartz.CGEventGetFlags = lambda event: event.get("flags", 0)
    quartz.CGEventGetLocation = lambda event: SimpleNamespace(x=30.5, y=40.0)
    quartz.CGWindowListCopyWindowInfo = lambda which, number: [
        w for w in WINDOWS if (w["Number"] == number if which == 8 else w["IsOnscreen"])
    ]
    appkit, darwin = MagicMock(), SimpleNamespace(IMAGE_OPTIONS=19)
    for name, module in (("Quartz", quartz), ("AppKit", appkit), ("mss.darwin", darwin)):
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(mss, "darwin", darwin, raising=False)
    monkeypatch.setattr(
        mss, "MSS", lambda: Camera(((0, 0, 400, 240), 1 if darwin.IMAGE_OPTIONS else 2))
    )
    monkeypatch.setattr(base, "load_pyautogui", Gui)
    module = importlib.import_module("sweepbot.desktop.macos.desktop")
    monkeypatch.setattr(module, "user_cache_path", lambda *_, **__: tmp_path)
    with ExitStack() as stack:
        desktop = module.MacDesktop(stack, ("F9", "Esc"))

        def send(kind, event):
            """Whether the event goes on to other programs."""
            return quartz.CGEventTapCreate.call_args.args[4](None, kind, event, None) is event

        yield SimpleNamespace(**locals())
    for name in [name for name in sys.modules if name.startswith("sweepbot.desktop.macos")]:
        del sys.modules[name]


def test_a_retina_screen_is_taken_in_its_own_pixels(mac):
    assert mac.desktop.screen == Box(0, 0, 800, 480)
    assert mac.desktop.windows()[1:] == [
        Window(2, Box(120, 120, 100, 80), "", "mines", owner=3),
        Window(3, Box(40, 60, 400, 300), "", "mines"),
    ]
    hit = mac.appkit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_
    hit.return_value = 3
    assert mac.desktop.window_at((101, 80)) == 3
    hit.assert_called_with((50, 200), 0)  # in points, from the bottom


def test_all_that_is_above_a_window_is_listed_but_our_overlay(mac, monkeypatch):
    overlay = window(9, 25, os.getpid(), (20, 30, 100, 100))
    monkeypatch.setitem(globals(), "WINDOWS", [overlay, *WINDOWS])
    assert mac.desktop.boxes_above(3) == [Box(0, 0, 800, 44), Box(120, 120, 100, 80)]
    assert mac.desktop.boxes_above(1) == []
    assert mac.desktop.boxes_above(4) == [mac.desktop.screen]


def test_a_new_monitor_is_followed(mac, monkeypatch):
    both = Camera(((0, 0, 400, 240), 2), ((400, 0, 100, 100), 2))
    monkeypatch.setattr(mss, "MSS", lambda: both)
    mac.quartz.CGGetActiveDisplayList.return_value = 0, (1, 2), 2
    mac.desktop.stop_request()
    assert mac.desktop.screen == Box(0, 0, 1000, 480)


def test_a_minimised_window_exists_and_has_no_box(mac):
    assert (mac.desktop.exists(4), mac.desktop.window_box(4)) == (True, None)
    assert (mac.desktop.exists(9), mac.desktop.focused()) == (False, 2)


def test_the_persons_stop_keys_are_taken_and_our_own_esc_is_not(mac):
    assert mac.send(KEY_DOWN, {KEY_CODE: ESC, SENDER: os.getpid()})
    assert mac.send(KEY_DOWN, {KEY_CODE: F8})
    assert mac.desktop.stop_request() is None
    assert not mac.send(KEY_DOWN, {KEY_CODE: F9})
    assert mac.desktop.stop_request() == "F9"


def test_a_held_hot_key_counts_once(mac):
    with mac.desktop.hot_keys(["F8", "F9", "Pause"], ()) as taken:
        assert not any(mac.send(KEY_DOWN, {KEY_CODE: F8, REPEAT: held}) for held in (0, 1, 1))
    assert (taken, mac.desktop.hot_key_presses()) == (["F8"], ["F8"])
    assert mac.send(KEY_DOWN, {KEY_CODE: F8})


def test_clicks_and_keys_are_overheard_and_passed_on(mac):
    with mac.desktop.overhearing() as inputs:
        assert mac.send(LEFT_DOWN, {})
        assert mac.send(KEY_DOWN, {KEY_CODE: N, "flags": 1 << 20})
        assert mac.send(KEY_DOWN, {KEY_CODE: ESC})
    assert inputs == [Input(key, (60, 80)) for key in (None, "command+n", "esc")]


def test_a_tap_that_was_switched_off_is_switched_on(mac):
    mac.send(TAP_TIMED_OUT, {})
    mac.quartz.CGEventTapEnable.assert_called_once_with(mac.quartz.CGEventTapCreate(), True)


def test_the_overlay_ignores_the_mouse_and_lies_on_the_pixels_that_it_was_given(mac):
    with mac.desktop.overlay() as overlay:
        overlay.show(Frame(np.full((20, 10, 4), 255, np.uint8), (101, 60)))
    pane = mac.appkit.NSWindow.alloc().initWithContentRect_styleMask_backing_defer_()
    pane.setIgnoresMouseEvents_.assert_called_once_with(True)
    pane.setFrame_display_.assert_called_once_with(((50, 200), (6, 10)), True)
    pane.close.assert_called_once()
    (data,) = mac.appkit.NSBitmapImageRep.imageRepWithData_.call_args.args
    alpha = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)[0, :, 3]
    assert alpha.tolist() == [0, *[255] * 10, 0]


def test_a_second_bot_is_refused(mac):
    with ExitStack() as stack, pytest.raises(base.Busy):
        mac.module.MacDesktop(stack, ())


def test_each_missing_permission_is_asked_for_and_named(mac):
    permissions = importlib.import_module("sweepbot.desktop.macos.permissions")
    permissions.check_permissions()
    mac.quartz.CGPreflightScreenCaptureAccess.return_value = False
    with pytest.raises(NoDesktop, match="terminal Screen Recording under"):
        permissions.check_permissions()
    mac.quartz.CGRequestScreenCaptureAccess.assert_called_once()
    mac.quartz.CGPreflightPostEventAccess.return_value = False
    with pytest.raises(NoDesktop, match="Screen Recording and Accessibility"):
        permissions.check_permissions()
