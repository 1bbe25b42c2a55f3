"""Runs that were given no file are kept in the cache, until their command has finished."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

from ..errors import BadFile
from .saving import Saved
from .trial import Games, Trial, solver_id


class _Unfinished(Saved):
    """Nobody asked for this file, so a failure to write it stops nothing."""

    on_failure: Callable[[BadFile], None]

    def add(self, seed: int, games: Games) -> None:
        try:
            super().add(seed, games)
        except BadFile as error:
            self.on_failure(error)


class UnfinishedRuns:
    """Those of one command. Used as a context, it deletes them if the block ends well.

    `command` is all that tells it from other commands, which must never share a file with it.
    """

    def __init__(self, command: str, say: Callable[[str], None]) -> None:
        self._command, self._say, self._has_warned = command, say, False
        self._files: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if not error:
            for file in self._files:
                _delete(file)

    def resume(self, trial: Trial, seeds: range) -> Saved:
        key = hashlib.sha256(ascii((self._command, trial, seeds, solver_id())).encode()).hexdigest()
        self._files.append(file := user_cache_path("sweepbot") / f"bench-{key[:16]}.jsonl")
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
        try:
            saved = _Unfinished.resume(file, trial)
        except BadFile:
            _delete(file)
            saved = _Unfinished(file, trial)
        saved.on_failure = self._warn
        return saved

    def _warn(self, error: BadFile) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._say(f"{error} The run goes on, but its progress is not kept.")


def _delete(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
