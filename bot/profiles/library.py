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


class Place(NamedTuple):
    """Where profiles are kept: in a clone, in one profile's own folder, or as installed."""

    calibration: Path
    templates: Path

    @classmethod
    def under(cls, folder: Path) -> "Place":
        return cls(folder / "calibration", folder / "templates")

    def file(self, name: str) -> Path:
        return self.calibration / f"{name}.toml"

    def load(self, name: str) -> Profile:
        return parse_profile(self.file(name), self.templates / name)


def shipped_place() -> Place:
    return Place(*(Path(str(files(f"sweepbot.{folder}"))) for folder in Place._fields))


def user_places() -> list[Place]:
    return [Place.under(folder) for folder in sorted((user_folder() / "profiles").glob("*/"))]


def load_library(near: Path | None = None) -> Library:
    """A user's profile replaces ours of the same name. A broken one does not stop the others.

    Fixtures that have profiles `near` them get those instead, and so read the same for everyone.
    """
    beside = _place_beside(near) if near else None
    library = Library({}, [])
    for place in dict.fromkeys([shipped_place(), *([beside] if beside else user_places())]):
        for file in sorted(place.calibration.glob("*.toml")):
            try:
                profile = place.load(file.stem)
            except BadProfile as error:
                library.broken.append(error)
                continue
            if not any(skin.has_cells for skin in profile.skins):
                library.broken.append(_without_templates(place, profile.name, library))
            library.profiles[profile.name] = profile
    return library


def _place_beside(fixtures: Path) -> Place | None:
    path = fixtures.resolve()
    folders = [path, *(each.parent for each in (path, *path.parents) if each.name == "fixtures")]
    return next((p for p in map(Place.under, folders) if all(map(Path.is_dir, p))), None)


def _without_templates(place: Place, name: str, so_far: Library) -> BadProfile:
    replaces = "takes the place of another of that name, but " if name in so_far.profiles else ""
    return BadProfile(
        f"The profile {place.file(name)} {replaces}has no templates in {place.templates / name}, "
        f"so no board is recognised as {name}. Add some with `sweepbot calibrate {name}`."
    )
