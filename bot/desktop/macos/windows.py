"""Windows on macOS. Quartz measures points from the top left, and AppKit from the bottom left."""

import os
from typing import Any

import AppKit
import Quartz

from ...frame import Box, Point
from ..interface import Window
from ..monitors import Monitors
from .pool import pooled

NORMAL_LAYER, DIALOG_LAYER, STATUS_LAYER, MENU_LAYER = 0, 8, 25, 101
SPOTLIGHT = "com.apple.Spotlight"


def flipped(y: float) -> float:
    return float(Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size.height - y)


class MacWindows:
    _monitors: Monitors

    @pooled()
    def windows(self) -> list[Window]:
        shown = _on_screen()
        return [
            Window(
                info[Quartz.kCGWindowNumber],
                self._box(info),
                info.get(Quartz.kCGWindowName) or "",
                (info.get(Quartz.kCGWindowOwnerName) or "").lower(),
                _owner(info, shown[at + 1 :]),
                is_menu=info[Quartz.kCGWindowLayer] == MENU_LAYER,
                pid=info[Quartz.kCGWindowOwnerPID],
            )
            for at, info in enumerate(shown)
        ]

    @pooled()
    def boxes_above(self, window: int) -> list[Box]:
        boxes: list[Box] = []
        for info in _on_screen():
            if info[Quartz.kCGWindowNumber] == window:
                return boxes
            if info[Quartz.kCGWindowOwnerPID] != os.getpid():
                boxes.append(self._box(info))
        return [self._monitors.screen]

    @pooled()
    def window_box(self, window: int) -> Box | None:
        info = _info(window)
        return self._box(info) if info and info.get(Quartz.kCGWindowIsOnscreen) else None

    def content_box(self, window: int) -> Box | None:
        """A window here has no frame but its title bar."""
        return self.window_box(window)

    @pooled()
    def exists(self, window: int) -> bool:
        return _info(window) is not None

    @pooled()
    def window_at(self, point: Point) -> int | None:
        x, y = self._monitors.to_units(point)
        hit = AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_((x, flipped(y)), 0)
        return int(hit) or None

    @pooled()
    def focused(self) -> int | None:
        """The active program's front window, unless Spotlight has the keys."""
        active, shown = _active_program(), _on_screen()
        if not active or _is_spotlight_open(shown):
            return None
        own = [w for w in shown if w[Quartz.kCGWindowOwnerPID] == active.processIdentifier()]
        takers = (info for at, info in enumerate(own) if _takes_keys(info, own[at + 1 :]))
        return next((int(info[Quartz.kCGWindowNumber]) for info in takers), None)

    @pooled()
    def focus(self, window: int) -> None:
        if not (info := _info(window)):
            return
        programs, process = AppKit.NSRunningApplication, info[Quartz.kCGWindowOwnerPID]
        if not (program := programs.runningApplicationWithProcessIdentifier_(process)):
            return
        # Since macOS 14 it is a request, made in the name of the program that is active.
        if hasattr(program, "activateFromApplication_options_") and (active := _active_program()):
            program.activateFromApplication_options_(active, 0)
        program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def _box(self, info: Any) -> Box:
        return self._monitors.in_pixels(_bounds(info))


def _bounds(info: Any) -> Box:
    return Box(*(round(info[Quartz.kCGWindowBounds][key]) for key in ("X", "Y", "Width", "Height")))


def _active_program() -> Any:
    """AppKit learns of a change only when its run loop has a turn."""
    AppKit.NSRunLoop.currentRunLoop().runUntilDate_(AppKit.NSDate.date())
    return AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()


def _is_spotlight_open(shown: list[Any]) -> bool:
    """It takes the keys without becoming the active program. Its icon is always shown."""
    programs = AppKit.NSRunningApplication.runningApplicationsWithBundleIdentifier_(SPOTLIGHT)
    processes = [program.processIdentifier() for program in programs]
    return any(
        info[Quartz.kCGWindowOwnerPID] in processes and info[Quartz.kCGWindowLayer] != STATUS_LAYER
        for info in shown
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
    """A dialog or a menu belongs to the next window of its program, and a sheet to its own."""
    owner = None
    if info[Quartz.kCGWindowLayer] in (DIALOG_LAYER, MENU_LAYER):
        same = [w for w in behind if w[Quartz.kCGWindowOwnerPID] == info[Quartz.kCGWindowOwnerPID]]
        owner = next((w for at, w in enumerate(same) if _takes_keys(w, same[at + 1 :])), None)
    elif (parent := _parent(info, behind)) and _is_sheet(info, parent):
        owner = parent
    return int(owner[Quartz.kCGWindowNumber]) if owner else None


def _takes_keys(info: Any, behind: list[Any]) -> bool:
    """Not a menu, nor a part of another window such as a full-screen toolbar or a status bubble."""
    if info[Quartz.kCGWindowLayer] not in (NORMAL_LAYER, DIALOG_LAYER):
        return False
    return not (parent := _parent(info, behind)) or _is_sheet(info, parent)


def _parent(info: Any, behind: list[Any]) -> Any:
    """Quartz does not tell. For an untitled window, a larger one of its program that it touches."""
    if info[Quartz.kCGWindowLayer] != NORMAL_LAYER or info.get(Quartz.kCGWindowName):
        return None
    box = _bounds(info)
    for other in behind:
        is_own = other[Quartz.kCGWindowOwnerPID] == info[Quartz.kCGWindowOwnerPID]
        if is_own and _bounds(other).area > box.area and _bounds(other).overlap(box.grown(1)).area:
            return other
    return None


def _is_sheet(info: Any, parent: Any) -> bool:
    """A sheet is centred on its window, and a toolbar is as wide as it."""
    box, whole = _bounds(info), _bounds(parent)
    return box.width != whole.width and abs(box.centre[0] - whole.centre[0]) <= 1
