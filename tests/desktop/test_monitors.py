import random
from contextlib import ExitStack, nullcontext
from types import SimpleNamespace

import mss
import numpy as np
import pytest

from sweepbot.desktop import base
from sweepbot.frame import Box
from tests.desktop.fakes import Camera, Gui

MAIN, LEFT = (0, 0, 400, 240), (-320, -80, 320, 200)
LAYOUTS = [[(MAIN, scale), (LEFT, scale)] for scale in (1, 1.25, 1.5, 2)]
LAYOUTS += [[(MAIN, 2), (LEFT, 1)], [(MAIN, 1), (LEFT, 1.5)]]


class Desktop(base.BaseDesktop):
    window_at = window_box = focused = _send_keys = None

    def _layout(self):
        return mss.MSS().monitors

    def _is_any_button_down(self):
        return False

    def _overhear(self, keys):
        return nullcontext([])


@pytest.fixture
def open_desktop(monkeypatch):
    def make(monitors, is_left_handed=False):
        camera, gui = Camera(*monitors), Gui()
        monkeypatch.setattr(mss, "MSS", lambda: camera)
        monkeypatch.setattr(base, "load_pyautogui", lambda: gui)
        keys = SimpleNamespace(stop_names=(), heard=list, passing_esc=nullcontext)
        return Desktop(stack, keys, is_left_handed), camera, gui

    with ExitStack() as stack:
        yield make


@pytest.mark.parametrize("monitors", LAYOUTS)
def test_any_capture_is_a_part_of_the_whole_picture(open_desktop, monitors):
    desktop, _, _ = open_desktop(monitors)
    whole, rng = desktop.capture(desktop.screen), random.Random(0)
    assert whole.box == desktop.screen
    for _ in range(200):
        box = Box(rng.randint(-700, 800), rng.randint(-200, 480), *rng.sample(range(1, 90), 2))
        assert np.array_equal(desktop.capture(box).pixels, whole.crop(box).pixels) or (
            not box.overlap(desktop.screen).area
        )


@pytest.mark.parametrize("monitors", LAYOUTS)
def test_a_click_lands_on_what_the_capture_showed_there(open_desktop, monitors):
    desktop, camera, gui = open_desktop(monitors)
    for monitor, scale in camera.scales.items():
        for picture in camera.pictures.values():
            picture[:] = 0
        rows, columns = (slice(int(at * scale), int((at + 4) * scale)) for at in (100, 60))
        camera.pictures[monitor][rows, columns] = 255
        frame = desktop.capture(desktop.screen)
        for y, x in np.argwhere(frame.pixels[..., 0]).tolist():
            desktop.move(point := (frame.origin[0] + x, frame.origin[1] + y))
            assert desktop.pointer() == point
            desktop.click(point, "primary")
            assert Box(monitor.left + 60, monitor.top + 100, 4, 4).contains(gui.events[-1][1])
    assert len(gui.events) >= 3 * 32


@pytest.mark.parametrize("monitors", LAYOUTS)
def test_each_monitor_has_its_corners(open_desktop, monitors):
    desktop, _, gui = open_desktop(monitors)
    for gui.at, is_corner in (((399, 239), True), ((-320, 119), True), ((398, 239), False)):
        assert desktop.is_corner(desktop.pointer()) == is_corner


@pytest.mark.parametrize("size", [(600, 300), (200, 100)])
def test_a_screen_that_changes_its_size_is_followed(open_desktop, size):
    desktop, camera, gui = open_desktop([(MAIN, 1)])
    gui.at = corner = size[0] - 1, size[1] - 1
    camera.__init__((box := Box(0, 0, *size), 1))
    assert desktop.capture(Box(*MAIN)).box == box.overlap(Box(*MAIN))  # before any news of it
    assert not desktop.is_corner(corner), "the screen pushed the pointer there, not the person"
    assert desktop.screen == desktop.capture(Box(0, 0, 900, 900)).box == box
    assert (desktop.is_corner((399, 239)), desktop.is_corner(corner)) == (False, True)


def test_a_left_handed_mouse_has_its_primary_button_on_the_right(open_desktop):
    desktop, _, gui = open_desktop(LAYOUTS[0], is_left_handed=True)
    desktop.click((5, 5), "primary")
    desktop.click((5, 5), "secondary")
    assert [side for kind, _, side in gui.events if kind == "down"] == ["right", "left"]


def test_a_click_sends_no_move_and_a_held_button_is_always_released(open_desktop):
    def interrupt(seconds):
        assert (seconds, gui.events[-1][0]) == (0.05, "down")
        raise KeyboardInterrupt

    desktop, _, gui = open_desktop(LAYOUTS[0])
    desktop.sleep = interrupt
    desktop.click((5, 5), "primary")
    with pytest.raises(KeyboardInterrupt):
        desktop.click((5, 5), "primary", hold=0.05)
    assert [event[0] for event in gui.events] == ["down", "up", "down", "up"]
