"""Saved runs: a line of JSON that says what is played, then a line for each batch of games."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ..errors import BadFile
from ..game.rules import Level, Rule
from ..solver.ladder import Strategy
from .trial import GAME, Games, Trial, solver_id

FORMAT, VERSION = "sweepbot-bench", 1
COLUMNS = GAME.names or ()


class Saved:
    """A file that only ever grows, so that a run which is killed loses one line at most."""

    def __init__(self, file: Path, trial: Trial, solver: str) -> None:
        self.file, self.trial, self.solver = file, trial, solver
        self._batches: list[tuple[int, Games]] = []
        self.damaged = 0  # lines, such as one that was cut short; their games count as not played

    @classmethod
    def load(cls, file: Path) -> "Saved":
        first, *lines = read_text(file).strip().splitlines() or [""]
        try:
            header = json.loads(first)
            if header["format"] != FORMAT:
                raise ValueError
            if header["version"] > VERSION:
                raise BadFile(
                    f"{file} was saved by a later sweepbot, as version {header['version']}."
                )
            saved = cls(file, _trial_of(header), header["solver"])
        except (ValueError, KeyError, TypeError, AttributeError):
            raise BadFile(f"{file} is no run that `bench` saved.") from None
        batches = [_batch_of(line) for line in lines if line.strip()]
        saved._batches = list(filter(None, batches))
        saved.damaged = len(batches) - len(saved._batches)
        return saved

    @classmethod
    def resume(cls, file: Path, trial: Trial) -> "Saved":
        """Starts the file, unless it holds games of this trial already."""
        if file.is_file() and file.stat().st_size:
            if (saved := cls.load(file)).trial != trial:
                raise BadFile(f"{file} holds another run: {saved.trial}.")
            return saved
        saved = cls(file, trial, solver_id())
        fields = trial._asdict() | {"level": str(trial.level), "solver": saved.solver}
        saved._append(json.dumps({"format": FORMAT, "version": VERSION, **fields}))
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
        if self.solver != solver_id():
            raise BadFile(
                f"{self.file} was played by another version of the solver: start a new file."
            )
        columns = {name: games[name].tolist() for name in COLUMNS}
        self._append("\n" + json.dumps({"seed": seed, **columns}, separators=(",", ":")))

    def _append(self, text: str) -> None:
        try:
            with self.file.open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as cause:
            raise BadFile(f"{self.file} cannot be written: {cause.strerror}.") from None


def unfinished_file(trial: Trial, seeds: range) -> Path:
    """Where a run is kept until it ends, when it was given no file."""
    level, rule, strategy, (x, y), solvable = trial
    name = f"{level}-{rule}-{strategy}-{x}-{y}-{solvable:d}-{seeds.start}-{solver_id()}.jsonl"
    return user_cache_path("sweepbot", ensure_exists=True) / f"bench-{name}"


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile(f"{file} is not UTF-8 text.") from None
    except OSError as cause:
        raise BadFile(f"{file} cannot be read: {cause.strerror}.") from None


def _trial_of(header: dict[str, Any]) -> Trial:
    level, rule, (x, y) = Level.parse(header["level"]), Rule(header["rule"]), header["start"]
    if x not in range(level.width) or y not in range(level.height):
        raise ValueError
    return Trial(level, rule, Strategy(header["strategy"]), (int(x), int(y)), header["solvable"])


def _batch_of(line: str) -> tuple[int, Games] | None:
    try:
        batch = json.loads(line)
        rows = list(zip(*(batch[name] for name in COLUMNS), strict=True))
        return int(batch["seed"]), np.array(rows, GAME)
    except (ValueError, KeyError, TypeError, OverflowError):
        return None
