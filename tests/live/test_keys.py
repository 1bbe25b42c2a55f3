"""Keys, clicks, menus and dialogs as a real X server hands them to other programs."""

import contextlib
import ctypes
import re
import threading

import pytest
from Xlib import X

from sweepbot.desktop.systems import open_desktop
from sweepbot.desktop.x11.connection import connect
from sweepbot.desktop.x11.layout import Layout
from tests.live.browser import chromium
from tests.live.stage import until

pytestmark = pytest.mark.live
# Keys by their place on the keyboard, as xdotool takes them.
ESC, TWO, N, CAPS, F8, F9, F11, F12 = 9, 11, 57, 66, 74, 75, 95, 96
CTRL, SHIFT, ALT, SUPER = 37, 50, 64, 133


@pytest.fixture
def stage(stage, monkeypatch):
    monkeypatch.setenv("DISPLAY", stage.display)
    return stage


@pytest.fixture
def desktop(stage):
    with open_desktop() as desktop:
        yield desktop


class Xev:
    """A window with the focus, which prints its events as Xlib looks them up."""

    def __init__(self, stage, desktop):
        self._file = stage.folder / "xev"
        with self._file.open("w") as out:
            stage.start("stdbuf", "-oL", "xev", stdout=out)
        self.window = shown(desktop, lambda window: window.title == "Event Tester")
        until(lambda: desktop.focused() == self.window.id, what="the focus")

    def events(self):
        return re.findall(r"^(Motion|Button\w+?)(?:Notify)? event", self._file.read_text(), re.M)

    def keys(self, count):
        """Once there are that many."""

        def read():
            pattern = r"KeyPress event.*\n.*\n *state (\w+), keycode \d+ \(keysym \w+, (\w+)\)"
            found = re.findall(pattern, self._file.read_text())
            return [
                f"ctrl+{name}" if int(state, 16) & X.ControlMask else name
                for state, name in found
                if not name.endswith("_L")
            ]

        until(lambda: len(read()) >= count, what=f"{count} keys")
        return read()


def shown(desktop, is_wanted):
    return until(lambda: next(filter(is_wanted, desktop.windows()), None), 30, "a window")


def type_by_place(*codes):
    with contextlib.closing(connect()) as display:
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for code in order:
                display.xtest_fake_input(kind, code)
        display.sync()


def set_layout(stage, layout, *options, group=0):
    stage.run("setxkbmap", layout, "-option", "", *options, check=True)
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(stage.display.encode()))
    xlib.XkbLockGroup(display, 0x100, group)
    xlib.XCloseDisplay(display)


LAYOUTS = [("us", 0), ("ru", 0), ("ru,us", 0), ("ru,us", 1), ("us,ru", 1), ("fr", 0)]
LAYOUTS += [("us,fr,ru", 2)]


def test_keys_arrive_as_they_are_named_while_the_layout_changes(stage, desktop, capfd):
    xev, expected = Xev(stage, desktop), []
    for layout, group in LAYOUTS:
        set_layout(stage, layout, group=group)
        for key in ("n", "ctrl+n", "command+r", "2", "a", "f11", "esc"):
            desktop.press(key)
        expected += ["n", "ctrl+n", "ctrl+r", "2", "a", "F11", "Escape"]
        assert xev.keys(len(expected)) == expected, layout
    assert desktop.stop_request() is None
    assert capfd.readouterr() == ("", ""), "Xlib prints its errors"


def test_a_borrowed_key_is_given_back(stage):
    set_layout(stage, "ru")
    with contextlib.closing(connect()) as display:
        with open_desktop() as desktop:
            desktop.press("n")
            assert Layout(display).stroke_for(ord("n"), 0)
        assert not Layout(display).stroke_for(ord("n"), 0)


def test_overheard_keys_have_the_same_names_in_any_layout(stage, desktop):
    Xev(stage, desktop)
    for layout, group in LAYOUTS:
        with desktop.overhearing() as heard:
            set_layout(stage, layout, group=group)
            two = (SHIFT, TWO) if layout == "fr" else (TWO,)
            for codes in ((CTRL, N), two, (F11,), (F12,), (ESC,)):
                type_by_place(*codes)
            until(lambda heard=heard: len(heard) == 5, what="five keys")
        assert [one.key for one in heard] == ["ctrl+n", "2", "f11", "f12", "esc"], layout
    assert desktop.stop_request() is None


def test_stop_keys_and_hot_keys_follow_the_layout(stage):
    stops = [(ESC,), (SHIFT, ESC), (CTRL, SHIFT, ESC), (SUPER, ESC), (CAPS,), (F9,)]
    for codes in stops:
        set_layout(stage, "us")
        with open_desktop() as desktop:
            set_layout(stage, "ru", "-option", "caps:escape")
            desktop.pointer()
            assert desktop.stop_request() is None
            type_by_place(*codes)
            assert until(desktop.stop_request, 5, codes) == ("F9" if F9 in codes else "Esc")
    with open_desktop() as desktop:
        with desktop.hot_keys(["F8", "N"], [Xev(stage, desktop).window.id]) as taken:
            type_by_place(F8)
            type_by_place(N)
            desktop.pointer()
            assert taken == desktop.hot_key_presses() == ["F8", "N"]
        type_by_place(ALT, ESC)  # which is openbox's
        desktop.pointer()
        assert desktop.stop_request() is None


def test_our_esc_is_no_stop_though_keys_are_held_back_or_a_hot_key_is_down(stage, desktop):
    xev = Xev(stage, desktop)
    with contextlib.closing(connect()) as other:
        other.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeSync, X.CurrentTime)
        thaw = threading.Timer(0.2, lambda: (other.ungrab_keyboard(X.CurrentTime), other.sync()))
        thaw.start()
        desktop.press("esc")
        thaw.join()
        assert xev.keys(1) == ["Escape"]
        with desktop.hot_keys(["F8"], [xev.window.id]):
            other.xtest_fake_input(X.KeyPress, F8)
            other.sync()
            desktop.press("esc")
            other.xtest_fake_input(X.KeyRelease, F8)
            other.sync()
    with desktop.overhearing():
        desktop.press("esc")
        type_by_place(ESC)
    assert xev.keys(4) == ["Escape"] * 4
    assert desktop.stop_request() is None
    type_by_place(ESC)
    assert until(desktop.stop_request) == "Esc"


def test_a_click_has_no_motion_in_it(stage, desktop):
    xev = Xev(stage, desktop)
    desktop.move(point := xev.window.box.centre)
    until(xev.events, what="the move")
    desktop.click(point, "primary")
    desktop.click(point, "secondary", hold=0.05)
    until(lambda: xev.events().count("ButtonRelease") == 2, what="two clicks")
    assert xev.events() == ["Motion", *["ButtonPress", "ButtonRelease"] * 2]


def test_an_overheard_click_has_its_logical_button_and_its_time(stage, desktop):
    desktop.move(Xev(stage, desktop).window.box.centre)
    start = desktop.now()
    with desktop.overhearing(keys=False) as heard:
        for count, mapping in ((3, "1 2 3"), (6, "3 2 1")):
            stage.run("xmodmap", "-e", f"pointer = {mapping}", check=True)
            with contextlib.closing(connect()) as display:
                for button in (4, 1, 2, 3):
                    display.xtest_fake_input(X.ButtonPress, button)
                    display.xtest_fake_input(X.ButtonRelease, button)
                display.sync()
            until(lambda count=count: len(heard) == count, what="three clicks")
    buttons = ["primary", "middle", "secondary"]
    assert [one.button for one in heard] == buttons + buttons[::-1]
    assert start < heard[0].time < heard[-1].time < desktop.now()


@pytest.mark.parametrize("stage", ["openbox", "i3"], indirect=True)
def test_chromiums_menu_has_an_owner_and_its_tooltip_has_none(stage, desktop):
    page = stage.folder / "page.html"
    page.write_text('<title>page</title><a href=x title=tip style="position:fixed;inset:0"></a>')
    options = f"--user-data-dir={stage.folder / 'chromium'}", page.as_uri()
    env = {"HOME": str(stage.home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    stage.start(*chromium(), *options, env=env)
    browser = shown(desktop, lambda window: window.title.startswith("page - "))
    stage.wait_until_still(0.5)
    desktop.move(point := desktop.window_box(browser.id).centre)
    shown(desktop, lambda window: window.pid == browser.pid and window.id != browser.id)
    assert not any(window.owner or window.is_menu for window in desktop.windows())
    desktop.click(point, "secondary")
    menu = shown(desktop, lambda window: window.is_menu)
    assert (menu.owner, desktop.focused()) == (browser.id, browser.id)
    desktop.press("esc")
    until(lambda: not desktop.window_box(menu.id), what="the menu to close")
    assert desktop.stop_request() is None


@pytest.mark.parametrize("stage", ["openbox", "i3"], indirect=True)
def test_a_games_menu_and_dialog_are_known_and_take_our_esc(stage, desktop):
    other = Xev(stage, desktop).window.id
    stage.start("sgt-mines")
    game = shown(desktop, lambda window: window.title == "Mines").id
    until(lambda: desktop.focused() == game, what="the game")
    desktop.press("f10")
    assert shown(desktop, lambda window: window.is_menu).owner == game
    desktop.press("esc")
    until(lambda: not any(window.is_menu for window in desktop.windows()), what="no menu")
    desktop.press("f10")
    shown(desktop, lambda window: window.is_menu)
    for key in ("down", "down", "down", "enter"):  # an item that asks for a game's id or seed
        desktop.press(key)
    dialog = shown(desktop, lambda window: window.owner == game and not window.is_menu).id
    until(lambda: desktop.focused() == dialog, what="the dialog")
    for window in (other, dialog):
        desktop.focus(window)
        until(lambda window=window: desktop.focused() == window, what="the focus")
    desktop.press("esc")
    until(lambda: not desktop.window_box(dialog), what="the dialog to close")
    assert desktop.stop_request() is None
