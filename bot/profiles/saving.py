"""Writes a user's profile. It appears whole, or not at all."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec
import tomli_w

from ..errors import BadFile, BadProfile
from ..files import user_folder, write_file
from .library import load_library
from .parsing import VERSION, parse_profile
from .profile import Profile

SKIN = "default"


def profile_folder(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise BadProfile(f"{name!r} cannot name a profile: use letters, digits and dashes.")
    return user_folder() / "profiles" / name


def is_taken(name: str) -> bool:
    return profile_folder(name).exists() or name in load_library().profiles


class Draft:
    """A profile's folder, while it is still out of the loader's sight."""

    def __init__(self, name: str, workshop: Path) -> None:
        self.name, self.folder = name, workshop / "new"
        self.skin_folder = self.folder / "templates" / name / SKIN

    def write(self, profile: Profile) -> Profile:
        """Empties the folder, and writes the profile's file. Returns it as it will be loaded."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.skin_folder.mkdir(parents=True)
        file = self.folder / "calibration" / f"{self.name}.toml"
        file.parent.mkdir()
        table = msgspec.to_builtins(replace(profile, skins=()))
        fields = {key: value for key, value in table.items() if key != "name" and value}
        write_file(file, tomli_w.dumps({"version": VERSION, **fields}).encode())
        return parse_profile(file, self.skin_folder.parent)


@contextmanager
def drafting(name: str) -> Iterator[Draft]:
    """If the block ends well, the draft takes the place of any profile of that name."""
    final = profile_folder(name)
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="draft-", dir=user_folder()) as workshop:
            yield (draft := Draft(name, Path(workshop)))
            old = Path(workshop) / "old"
            try:
                if final.exists():
                    final.rename(old)
                draft.folder.rename(final)
            finally:
                if old.exists() and not final.exists():
                    old.rename(final)
    except OSError as cause:
        raise BadFile(f"The profile cannot be saved in {final}: {cause.strerror}.") from None
