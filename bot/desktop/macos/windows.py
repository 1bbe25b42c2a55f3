"""Windows on macOS. Quartz measures points from the top left, and AppKit from the bottom left."""

import os
from typing import Any

import AppKit
import Quartz

from ...frame import Box, Point
from ..interface import Window
from ..monitors import Monitors

NORMAL_LAYER, DIALOG_LAYER = 0, 8


def flipped(y: float) -> float:
    return float(Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size.height - y)


class MacWindows:
    _monitors: Monitors

    def windows(self) -> list[Window]:
        shown = _on_screen()
        return [
            Window(
                info[Quartz.kCGWindowNumber],
                self._box(info),
                info.get(Quartz.kCGWindowName) or "",
                (info.get(Quartz.kCGWindowOwnerName) or "").lower(),
                _owner(info, shown[at + 1 :]),
            )
            for at, info in enumerate(shown)
        ]

    def boxes_above(self, window: int) -> list[Box]:
        boxes: list[Box] = []
        for info in _on_screen():
            if info[Quartz.kCGWindowNumber] == window:
                return boxes
            if info[Quartz.kCGWindowOwnerPID] != os.getpid():
                boxes.append(self._box(info))
        return [self._monitors.screen]

    def window_box(self, window: int) -> Box | None:
        info = _info(window)
        return self._box(info) if info and info.get(Quartz.kCGWindowIsOnscreen) else None

    def content_box(self, window: int) -> Box | None:
        """A window here has no frame but its title bar."""
        return self.window_box(window)

    def exists(self, window: int) -> bool:
        return _info(window) is not None

    def window_at(self, point: Point) -> int | None:
        x, y = self._monitors.to_units(point)
        hit = AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_((x, flipped(y)), 0)
        return int(hit) or None

    def focused(self) -> int | None:
        """The active program's windows are in front, under menus and the like."""
        layers = (NORMAL_LAYER, DIALOG_LAYER)
        ordinary = (info for info in _on_screen() if info[Quartz.kCGWindowLayer] in layers)
        return next((int(info[Quartz.kCGWindowNumber]) for info in ordinary), None)

    def focus(self, window: int) -> None:
        if info := _info(window):
            programs, process = AppKit.NSRunningApplication, info[Quartz.kCGWindowOwnerPID]
            if program := programs.runningApplicationWithProcessIdentifier_(process):
                program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def _box(self, info: Any) -> Box:
        bounds = info[Quartz.kCGWindowBounds]
        return self._monitors.in_pixels(
            Box(*(round(bounds[key]) for key in ("X", "Y", "Width", "Height")))
        )


def _on_screen() -> list[Any]:
    """From the front to the back."""
    which = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    found = Quartz.CGWindowListCopyWindowInfo(which, Quartz.kCGNullWindowID) or ()
    return [info for info in found if info[Quartz.kCGWindowAlpha] > 0]


def _info(window: int) -> Any:
    found = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionIncludingWindow, window)
    return found[0] if found else None


def _owner(info: Any, behind: list[Any]) -> int | None:
    """A modal dialog belongs to the next window of its program."""
    if info[Quartz.kCGWindowLayer] != DIALOG_LAYER:
        return None
    same = (w for w in behind if w[Quartz.kCGWindowOwnerPID] == info[Quartz.kCGWindowOwnerPID])
    return next((int(window[Quartz.kCGWindowNumber]) for window in same), None)
