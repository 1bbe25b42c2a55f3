"""The order of windows on Windows, against a fake of the calls that it is asked by."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from sweepbot.frame import Box

PACKAGE = "sweepbot.desktop.win32"
SCREEN = Box(0, 0, 800, 600)
OVERLAY, TOAST, HIDDEN, GAME, BEHIND = range(1, 6)  # from the top down


@pytest.fixture
def windows(monkeypatch):
    def get_rect(window, reference):
        rect = reference._obj
        rect.left, rect.top, rect.right, rect.bottom = window, 10, window + 100, 60
        return True

    def get_text(window, text, _):
        text.value = "sweepbot overlay" if window == OVERLAY else "Chat"

    api = MagicMock()
    api.user.configure_mock(GetWindowRect=get_rect, GetWindowTextW=get_text)
    api.user.FindWindowExW = lambda _, after, *__: (after or 0) + 1 if after != BEHIND else None
    api.user.IsWindowVisible = lambda window: window != HIDDEN
    api.user.IsIconic.return_value = False
    monkeypatch.setitem(sys.modules, f"{PACKAGE}.api", api)
    for name in ("windows", "overlay"):  # imported afresh over the fake, and forgotten afterwards
        monkeypatch.setitem(sys.modules, f"{PACKAGE}.{name}", None)
        del sys.modules[f"{PACKAGE}.{name}"]
    windows = importlib.import_module(f"{PACKAGE}.windows").Win32Windows()
    windows._monitors = SimpleNamespace(screen=SCREEN)
    return windows


def test_all_that_is_shown_above_a_window_is_listed_but_our_overlay(windows):
    assert windows.boxes_above(GAME) == [Box(TOAST, 10, 100, 50)]
    assert windows.boxes_above(TOAST) == []


def test_everything_is_above_a_window_that_is_gone(windows):
    assert windows.boxes_above(99) == [SCREEN]
