"""What the person asked of `assist`, beyond what `play` takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...events import Command

KEYS = {
    Command.STEP: "F8",
    Command.PROVED: "F6",
    Command.ONWARD: "F4",  # not F5, which reloads a page
    Command.VIEW: "F7",
    Command.STOP: "F9",
}
# Bare keys only: a modifier that is still held would change what our click does.
KEY_NAMES = (
    *(f"F{number}" for number in range(1, 13)),
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
    *("Space", "Tab", "Esc", "Insert", "Delete", "Home", "End", "PageUp", "PageDown", "Pause"),
)


@dataclass(frozen=True)
class Settings:
    hints_only: bool = False
    has_overlay: bool = True
    keys: Mapping[Command, str] = field(default_factory=KEYS.copy)
    home: int | None = None  # the window that the run was started from, if it has lost the focus

    @property
    def offered_keys(self) -> dict[Command, str]:
        offered = (Command.STEP, Command.VIEW, Command.STOP) if self.hints_only else Command
        return {command: self.keys[command] for command in offered}
