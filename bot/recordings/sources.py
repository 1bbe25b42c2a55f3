"""What a GAME argument stands for: games of the history, recordings and replay files."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ..errors import BadFile, SweepbotError
from ..files import read_bytes
from ..game.record import GameRecord
from ..history.store import History
from ..replays import SUFFIXES
from ..replays.loading import load_replay, read_replay
from . import EVENTS_FILE


class Source(Protocol):
    """One game, not yet read. If it is a bad one, `key` or `load` raises a SweepbotError."""

    @property
    def name(self) -> str: ...

    @property
    def id(self) -> int | None:
        """In the history."""

    def key(self) -> str:
        """A digest of its content, which is much quicker to get than the game."""

    def load(self) -> GameRecord: ...


@dataclass(frozen=True)
class _Kept:
    id: int
    digest: str

    @property
    def name(self) -> str:
        return str(self.id)

    def key(self) -> str:
        return self.digest

    def load(self) -> GameRecord:
        with History() as history:
            return history.load(self.id)


@dataclass(frozen=True)
class _Recording:
    name: str
    id = None

    def key(self) -> str:
        folder, digest = Path(self.name), hashlib.sha256()
        for file in (folder / EVENTS_FILE, *sorted(folder.glob("*.mine"))):
            digest.update(read_bytes(file))
        return digest.hexdigest()

    def load(self) -> GameRecord:
        from .loading import load_recording  # it brings OpenCV with it

        return load_recording(Path(self.name))


@dataclass(frozen=True)
class _ReplayFile:
    name: str
    id = None

    def key(self) -> str:
        file = Path(self.name)
        return hashlib.sha256(file.suffix.lower().encode() + read_replay(file)).hexdigest()

    def load(self) -> GameRecord:
        return load_replay(Path(self.name))


@dataclass(frozen=True)
class _Unusable:
    name: str
    error: SweepbotError
    id = None

    def key(self) -> str:
        raise self.error

    def load(self) -> GameRecord:
        raise self.error


def find_games(arguments: Iterable[str | Path]) -> list[Source]:
    """In their order. An argument that names no game gives one source, which says so when read."""
    games: list[Source] = []
    with History() as history:
        for argument in map(str, arguments):
            try:
                games += _named_by(argument, history)
            except SweepbotError as error:
                games.append(_Unusable(argument, error))
    return games


def persons_games() -> list[Source]:
    """Those of the history in which the person moved, the oldest first."""
    with History() as history:
        return [_Kept(*game) for game in history.persons_games()]


def _named_by(argument: str, history: History) -> list[Source]:
    """A folder of games may be called 12 or `last`, and then it is meant."""
    is_folder = os.path.isdir(argument)  # noqa: PTH112  (Path's raises for a name that is too long)
    if is_folder and (games := list(_in_folder(Path(argument)))):
        return games
    if re.fullmatch(r"[0-9]+|last", argument, re.I):
        return [_Kept(*history.find(argument))]
    if is_folder:
        raise BadFile(
            f"The folder holds no game: no recording with its {EVENTS_FILE}, "
            f"and no replay file ({', '.join(SUFFIXES)})."
        )
    if not os.path.lexists(argument):
        raise BadFile("There is no such file or folder.")
    return [_ReplayFile(str(Path(argument)))]


def _in_folder(folder: Path) -> Iterator[Source]:
    """By name, with 2 before 10. Hidden files are left out, such as those that macOS adds."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: _in_order(entry.name))
    except OSError as cause:
        yield _Unusable(str(folder), BadFile(f"The folder cannot be read: {cause.strerror}."))
        return
    if any(entry.name == EVENTS_FILE for entry in entries):
        yield _Recording(str(folder))
        return
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False) or os.path.lexists(path / EVENTS_FILE):
            yield from _in_folder(path)
        elif path.suffix.lower() in SUFFIXES:
            yield _ReplayFile(str(path))


def _in_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.lower()), name
