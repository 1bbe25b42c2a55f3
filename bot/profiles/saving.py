"""Adds to a profile, or makes one. Nothing of it shows until all of it has been written."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from ..errors import BadFile, BadProfile
from ..files import user_folder, write_file
from .library import Place, load_library, shipped_place, user_places
from .parsing import VERSION
from .profile import Counter, Profile


def check_name(name: str, of: str = "profile") -> None:
    if not re.fullmatch(r"\w([\w.-]{0,58}[\w-])?", name):
        raise BadProfile(f"{name!r} cannot name a {of}: use letters, digits and dashes.")


def profile_folder(name: str) -> Path:
    """Where the user's profile of that name is, or would be."""
    check_name(name)
    folders = [place.calibration.parent for place in user_places() if place.file(name).exists()]
    return folders[-1] if folders else user_folder() / "profiles" / name


def is_taken(name: str) -> bool:
    return profile_folder(name).exists() or name in load_library().profiles


@dataclass(frozen=True)
class Target:
    """Which profile to write, and where."""

    name: str
    skin: str | None = None  # the one that fits, if None
    into: Path | None = None  # instead of the user folder
    overwrite: bool = False  # nothing of an earlier profile is kept

    @property
    def folder(self) -> Path:
        return self.into or profile_folder(self.name)

    def source(self) -> Place | None:
        """Where the profile is that this one grows from."""
        places = [*map(Place.under, (self.folder, profile_folder(self.name))), shipped_place()]
        found = (place for place in places if place.file(self.name).exists())
        return None if self.overwrite else next(found, None)

    def earlier(self) -> Profile | None:
        try:
            return source.load(self.name) if (source := self.source()) else None
        except BadProfile as cause:
            raise BadProfile(f"{cause} Mend it, or replace it with --overwrite.") from None


class Draft:
    """A copy of a profile, out of the loader's sight. Its file keeps its comments and its order."""

    def __init__(self, name: str, place: Place) -> None:
        self._name, self._place = name, place
        file = place.file(name)
        self._old = file.read_bytes().decode("utf-8-sig") if file.exists() else ""
        self._table: Any = tomlkit.parse(self._old or f"version = {VERSION}\n")

    def add_facts(self, learned: Profile) -> None:
        """What the file says stands, except that a win without flags disproves `needs_flags`."""
        table, facts = self._table, msgspec.to_builtins(replace(learned, name="", skins=()))
        facts = {key: value for key, value in facts.items() if value and key != "counter"}
        pace = {key: value for key, value in facts.pop("pace").items() if value}
        for key, value in pace.items():
            table.setdefault("pace", {}).setdefault(key, value)
        for way in facts.pop("new_game", ()):
            if way not in table.setdefault("new_game", []):
                table["new_game"].append(way)
        for dialog in facts.pop("dialogs", ()):
            dialogs = table.setdefault("dialogs", tomlkit.aot())
            if all(old["title"] != dialog["title"] for old in dialogs):
                dialogs.append(dialog)
        if facts.get("rule") == "classic":  # the default, so later play may still find another
            del facts["rule"]
        for key, value in facts.items():
            table.setdefault(key, value)
        if not learned.needs_flags:
            table["needs_flags"] = False

    def set_counter(self, counter: Counter | None, skin: str | None = None) -> None:
        """For one skin, or else for all."""
        table = self._table
        if skin:
            table = table.setdefault("skins", tomlkit.table(True)).setdefault(skin, {})
        is_fraction = counter and counter.shows == "flags/total"  # which needs no place
        fields = {"shows": "flags/total"} if is_fraction else msgspec.to_builtins(counter)
        table["counter"] = fields or False

    def add_skin(self, name: str) -> None:
        (self._place.templates / self._name / name).mkdir(exist_ok=True)

    def new_picture(self, skin: str, what: str) -> Path:
        folder = self._place.templates / self._name / skin
        return next(f for n in count(1) if not (f := folder / f"{what}.{n}.png").exists())

    def load(self) -> Profile:
        """Writes the file, and gives the profile as it will be loaded."""
        if tomlkit.dumps(self._table) != self._old:
            self._table["version"] = VERSION
            write_file(self._place.file(self._name), tomlkit.dumps(self._table).encode())
        return self._place.load(self._name)


@contextmanager
def drafting(target: Target) -> Iterator[Draft]:
    """If the block ends well, the draft takes the place of the profile."""
    name, folder, source = target.name, target.folder, target.source()
    target.earlier()  # a broken file is not built on
    near = target.into or user_folder()  # a rename works only within one disk
    try:
        near.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=near) as temporary:
            copy = Place.under(Path(temporary))
            copy.calibration.mkdir()
            (copy.templates / name).mkdir(parents=True)
            if source:
                _copy(name, source, copy)
            yield (draft := Draft(name, copy))
            draft.load()
            _move(name, copy, Place.under(folder))
    except OSError as cause:
        raise BadFile(f"The profile cannot be saved in {folder}: {cause.strerror}.") from None


def _copy(name: str, source: Place, copy: Place) -> None:
    """Without their permissions, since an installed profile may be read-only."""
    shutil.copyfile(source.file(name), copy.file(name))
    for file in filter(Path.is_file, (source.templates / name).rglob("*")):
        twin = copy.templates / file.relative_to(source.templates)
        twin.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, twin)


def _move(name: str, draft: Place, final: Place) -> None:
    for folder in final:
        folder.mkdir(parents=True, exist_ok=True)
    templates, old = final.templates / name, draft.templates.with_name("old")
    try:
        if templates.exists():
            templates.rename(old)
        (draft.templates / name).rename(templates)
    finally:
        if old.exists() and not templates.exists():
            old.rename(templates)
    write_file(final.file(name), draft.file(name).read_bytes())
