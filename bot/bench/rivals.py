"""Recorded results to compare with: a saved run of ours, or another program's wins."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import BadFile
from ..game.rules import Cell, Level, Rule
from .saving import Saved, check_utf8, reading
from .trial import GAME, Games, Trial

WIDEST_SPAN = 10**8  # of seeds, which each take a row in memory
FIRST_LOOK = 2**16  # characters


class Record(NamedTuple):
    seeds: range
    games: Games
    is_played: NDArray[np.bool_]
    level: Level | None
    rule: Rule | None
    trial: Trial | None  # None for another program, which leaves only `won`
    damage: str = ""  # as for a saved run

    def has_boards_of(self, trial: Trial) -> bool:
        """Another program may have started elsewhere than is usual, which only its user knows."""
        if self.trial:
            return self.trial._replace(strategy=trial.strategy) == trial
        is_named_so = self.level in (None, trial.level) and self.rule in (None, trial.rule)
        return is_named_so and not trial.solvable

    def games_of(self, seeds: range, file: Path) -> Games:
        at = slice(seeds.start - self.seeds.start, seeds.stop - self.seeds.start)
        if (
            seeds[0] not in self.seeds
            or seeds[-1] not in self.seeds
            or not self.is_played[at].all()
        ):
            lack = f"{file} lacks some of the seeds from {seeds[0]} to {seeds[-1]}."
            raise BadFile(f"{lack} {self.damage}".strip())
        return self.games[at]


def load_record(file: Path) -> Record:
    with reading(file) as stream:
        text = stream.read(FIRST_LOOK)
        if text.lstrip().startswith("{"):
            record = _saved_run(file)
        else:
            _check_digits(text, file)  # before reading on, since a device may have no end
            record = _wins(text + stream.read(WIDEST_SPAN), file)
    if not record.seeds:
        raise BadFile(record.damage or f"{file} holds no games.")
    return record


def _saved_run(file: Path) -> Record:
    saved = Saved.load(file)
    seeds, trial = saved.seeds, saved.trial
    if len(seeds) > WIDEST_SPAN:
        raise BadFile(f"{file} has seeds from {seeds[0]} to {seeds[-1]}: keep one run to a file.")
    return Record(seeds, *saved.games_of(seeds), *trial[:2], trial, saved.damage)


def _check_digits(text: str, file: Path) -> None:
    if stray := re.search(r"[^01\s]", text):
        check_utf8(stray[0], file)
        line = text.count("\n", 0, stray.start()) + 1
        raise BadFile(f"{file} has {stray[0]!r} on line {line}, where only 1 and 0 belong.")


def _wins(text: str, file: Path) -> Record:
    """A 1 or a 0 for each seed from 0. A name such as x-30x16x99-classic.txt tells the boards."""
    if len(text) > WIDEST_SPAN:
        raise BadFile(f"{file} is longer than the {WIDEST_SPAN:,} characters of any record.")
    _check_digits(text, file)
    games = np.zeros(len(digits := "".join(text.split())), GAME)
    games["won"] = [*map(int, digits)]
    level, rule = re.search(r"\d+x\d+x\d+", file.name), re.search("|".join(Rule), file.name)
    boards = Level.parse(level[0]) if level else None, Rule(rule[0]) if rule else None
    return Record(range(len(games)), games, np.ones(len(games), bool), *boards, None)


def peer_start(level: Level, rule: Rule) -> Cell:
    """Where other programs' recorded games start."""
    if rule is Rule.OPENING:
        return min(3, level.width - 1), min(3, level.height - 1)
    return 0, 0
