"""The functions of Windows that we call, with their types: ctypes would cut a handle to 32 bits."""

import ctypes
from ctypes import c_void_p as pointer
from ctypes.wintypes import BOOL, DWORD, HANDLE, INT, LPARAM, LPCWSTR, POINT, SHORT, UINT, WCHAR
from typing import Any

_ctypes: Any = ctypes  # its parts for Windows are missing from the stubs of other systems

last_error = _ctypes.get_last_error

PER_MONITOR_V2, PER_MONITOR = -4, 2
SM_SWAPBUTTON = 23


def _library(name: str, **functions: tuple[Any, ...]) -> Any:
    """A copy of our own, since mss and pyautogui set other types on the shared one."""
    library = _ctypes.WinDLL(name, use_last_error=True)
    for function, (result, *arguments) in functions.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


user = _library(
    "user32",
    ClientToScreen=(BOOL, HANDLE, pointer),
    CreateWindowExW=(HANDLE, DWORD, LPCWSTR, LPCWSTR, DWORD, *[INT] * 4, *[HANDLE] * 4),
    DestroyWindow=(BOOL, HANDLE),
    FindWindowExW=(HANDLE, HANDLE, HANDLE, LPCWSTR, LPCWSTR),
    GetAncestor=(HANDLE, HANDLE, UINT),
    GetAsyncKeyState=(SHORT, INT),
    GetClassNameW=(INT, HANDLE, pointer, INT),
    GetClientRect=(BOOL, HANDLE, pointer),
    GetForegroundWindow=(HANDLE,),
    GetGUIThreadInfo=(BOOL, DWORD, pointer),
    GetKeyboardLayout=(HANDLE, DWORD),
    GetRawInputData=(INT, LPARAM, UINT, pointer, pointer, UINT),
    GetWindow=(HANDLE, HANDLE, UINT),
    GetWindowLongW=(DWORD, HANDLE, INT),
    GetWindowRect=(BOOL, HANDLE, pointer),
    GetWindowTextW=(INT, HANDLE, pointer, INT),
    GetWindowThreadProcessId=(DWORD, HANDLE, pointer),
    IsIconic=(BOOL, HANDLE),
    IsWindow=(BOOL, HANDLE),
    IsWindowEnabled=(BOOL, HANDLE),
    IsWindowVisible=(BOOL, HANDLE),
    MapVirtualKeyExW=(UINT, UINT, UINT, HANDLE),
    RegisterRawInputDevices=(BOOL, pointer, UINT, UINT),
    SendInput=(UINT, UINT, pointer, INT),
    SetForegroundWindow=(BOOL, HANDLE),
    SetWindowPos=(BOOL, HANDLE, HANDLE, *[INT] * 4, UINT),
    UpdateLayeredWindow=(
        BOOL,
        HANDLE,
        HANDLE,
        pointer,
        pointer,
        HANDLE,
        pointer,
        DWORD,
        pointer,
        DWORD,
    ),
    VkKeyScanExW=(SHORT, WCHAR, HANDLE),
    WindowFromPoint=(HANDLE, POINT),
)
gdi = _library(
    "gdi32",
    CreateBitmap=(HANDLE, INT, INT, UINT, UINT, pointer),
    CreateCompatibleDC=(HANDLE, HANDLE),
    DeleteDC=(BOOL, HANDLE),
    DeleteObject=(BOOL, HANDLE),
    SelectObject=(HANDLE, HANDLE, HANDLE),
)
kernel = _library(
    "kernel32",
    CloseHandle=(BOOL, HANDLE),
    CreateMutexW=(HANDLE, pointer, BOOL, LPCWSTR),
    OpenProcess=(HANDLE, DWORD, BOOL, DWORD),
    QueryFullProcessImageNameW=(BOOL, HANDLE, DWORD, pointer, pointer),
)
dwm = _library("dwmapi", DwmGetWindowAttribute=(INT, HANDLE, DWORD, pointer, DWORD))


def is_locked() -> bool:
    """The lock screen and a UAC prompt are on a desktop that tells us nothing."""
    return not user.GetCursorPos(ctypes.byref(POINT()))


def is_left_handed() -> bool:
    return bool(user.GetSystemMetrics(SM_SWAPBUTTON))


def use_real_pixels() -> None:
    """Makes every coordinate a real pixel, on every monitor. Only the first such call in a process
    counts, and pyautogui makes a lesser one as it is imported."""
    if hasattr(user, "SetProcessDpiAwarenessContext"):
        user.SetProcessDpiAwarenessContext(HANDLE(PER_MONITOR_V2))
    else:  # before Windows 10 1703
        _library("shcore").SetProcessDpiAwareness(PER_MONITOR)
