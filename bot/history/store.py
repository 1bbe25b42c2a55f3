"""The history: one SQLite file in the user folder.

Each change is one transaction, so a kill, a full disk or a second process can at worst cost the
game that is being added. The journal is the default one: a write-ahead log could not be read on a
full disk, and would hold on to forgotten games.
"""

import hashlib
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import msgspec

from ..errors import BadHistory, NoSuchGame
from ..files import user_folder
from ..game.record import GameRecord
from ..game.summary import Summary
from ..validation import Invalid, decode_json
from .packing import pack, unpack

VERSION = 1
APPLICATION_ID = int.from_bytes(b"swpb")  # marks the file as ours
BOTS_GAMES = 100  # how many games of `play` are kept
LOCK_SECONDS = 5.0  # how long another process may keep us waiting
LARGEST_ID = 2**63 - 1  # that SQLite can hold
_PAGE = 1000  # games listed or forgotten at a time, so that no lock is held for long

# The records have a table of their own, so that a list need not read past them.
_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        is_from_play INTEGER NOT NULL,
        actor TEXT NOT NULL,
        digest TEXT NOT NULL,
        summary TEXT NOT NULL
    )""",
    "CREATE INDEX games_from_play ON games (id) WHERE is_from_play",
    """CREATE TABLE records (
        id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        record BLOB NOT NULL
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


def history_file() -> Path:
    return user_folder() / "history.sqlite"


def coach_folder() -> Path:
    """Holds what coach has worked out, in files whose names start with the digest of a game."""
    return user_folder() / "coach"


class History:
    """The file is made when the first game is added. Every method may raise BadHistory."""

    def __init__(self) -> None:
        self.file = history_file()
        self._connection: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def add(self, record: GameRecord, summary: Summary, is_from_play: bool = False) -> int:
        """Returns its id, which no other game has had. Older games of `play` make way."""
        data, line = pack(record), msgspec.json.encode(summary).decode()
        with self._changing() as database:
            id = database.execute(
                "INSERT INTO games (is_from_play, actor, digest, summary) VALUES (?, ?, ?, ?)",
                (is_from_play, summary.actor, hashlib.sha256(data).hexdigest(), line),
            ).lastrowid
            database.execute("INSERT INTO records VALUES (?, ?)", (id, data))
            database.execute(
                "DELETE FROM games WHERE id IN "
                "(SELECT id FROM games WHERE is_from_play ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (BOTS_GAMES,),
            )
        assert id
        return id

    def count(self) -> int:
        return sum(count for (count,) in self._rows("SELECT count(*) FROM games"))

    def summaries(
        self, limit: int | None = None, on_damage: Callable[[BadHistory], object] | None = None
    ) -> Iterator[Summary]:
        """The newest first. One that is damaged is left out, and `on_damage` is told."""
        query = "SELECT id, summary FROM games WHERE id <= ? ORDER BY id DESC LIMIT ?"
        newest, left = LARGEST_ID, LARGEST_ID if limit is None else limit
        while rows := self._rows(query, newest, min(left, _PAGE)):
            for id, line in rows:
                try:
                    yield replace(decode_json(line, Summary), id=id)
                except (Invalid, TypeError):
                    if on_damage:
                        on_damage(_damaged_game(id))
            newest, left = rows[-1][0] - 1, left - len(rows)

    def persons_games(self) -> list[tuple[int, str]]:
        """The id and the digest of each game in which the person moved, the oldest first."""
        return self._rows("SELECT id, digest FROM games WHERE actor != 'bot' ORDER BY id")

    def find(self, name: str) -> tuple[int, str]:
        """The id and the digest of the game that is called by its id, or `last`."""
        if name.lower() == "last":
            if rows := self._rows("SELECT id, digest FROM games ORDER BY id DESC LIMIT 1"):
                return rows[0][0], rows[0][1]
            raise NoSuchGame("The history is empty: `play` and `assist` keep their games in it.")
        if not (name.isascii() and name.isdecimal()):
            raise NoSuchGame("A game in the history is named by its id, or by `last`.")
        if rows := self._rows("SELECT id, digest FROM games WHERE id = ?", name):
            return rows[0][0], rows[0][1]
        raise _no_such_game(name)

    def load(self, id: int) -> GameRecord:
        if not (rows := self._rows("SELECT record FROM records WHERE id = ?", id)):
            raise _no_such_game(id)
        try:
            return unpack(rows[0][0])
        except Invalid:
            raise _damaged_game(id) from None

    def forget(self, ids: Iterable[int]) -> int:
        """Also what coach knows of them. Returns how many there were."""
        query = "SELECT id, digest FROM games WHERE id = ?"
        if games := dict(game for id in ids for game in self._rows(query, id)):
            with self._changing() as database:
                database.executemany("DELETE FROM games WHERE id = ?", zip(games))
                for digest in games.values():
                    for file in coach_folder().glob(f"{digest}*"):
                        file.unlink(missing_ok=True)
        return len(games)

    def forget_all(self) -> int:
        """Also all that coach knows. Returns how many games there were."""
        shutil.rmtree(coach_folder(), ignore_errors=True)
        newest = f"SELECT id FROM games ORDER BY id DESC LIMIT {_PAGE}"
        for _ in range(0, count := self.count(), _PAGE):
            with self._changing() as database:
                database.execute(f"DELETE FROM games WHERE id IN ({newest})")
        return count

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            if not (self._connection or self.file.exists()):
                return []
            database = self._connect()
            return database.execute(query, values).fetchall() if self._is_set_up() else []

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as database:
                if not self._is_set_up():
                    database.execute("PRAGMA auto_vacuum = FULL")  # forgetting gives room back
                database.execute("BEGIN IMMEDIATE")
                for statement in () if self._is_set_up() else _SCHEMA:
                    database.execute(statement)
                yield database

    def _connect(self) -> sqlite3.Connection:
        if not self._connection:
            self._connection = sqlite3.connect(self.file, LOCK_SECONDS, isolation_level=None)
            self._connection.execute("PRAGMA foreign_keys = ON")
            # It wipes forgotten games from the pages that stay, and the others leave the file.
            self._connection.execute("PRAGMA secure_delete = FAST")
        return self._connection

    def _is_set_up(self) -> bool:
        """False for an empty file, as a process leaves that is killed before its first game."""
        # One statement, since another process may be setting it up.
        application, version, tables = (
            self._connect()
            .execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version"
            )
            .fetchone()
        )
        if tables and application != APPLICATION_ID:
            raise BadHistory(f"{self.file} is not a history of sweepbot's: move it elsewhere.")
        if version > VERSION:
            raise BadHistory(f"The history in {self.file} needs a newer sweepbot.")
        return bool(tables)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as cause:
            name = getattr(cause, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                trouble = "is damaged: move that file elsewhere, and a new one will be started"
            elif name.startswith("SQLITE_BUSY"):
                trouble = "is locked by another program"
            elif name == "SQLITE_FULL":
                trouble = "cannot be changed: the disk is full"
            else:
                trouble = f"cannot be used: {getattr(cause, 'strerror', None) or cause}"
            raise BadHistory(f"The history in {self.file} {trouble}.") from None


def _no_such_game(name: object) -> NoSuchGame:
    return NoSuchGame(f"The history has no game {name}: `sweepbot history` lists its games.")


def _damaged_game(id: int) -> BadHistory:
    return BadHistory(f"Game {id} is damaged: `sweepbot history --forget {id}` removes it.")
