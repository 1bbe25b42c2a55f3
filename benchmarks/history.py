"""The history at a great size and beside live play; loading replays; and reading exports back."""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.games import new_stage
from sweepbot import SweepbotError
from sweepbot.control.keeping import Keeper
from sweepbot.events import GameEnded
from sweepbot.game.layout import known_mines
from sweepbot.game.summary import summarise
from sweepbot.history.store import History, history_file
from sweepbot.recordings.sources import find_games, persons_games
from sweepbot.replays.evf import evf_bytes
from tests.control.simulation import Log
from tests.replays.players import WRITERS, random_game
from tests.replays.readers import by_ms_toollib, by_sweeping_view

MANY = 100_000


@contextmanager
def _new_home():
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, SWEEPBOT_HOME=home):
        yield Path(home)


@contextmanager
def _timed(title):
    start = time.perf_counter()
    yield
    print(f"  {title:58}{time.perf_counter() - start:7.2f} s", flush=True)


def _sweepbot(*arguments):
    command = [sys.executable, "-m", "sweepbot", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def large_store():
    """Twenty Expert games, copied row by row."""
    with _new_home():
        with History() as history:
            for seed in range(20):
                record, _ = random_game(seed, "expert")
                history.add(record, summary := summarise(record, ["logical"]))
        with closing(sqlite3.connect(history_file())) as database, database:
            for copy in range(20, MANY, 20):
                for table, columns in (
                    ("games", "is_from_play, actor, digest, summary"),
                    ("records", "record"),
                ):
                    copied = f"SELECT id + {copy}, {columns} FROM {table} WHERE id <= 20"
                    database.execute(f"INSERT INTO {table} {copied}")
        print(f"  {MANY:,} games take {history_file().stat().st_size / 10**6:.0f} MB")
        for arguments, lines in (
            ("--version", 1),
            ("history", 21),
            ("history --json --limit 1", 1),
            ("history --all", MANY + 1),
            ("history --json", MANY),
            ("history --forget 50000", 0),
        ):
            with _timed(f"sweepbot {arguments}"), _sweepbot(*arguments.split()) as process:
                assert len(process.stdout.readlines()) == lines
            assert process.returncode == 0
        with _timed("adding a game"), History() as history:
            history.add(record, summary, is_from_play=True)
        with _timed("listing the person's games, for coach"):
            assert len(persons_games()) == MANY
        with _timed("sweepbot history --forget --all"):
            assert _sweepbot("history", "--forget", "--all").wait() == 0
        print(f"  The file then has {history_file().stat().st_size / 10**3:,.0f} kB")


def cost_to_play():
    """The same boards are played with the history and without, by turns."""
    seconds = {(): [], ("--no-history",): []}
    for seed in range(6):
        for options in sorted(seconds, reverse=seed % 2 == 1):
            with new_stage() as stage:
                stage.launch("sgt-mines", "expert", MINES_SEED=str(seed))
                games = stage.sweepbot("play", "--games", 5, *options).finish()
                seconds[options] += [game["seconds"] for game in games]
    for options, times in seconds.items():
        low, median, high = statistics.quantiles(times, n=4)
        title = " ".join(["play", *options])
        print(f"  {title:18}median {median:.3f} s, quartiles {low:.3f} and {high:.3f}")
    _pause_between_games()


def _pause_between_games():
    """Expert games with guesses are played, and then kept a second time."""
    with new_stage() as stage, patch.dict(os.environ, SWEEPBOT_HOME=stage.env["SWEEPBOT_HOME"]):
        stage.launch("xbomb", "expert")
        games = stage.sweepbot("play", "--games", 20).finish(seconds=600)
        keeper, pauses = Keeper(Log(), is_from_play=True), []
        for source in find_games(game["id"] for game in games):
            ended = GameEnded("stopped", None, "", None, 0, 0, 0, False, record=source.load())
            start = time.perf_counter()
            keeper.send(ended)
            pauses.append(1000 * (time.perf_counter() - start))
        print(f"  Between games: median {statistics.median(pauses):.0f} ms, most {max(pauses):.0f}")


def loading_replays():
    with _new_home() as folder:
        games = [random_game(seed, "expert") for seed in range(50)]
        for number in range(1000):
            suffix, write = list(WRITERS.items())[number % len(WRITERS)]
            (folder / f"{number}{suffix}").write_bytes(write(*games[number // 20]))
        with _timed("the keys of 1,000 Expert replays"):
            assert all(source.key() for source in find_games([folder]))
        with _timed("loading them, 200 of each format"):
            for number, source in enumerate(find_games([folder])):
                assert source.load().moves == games[number // 20][0].moves
        for level in ("48x48x460", "150x150x4500"):
            record, clicks = random_game(0, level)
            (file := folder / "long.evf").write_bytes(WRITERS[".evf"](record, clicks))
            (source,) = find_games([file])
            with _timed(f"loading a game of {len(record.moves):,} moves"):
                source.load()
            tracemalloc.start()
            assert source.load().result == "won"
            print(f"    at most {tracemalloc.get_traced_memory()[1] / 10**6:.0f} MB")
            tracemalloc.stop()


def exports():
    """Games that were played on real clients, read back by both other readers and by ours."""
    outcomes = Counter()
    for client, level, count in (
        ("sgt-mines", "expert", 10),
        ("xbomb", "expert", 20),
        ("xdemineur", "expert", 20),
        ("kmines", "beginner", 20),
        ("gnome-mines", "beginner", 20),
        ("ace-minesweeper", "beginner", 20),
    ):
        with new_stage() as stage:
            stage.launch(client, level)
            games = stage.sweepbot("play", "--games", count).finish(seconds=600)
            with patch.dict(os.environ, SWEEPBOT_HOME=stage.env["SWEEPBOT_HOME"]):
                for game in games:
                    outcomes[client, game["result"], _read_back(game, stage.folder)] += 1
    for outcome, count in sorted(outcomes.items()):
        print(f"  {count:3} {', '.join(outcome)}")


def _read_back(game, folder):
    record = find_games([game["id"]])[0].load()
    try:
        (file := folder / "game.evf").write_bytes(data := evf_bytes(record))
    except SweepbotError as refusal:
        return f"refused: {refusal}"
    size = tuple(map(int, game["board"].split("x")[:2]))
    truth, ours = (size, known_mines(record), game["result"]), find_games([file])[0].load()
    assert by_ms_toollib(data) == by_sweeping_view(data) == truth
    assert (ours.positions[-1].size, ours.mines, ours.result) == (game["board"], *truth[1:])
    return "read back"
