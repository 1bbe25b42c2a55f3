"""Watches the person start a new game, and notes how they did it."""

import math
from collections import deque
from typing import NamedTuple

from ...desktop.interface import Input, Window
from ...events import WaitCause
from ...frame import Box, Frame, Pixels, Point
from ...profiles.parsing import is_key
from ...profiles.profile import Dialog
from ...vision.controls import cut_control, find_control, is_same_control
from ...vision.grid import Grid
from ..channel import Channel
from ..track.tracker import Tracker
from ..window.privacy import capture_window

HOVER_REACH = 100  # pixels within which the pointer may light a control up


class Control(NamedTuple):
    picture: Pixels  # by which it is found anywhere in the window
    offset: Point  # from the board's top left corner
    surroundings: Pixels

    def with_other_face(self, frame: Frame, grid: Grid) -> tuple[Point, Pixels | None] | None:
        """Where it is and how it looks, if it is in its old place and only its face has changed."""
        point = grid.box.left + self.offset[0], grid.box.top + self.offset[1]
        if grid.box.contains(point) or not is_same_control(
            self.surroundings, _around(frame, point)
        ):
            return None
        return point, cut_control(frame, point)


class Demonstration(NamedTuple):
    key: str | None
    controls: list[Control]  # in the order of their clicks
    dialogs: list[Dialog]


class _Step(NamedTuple):
    heard: Input
    view: Frame  # of the window before it
    grid: Grid


def watch_person(
    channel: Channel, tracker: Tracker, overheard: list[Input], request: WaitCause
) -> Demonstration:
    """Returns once there is a new board, and they have let go of the mouse."""
    window, desktop = tracker.window, tracker.window.desktop
    views: deque[tuple[Point, Frame]] = deque(maxlen=12)
    steps: deque[_Step | None] = deque(maxlen=2)  # None for one that we could not repeat
    in_dialogs: dict[str, list[str | None]] = {}
    focused, popup = None, None
    for turn, _ in enumerate(channel.polling(math.inf, every=0.03)):
        pointer, box = desktop.pointer(), desktop.window_box(window.id)
        view = box and capture_window(desktop, window.id, box).only([box])
        around = desktop.focused(), window.popup()
        # An input is judged by what was there before it, and may have had its effect by now.
        if not (overheard and views):
            focused, popup = around
            if view:
                _keep(views, pointer, view)
        if not turn:  # only once we have looked, since they may be quick
            channel.wait_for(request)
        is_done = tracker.poll() == "new_game" and not desktop.is_button_down()
        while overheard and views:
            heard = overheard.pop(0)
            if popup and _reaches(heard, popup, focused):
                in_dialogs.setdefault(popup.title, []).append(heard.key)
                steps.append(None)
            elif focused == window.id if heard.key else views[-1][1].box.contains(heard.point):
                steps.append(_Step(heard, _view_before(heard.point, views), window.grid))
        if is_done:
            break
    channel.has_pointer_moved()
    dialogs = [
        Dialog(title, "either", tuple(filter(None, keys)))
        for title, keys in in_dialogs.items()
        if title and all(map(is_key, keys))
    ]
    key = steps[-1].heard.key if steps and steps[-1] else None
    return Demonstration(key if is_key(key) else None, _controls(list(steps)), dialogs)


def _reaches(heard: Input, popup: Window, focused: int | None) -> bool:
    if heard.key:
        return popup.is_menu or focused == popup.id
    return popup.box.contains(heard.point)


def _keep(views: deque[tuple[Point, Frame]], pointer: Point, view: Frame) -> None:
    """The latest picture for each place that the pointer has been."""
    if views and math.dist(views[-1][0], pointer) < HOVER_REACH / 5:
        pointer = views.pop()[0]
    views.append((pointer, view))


def _view_before(point: Point, views: deque[tuple[Point, Frame]]) -> Frame:
    """The window as the bot will see it: before the pointer came near."""
    far = (frame for pointer, frame in reversed(views) if math.dist(pointer, point) > HOVER_REACH)
    return next(far, views[0][1])


def _controls(steps: list[_Step | None]) -> list[Control]:
    """That of the last click, and before it one that was needed to bring that into sight."""
    if not steps or not (last := _control(steps[-1])):
        return []
    earlier = steps[0] if len(steps) > 1 else None
    first = earlier and not find_control(earlier.view, [last.picture]) and _control(earlier)
    return [first, last] if first else [last]


def _control(step: _Step | None) -> Control | None:
    if not step or step.heard.button != "primary":
        return None
    (x, y), board = step.heard.point, step.grid.box
    if (picture := cut_control(step.view, (x, y))) is None:
        return None
    return Control(picture, (x - board.left, y - board.top), _around(step.view, (x, y)))


def _around(frame: Frame, point: Point) -> Pixels:
    box = Box(*point, 0, 0).grown(60)
    return frame.crop(box).padded(box).pixels.copy()
