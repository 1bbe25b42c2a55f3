"""The names of keys in the present layout, and pressing them. pyautogui knows only the US one."""

import time
from typing import Any

import Quartz

# By the place of a key on an ANSI keyboard; a space stands for a key that we have no name for.
NAMES = {
    code: name
    for code, name in enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM")
    if name != " "
}
NAMES |= {36: "Enter", 48: "Tab", 49: "Space", 53: "Esc", 115: "Home", 116: "PageUp", 117: "Delete"}
NAMES |= {119: "End", 121: "PageDown", 123: "Left", 124: "Right", 125: "Down", 126: "Up"}
NAMES |= {
    code: f"F{number}"
    for number, code in enumerate((122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111), 1)
}
MODIFIERS = {  # each one's key and flag
    "command": (55, Quartz.kCGEventFlagMaskCommand),
    "alt": (58, Quartz.kCGEventFlagMaskAlternate),
    "ctrl": (59, Quartz.kCGEventFlagMaskControl),
    "shift": (56, Quartz.kCGEventFlagMaskShift),
}
TYPING_KEYS = range(48)
BETWEEN_EVENTS = 0.01  # seconds; macOS may drop keys that come faster


def name_of(code: int) -> str | None:
    """By the Latin letter that a key types, and in another script by its place."""
    name = NAMES.get(code, "")
    if code in TYPING_KEYS and (typed := _typed_by(code)).isascii() and typed:
        if typed.isalnum():
            return typed.upper()
        if len(name) == 1 and not name.isdigit():  # AZERTY has a comma in the place of M
            return None
    return name or None


def send_keys(chord: str) -> None:
    *held, name = chord.split("+")
    codes = (code for code in (*TYPING_KEYS, *NAMES) if (name_of(code) or "").lower() == name)
    if (code := next(codes, None)) is None or not set(held) <= set(MODIFIERS):
        raise ValueError(f"There is no key {chord!r}.")
    # With a modifier macOS finds the Latin letter itself.
    text = name if len(name) == 1 and not held else ""
    flags, releases = 0, []
    try:
        for key, flag in (*(MODIFIERS[modifier] for modifier in held), (code, 0)):
            releases.append((key, flags))
            _post(key, True, flags := flags | flag, text)
    finally:
        for key, flags in reversed(releases):
            _post(key, False, flags, text)


def _event(code: int, is_down: bool) -> Any:
    """From a source that knows nothing of the modifiers in the person's hand."""
    source = Quartz.CGEventSourceCreate(Quartz.kCGEventSourceStatePrivate)
    return Quartz.CGEventCreateKeyboardEvent(source, code, is_down)


def _typed_by(code: int) -> str:
    _, text = Quartz.CGEventKeyboardGetUnicodeString(_event(code, True), 1, None, None)
    return str(text or "")


def _post(code: int, is_down: bool, flags: int, text: str) -> None:
    event = _event(code, is_down)
    Quartz.CGEventSetFlags(event, flags)
    if text:
        Quartz.CGEventKeyboardSetUnicodeString(event, len(text), text)
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
    time.sleep(BETWEEN_EVENTS)
