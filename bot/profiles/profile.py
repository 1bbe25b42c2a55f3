"""What is known about one client. docs/formats.md describes the file behind it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..game.rules import Rule

# A template's file is named by what it shows, and a number: `flag.2.png`.
TEMPLATE_NAMES = {
    **{digit: digit for digit in "012345678"},
    "covered": "H",
    "flag": "F",
    "question": "?",
    "mine": "*",
    "wrong-flag": "X",
}
NAME_OF_SYMBOL = {symbol: name for name, symbol in TEMPLATE_NAMES.items()}
NEW_GAME_CONTROL = "new-game"


@dataclass(frozen=True)
class Skin:
    """A folder of templates, and the share of a cell's left, top, right and bottom to ignore."""

    folder: Path
    ignore: tuple[float, float, float, float] = (0, 0, 0, 0)

    def pictures(self, name: str) -> list[Path]:
        return sorted(self.folder.glob(f"{name}.*png"))


@dataclass(frozen=True)
class Counter:
    """A count of remaining mines is the `number`th of the `numbers` on its `side` of the board."""

    shows: Literal["remaining", "flags/total"]
    side: Literal["above", "below"] = "above"
    number: int = 1
    numbers: int = 1


@dataclass(frozen=True)
class Dialog:
    """A window that the client opens after a game, and the keys that close it."""

    title: str
    after: Literal["won", "lost", "either"]
    keys: tuple[str, ...]


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    settle: float = 0.03  # a picture that holds still for this long is final
    after_game: float = 0.1  # how long a dialog may take to come
    between_games: float = 0.0  # the least from one first click to the next


@dataclass(frozen=True)
class Profile:
    name: str
    skins: tuple[Skin, ...] = ()
    window_class: str | None = None
    rule: Rule = Rule.CLASSIC
    needs_flags: bool = False
    chord: Literal["primary", "middle"] | None = None  # opens around a number that has its flags
    new_game: tuple[str, ...] = ()  # ways to try: a key, or "click" for the new-game control
    counter: Counter | None = None
    dialogs: tuple[Dialog, ...] = ()
    pace: Pace = Pace()
