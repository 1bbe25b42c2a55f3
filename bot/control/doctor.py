"""`doctor`: tries each thing that play needs on the practice game, and says how to mend it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from ..desktop.interface import STOP_KEYS, Button, Desktop
from ..desktop.systems import open_desktop
from ..errors import Refused, SweepbotError
from ..events import Event, Link, Message
from ..frame import Frame
from ..game.position import COVERED, FLAG, NUMBERS
from ..game.rules import Cell, Level, Rule
from ..profiles.profile import Profile
from .channel import Channel, Stop
from .options import Options
from .practice import Boards, practice_game
from .window.finding import Finder
from .window.game_window import GameWindow
from .window.inputs import Inputs

PATIENCE = 2.0  # seconds
CELL: Cell = (4, 4)
DISTURBED = (
    "Our window did not have the focus, or the mouse moved. Leave both alone, and try again."
)
BLOCKED_INPUT = {
    "win32": "If the terminal or a security tool blocks input, allow it for Python.",
    "darwin": "Allow your terminal Accessibility under System Settings, Privacy & Security.",
}.get(sys.platform, "The X server must have the XTEST extension; on Wayland use `sweepbot nest`.")


class Finding(NamedTuple):
    check: str
    passed: bool
    detail: str  # how to mend it, if it failed


class _Nobody:
    is_attended = False

    def send(self, event: Event) -> None:
        pass

    def receive(self) -> Message | None:
        return None


def examine(profile: Profile, link: Link | None = None) -> Iterator[Finding]:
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
        yield from examine_on(desktop, profile, link)


def examine_on(desktop: Desktop, profile: Profile, link: Link | None = None) -> Iterator[Finding]:
    channel = Channel(desktop, link or _Nobody())
    try:
        window, _ = Finder(desktop, channel, [profile], Options(known_only=True)).find()
        yield Finding("capture", True, "Our own window was found and read.")
        trials = _Trials(channel, window)
        for name, trial, praise in (
            ("pointer", trials.pointer, "It goes where it is sent."),
            ("clicks", trials.clicks, "Both buttons do what they should."),
            ("keys", trials.keys, "They reach the window that has the focus."),
            ("overlay", trials.overlay, "It shows, and lets clicks through."),
            # Last, since it leaves a request to stop.
            ("stop keys", trials.stop_keys, "F9 and Esc are ours."),
        ):
            fault = trial()
            yield Finding(name, not fault, fault or praise)
    except Refused:
        mend = "Switch off any magnifier or colour filter, and keep other windows off it."
        yield Finding("capture", False, f"Our own window cannot be read from the screen. {mend}")
    except Stop as stop:
        channel.send(stop.event)


class _Trials:
    """Each returns what is wrong, and how to mend it."""

    def __init__(self, channel: Channel, window: GameWindow) -> None:
        self._channel, self._window, self._desktop = channel, window, window.desktop
        self._inputs = Inputs(window.desktop, channel, gives_way=False)

    def pointer(self) -> str | None:
        self._inputs.move(aim := self._window.grid.cell_box(CELL).centre)
        if (got := self._desktop.pointer()) != aim:
            return f"The pointer went to {got}, not to {aim}. {BLOCKED_INPUT}"
        return None

    def clicks(self) -> str | None:
        clicks: tuple[tuple[Cell, Button, str], ...] = (
            ((0, 0), "secondary", FLAG),
            (CELL, "primary", NUMBERS),
        )
        for cell, button, expected in clicks:
            if not self._click(cell, button):
                return DISTURBED
            shown = self._soon(cell, lambda symbol: symbol != COVERED)
            if shown == COVERED:
                return f"A {button} click did nothing. {BLOCKED_INPUT}"
            if shown not in expected:
                return "Some tool swaps the buttons: swap them in the system's settings instead."
        return None

    def keys(self) -> str | None:
        if self._soon(CELL, lambda _: True) == COVERED:
            return "They cannot be tried until clicks work."
        if not self._inputs.press(self._window.id, "f2"):
            return DISTURBED
        if self._soon(CELL, lambda symbol: symbol == COVERED) != COVERED:
            return f"F2 did not reach our window. {BLOCKED_INPUT}"
        return None

    def overlay(self) -> str | None:
        desktop, box = self._desktop, self._window.grid.cell_box(CELL)
        paint = np.full((box.height, box.width, 4), (200, 30, 220, 255), np.uint8)
        without = "Use `assist --no-overlay`."
        with desktop.overlay() as overlay:
            if not overlay:
                return f"This screen cannot show an overlay. {without}"
            overlay.show(Frame(paint, (box.left, box.top)))
            looks = (desktop.capture(box).pixels for _ in self._channel.polling(PATIENCE))
            if not any(np.array_equal(pixels, paint[..., :3]) for pixels in looks):
                return f"It does not show in its own colours. {without}"
            self._click(CELL, "secondary")
        if self._soon(CELL, lambda symbol: symbol == FLAG) != FLAG:
            return f"A click does not pass through it. {without}"
        return None

    def stop_keys(self) -> str | None:
        desktop = self._desktop
        others = "Ctrl+C and a screen corner still stop sweepbot."
        if taken := [key for key in STOP_KEYS if key not in desktop.stop_keys]:
            held = " and ".join(taken)
            return f"Another program holds {held}: close it, or free the key. {others}"
        if not self._inputs.press(self._window.id, "f9"):
            return DISTURBED
        deadline = desktop.now() + PATIENCE
        while not desktop.stop_request() and desktop.now() < deadline:
            desktop.sleep(0.01)
        return None if desktop.stop_request() else f"F9 was pressed, and not heard. {others}"

    def _click(self, cell: Cell, button: Button) -> bool:
        """No click is sent just after a window has been made, and ours is new."""
        window, point = self._window, self._window.grid.cell_box(cell).centre
        tries = self._channel.polling(PATIENCE, every=0.05)
        return any(self._inputs.click(window.id, window.box, point, button) for _ in tries)

    def _soon(self, cell: Cell, is_awaited: Callable[[str], bool]) -> str:
        """What a cell shows once that is as awaited, or else after a while."""
        for _ in self._channel.polling(PATIENCE, every=0.05):
            reading = self._window.reader.read_cells(self._window.capture())
            if is_awaited(symbol := reading.position[cell]) and cell not in reading.doubtful:
                break
        return symbol
