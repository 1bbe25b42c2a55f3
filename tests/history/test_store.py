import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sweepbot import SweepbotError
from sweepbot.game.position import covering
from sweepbot.game.summary import summarise
from sweepbot.history import store
from sweepbot.history.store import History, coach_folder, history_file
from tests.replays.players import random_game

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "data" / "history-v1.sqlite"
# Adds games, and says the id of each once it is kept.
WRITER = """
import sys
from tests.history.test_store import add
for seed in range(int(sys.argv[1])):
    print(add(seed % 4), flush=True)
"""


def add(seed, is_from_play=False, **changes):
    record = replace(random_game(seed, "9x9x10")[0], **changes)
    with History() as history:
        return history.add(record, summarise(record, ["logical"]), is_from_play)


def ids():
    with History() as history:
        return [game.id for game in history.summaries()]


def sql(statement):
    with closing(sqlite3.connect(history_file())) as database, database:
        return database.execute(statement).fetchall()


def writer(games, prelude=""):
    command, pipe = [sys.executable, "-c", prelude + WRITER, str(games)], subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdout=pipe, stderr=pipe, text=True)


def assert_whole():
    with History() as history:
        for game in history.summaries():
            assert history.load(game.id).clicks == game.clicks
    assert sql("PRAGMA integrity_check") == [("ok",)]


def test_a_game_comes_back_as_it_was():
    record, _ = random_game(2, "30x16x99")
    record = replace(record, player="王", played_at=12.5, is_aided=True)
    record.positions[1] = replace(
        covering(record.positions[1], [(0, 0)]), doubtful=frozenset({(0, 0)}), total=None
    )
    record.moves[1] = replace(record.moves[1], actor="bot", guess=True, seen=False)
    summary = summarise(record, ["logical", "needless", "logical"])
    with History() as history:
        id = history.add(record, summary)
        assert history.load(id) == record
        assert list(history.summaries()) == [replace(summary, id=id)]


def test_the_first_version_opens(home):
    home.mkdir()
    shutil.copy(SAMPLE, history_file())
    with History() as history:
        games = [(game.id, game.board, game.result, game.actor) for game in history.summaries()]
        assert games == [(2, "9x9x10", "lost", "both"), (1, "9x9x10", "won", "bot")]
        record = history.load(2)
    assert (record.fatal_move().actor, len(record.mines), record.is_aided) == ("person", 10, True)
    assert len(record.wasted) == 1
    assert_whole()
    assert add(0) == 3


def test_reading_makes_no_file(home):
    with History() as history:
        assert (history.count(), history.persons_games(), history.forget_all()) == (0, [], 0)
    assert ids() == []
    assert not home.exists()


def test_only_the_bots_older_games_make_way(monkeypatch):
    monkeypatch.setattr(store, "BOTS_GAMES", 3)
    monkeypatch.setattr(store, "_PAGE", 2)
    for number in range(1, 11):
        add(0, is_from_play=number not in (1, 5))
    assert ids() == [10, 9, 8, 5, 1]
    assert sql("SELECT id FROM records ORDER BY id DESC") == [(id,) for id in ids()]
    with History() as history:
        assert [game.id for game in history.summaries(limit=3)] == [10, 9, 8]


def test_a_forgotten_game_leaves_no_trace_and_its_id_is_not_used_again():
    add(0), add(1, player="Somebody")
    coach_folder().mkdir()
    with History() as history:
        for _, digest in (games := history.persons_games()):
            (coach_folder() / f"{digest}.json").touch()
        assert b"Somebody" in history_file().read_bytes()
        stored = sql("SELECT record FROM records WHERE id = 2")[0][0]
        assert history.forget([2, 2, 7]) == 1
        assert not any(stored[at : at + 16] in history_file().read_bytes() for at in (200, 900))
        assert b"Somebody" not in history_file().read_bytes()
        assert [file.stem for file in coach_folder().iterdir()] == [games[0][1]]
        assert history.forget_all() == 1
    assert not coach_folder().exists()
    assert (add(0), ids()) == (3, [3])


def test_forgetting_gives_the_room_back():
    add(0)
    size = history_file().stat().st_size
    for seed in range(20):
        add(seed)
    assert History().forget_all() == 21
    assert history_file().stat().st_size <= size


def test_a_kill_in_the_middle_of_a_write_loses_only_that_game():
    add(0)
    # With a cache of one page, some of the change is in the file when the commit is reached.
    stalls = """
import sqlite3, time
connect = sqlite3.connect
def stalling(*arguments, **options):
    database = connect(*arguments, **options)
    database.executescript("PRAGMA cache_size = 1; PRAGMA cache_spill = 1")
    database.set_trace_callback(
        lambda sql: sql == "COMMIT" and (print("committing", flush=True), time.sleep(60))
    )
    return database
sqlite3.connect = stalling
"""
    before = history_file().read_bytes()
    with writer(1, stalls) as process:
        assert process.stdout.readline() == "committing\n"
        process.kill()
    assert history_file().read_bytes() != before
    assert ids() == [1]
    assert add(1) == 2
    assert_whole()


def test_a_game_that_was_kept_survives_a_kill():
    for games in (1, 4):
        with writer(10**6) as process:
            kept = {int(process.stdout.readline()) for _ in range(games)}
            process.kill()
        assert kept <= set(ids())
        assert_whole()


def test_processes_share_a_history_from_its_first_game_on():
    processes = [writer(15) for _ in range(3)]
    while any(process.poll() is None for process in processes):
        assert (listed := ids()) == list(range(len(listed), 0, -1))
    said = [int(id) for process in processes for id in process.communicate()[0].split()]
    assert sorted(said, reverse=True) == ids() == list(range(45, 0, -1))
    assert_whole()


def test_a_list_that_is_read_slowly_keeps_no_game_out(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0)
    add(0), add(1)
    with History() as history:
        next(games := history.summaries())
        assert add(2) == 3
        assert next(games).id == 1


def test_a_lock_is_not_waited_for_for_ever(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    add(0)
    with closing(sqlite3.connect(history_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(SweepbotError, match="locked by another program"):
            add(1)


def test_a_full_disk_costs_only_the_game_that_does_not_fit(monkeypatch):
    add(0)
    connect, pages = sqlite3.connect, sql("PRAGMA page_count")[0][0]

    def on_a_small_disk(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute(f"PRAGMA max_page_count = {pages + 2}")
        return database

    with monkeypatch.context() as patch, pytest.raises(SweepbotError, match="the disk is full"):
        patch.setattr(sqlite3, "connect", on_a_small_disk)
        for seed in range(100):
            last = add(seed)
    assert ids() == list(range(last, 0, -1))
    assert add(0) == last + 1
    assert_whole()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_write_that_the_system_cuts_short_is_undone():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
    said, errors = writer(200, f"import sys; sys.dont_write_bytecode = True; {limit}").communicate()
    assert "BadHistory: The history in" in errors
    assert ids() == [int(id) for id in reversed(said.split())] != []
    assert_whole()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b"no database" * 99), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:5000]), "is damaged"),
        (lambda _: sql("PRAGMA user_version = 2"), "needs a newer sweepbot"),
        (lambda _: sql("PRAGMA application_id = 0"), "not a history"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_as_it_is(spoil, words):
    add(0)
    spoil(history_file())
    before = history_file().read_bytes()
    for use in (ids, lambda: add(1), History().forget_all):
        with pytest.raises(SweepbotError, match=words):
            use()
    assert history_file().read_bytes() == before


def test_a_damaged_game_does_not_hide_the_others():
    add(0), add(1), add(2)
    sql("UPDATE games SET summary = '{' WHERE id = 2")
    sql("UPDATE records SET record = substr(record, 1, 99) WHERE id = 1")
    errors = []
    with History() as history:
        assert [game.id for game in history.summaries(on_damage=errors.append)] == [3, 1]
        assert "--forget 2" in str(*errors)
        with pytest.raises(SweepbotError, match="--forget 1"):
            history.load(1)
        assert history.forget([1, 2]) == 2
    assert_whole()
