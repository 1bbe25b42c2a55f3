"""Watches the person start a new game, and notes how they did it."""

import math
from collections import deque
from dataclasses import replace

from ..desktop.interface import Input, Window
from ..frame import Frame, Point
from ..game.position import Position, Result
from ..profiles.parsing import is_key
from ..profiles.profile import Dialog
from ..vision.controls import cut_control
from .lessons import Lessons
from .restarting import Restarter
from .seat import Seat
from .table import capture_window

LOOK_AFTER = 0.5  # seconds since the person's last click or key
HOVER_REACH = 100  # pixels within which the pointer may light a control up


def learn_new_game(seat: Seat, lessons: Lessons, result: Result, finished: Position) -> None:
    """Returns once there is a new board."""
    say, table, desktop = seat.listener.say, seat.table, seat.desktop
    say(f"That game was {result}. Show me how you start the next; close any dialog with keys.")
    views: deque[tuple[Point, Frame]] = deque(maxlen=60)
    in_dialogs: dict[str, list[str | None]] = {}
    last: tuple[Input, Frame] | None = None
    with desktop.overhearing() as inputs:
        look_at, focused, dialog = math.inf, None, None
        for _ in seat.hand.polling(math.inf, every=0.04):
            # An input has had its effect by now, so it is judged by what was there before it.
            while inputs and views:
                heard, look_at = inputs.pop(0), desktop.now() + LOOK_AFTER
                if dialog and _reaches(heard, dialog, focused):
                    in_dialogs.setdefault(dialog.title, []).append(heard.key)
                elif (
                    focused == table.window if heard.key else views[-1][1].box.contains(heard.point)
                ):
                    last = heard, _view_before(heard.point, views)
            if desktop.now() >= look_at:
                look_at = desktop.now() + LOOK_AFTER
                if table.is_ours() and Restarter(seat).has_new_board(finished):
                    break
            focused, dialog = desktop.focused(), (table.dialog() or (None,))[0]
            _keep_view(seat, views)
    seat.hand.take_over()
    has_learned = all(_note_dialog(lessons, *item, result) for item in in_dialogs.items())
    if not has_learned or (last and not _note_new_game(lessons, *last)):
        say("sweepbot cannot do that itself, so it will ask you. A plain key would work.")


def _reaches(heard: Input, dialog: Window, focused: int | None) -> bool:
    return focused == dialog.id if heard.key else dialog.box.contains(heard.point)


def _keep_view(seat: Seat, views: deque[tuple[Point, Frame]]) -> None:
    """The latest picture for each place that the pointer has been."""
    seat.table.check_open()
    pointer, box = seat.desktop.pointer(), seat.desktop.window_box(seat.table.window)
    if views and math.dist(views[-1][0], pointer) < HOVER_REACH / 5:
        pointer = views.pop()[0]
    if box:
        views.append((pointer, capture_window(seat.desktop, seat.table.window, box).only([box])))


def _view_before(point: Point, views: deque[tuple[Point, Frame]]) -> Frame:
    """The window as the bot will see it: before the pointer came near."""
    far = (frame for pointer, frame in reversed(views) if math.dist(pointer, point) > HOVER_REACH)
    return next(far, views[0][1])


def _note_dialog(lessons: Lessons, title: str, keys: list[str | None], result: Result) -> bool:
    if not title or not all(map(is_key, keys)):
        return False
    dialogs = [d for d in lessons.profile.dialogs if d.title != title]
    # A dialog that follows both results says nothing of which it was.
    is_shared = len(dialogs) < len(lessons.profile.dialogs)
    dialogs.append(Dialog(title, "either" if is_shared else result, tuple(filter(None, keys))))
    lessons.profile = replace(lessons.profile, dialogs=tuple(dialogs))
    return True


def _note_new_game(lessons: Lessons, heard: Input, view: Frame) -> bool:
    if heard.key is None:
        if (control := cut_control(view, heard.point)) is None:
            return False
        lessons.controls.append(control)
    elif not is_key(heard.key):
        return False
    ways = dict.fromkeys([*lessons.profile.new_game, heard.key or "click"])
    lessons.profile = replace(lessons.profile, new_game=tuple(ways))
    return True
