"""Keys as system-wide hot keys. Unlike a hook, one cannot be lost while Python is busy."""

import string
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref
from ctypes.wintypes import MSG

from .api import user

WM_HOTKEY, PM_REMOVE, MOD_NOREPEAT = 0x312, 1, 0x4000
CODES = {"Tab": 0x09, "Enter": 0x0D, "Pause": 0x13, "Esc": 0x1B, "Space": 0x20, "PageUp": 0x21}
CODES |= {"PageDown": 0x22, "End": 0x23, "Home": 0x24, "Left": 0x25, "Up": 0x26, "Right": 0x27}
CODES |= {"Down": 0x28, "Insert": 0x2D, "Delete": 0x2E}
CODES |= {symbol: ord(symbol) for symbol in string.ascii_uppercase + string.digits}
CODES |= {f"F{number}": 0x6F + number for number in range(1, 25)}
NAMES = {code: name for name, code in CODES.items()}
# Shift, and AltGr with or without it. Esc's other chords are Windows' own.
ESC_CHORDS = (0x4, 0x3, 0x7)


class Win32Keys:
    def __init__(self, stack: ExitStack, stop_keys: Collection[str]) -> None:
        self.stop_names = tuple(stack.enter_context(self.taking(stop_keys, ())))

    def heard(self) -> list[str]:
        """Also serves our own windows, which Windows would otherwise take for hung."""
        keys, message = [], MSG()
        while user.PeekMessageW(byref(message), None, 0, 0, PM_REMOVE):
            if message.message == WM_HOTKEY and (name := NAMES.get(message.wParam & 0xFF)):
                keys.append(name)
            user.DispatchMessageW(byref(message))
        return keys

    @contextmanager
    def taking(self, keys: Collection[str], windows: Collection[int]) -> Iterator[list[str]]:
        taken = [key for key in keys if _register(key)]
        try:
            yield taken
        finally:
            for key in taken:
                _unregister(key)

    @contextmanager
    def passing_esc(self) -> Iterator[None]:
        was_ours = _unregister("Esc")
        try:
            yield
        finally:
            if was_ours:
                _register("Esc")


def _register(key: str) -> bool:
    """False if there is no such key, or another program has it."""
    if key not in CODES or not user.RegisterHotKey(None, CODES[key], MOD_NOREPEAT, CODES[key]):
        return False
    for number, chord in _chords(key).items():
        user.RegisterHotKey(None, number, chord | MOD_NOREPEAT, CODES[key])
    return True


def _unregister(key: str) -> bool:
    for number in _chords(key):
        user.UnregisterHotKey(None, number)
    return bool(user.UnregisterHotKey(None, CODES[key]))


def _chords(key: str) -> dict[int, int]:
    """By their ids, whose low byte is the key's code."""
    return {chord << 8 | CODES[key]: chord for chord in ESC_CHORDS} if key == "Esc" else {}
