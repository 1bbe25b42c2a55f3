"""Recorded results to compare with: a saved run of ours, or another program's wins."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import BadFile
from ..game.rules import Cell, Level, Rule
from .saving import Saved, read_text
from .trial import GAME, Games, Trial

WIDEST_SPAN = 10**8  # of seeds, which each take a row in memory


class Record(NamedTuple):
    seeds: range
    games: Games
    is_played: NDArray[np.bool_]
    level: Level | None
    rule: Rule | None
    trial: Trial | None  # None for another program, which leaves only `won`
    damaged: int = 0  # lines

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
            raise BadFile(f"{file} lacks some of the seeds from {seeds[0]} to {seeds[-1]}.")
        return self.games[at]


def load_record(file: Path) -> Record:
    text = read_text(file)
    if text.lstrip().startswith("{"):
        saved = Saved.load(file)
        seeds, trial = saved.seeds, saved.trial
        if len(seeds) > WIDEST_SPAN:
            raise BadFile(
                f"{file} has seeds from {seeds[0]} to {seeds[-1]}: keep one run to a file."
            )
        record = Record(seeds, *saved.games_of(seeds), *trial[:2], trial, saved.damaged)
    else:
        record = _wins(text, file)
    if not record.seeds:
        raise BadFile(f"{file} holds no games.")
    return record


def _wins(text: str, file: Path) -> Record:
    """A 1 or a 0 for each seed from 0. A name such as x-30x16x99-classic.txt tells the boards."""
    if stray := re.search(r"[^01\s]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise BadFile(f"{file} has {stray[0]!r} on line {line}, where only 1 and 0 belong.")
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
