"""The back end for macOS, against fakes with the values that Apple documents."""

import importlib
import io
import os
import struct
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import mss
import numpy as np
import pytest
from PIL import ImageCms

from sweepbot.desktop import base, systems
from sweepbot.desktop.interface import Window
from sweepbot.errors import NoDesktop
from sweepbot.frame import Box, Frame
from sweepbot.practice import art
from tests.desktop.fakes import Camera, Gui

pytest.importorskip("fcntl", reason="Windows has none, and macOS does")

LEFT_DOWN, KEY_DOWN, TAP_TIMED_OUT = 1, 10, 0xFFFFFFFE
BUTTON, REPEAT, KEY_CODE, SENDER = 3, 8, 9, 41
SHIFT, CTRL, COMMAND = 1 << 17, 1 << 18, 1 << 20
F8, F9, ESC, N = 100, 101, 53, 45
CONSTANTS = {
    "kCGEventLeftMouseDown": LEFT_DOWN,
    "kCGEventRightMouseDown": 3,
    "kCGEventOtherMouseDown": 25,
    "kCGEventKeyDown": KEY_DOWN,
    "kCGMouseEventButtonNumber": BUTTON,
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


def window(number, layer, process, box, is_on_screen=True, title=""):
    bounds = dict(zip(("X", "Y", "Width", "Height"), map(float, box), strict=True))
    values = number, layer, process, "Mines", bounds, 1, is_on_screen, title
    return dict(zip(KEYS, values, strict=True))


def rectangle(x, y, width, height):
    size = SimpleNamespace(width=width, height=height)
    return SimpleNamespace(origin=SimpleNamespace(x=x, y=y), size=size)


def display_p3():
    """An ICC profile: sRGB's, with the primaries that Apple publishes for Display P3."""
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (0.51512, 0.2412, -0.00105), b"gXYZ": (0.29198, 0.69225, 0.04189)}
    for tag, xyz in (primaries | {b"bXYZ": (0.1571, 0.06657, 0.78407)}).items():
        (at,) = struct.unpack_from(">I", data, data.index(tag) + 4)
        struct.pack_into(">3i", data, at + 8, *(round(65536 * value) for value in xyz))
    return bytes(data)


WINDOWS = [
    window(1, 24, 5, (0, 0, 400, 22)),  # the menu bar
    window(2, 8, 7, (60, 60, 50, 40)),
    window(3, 0, 7, (20, 30, 200, 150)),
    window(4, 0, 7, (0, 0, 10, 10), is_on_screen=False),
]


@pytest.fixture
def mac(monkeypatch, tmp_path):
    quartz = MagicMock(**CONSTANTS, **{f"kCGWindow{key}": key for key in KEYS})
    displays, typed, posted, pools = {1: (0, 0, 400, 240)}, {}, [], []
    quartz.CGMainDisplayID.return_value = 1
    quartz.CGDisplayBounds = lambda number: rectangle(*displays[number])
    quartz.CGGetActiveDisplayList = lambda *_: (0, tuple(displays), len(displays))
    quartz.CGColorSpaceCopyICCData.return_value = None
    quartz.CGEventCreateKeyboardEvent = lambda _, code, is_down: {KEY_CODE: code, "down": is_down}
    quartz.CGEventKeyboardGetUnicodeString = lambda event, *_: (1, typed.get(event[KEY_CODE], ""))
    quartz.CGEventKeyboardSetUnicodeString = lambda event, _, text: event.update(text=text)
    quartz.CGEventSetFlags = lambda event, flags: event.update(flags=flags)
    quartz.CGEventPost = lambda _, event: posted.append(event)
    quartz.CGEventGetIntegerValueField = lambda event, field: event.get(field, 0)
    quartz.CGEventGetFlags = lambda event: event.get("flags", 0)
    quartz.CGEventGetLocation = lambda event: SimpleNamespace(x=30.5, y=40.0)
    quartz.CGWindowListCopyWindowInfo = lambda which, number: [
        w for w in WINDOWS if (w["Number"] == number if which == 8 else w["IsOnscreen"])
    ]
    appkit, darwin = MagicMock(), SimpleNamespace(IMAGE_OPTIONS=19)
    active = appkit.NSWorkspace.sharedWorkspace().frontmostApplication()
    active.processIdentifier.return_value = 7
    appkit.NSEvent.pressedMouseButtons.return_value = 0

    @contextmanager
    def autorelease_pool():
        pools.append("open")
        yield
        pools.pop()

    modules = {"Quartz": quartz, "AppKit": appkit, "mss.darwin": darwin}
    modules["objc"] = SimpleNamespace(autorelease_pool=autorelease_pool)
    for name, module in modules.items():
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
        Window(2, Box(120, 120, 100, 80), "", "mines", owner=3, pid=7),
        Window(3, Box(40, 60, 400, 300), "", "mines", pid=7),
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
    mac.displays[2] = 400, 0, 100, 100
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
    start = mac.desktop.now()
    with mac.desktop.overhearing() as inputs:
        assert mac.send(LEFT_DOWN, {})
        assert mac.send(LEFT_DOWN, {"flags": CTRL})
        assert all(mac.send(25, {BUTTON: number}) for number in (2, 3))
        assert mac.send(KEY_DOWN, {KEY_CODE: N, "flags": COMMAND})
        assert mac.send(KEY_DOWN, {KEY_CODE: ESC})
    names = [one.key or one.button for one in inputs]
    assert names == ["primary", "secondary", "middle", "command+n", "esc"]
    assert all(one.point == (60, 80) and start <= one.time <= mac.desktop.now() for one in inputs)


def test_esc_stops_with_shift_but_not_with_command(mac):
    assert mac.send(KEY_DOWN, {KEY_CODE: ESC, "flags": COMMAND})
    assert mac.desktop.stop_request() is None
    assert not mac.send(KEY_DOWN, {KEY_CODE: ESC, "flags": SHIFT})
    assert mac.desktop.stop_request() == "Esc"


@pytest.mark.parametrize(
    ("typed", "key", "code"),
    [
        ({0: "q", 12: "a"}, "a", 12),
        ({19: "é"}, "2", 19),
        ({41: "m", 46: ","}, "m", 41),
        ({N: "т"}, "n", N),
    ],
)
def test_a_key_is_named_and_pressed_by_what_it_types(mac, typed, key, code):
    mac.typed.update(typed)
    with mac.desktop.overhearing() as inputs:
        mac.send(KEY_DOWN, {KEY_CODE: code})
    assert inputs[0].key == key
    mac.desktop.press(key)
    assert [(event[KEY_CODE], event["text"]) for event in mac.posted] == [(code, key)] * 2


def test_command_is_held_around_its_key(mac):
    mac.desktop.press("command+n")
    events = [(event[KEY_CODE], event["down"], event["flags"]) for event in mac.posted]
    assert events == [(55, True, COMMAND), (N, True, COMMAND), (N, False, COMMAND), (55, False, 0)]


def test_a_move_waits_only_until_the_pointer_is_there_and_a_click_sends_none(mac):
    gui, places = mac.desktop._gui, [(50, 50), (50, 50), (10, 20), (10, 20)]
    gui.position, mac.desktop.now = lambda: places.pop(0), lambda: 0.0
    mac.desktop.move((20, 40))
    assert (gui.DARWIN_CATCH_UP_TIME, len(places)) == (0, 1)
    mac.desktop.click((20, 40), "primary")
    assert [event[0] for event in gui.events] == ["move", "down", "up"]


def test_a_p3_screen_is_captured_in_srgb_but_for_our_own_paint(mac, monkeypatch):
    camera, tile = Camera(((0, 0, 400, 240), 2)), art.tile("H", 40).convert("RGB")
    srgb, p3 = ImageCms.createProfile("sRGB"), io.BytesIO(display_p3())
    on_p3 = np.asarray(ImageCms.profileToProfile(tile, srgb, p3))
    assert np.abs(on_p3[20, 20] - np.array((89, 122, 225))).max() <= 1
    (screen,) = camera.pictures.values()
    screen[:40, :40, :3] = on_p3[..., ::-1]
    mac.quartz.CGColorSpaceCopyICCData.return_value = display_p3()
    monkeypatch.setattr(mss, "MSS", lambda: camera)
    mac.desktop._monitors.refresh()
    with mac.desktop.overlay() as overlay:
        screen[:4, 40:44] = paint = np.full((4, 4, 4), (200, 30, 220, 255), np.uint8)
        overlay.show(Frame(paint, (40, 0)))
        pixels = mac.desktop.capture(Box(0, 0, 44, 40)).pixels
    assert np.abs(pixels[:, :40, ::-1] - np.asarray(tile, int)).max() <= 2
    assert np.array_equal(pixels[:4, 40:], paint[..., :3])


def test_a_turned_monitor_has_the_sides_that_macos_gives_it(mac, monkeypatch):
    camera = Camera(((0, 0, 240, 400), 2))
    camera.monitors[1] |= {"width": 400, "height": 240}
    monkeypatch.setattr(mss, "MSS", lambda: camera)
    mac.displays[1] = 0, 0, 240, 400
    assert mac.desktop.is_corner((479, 799))


@pytest.mark.parametrize(
    ("front", "focused", "owner"),
    [
        (window(9, 0, 8, (0, 0, 50, 50)), 3, None),  # of a program that is not active
        (window(9, 0, 7, (20, 10, 200, 20)), 3, None),  # a full-screen toolbar
        (window(9, 0, 7, (20, 170, 80, 10)), 3, None),  # a status bubble
        (window(9, 0, 7, (70, 50, 100, 60)), 9, 3),  # a sheet
        (window(9, 0, 7, (70, 50, 100, 60), title="Scores"), 9, None),
        (window(9, 101, 7, (70, 50, 40, 60)), 3, 3),  # a menu
        (window(9, 25, 6, (380, 0, 20, 22)), 3, None),  # Spotlight's icon
        (window(9, 23, 6, (100, 50, 200, 30)), None, None),  # and its panel
    ],
)
def test_the_front_window_need_not_have_the_focus(mac, monkeypatch, front, focused, owner):
    spotlight = SimpleNamespace(processIdentifier=lambda: 6)
    programs = mac.appkit.NSRunningApplication
    programs.runningApplicationsWithBundleIdentifier_.return_value = [spotlight]
    monkeypatch.setitem(globals(), "WINDOWS", [front, WINDOWS[2]])
    first = mac.desktop.windows()[0]
    assert (mac.desktop.focused(), first.owner) == (focused, owner)
    assert first.is_menu == (front["Layer"] == 101)


def test_the_focus_is_asked_for_in_the_name_of_the_active_program(mac):
    mac.desktop.focus(3)
    program = mac.appkit.NSRunningApplication.runningApplicationWithProcessIdentifier_(7)
    program.activateFromApplication_options_.assert_called_once_with(mac.active, 0)


def test_window_lists_and_pictures_are_made_in_a_pool_that_is_drained(mac):
    def make(*_):
        depths.append(len(mac.pools))
        return MagicMock(__iter__=lambda _: iter(WINDOWS), __getitem__=lambda *_: WINDOWS[2])

    desktop, depths = mac.desktop, []
    mac.quartz.CGWindowListCopyWindowInfo = mac.appkit.NSBitmapImageRep.imageRepWithData_ = make
    desktop.windows(), desktop.survey(3), desktop.boxes_above(3), desktop.exists(3)
    with desktop.overlay() as overlay:
        overlay.show(Frame(np.zeros((2, 2, 4), np.uint8)))
    assert (len(depths), min(depths), mac.pools) == (6, 1, [])


def test_a_function_key_is_labelled_with_fn(monkeypatch):
    for system, label in (("darwin", "fn+F9"), ("linux", "F9")):
        monkeypatch.setattr(systems, "SYSTEM", system)
        assert [systems.key_label(key) for key in ("F9", "Esc", "F")] == [label, "Esc", "F"]


def test_a_tap_that_was_switched_off_is_switched_on(mac):
    mac.send(TAP_TIMED_OUT, {})
    mac.quartz.CGEventTapEnable.assert_called_once_with(mac.quartz.CGEventTapCreate(), True)


def test_the_overlay_ignores_the_mouse_and_lies_on_the_pixels_that_it_was_given(mac):
    mac.appkit.NSWindowCollectionBehaviorCanJoinAllSpaces = 1
    mac.appkit.NSWindowCollectionBehaviorFullScreenAuxiliary = 256
    with mac.desktop.overlay() as overlay:
        overlay.show(Frame(np.full((20, 10, 4), 255, np.uint8), (101, 60)))
    pane = mac.appkit.NSWindow.alloc().initWithContentRect_styleMask_backing_defer_()
    pane.setIgnoresMouseEvents_.assert_called_once_with(True)
    pane.setFrame_display_.assert_called_once_with(((50, 200), (6, 10)), False)
    pane.setCollectionBehavior_.assert_called_once_with(257)
    retag = mac.appkit.NSBitmapImageRep.imageRepWithData_.return_value
    retag.bitmapImageRepByRetaggingWithColorSpace_.assert_called_with(pane.screen().colorSpace())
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
