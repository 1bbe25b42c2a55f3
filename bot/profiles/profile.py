"""What is known about one client. docs/formats.md describes the file behind it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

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

# No Alt or Super, which talk to the window manager, and not F9, which is ours.
KEY = (
    r"(ctrl\+|command\+)?(shift\+)?([a-z0-9]|f[1-8]|f1[0-2]|enter|esc|space|tab|left|right|up|down)"
)

Key = Annotated[str, Meta(pattern=rf"\A{KEY}\Z", description='a key such as "esc"')]
Text = Annotated[str, Meta(min_length=1)]
Count = Annotated[int, Meta(ge=1, le=9)]
Seconds = Annotated[float, Meta(ge=0, le=10)]


class Counter(Struct, frozen=True, forbid_unknown_fields=True):
    """A count of remaining mines is the `number`th of the `numbers` on its `side` of the board."""

    shows: Literal["remaining", "flags/total"]
    side: Literal["above", "below"] = "above"
    number: Count = 1
    numbers: Count = 1

    def __post_init__(self) -> None:
        if self.number > self.numbers:
            raise ValueError("number must not be more than numbers")


@dataclass(frozen=True)
class Skin:
    """A folder of templates, and the share of a cell's left, top, right and bottom to ignore."""

    folder: Path
    ignore: tuple[float, float, float, float] = (0, 0, 0, 0)
    counter: Counter | bool = True  # its own, or whether it has the profile's
    files: frozenset[tuple[str, int]] = frozenset()  # names and times, so that no cache goes stale

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def has_cells(self) -> bool:
        return any(map(self.pictures, TEMPLATE_NAMES))

    def pictures(self, what: str) -> list[Path]:
        return sorted(self.folder / name for name, _ in self.files if name.startswith(f"{what}."))


class Dialog(Struct, frozen=True, forbid_unknown_fields=True):
    """A window that the client opens after a game, and the keys that close it."""

    title: Text
    after: Literal["won", "lost", "either"]
    keys: tuple[Key, ...]


class Pace(Struct, frozen=True, forbid_unknown_fields=True):
    """In seconds."""

    settle: Seconds = 0.03  # a picture that holds still for this long is final
    after_game: Seconds = 0.1  # how long a dialog may take to come
    between_games: Seconds = 0.0  # the least from one first click to the next
    after_click: Seconds = 0.0  # the longest that the pointer waits on a click for it to show
    hold: Annotated[float, Meta(ge=0, le=0.2)] = 0.0  # from press to release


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
    pace: Pace = field(default_factory=Pace)
    no_flags: bool = False  # a right click places none, or does harm
    always_whole: bool = False  # it never shows only a part of its board
    keeps_scores: bool = False  # a win goes into its high scores, whatever we do

    @property
    def controls(self) -> list[Path]:
        """Its pictures of the new-game control, which one skin may share with another."""
        return [file for skin in self.skins for file in skin.pictures(NEW_GAME_CONTROL)]

    def skin_named(self, name: str) -> Skin:
        """On some systems, a folder of another case is the same one."""
        alike = [skin for skin in self.skins if skin.name.casefold() == name.casefold()]
        return max(alike, key=lambda skin: skin.name == name)

    def counter_of(self, skin: Skin) -> Counter | None:
        return self.counter if skin.counter is True else skin.counter or None

    def dialog_titled(self, title: str) -> Dialog | None:
        return next((dialog for dialog in self.dialogs if dialog.title in title), None)
