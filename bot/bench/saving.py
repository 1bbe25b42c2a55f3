"""Saved runs: a line of JSON that says what is played, then a line for each batch of games."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, Self, TextIO

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from ..errors import BadFile, SweepbotError
from ..game.rules import Level, Rule
from ..solver.ladder import Strategy
from ..validation import Invalid, decode_json
from .trial import GAME, Games, Trial, solver_id

FORMAT, VERSION = "sweepbot-bench", 2
COLUMNS = GAME.names or ()
LONGEST_LINE = 2**23  # characters; the largest batch takes a quarter of that

# Far beyond any game, and small enough that no sum of them overflows.
_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Seconds = Annotated[float, Meta(ge=0, le=10**9)]
_Score = Annotated[float, Meta(ge=-(10**9), le=10**9)]


class _Format(Struct):
    format: Literal["sweepbot-bench"]
    version: int


class _Header(Struct):
    level: str
    rule: Rule
    strategy: str  # only a name: a file never makes us load code
    start: tuple[int, int]
    solvable: bool
    solver: str
    fingerprint: str | None = None  # not in version 1

    def trial(self) -> Trial:
        level, (x, y) = Level.parse(self.level), self.start
        if x not in range(level.width) or y not in range(level.height):
            raise Invalid(f"start is not a cell of {level}")
        return Trial(level, self.rule, Strategy(self.strategy), self.start, self.solvable)


class _Batch(Struct):
    seed: Annotated[int, Meta(ge=0, le=2**62 + 10**9)]
    won: list[Annotated[int, Meta(ge=0, le=1, description="0 or 1")]]
    fair: list[_Score]
    logical: list[_Count]
    guesses: list[_Count]
    seconds: list[_Seconds]
    slowest: list[_Seconds]

    def games(self) -> Games:
        columns = [getattr(self, name) for name in COLUMNS]
        if len(set(map(len, columns))) > 1:
            raise Invalid("its lists differ in length")
        return np.array([*zip(*columns, strict=True)], GAME)


class Saved:
    """A file that only ever grows, so that a run which is killed loses one line at most."""

    def __init__(self, file: Path, trial: Trial) -> None:
        self.file, self.trial = file, trial
        self._solver = solver_id()
        self._fingerprint: str | None = trial.strategy.fingerprint
        self._batches: list[tuple[int, Games]] = []
        self.damage = ""  # a sentence, if there are lines whose games count as not played

    @classmethod
    def load(cls, file: Path) -> Self:
        with reading(file) as stream:
            if not file.is_file():
                raise BadFile(f"{file} is a pipe or a device, and a saved run must be a file.")
            lines = _numbered_lines(stream, file)
            _, header = next(lines, (1, ""))
            trial, solver, fingerprint = _parse_header(header, file)
            saved, damaged, first = cls(file, trial), 0, ""
            saved._solver, saved._fingerprint = solver, fingerprint
            for number, line in lines:
                if line == header:  # two runs started the file at the same moment
                    continue
                try:
                    batch = decode_json(line, _Batch, strict=False)
                    saved._batches.append((batch.seed, batch.games()))
                except Invalid as fault:
                    damaged, first = damaged + 1, first or f"line {number} ({fault})"
        if damaged:
            others = f" and {damaged - 1:,} more" if damaged > 1 else ""
            saved.damage = f"{file} is damaged on {first}{others}; those games count as not played."
        return saved

    @classmethod
    def resume(cls, file: Path, trial: Trial) -> Self:
        """Starts the file, unless it holds this solver's games of this trial already."""
        with _failing_as(f"{file} cannot be written"):
            if file.exists() and not file.is_file():
                raise BadFile(f"{file} is a folder, a pipe or a device, so it cannot keep a run.")
            if not (file.exists() and file.stat().st_size):
                cls(file, trial)._append([])
        saved = cls.load(file)  # even a new one, which another run may have started first
        if trial_fields(saved.trial) != trial_fields(trial):
            raise BadFile(f"{file} holds another run: {saved.trial}.")
        is_edited = saved._fingerprint not in (None, trial.strategy.fingerprint)
        if is_edited or saved._solver != solver_id():
            player = trial.strategy if is_edited and trial.strategy.function else "the solver"
            raise BadFile(
                f"{file} was played by another version of {player}: "
                "save to a new file, and give this one to --against to compare them."
            )
        saved.trial = trial
        return saved

    @property
    def seeds(self) -> range:
        """From the lowest to the highest, of which some may be missing."""
        low = min((seed for seed, _ in self._batches), default=0)
        return range(low, max((seed + len(games) for seed, games in self._batches), default=0))

    def games_of(self, seeds: range) -> tuple[Games, NDArray[np.bool_]]:
        """The games, and which of them the file has."""
        games, is_played = np.zeros(len(seeds), GAME), np.zeros(len(seeds), bool)
        for first, batch in self._batches:
            low, high = max(first, seeds.start), min(first + len(batch), seeds.stop)
            if low < high:
                games[low - seeds.start : high - seeds.start] = batch[low - first : high - first]
                is_played[low - seeds.start : high - seeds.start] = True
        return games, is_played

    def add(self, seed: int, games: Games) -> None:
        self._batches.append((seed, games))
        with _failing_as(f"{self.file} cannot be written"):
            self._append([_batch_line(seed, games)])

    def _append(self, lines: list[str]) -> None:
        """In one write, so that the lines of runs side by side stay whole."""
        with self.file.open("a+b") as stream:
            if not stream.seek(0, os.SEEK_END):  # new, or deleted while we played
                lines = [self._header_line(), *(_batch_line(*batch) for batch in self._batches)]
            else:
                stream.seek(-1, os.SEEK_END)
                if stream.read(1) != b"\n":
                    lines = ["", *lines]
            stream.write("".join(f"{line}\n" for line in lines).encode())

    def _header_line(self) -> str:
        return json.dumps(
            {
                "format": FORMAT,
                "version": VERSION,
                **trial_fields(self.trial),
                "solver": self._solver,
                "fingerprint": self._fingerprint,
            }
        )


def trial_fields(trial: Trial) -> dict[str, object]:
    """As a saved run and the `bench` line name them."""
    return {
        "level": str(trial.level),
        "rule": trial.rule.value,
        "strategy": trial.strategy.name,
        "start": list(trial.start),
        "solvable": trial.solvable,
    }


@contextmanager
def reading(file: Path) -> Iterator[TextIO]:
    """Bytes that are not UTF-8 spoil only their own line."""
    with (
        _failing_as(f"{file} cannot be read"),
        file.open(encoding="utf-8-sig", errors="replace") as stream,
    ):
        yield stream


def check_utf8(text: str, file: Path) -> None:
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise BadFile(f"{file} is not UTF-8 text.")


@contextmanager
def _failing_as(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise BadFile(f"{failure}: {cause.strerror}.") from None


def _numbered_lines(stream: TextIO, file: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise BadFile(f"{file} is not a run that `bench` saved: line {number} is far too long.")
        if line := line.strip():
            yield number, line


def _parse_header(line: str, file: Path) -> tuple[Trial, str, str | None]:
    check_utf8(line, file)
    try:
        if (version := decode_json(line, _Format, strict=False).version) <= VERSION:
            header = decode_json(line, _Header, strict=False)
            return header.trial(), header.solver, header.fingerprint
    except (Invalid, SweepbotError) as fault:
        cause = str(fault).rstrip(".")
        raise BadFile(f"{file} is not a run that `bench` saved (first line: {cause}).") from None
    raise BadFile(f"{file} was saved by a later sweepbot, as version {version}.")


def _batch_line(seed: int, games: Games) -> str:
    columns = {name: games[name].tolist() for name in COLUMNS}
    return json.dumps({"seed": seed, **columns}, separators=(",", ":"))
