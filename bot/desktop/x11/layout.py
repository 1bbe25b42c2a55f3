"""The keyboard's layout: what a key is called, and which key gives a name such as "n"."""

from typing import Any, NamedTuple

from Xlib import XK, X

_KEYSYMS: dict[str, int] = {
    name[3:].lower(): value
    for name, value in sorted(vars(XK).items())  # so that "n" comes after "N", and replaces it
    if name.startswith("XK_")
}
_OUR_NAMES = {"enter": XK.XK_Return, "esc": XK.XK_Escape}
_OUR_NAMES |= {"pageup": XK.XK_Prior, "pagedown": XK.XK_Next}
_OUR_NAMES |= {f"f{number}": XK.XK_F1 + number - 1 for number in range(1, 25)}  # F11 is also L1
_NAMES = {keysym: name for name, keysym in (*_KEYSYMS.items(), *_OUR_NAMES.items())}
_KEYSYMS |= _OUR_NAMES | {"ctrl": XK.XK_Control_L, "shift": XK.XK_Shift_L}
_KEYSYMS |= {"alt": XK.XK_Alt_L} | dict.fromkeys(("super", "win"), XK.XK_Super_L)
_KEYSYMS["command"] = XK.XK_Control_L  # for a profile that was made on a Mac
_MODIFIERS = {
    X.Mod4Mask: "super+",
    X.Mod1Mask: "alt+",
    X.ControlMask: "ctrl+",
    X.ShiftMask: "shift+",
}
_QWERTY = {
    first + at: letter
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for at, letter in enumerate(row)
}
_FUNCTION_KEYSYMS = range(0xFE00, 0x10000)  # of keys that type no character
_GROUP_KEYSYMS = range(0xFE01, 0xFE20)  # AltGr, and the keys that switch layouts
_LATIN_KEYSYMS = range(1, 0x100)


class Stroke(NamedTuple):
    code: int
    needs_shift: bool = False


def keysym_of(name: str) -> int | None:
    return _KEYSYMS.get(name.lower())


class Layout:
    """As the server has it at this moment. Of several layouts, a `state` tells the one in use."""

    def __init__(self, display: Any) -> None:
        first, last = display.display.info.min_keycode, display.display.info.max_keycode
        rows = display.get_keyboard_mapping(first, last - first + 1)
        self.keysyms = {code: (*row, 0, 0, 0) for code, row in enumerate(rows, first)}

    def strokes(self, name: str) -> list[Stroke]:
        """All that go by this name: with caps:escape, two keys are Esc."""
        named = ((code, self._name(code, 0)) for code in self.keysyms)
        return [Stroke(code, shifted) for code, (its, shifted) in named if its == name.lower()]

    def stroke_for(self, keysym: int, state: int) -> Stroke | None:
        """One that gives programs this very keysym."""
        for level in (0, 1):
            for code in self.keysyms:
                if self._levels(code, state)[level] == keysym:
                    return Stroke(code, needs_shift=bool(level))
        return None

    def spare_code(self) -> int | None:
        return max((code for code, row in self.keysyms.items() if not any(row)), default=None)

    def chord(self, code: int, state: int) -> str | None:
        """Such as "ctrl+n". None for a modifier by itself."""
        keysym = self.keysyms[code][0]
        if XK.XK_Shift_L <= keysym <= XK.XK_Hyper_R or keysym in _GROUP_KEYSYMS:
            return None
        name, needs_shift = self._name(code, state)
        if needs_shift:
            state &= ~X.ShiftMask
        return "".join(held for mask, held in _MODIFIERS.items() if state & mask) + name

    def _name(self, code: int, state: int) -> tuple[str, bool]:
        """And whether it takes Shift. In another script, a key goes by its Latin letter."""
        plain, shifted = self._levels(code, state)
        if XK.XK_0 <= shifted <= XK.XK_9 and plain != shifted:  # as on AZERTY
            return chr(shifted), True
        row = self.keysyms[code]
        for keysym in (plain, row[0], row[2]):
            if keysym in _LATIN_KEYSYMS or keysym in _FUNCTION_KEYSYMS:
                return _NAMES.get(keysym, "unknown"), False
        return _QWERTY.get(code, "unknown"), False

    def _levels(self, code: int, state: int) -> tuple[int, int]:
        """Without and with Shift. The core protocol shows only the first two layouts plainly."""
        row, group = self.keysyms[code], state >> 13 & 3
        if group == 1 and row[2]:
            return row[2], row[3]
        if group <= 1 or row[0] in _FUNCTION_KEYSYMS:
            return row[0], row[1]
        return X.NoSymbol, X.NoSymbol
