"""Top-level windows on Windows."""

from ctypes import Structure, byref, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, HANDLE, POINT, RECT
from pathlib import PureWindowsPath

from ...frame import Box, Point
from ..interface import Window
from ..monitors import Monitors
from .api import dwm, is_locked, kernel, user
from .overlay import TITLE as OVERLAY_TITLE

GA_ROOT, GW_OWNER, DWMWA_CLOAKED, QUERY_LIMITED_INFORMATION = 2, 4, 14, 0x1000
GWL_STYLE, GWL_EXSTYLE, WS_CAPTION, WS_EX_TRANSPARENT = -16, -20, 0xC00000, 0x20
MENU_CLASS, STORE_APP_CLASS = "#32768", "Windows.UI.Core.CoreWindow"
LONGEST_TEXT, MOST_WALKS = 1024, 5


class _ThreadState(Structure):
    _fields_ = (
        *((name, DWORD) for name in ("size", "flags")),
        *((name, HANDLE) for name in ("active", "focus", "capture", "menu", "moved", "caret")),
        ("caret_box", RECT),
    )


class Win32Windows:
    _monitors: Monitors

    def windows(self) -> list[Window]:
        boxes = {top: box for top in _tops() if (box := self.window_box(top)) and box.area}
        found = []
        for top, box in boxes.items():
            menu_owner, pid = _menu_owner(top), _pid(top)
            owner = menu_owner or _dialog_owner(top, list(boxes))
            found.append(Window(top, box, _title(top), _program(pid), owner, bool(menu_owner), pid))
        return found

    def boxes_above(self, window: int) -> list[Box]:
        if is_locked() or window not in (tops := _tops()):
            return [self._monitors.screen]
        return [
            box
            for other in tops[: tops.index(window)]
            if (box := self.window_box(other)) and _title(other) != OVERLAY_TITLE
        ]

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
        return None if is_locked() else _top_of(user.WindowFromPoint(POINT(*point)))

    def focused(self) -> int | None:
        return None if is_locked() else int(user.GetForegroundWindow() or 0) or None

    def focus(self, window: int) -> None:
        user.SetForegroundWindow(window)


def _tops() -> list[int]:
    """From the top down. EnumWindows leaves out notifications, Start and full-screen Store apps."""
    for _ in range(MOST_WALKS):
        tops: dict[int, None] = {}
        last = None
        while (top := user.FindWindowExW(None, last, None, None)) and top not in tops:
            tops[last := top] = None
        if not top and user.IsWindow(last):  # else a window was moved or closed on the way
            break
    return list(tops)


def _top_of(window: int | None) -> int | None:
    return int(user.GetAncestor(window, GA_ROOT) or 0) or None


def _menu_owner(window: int) -> int | None:
    """None unless it is a menu: one of Windows, or a toolkit's, which captures the mouse."""
    state = _ThreadState(sizeof(_ThreadState))
    user.GetGUIThreadInfo(user.GetWindowThreadProcessId(window, None), byref(state))
    user.GetClassNameW(window, name := create_unicode_buffer(LONGEST_TEXT), LONGEST_TEXT)
    if name.value == MENU_CLASS:
        return _top_of(state.menu or state.active)
    if window == state.capture != state.active and not _has_caption(window):
        return _top_of(user.GetWindow(window, GW_OWNER) or state.active)
    return None


def _dialog_owner(window: int, shown: list[int]) -> int | None:
    """Tooltips and bubbles are owned too, but have no caption and leave their owner working."""
    owner: int | None = user.GetWindow(window, GW_OWNER)
    if not owner or user.GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TRANSPARENT:
        return None
    if owner not in shown:  # Delphi's forms share a hidden owner, and a dialog disables the rest
        behind = shown[shown.index(window) + 1 :]
        forms = (other for other in behind if user.GetWindow(other, GW_OWNER) == owner)
        owner = next((form for form in forms if not user.IsWindowEnabled(form)), None)
    return owner if owner and (_has_caption(window) or not user.IsWindowEnabled(owner)) else None


def _has_caption(window: int) -> bool:
    return bool(user.GetWindowLongW(window, GWL_STYLE) & WS_CAPTION == WS_CAPTION)


def _title(window: int) -> str:
    user.GetWindowTextW(window, text := create_unicode_buffer(LONGEST_TEXT), LONGEST_TEXT)
    return text.value


def _pid(window: int) -> int | None:
    """The frame of a Store app belongs to a host that they all share."""
    content = user.FindWindowExW(window, None, STORE_APP_CLASS, None)
    user.GetWindowThreadProcessId(content or window, byref(pid := DWORD()))
    return pid.value or None


def _program(pid: int | None) -> str:
    """Such as "winmine.exe". Window classes here are mostly a toolkit's, and tell less."""
    path = create_unicode_buffer(LONGEST_TEXT)
    if process := kernel.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid or 0):
        kernel.QueryFullProcessImageNameW(process, 0, path, byref(DWORD(LONGEST_TEXT)))
        kernel.CloseHandle(process)
    return PureWindowsPath(path.value).name.lower()
