"""`history`, `export`, and what a GAME may be."""

import shutil
import subprocess
import sys

import pytest

from sweepbot import SweepbotError
from sweepbot.control import runs
from sweepbot.recordings.sources import find_games
from sweepbot.replays.loading import load_replay
from tests.cli.test_commands import ROOT, lines, run
from tests.history.test_store import add, ids
from tests.replays.players import WRITERS, evf, random_game

RECORDING = ROOT / "tests" / "data" / "recording-v2"


def test_history_lists_the_newest_first():
    assert lines("history") == []
    for seed in range(22):
        add(seed, played_at=86_400.0)
    record, _ = random_game(21, "9x9x10")
    newest, *others = lines("history")
    assert [line["id"] for line in others] == list(range(21, 0, -1))
    assert newest.pop("three_bv") > 0
    assert newest == {
        "type": "summary",
        "id": 22,
        "board": "9x9x10",
        "result": "won",
        "seconds": record.moves[-1].time,
        "clicks": len(record.moves) + len(record.wasted),
        "logical": 1,
        **dict.fromkeys(["forced", "needless", "unproved", "wrong_flag", "unseen"], 0),
        "actor": "person",
        "player": None,
        "client": None,
        "played_at": "1970-01-02T00:00:00+00:00",
    }
    assert len(lines("history", "--limit", 2)) == 2
    assert [len(run("history", *more).splitlines()) for more in ([], ["--all"])] == [21, 23]


def test_history_loads_neither_the_solver_nor_the_reader():
    add(0)
    command = [sys.executable, "-X", "importtime", "-m", "sweepbot", "history"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "9x9x10" in done.stdout
    assert "numpy" not in done.stderr


def test_games_are_forgotten_one_by_one_or_all():
    for seed in range(5):
        add(seed)
    (error,) = lines("history", "--forget", 2, 9, "last", status=1)
    assert (error["input"], error["code"], ids()) == ("9", "no_such_game", [4, 3, 1])
    for unclear in (["--forget"], ["--forget", "--all", 1], [1], ["--forget", 1, "--limit", 1]):
        run("history", *unclear, status=2)
    assert "by its id" in lines("history", "--forget", "1\udcff", status=1)[0]["error"]
    assert ids() == [4, 3, 1]
    run("history", "--forget", "--all")
    assert ids() == []


@pytest.mark.parametrize("command", ["play", "assist", "assist --watch", "demo", "demo --assist"])
def test_each_live_command_keeps_its_games_unless_told_not_to(command, monkeypatch):
    jobs = []
    monkeypatch.setattr("sweepbot.desktop.systems.check_display", lambda: None)
    monkeypatch.setattr(runs, "run", lambda job, _: jobs.append(getattr(job, "job", job)))
    run(*command.split())
    run(*command.split(), "--no-history")
    assert [job.keeps_history for job in jobs] == [True, False]
    assert isinstance(jobs[0], runs.Watch) == ("--watch" in command)


def test_games_come_in_the_order_of_their_arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    add(0), add(1)
    shutil.copytree(RECORDING, "games/recorded/game-0001")
    for name in ["10.avf", "9.RMV", "b/1.rawvf", ".hidden.mvf"]:
        (file := tmp_path / "games" / name).parent.mkdir(exist_ok=True)
        file.write_bytes(WRITERS[file.suffix.lower()](*random_game(0)))
    (tmp_path / "games" / "notes.txt").touch()
    games = find_games(["last", "games", "1"])
    assert [game.name.replace("\\", "/") for game in games] == [
        "2",
        *(f"games/{name}" for name in ["9.RMV", "10.avf", "b/1.rawvf", "recorded/game-0001"]),
        "1",
    ]
    assert [game.id for game in games] == [2, None, None, None, None, 1]
    assert len({game.key() for game in games}) == 6
    assert all(game.load().moves for game in games)
    shutil.copytree(RECORDING, "last")
    assert [(game.name, game.key()) for game in find_games(["last"])] == [("last", games[4].key())]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("last", "history is empty"),
        ("9" * 30, "has no game 999"),
        ("gone.avf", "no such file"),
        ("x" * 999, "no such file"),
        ("empty", "holds no game"),
        ("board.mbf", "only a board"),
        ("notes.txt", "must end in"),
    ],
    ids=range(7),
)
def test_an_argument_that_is_no_game_says_why(tmp_path, monkeypatch, name, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "board.mbf").touch(), (tmp_path / "notes.txt").touch()
    bad, good = find_games([name, RECORDING])
    for use in (bad.key, bad.load):
        with pytest.raises(SweepbotError, match=words):
            use()
    assert good.load().result == "lost"


def test_export_takes_any_game(tmp_path):
    add(0)
    (tmp_path / "theirs.evf").write_bytes(evf(*random_game(2)))
    for game in ("last", RECORDING, tmp_path / "theirs.evf"):
        (line,) = lines("export", game, out := tmp_path / "out.EVF")
        assert line == {"type": "export", "input": str(game), "file": str(out)}
        assert load_replay(out).result == find_games([game])[0].load().result


def test_export_refuses_what_it_cannot_do(tmp_path):
    add(3, mines=None)
    run("export", 1, tmp_path / "out.png", status=2)
    assert "invents none" in lines("export", 1, tmp_path / "out.mbf", status=1)[0]["error"]
    assert "name one" in lines("export", RECORDING.parent, tmp_path / "a.gif", status=1)[0]["error"]
    assert "cannot be saved" in lines("export", 1, tmp_path / "no" / "a.gif", status=1)[0]["error"]
    assert [file.name for file in tmp_path.iterdir()] == ["home"]
    run("export", 1, tmp_path / "out.gif")
