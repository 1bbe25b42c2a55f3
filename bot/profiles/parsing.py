"""Checks a profile's file. Profiles are shared, so one may ask only for what the rules allow."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from ..errors import BadProfile
from ..game.rules import Rule
from ..validation import convert
from .profile import KEY, Counter, Dialog, Pace, Profile, Skin, Text

VERSION = 2

_Share = Annotated[float, Meta(ge=0, le=0.4)]
_Way = Annotated[str, Meta(pattern=rf"\A(click|{KEY})\Z", description='"click" or a key')]


class _SkinOptions(Struct, forbid_unknown_fields=True):
    ignore: tuple[_Share, _Share, _Share, _Share] = (0, 0, 0, 0)
    counter: Counter | bool = True


class _File(Struct, forbid_unknown_fields=True):
    version: Annotated[Literal[1, 2], Meta(description="1 or 2, which this sweepbot reads")]
    window_class: Text | None = None
    rule: Rule = Rule.CLASSIC
    needs_flags: bool = False
    chord: Literal["primary", "middle"] | None = None
    new_game: tuple[_Way, ...] = ()
    counter: Counter | None = None
    dialogs: tuple[Dialog, ...] = ()
    pace: Pace = field(default_factory=Pace)
    no_flags: bool = False
    always_whole: bool = False
    keeps_scores: bool = False
    skins: dict[str, _SkinOptions] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.window_class = self.window_class and self.window_class.lower()  # as desktops give it


def is_key(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(KEY, value))


def parse_profile(file: Path, templates: Path) -> Profile:
    """The profile in a TOML file, with a skin for each folder in `templates`."""
    try:
        stored = convert(tomllib.loads(file.read_text("utf-8-sig")), _File)
        folders = [folder for folder in sorted(templates.glob("*/")) if folder.is_dir()]
        skins = [_skin(folder, stored.skins.get(folder.name, _SkinOptions())) for folder in folders]
    except (OSError, ValueError, RecursionError) as cause:
        raise BadProfile(f"The profile {file} cannot be used: {cause}.") from None
    fields = structs.asdict(stored)
    del fields["version"], fields["skins"]
    return Profile(file.stem, tuple(skins), **fields)


def _skin(folder: Path, options: _SkinOptions) -> Skin:
    files = frozenset((file.name, file.stat().st_mtime_ns) for file in folder.glob("*.png"))
    return Skin(folder, options.ignore, options.counter, files)
