"""The back end for Windows, against a fake of the calls that it makes."""

import ctypes
import importlib
import struct
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import MagicMock

import mss
import pytest

from sweepbot.desktop import base
from sweepbot.errors import NoDesktop
from sweepbot.frame import Box
from tests.desktop.fakes import Camera, Gui

PACKAGE = "sweepbot.desktop.win32"
SCREEN = Box(0, 0, 800, 600)
GAME, OTHER, THIRD, FOURTH = 1, 2, 3, 4
CAPTION, POP_UP = 0xC00000, 0x80000000
SHIFT, CTRL, ESC = 0x10, 0x11, 0x1B


@dataclass
class Top:
    title: str = ""
    owner: int | None = None
    style: int = CAPTION
    name: str = "Form"
    width: int = 100
    is_visible: bool = True
    is_enabled: bool = True
    content: int | None = None  # the window of a Store app, within this frame


class User:
    """user32. A window's process has ten times its number."""

    def __init__(self):
        self.tops = {GAME: Top("Mines")}  # from the top down
        self.is_locked, self.is_swapped, self.capture, self.width = False, False, None, 800
        self.characters, self.hot_keys, self.messages, self.sent = {}, {}, [], []

    def __getattr__(self, name):
        return lambda *_: 0

    def GetCursorPos(self, place):
        if not self.is_locked:
            place._obj.x, place._obj.y = 50, 60
        return not self.is_locked

    def GetSystemMetrics(self, metric):
        return self.is_swapped if metric == 23 else self.width

    def FindWindowExW(self, parent, after, *_):
        if parent:
            return self.tops[parent].content
        order = [None, *self.tops, None]
        return order[order.index(after) + 1] if after in order else None

    def GetWindowRect(self, window, rect):
        rect._obj.left, rect._obj.right = window, window + self.tops[window].width
        rect._obj.bottom = 50
        return True

    def GetWindowTextW(self, window, text, _):
        text.value = self.tops[window].title

    def GetClassNameW(self, window, text, _):
        text.value = self.tops[window].name

    def GetWindowThreadProcessId(self, window, pid):
        if pid:
            pid._obj.value = 10 * window

    def GetGUIThreadInfo(self, _, state):
        state._obj.active, state._obj.capture = GAME, self.capture

    def GetWindowLongW(self, window, which):
        return self.tops[window].style if which == -16 else 0

    def GetWindow(self, window, _):
        return self.tops[window].owner

    def GetAncestor(self, window, _):
        return window

    def IsWindow(self, window):
        return window in self.tops

    def IsWindowVisible(self, window):
        return self.tops[window].is_visible

    def IsWindowEnabled(self, window):
        return self.tops[window].is_enabled

    def GetForegroundWindow(self, *_):
        return GAME

    WindowFromPoint = GetForegroundWindow

    def VkKeyScanExW(self, character, _):
        return self.characters.get(character, -1)

    def MapVirtualKeyExW(self, code, *_):
        return {ord("N"): 0x31, ord("2"): 0x03, CTRL: 0x1D, SHIFT: 0x2A}.get(code, 1)

    def SendInput(self, count, events, size):
        assert size * count == ctypes.sizeof(events)
        self.sent.append([event.details for event in events])
        for event in events:
            if event.kind == 1 and not event.details.key.flags & 2:
                self.type(event.details.key.code)

    def RegisterHotKey(self, _, number, modifiers, code):
        self.hot_keys[number] = code, modifiers & 0xF
        return True

    def UnregisterHotKey(self, _, number):
        return self.hot_keys.pop(number, None)

    def PeekMessageW(self, message, *_):
        if not self.messages:
            return False
        message._obj.message, message._obj.wParam = 0x312, self.messages.pop(0)
        return True

    def type(self, code, modifiers=0):
        self.messages += [n for n, key in self.hot_keys.items() if key == (code, modifiers)]


@pytest.fixture
def win(monkeypatch):
    user, kernel, error = User(), MagicMock(), SimpleNamespace(number=0)
    libraries = {"user32": MagicMock(), "kernel32": kernel}
    camera, gdi = Camera((SCREEN, 1)), SimpleNamespace(CAPTUREBLT=0x40000000)
    monkeypatch.setattr(ctypes, "WinDLL", lambda name, **_: libraries.get(name, MagicMock()), False)
    monkeypatch.setattr(ctypes, "get_last_error", lambda: error.number, False)
    monkeypatch.setattr(mss, "MSS", lambda: camera)
    monkeypatch.setattr(mss, "windows", SimpleNamespace(gdi=gdi), False)
    monkeypatch.setitem(sys.modules, "mss.windows.gdi", gdi)
    monkeypatch.setattr(base, "load_pyautogui", Gui)
    for name in ("api", "desktop", "keys", "overhearing", "overlay", "sending", "windows"):
        monkeypatch.setitem(sys.modules, f"{PACKAGE}.{name}", None)  # to be forgotten afterwards
        del sys.modules[f"{PACKAGE}.{name}"]
    importlib.import_module(f"{PACKAGE}.api").user = user
    module = importlib.import_module(f"{PACKAGE}.desktop")
    with ExitStack() as stack:
        desktop = module.Win32Desktop(stack, ("F9", "Esc"))
        yield SimpleNamespace(**locals())


def owners(win, tops):
    win.user.tops = tops
    return {window.id: (window.owner, window.is_menu) for window in win.desktop.windows()}


def test_all_that_is_shown_above_a_window_is_listed_but_our_overlay(win):
    above = {OTHER: Top("sweepbot overlay"), THIRD: Top("Chat"), FOURTH: Top(is_visible=False)}
    win.user.tops = above | {GAME: Top(), 5: Top()}
    assert win.desktop.boxes_above(GAME) == [Box(THIRD, 0, 100, 50)]
    assert win.desktop.boxes_above(THIRD) == []
    assert win.desktop.boxes_above(99) == [SCREEN]


def test_a_window_that_closes_during_the_walk_hides_none_behind_it(win):
    def find_and_close(parent, after, *_):
        if after == OTHER:
            del win.user.tops[OTHER]
        return User.FindWindowExW(win.user, parent, after)

    win.user.FindWindowExW = find_and_close
    assert list(owners(win, {OTHER: Top(), GAME: Top()})) == [GAME]


def test_menus_and_dialogs_have_an_owner_and_tooltips_have_none(win):
    game, pop_up = {GAME: Top()}, {OTHER: Top(owner=GAME, style=POP_UP)}
    assert owners(win, {OTHER: Top(name="#32768", style=POP_UP)} | game)[OTHER] == (GAME, True)
    assert owners(win, {OTHER: Top(owner=GAME)} | game)[OTHER] == (GAME, False)
    assert owners(win, pop_up | {GAME: Top(is_enabled=False)})[OTHER] == (GAME, False)
    assert owners(win, pop_up | game)[OTHER] == (None, False)
    win.user.capture = OTHER
    assert owners(win, pop_up | game)[OTHER] == (GAME, True)


def test_a_form_with_a_hidden_owner_is_no_dialog_unless_it_disables_another(win):
    tops = {OTHER: Top(owner=THIRD), GAME: Top(owner=THIRD, is_enabled=False), THIRD: Top(width=0)}
    assert owners(win, tops) == {OTHER: (GAME, False), GAME: (None, False)}


def test_a_store_app_is_known_by_its_own_program(win):
    def name(process, _, path, __):
        path.value = {10: r"C:\ApplicationFrameHost.exe", 20: r"C:\Minesweeper.exe"}[process]

    win.kernel.OpenProcess = lambda _, __, pid: pid
    win.kernel.QueryFullProcessImageNameW = name
    win.user.tops = {GAME: Top(content=OTHER)}
    assert [(w.kind, w.pid) for w in win.desktop.windows()] == [("minesweeper.exe", 20)]


def test_a_locked_screen_is_black_and_has_no_game_and_no_corner(win, monkeypatch):
    def lock(_):
        win.user.is_locked = True
        raise mss.ScreenShotError("BitBlt failed")

    desktop, box = win.desktop, Box(700, 10, 200, 30)
    monkeypatch.setattr("time.sleep", lambda _: None)
    with monkeypatch.context() as patch:
        patch.setattr(win.camera, "grab", lock)
        for frame in (desktop.capture(box), desktop.capture(box)):
            assert (frame.box, frame.pixels.any()) == (Box(700, 10, 100, 30), False)
        win.user.width = 1024
        assert desktop.survey(GAME)[:3] == ((50, 60), None, None)
        assert (desktop.is_corner((0, 0)), desktop.stop_request()) == (False, None)
        assert desktop.boxes_above(GAME) == [SCREEN]
        with ExitStack() as stack, pytest.raises(NoDesktop, match="locked"):
            win.module.Win32Desktop(stack, ())
    win.user.is_locked = False
    assert desktop.capture(box).pixels.any()
    assert (desktop.survey(GAME)[:3], desktop.is_corner((0, 0))) == (((50, 60), GAME, GAME), True)


def test_a_capture_does_not_hide_the_pointer(win):
    assert win.gdi.CAPTUREBLT == 0


@pytest.mark.parametrize("error", [183, 5])
def test_a_second_bot_is_refused_even_beside_an_administrators(win, error):
    win.error.number = error
    with ExitStack() as stack, pytest.raises(base.Busy):
        win.module.Win32Desktop(stack, ())


def test_a_click_is_one_call_with_no_move(win):
    win.desktop.click((5, 5), "secondary")
    assert [[event.mouse.flags for event in call] for call in win.user.sent] == [[0x8, 0x10]]


def test_keys_have_scan_codes_under_cyrillic_and_azerty(win):
    win.user.characters = {"2": 0x100 | ord("2")}  # and no Latin letter
    for key in ("ctrl+n", "2", "left"):
        win.desktop.press(key)
    assert [[(e.key.code, e.key.scan, e.key.flags) for e in call] for call in win.user.sent] == [
        [(CTRL, 0x1D, 0), (ord("N"), 0x31, 0), (ord("N"), 0x31, 2), (CTRL, 0x1D, 2)],
        [(SHIFT, 0x2A, 0), (ord("2"), 3, 0), (ord("2"), 3, 2), (SHIFT, 0x2A, 2)],
        [(0x25, 1, 1), (0x25, 1, 3)],
    ]
    win.desktop.press("command+n")
    assert win.user.sent[-1][0].key.code == CTRL


def test_esc_stops_with_shift_held_and_never_when_it_is_ours(win):
    win.desktop.press("esc")
    win.user.type(ESC, modifiers=2)  # Ctrl+Esc opens the Start menu
    assert win.desktop.stop_request() is None
    win.user.type(ESC, modifiers=4)
    assert win.desktop.stop_request() == "Esc"


def test_raw_input_gives_logical_buttons_and_chords(win):
    def mouse(flags):
        return struct.pack("IIPP", 0, 0, 0, 0) + struct.pack("HxxH", 0, flags)

    def key(code, is_up=False):
        return struct.pack("IIPP", 1, 0, 0, 0) + struct.pack("4H", 0, is_up, 0, code)

    def get_message(message, *_):
        message._obj.message, message._obj.pt.x, message._obj.pt.y = 0xFF, 7, 8
        return len(packets)

    def get_data(_, __, data, *___):
        data.raw = packets.pop(0)
        return len(data)

    packets = [mouse(0), mouse(0x1), mouse(0x2), mouse(0x4 | 0x10)]
    packets += [key(CTRL), key(ord("N")), key(CTRL, is_up=True), key(0x7A)]
    win.user.GetMessageW, win.user.GetRawInputData = get_message, get_data
    win.user.is_swapped, start = True, win.desktop.now()
    with win.desktop.overhearing() as heard:
        pass
    names = [one.key or one.button for one in heard]
    assert names == ["secondary", "primary", "middle", "ctrl+n", "f11"]
    assert all(one.point == (7, 8) and start <= one.time <= win.desktop.now() for one in heard)
