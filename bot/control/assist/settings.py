"""What the person asked of `assist`, beyond what `play` takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...events import Command

KEYS = {
    Command.STEP: "F8",
    Command.PROVED: "F6",
    Command.ONWARD: "F4",  # not F5, which reloads a page
    Command.VIEW: "F7",
    Command.ASK: "F3",
    Command.STOP: "F9",
}
# Bare keys only: a modifier that is still held would change what our click does.
KEY_NAMES = (
    *(f"F{number}" for number in range(1, 13)),
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
    *("Space", "Tab", "Esc", "Insert", "Delete", "Home", "End", "PageUp", "PageDown", "Pause"),
)


def keys_with(chosen: Mapping[Command, str]) -> dict[Command, str]:
    """If another command is given the usual key for asking, that gets one which was given up."""
    keys = {**KEYS, **chosen}
    if Command.ASK not in chosen and KEYS[Command.ASK] in chosen.values():
        keys[Command.ASK] = next(key for key in KEYS.values() if key not in keys.values())
    return keys


@dataclass(frozen=True)
class Settings:
    hints_only: bool = False
    has_overlay: bool = True
    keys: Mapping[Command, str] = field(default_factory=KEYS.copy)
    home: int | None = None  # the window that the run was started from, if it has lost the focus

    @property
    def offered_keys(self) -> dict[Command, str]:
        withheld = (Command.PROVED, Command.ONWARD) if self.hints_only else ()
        return {command: self.keys[command] for command in Command if command not in withheld}
