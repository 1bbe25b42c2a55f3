"""`doctor`: tries each thing that play needs on the practice game, and says how to mend it."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from ..desktop.interface import STOP_KEYS, Button, Desktop
from ..desktop.systems import open_desktop
from ..errors import Refused, SweepbotError
from ..frame import Frame
from ..game.position import COVERED, FLAG, NUMBERS
from ..game.rules import Cell, Level, Rule
from ..profiles.profile import Profile
from .demo import Boards, practice_game
from .options import Options
from .outcomes import Disturbed, Listener
from .person import nobody
from .seat import Seat

PATIENCE = 2.0  # seconds
CELL: Cell = (4, 4)
BLOCKED_INPUT = {
    "win32": "If the terminal or a security tool blocks input, allow it for Python.",
    "darwin": "Allow your terminal Accessibility under System Settings, Privacy & Security.",
}.get(sys.platform, "The X server must have the XTEST extension; on Wayland use `sweepbot nest`.")


class Finding(NamedTuple):
    check: str
    passed: bool
    detail: str  # how to mend it, if it failed


def examine(profile: Profile) -> Iterator[Finding]:
    """Stops where a failure leaves nothing more to try."""
    with ExitStack() as stack:
        try:
            desktop = stack.enter_context(open_desktop())
            width, height = desktop.screen[2:]
            yield Finding("screen", True, f"{width}x{height} pixels.")
            stack.enter_context(practice_game(Boards(Level(9, 9, 10), Rule.CLASSIC, 0)))
        except SweepbotError as cause:
            yield Finding("screen", False, str(cause))
            return
        yield from examine_on(desktop, profile)


def examine_on(desktop: Desktop, profile: Profile) -> Iterator[Finding]:
    try:
        seat = Seat(desktop, [profile], Options(known_only=True), Listener(), nobody)
    except Refused:
        mend = "Switch off any magnifier or colour filter, and keep other windows off it."
        yield Finding("capture", False, f"Our own window cannot be read from the screen. {mend}")
        return
    yield Finding("capture", True, "Our own window was found and read.")
    for name, (trial, praise) in _TRIALS.items():
        try:
            fault = trial(seat)
        except Disturbed:
            fault = (
                "Our window lost the focus, or the mouse moved. Leave both alone, and try again."
            )
        yield Finding(name, not fault, fault or praise)


def _pointer(seat: Seat) -> str | None:
    seat.hand.move(aim := seat.table.reader.grid.cell_box(CELL).centre)
    if (got := seat.desktop.pointer()) != aim:
        return f"The pointer went to {got}, not to {aim}. {BLOCKED_INPUT}"
    return None


def _clicks(seat: Seat) -> str | None:
    clicks: tuple[tuple[Cell, Button, str], ...] = (
        ((0, 0), "secondary", FLAG),
        (CELL, "primary", NUMBERS),
    )
    for cell, button, expected in clicks:
        seat.watcher.wait_for_window()
        # No click is sent just after a window has been made, and ours is new.
        for _ in seat.hand.polling(PATIENCE):
            if not seat.desktop.survey(seat.table.window).is_window_coming:
                break
        seat.click(cell, button)
        shown = _soon(seat, cell, lambda symbol: symbol != COVERED)
        if shown == COVERED:
            return f"A {button} click did nothing. {BLOCKED_INPUT}"
        if shown not in expected:
            return "The buttons are swapped by a tool that we cannot ask: use the system's setting."
    return None


def _keys(seat: Seat) -> str | None:
    if _soon(seat, CELL, lambda _: True) == COVERED:
        return "They cannot be tried until clicks work."
    seat.hand.press(seat.table.window, "f2")
    if _soon(seat, CELL, lambda symbol: symbol == COVERED) != COVERED:
        return f"F2 did not reach our window. {BLOCKED_INPUT}"
    return None


def _overlay(seat: Seat) -> str | None:
    desktop, box = seat.desktop, seat.table.reader.grid.cell_box(CELL)
    paint = np.full((box.height, box.width, 4), (200, 30, 220, 255), np.uint8)
    without = "Use `assist --no-overlay`."
    with desktop.overlay() as overlay:
        if not overlay:
            return f"This screen can have none. {without}"
        overlay.show(Frame(paint, (box.left, box.top)))
        looks = (desktop.capture(box).pixels for _ in seat.hand.polling(PATIENCE))
        if not any(np.array_equal(pixels, paint[..., :3]) for pixels in looks):
            return f"It does not show in its own colours. {without}"
        with contextlib.suppress(Disturbed):
            seat.hand.click(seat.table.window, seat.table.box, box.centre, "secondary")
    if _soon(seat, CELL, lambda symbol: symbol == FLAG) != FLAG:
        return f"A click does not pass through it. {without}"
    return None


def _stop_keys(seat: Seat) -> str | None:
    desktop = seat.desktop
    others = "Ctrl+C and a screen corner still stop sweepbot."
    if taken := [key for key in STOP_KEYS if key not in desktop.stop_keys]:
        return f"Another program holds {' and '.join(taken)}: close it, or free the key. {others}"
    seat.hand.press(seat.table.window, "f9")
    deadline = desktop.now() + PATIENCE
    while not desktop.stop_request() and desktop.now() < deadline:
        desktop.sleep(0.01)
    return None if desktop.stop_request() else f"F9 was pressed, and not heard. {others}"


def _soon(seat: Seat, cell: Cell, is_awaited: Callable[[str], bool]) -> str:
    """What a cell shows once that is as awaited, or else after a while."""
    table = seat.table
    for _ in seat.hand.polling(PATIENCE, every=0.05):
        reading = table.reader.read_cells(table.capture())
        if is_awaited(symbol := reading.position[cell]) and cell not in reading.doubtful:
            break
    return symbol


_TRIALS = {
    "pointer": (_pointer, "It goes where it is sent."),
    "clicks": (_clicks, "Both buttons do what they should."),
    "keys": (_keys, "They reach the window that has the focus."),
    "overlay": (_overlay, "It shows, and lets clicks through."),
    "stop keys": (_stop_keys, "F9 and Esc are ours."),  # last, since it leaves a request to stop
}
