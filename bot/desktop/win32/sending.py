"""Sends a whole click or chord in one call, so that nothing comes between its parts."""

from ctypes import Structure, Union, c_int32, c_size_t, c_uint16, c_uint32, sizeof

from .api import user
from .keys import CODES

INPUT_MOUSE, INPUT_KEYBOARD, EXTENDED_KEY, KEY_UP, CODE_TO_SCAN = 0, 1, 1, 2, 0
BUTTON_DOWN = {"left": 0x2, "right": 0x8, "middle": 0x20}  # twice as much is its release
SHIFT, NEEDS_SHIFT = 0x10, 1
KEYS = {name.lower(): code for name, code in CODES.items()}
KEYS |= {"shift": SHIFT, "ctrl": 0x11, "alt": 0x12, "win": 0x5B, "super": 0x5B}
KEYS["command"] = KEYS["ctrl"]  # for a profile that was made on a Mac
EXTENDED = {*range(0x21, 0x2F), 0x5B}  # or an arrow would be the one on the number pad


class _Mouse(Structure):
    _fields_ = (
        ("motion", c_int32 * 2),
        ("wheel", c_uint32),
        ("flags", c_uint32),
        ("time", c_uint32),
        ("extra", c_size_t),
    )


class _Key(Structure):
    _fields_ = (("code", c_uint16), ("scan", c_uint16), ("flags", c_uint32))


class _Either(Union):
    _fields_ = (("mouse", _Mouse), ("key", _Key))


class _Input(Structure):
    _fields_ = (("kind", c_uint32), ("details", _Either))


def send_click(side: str) -> None:
    flags = BUTTON_DOWN[side], 2 * BUTTON_DOWN[side]
    _send([_Input(INPUT_MOUSE, _Either(mouse=_Mouse(flags=flag))) for flag in flags])


def send_keys(chord: str) -> None:
    """With scan codes, which browsers and game engines go by, in the layout of the focus."""
    layout = user.GetKeyboardLayout(user.GetWindowThreadProcessId(user.GetForegroundWindow(), None))
    codes = list(dict.fromkeys(code for name in chord.split("+") for code in _codes(name, layout)))

    def event(code: int, flags: int) -> _Input:
        scan = user.MapVirtualKeyExW(code, CODE_TO_SCAN, layout)
        key = _Key(code, scan, flags | (EXTENDED_KEY if code in EXTENDED else 0))
        return _Input(INPUT_KEYBOARD, _Either(key=key))

    _send([event(code, 0) for code in codes] + [event(code, KEY_UP) for code in reversed(codes)])


def _codes(name: str, layout: int) -> list[int]:
    """A letter's key keeps its Latin code in any script. AZERTY's digits take Shift."""
    if name not in KEYS:
        raise ValueError(f"There is no key {name!r}.")
    if name.isdigit() and user.VkKeyScanExW(name, layout) >> 8 == NEEDS_SHIFT:
        return [SHIFT, KEYS[name]]
    return [KEYS[name]]


def _send(events: list[_Input]) -> None:
    user.SendInput(len(events), (_Input * len(events))(*events), sizeof(_Input))
