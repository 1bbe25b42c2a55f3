"""The options that the window remembers, in window.toml in the user folder."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import tomlkit
from msgspec import Meta, Struct

from ..errors import BadFile
from ..files import user_folder, write_file
from ..validation import Invalid, convert

VERSION = 1
MOST_GAMES = 9999
Speed = Literal["slow", "medium", "fastest"]
Colours = Literal["system", "light", "dark"]
SECONDS_BETWEEN_CLICKS: dict[Speed, float] = {"slow": 1.5, "medium": 0.15, "fastest": 0.0}


class Preferences(Struct, frozen=True):
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES)] = 1
    speed: Speed = "fastest"
    flags: bool = True
    stop_at_guess: bool = False
    hints_only: bool = False
    colours: Colours = "system"
    watch_only: bool = False  # it overrules hints_only
    keeps_history: bool = True


class _Versioned(Struct):
    version: int


def preferences_file() -> Path:
    return user_folder() / "window.toml"


def load_preferences() -> Preferences:
    """Raises BadFile if there is a file, and it cannot be used."""
    try:
        table = tomllib.loads(preferences_file().read_text("utf-8-sig"))
        if (version := convert(table, _Versioned).version) == VERSION:
            return convert(table, Preferences)
        reason = f"it is version {version}, and this sweepbot reads version {VERSION}"
    except (FileNotFoundError, NotADirectoryError):
        return Preferences()
    except OSError as cause:
        reason = cause.strerror or str(cause)
    except Invalid as cause:
        reason = str(cause)
    except (ValueError, RecursionError):
        reason = "it is not valid TOML"
    raise BadFile(f"Your options in {preferences_file()} could not be read: {reason}.")


def save_preferences(preferences: Preferences) -> None:
    """A file that cannot be read is kept as window.toml.old: it may be a newer sweepbot's."""
    file = preferences_file()
    text = tomlkit.dumps({"version": VERSION, **msgspec.structs.asdict(preferences)})
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            load_preferences()
        except BadFile:
            file.replace(file.with_suffix(".toml.old"))
        write_file(file, text.encode())
    except OSError as cause:
        raise BadFile(f"Your options could not be saved in {file}: {cause.strerror}.") from None
