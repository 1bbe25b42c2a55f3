"""Finds the profiles that ship with sweepbot, and the user's own."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from ..errors import BadProfile
from ..files import user_folder
from .parsing import parse_profile
from .profile import Profile


class Library(NamedTuple):
    profiles: dict[str, Profile]
    broken: list[BadProfile]


def shipped(folder: str) -> Path:
    """`templates` or `calibration`, wherever they were installed."""
    return Path(str(files(f"sweepbot.{folder}")))


def load_library() -> Library:
    """A user's profile replaces ours of the same name. A broken one does not stop the others."""
    places = [(shipped("calibration"), shipped("templates"))]
    for folder in sorted((user_folder() / "profiles").glob("*/")):
        places.append((folder / "calibration", folder / "templates"))
    library = Library({}, [])
    for calibration, templates in places:
        for file in sorted(calibration.glob("*.toml")):
            try:
                library.profiles[file.stem] = parse_profile(file, templates / file.stem)
            except BadProfile as error:
                library.broken.append(error)
    return library
