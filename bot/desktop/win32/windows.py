"""Top-level windows on Windows."""

from ctypes import byref, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, POINT, RECT
from pathlib import PureWindowsPath

from ...frame import Box, Point
from ..interface import Window
from ..monitors import Monitors
from .api import WindowCallback, dwm, kernel, user
from .overlay import TITLE as OVERLAY_TITLE

GA_ROOT, GW_OWNER, DWMWA_CLOAKED, QUERY_LIMITED_INFORMATION = 2, 4, 14, 0x1000
LONGEST_TEXT = 1024


class Win32Windows:
    _monitors: Monitors

    def windows(self) -> list[Window]:
        handles: list[int] = []

        def note(handle: int, _: int) -> bool:
            handles.append(handle)
            return True

        user.EnumWindows(WindowCallback(note), 0)
        boxes = ((handle, self.window_box(handle)) for handle in handles)
        return [
            Window(handle, box, _title(handle), _program(handle), user.GetWindow(handle, GW_OWNER))
            for handle, box in boxes
            if box and box.area
        ]

    def boxes_above(self, window: int) -> list[Box]:
        """Not by EnumWindows, which leaves out notifications and the Start menu."""
        boxes, other = [], None
        while (other := user.FindWindowExW(None, other, None, None)) != window:
            if not other:
                return [self._monitors.screen]
            if (box := self.window_box(other)) and _title(other) != OVERLAY_TITLE:
                boxes.append(box)
        return boxes

    def window_box(self, window: int) -> Box | None:
        if not user.IsWindowVisible(window) or user.IsIconic(window):
            return None
        # A window on another virtual desktop counts as visible, and is "cloaked".
        is_cloaked, edges = DWORD(), RECT()
        dwm.DwmGetWindowAttribute(window, DWMWA_CLOAKED, byref(is_cloaked), sizeof(is_cloaked))
        if is_cloaked.value or not user.GetWindowRect(window, byref(edges)):
            return None
        return Box(edges.left, edges.top, edges.right - edges.left, edges.bottom - edges.top)

    def content_box(self, window: int) -> Box | None:
        size, corner = RECT(), POINT()
        if user.GetClientRect(window, byref(size)) and user.ClientToScreen(window, byref(corner)):
            return Box(corner.x, corner.y, size.right, size.bottom)
        return None

    def exists(self, window: int) -> bool:
        return bool(user.IsWindow(window))

    def window_at(self, point: Point) -> int | None:
        return int(user.GetAncestor(user.WindowFromPoint(POINT(*point)), GA_ROOT) or 0) or None

    def focused(self) -> int | None:
        return int(user.GetForegroundWindow() or 0) or None

    def focus(self, window: int) -> None:
        user.SetForegroundWindow(window)


def _title(window: int) -> str:
    user.GetWindowTextW(window, text := create_unicode_buffer(LONGEST_TEXT), LONGEST_TEXT)
    return text.value


def _program(window: int) -> str:
    """Such as "winmine.exe". Window classes here are mostly a toolkit's, and tell less."""
    user.GetWindowThreadProcessId(window, byref(process_id := DWORD()))
    path = create_unicode_buffer(LONGEST_TEXT)
    if process := kernel.OpenProcess(QUERY_LIMITED_INFORMATION, False, process_id):
        kernel.QueryFullProcessImageNameW(process, 0, path, byref(DWORD(LONGEST_TEXT)))
        kernel.CloseHandle(process)
    return PureWindowsPath(path.value).name.lower()
