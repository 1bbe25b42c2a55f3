"""The coach: studies games on all cores, keeps each study for the next time, and adds them up."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

from ..coaching.puzzles import puzzles_for
from ..coaching.report import Report, add_up
from ..coaching.study import Study, study_game
from ..errors import SweepbotError
from ..files import write_file
from ..game.record import GameRecord
from ..history.store import coach_folder
from ..recordings.sources import Source
from ..render.pages.coach import coach_page
from ..solver.processes import map_on_cores
from ..solver.warming import warm_up

STUDY_VERSION = 1  # raise it when the same game would get another study
GAMES_FOR_A_PROCESS = 20  # fewer are studied sooner than one starts


class _Kept(msgspec.Struct):
    version: str
    study: Study


@dataclass(frozen=True)
class Coaching:
    report: Report
    games: list[Source]  # that it used
    bots: int  # games left out, since the person made no move in them
    repeats: int  # games left out, since they had been given before

    def page(self) -> str:
        puzzles = puzzles_for(self.report, self._load)
        return coach_page(self.report, puzzles, [game.name for game in self.games])

    def _load(self, number: int) -> GameRecord | None:
        try:
            return self.games[number].load()
        except SweepbotError:  # it has gone since it was studied
            return None


def coach(
    games: Sequence[Source],
    advance: Callable[[int], None] = lambda _: None,
    skip: Callable[[Source, SweepbotError], None] = lambda *_: None,
) -> Coaching:
    """`advance` counts the games that are done, and `skip` hears of each that cannot be used."""
    by_key: dict[str, Source] = {}
    studies: dict[str, Study | None] = {}
    repeats = 0
    for game in games:
        try:
            key = game.key()
        except SweepbotError as error:
            skip(game, error)
        else:
            repeats += key in by_key
            if key not in by_key:
                by_key[key], studies[key] = game, _kept_study(key)
                if not studies[key]:
                    continue
        advance(1)
    new = [key for key, study in studies.items() if not study]
    found = map_on_cores(_study, [by_key[key] for key in new], GAMES_FOR_A_PROCESS, warm_up)
    for key, study in zip(new, found, strict=True):
        if isinstance(study, SweepbotError):
            skip(by_key[key], study)
        else:
            studies[key] = study
            _keep(key, study)
        advance(1)
    used = {key: study for key, study in studies.items() if study and study.moves}
    bots = sum(1 for study in studies.values() if study and not study.moves)
    return Coaching(add_up([*used.values()]), [by_key[key] for key in used], bots, repeats)


def _study(game: Source) -> Study | SweepbotError:
    try:
        return study_game(game.load())
    except SweepbotError as error:
        return error


@cache
def _version() -> str:
    return f"{version('sweepbot')} {STUDY_VERSION}"


def _file(key: str) -> Path:
    return coach_folder() / f"{key}.json"


def _kept_study(key: str) -> Study | None:
    """One that is missing, damaged or of another version is simply made again."""
    try:
        kept = msgspec.json.decode(_file(key).read_bytes(), type=_Kept)
    except (OSError, msgspec.DecodeError):
        return None
    return kept.study if kept.version == _version() else None


def _keep(key: str, study: Study) -> None:
    with suppress(OSError):  # then the next run is merely as slow as this one
        coach_folder().mkdir(parents=True, exist_ok=True)
        write_file(_file(key), msgspec.json.encode(_Kept(_version(), study)))
