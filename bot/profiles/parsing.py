"""Checks a profile's file. Profiles are shared, so one may ask only for what the rules allow."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import BadProfile
from ..game.rules import Rule
from .profile import Counter, Dialog, Pace, Profile, Skin

VERSION = 1

# No Alt or Super, which talk to the window manager, and not F9, which is ours.
_KEY = re.compile(
    r"(ctrl\+)?(shift\+)?([a-z0-9]|f[1-8]|f1[0-2]|enter|esc|space|tab|left|right|up|down)"
)

Check = tuple[Callable[[Any], object], str]  # a test, and what it asks for


def is_key(value: object) -> bool:
    return isinstance(value, str) and bool(_KEY.fullmatch(value))


def _one_of(*words: str) -> Check:
    return (lambda value: value in words), " or ".join(f'"{word}"' for word in words)


def _between(low: float, high: float, *kinds: type) -> Check:
    return (lambda v: type(v) in kinds and low <= v <= high), f"a number from {low} to {high}"


def _list_of(test: Callable[[Any], object], wanted: str, length: int | None = None) -> Check:
    return (
        lambda v: isinstance(v, list) and all(map(test, v)) and length in (None, len(v))
    ), wanted


_TEXT: Check = (lambda value: isinstance(value, str) and value), "some text"
_TABLE: Check = (lambda value: isinstance(value, dict)), "a table"
_SECONDS = _between(0, 10, int, float)
_PROFILE: dict[str, Check] = {
    "version": ((lambda value: value == VERSION), f"{VERSION}, which this sweepbot reads"),
    "window_class": _TEXT,
    "rule": _one_of(*Rule),
    "needs_flags": ((lambda value: isinstance(value, bool)), "true or false"),
    "chord": _one_of("primary", "middle"),
    "new_game": _list_of(lambda v: v == "click" or is_key(v), 'a list such as ["ctrl+n"]'),
    "counter": _TABLE,
    "pace": _TABLE,
    "skins": ((lambda v: _TABLE[0](v) and all(map(_TABLE[0], v.values()))), "a table of tables"),
    "dialogs": _list_of(_TABLE[0], "a list of tables"),
}
_COUNTER = {
    "shows": _one_of("remaining", "flags/total"),
    "side": _one_of("above", "below"),
    "number": _between(1, 9, int),
    "numbers": _between(1, 9, int),
}
_DIALOG = {
    "title": _TEXT,
    "after": _one_of("won", "lost", "either"),
    "keys": _list_of(is_key, 'a list of keys such as ["esc"]'),
}
_PACE = {"settle": _SECONDS, "after_game": _SECONDS, "between_games": _SECONDS}
_SKIN = {"ignore": _list_of(_between(0, 0.4, int, float)[0], "four numbers from 0 to 0.4", 4)}


def parse_profile(file: Path, templates: Path) -> Profile:
    """The profile in a TOML file, with a skin for each folder in `templates`."""
    try:
        return _profile(file.stem, tomllib.loads(file.read_text("utf-8-sig")), templates)
    except (OSError, ValueError) as cause:
        raise BadProfile(f"The profile {file} cannot be used: {cause}.") from None


def _profile(name: str, table: dict[str, Any], templates: Path) -> Profile:
    fields = _checked(table, _PROFILE, "", "version")
    del fields["version"]
    options = fields.pop("skins", {})
    skins = tuple(
        Skin(folder, **_checked(options.get(folder.name, {}), _SKIN, f"skins.{folder.name}."))
        for folder in sorted(templates.glob("*/"))
        if folder.is_dir()
    )
    if "counter" in fields:
        counter = Counter(**_checked(fields["counter"], _COUNTER, "counter.", "shows"))
        if counter.number > counter.numbers:
            raise ValueError("counter.number must not be more than counter.numbers")
        fields["counter"] = counter
    fields["dialogs"] = tuple(
        Dialog(**_checked(dialog, _DIALOG, "dialogs.", *_DIALOG))
        for dialog in fields.get("dialogs", ())
    )
    fields["pace"] = Pace(**_checked(fields.get("pace", {}), _PACE, "pace."))
    fields["rule"] = Rule(fields.get("rule", Rule.CLASSIC))
    return Profile(name, skins, **fields)


def _checked(
    table: dict[str, Any], checks: dict[str, Check], prefix: str, *required: str
) -> dict[str, Any]:
    for key in (*required, *table):
        if key not in table:
            raise ValueError(f"{prefix}{key} is missing")
        if key not in checks:
            raise ValueError(f"{prefix}{key} is no known key")
        test, wanted = checks[key]
        if not test(table[key]):
            raise ValueError(f"{prefix}{key} must be {wanted}")
    return {key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}
