"""`review` with several games, `coach`, and the pages that they write."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from sweepbot.control import coaching
from sweepbot.game.summary import summarise
from sweepbot.history.store import History
from sweepbot.replays.evf import evf_bytes
from tests.cli.test_commands import lines, run
from tests.cli.test_explaining import SAMPLE
from tests.coaching.players import played

HOSTILE = "</script><img src=x onerror=alert(1)>$title<!--"


def keep(*records):
    with History() as history:
        return [history.add(record, summarise(record, [])) for record in records]


def guesser(seed):
    return played("intermediate", seed, guesses=0.05)


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "replays").mkdir()
    for seed in range(8):
        (folder / f"{seed}.evf").write_bytes(evf_bytes(guesser(seed)))
    return folder


def data_of(page):
    return json.loads(re.search(r'application/json">(.*)</script>', page.read_text("utf-8"))[1])


def test_games_are_answered_in_order_and_a_bad_one_stops_no_other(folder):
    keep(guesser(0))
    games = [folder / "3.evf", "missing.avf", SAMPLE, "last"]
    answers = lines("review", *games, "--summary", status=1)
    assert [line["type"] for line in answers] == ["summary", "error", "summary", "summary"]
    assert [line["input"] for line in answers] == [*map(str, games[:3]), "1"]
    moves = lines("review", games[0], "1")
    assert {line["type"] for line in moves} == {"move"}
    kinds = [line["kind"] for line in moves if line["input"] == "1"]
    assert answers[-1]["needless"] == kinds.count("needless") > 0
    assert answers[-1]["id"] == 1


def test_the_page_can_rebuild_every_position(tmp_path):
    keep(record := played("intermediate", 1, wrong_flags=0.1))
    run("review", "last", "--html", page := tmp_path / "page.html")
    (game,) = data_of(page)["games"]
    symbols = ["H"] * 256
    for step, position in zip(game["steps"], record.positions, strict=True):
        for symbol, places in step["changes"].items():
            for place in places:
                symbols[place] = symbol
        assert "".join(symbols) == "".join(position.rows)
    assert game["steps"][game["start"]]["fatal"]


def test_the_page_grows_only_as_the_game_does(tmp_path):
    sizes = []
    for level in ("16x16x45", "48x32x270"):
        keep(record := played(level, is_lucky=True))
        run("review", "last", "--summary", "--html", page := tmp_path / "page.html")
        sizes.append(len(json.dumps(data_of(page))) / len(record.moves))
    assert sizes[1] < 1.5 * sizes[0]


def test_a_page_holds_names_only_as_data_and_no_folders_above_them(tmp_path):
    keep(replace(guesser(0), player=HOSTILE))
    recording = shutil.copytree(SAMPLE, tmp_path / "private" / "a&amp;b $title")
    run("review", recording, "--html", page := tmp_path / "page.html")
    assert "<title>Review of a&amp;amp;b $title</title>" in page.read_text("utf-8")
    run("review", recording, "last", "--html", page)
    assert [game["name"] for game in data_of(page)["games"]] == [recording.name, "game 1"]
    assert data_of(page)["games"][1]["player"] == HOSTILE
    assert not re.search(r"<img|<!--|private|\b(src|href)=[\"']", page.read_text("utf-8"))


@pytest.mark.parametrize("command", ["review", "coach"])
@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("events.jsonl", '"cell": [7, 0]', '"cell": [70, 0]', "not on the board"),
        ("0002.mine", "9x9x10\n", "9x10x10\nHHHHHHHHH\n", "more than one size"),
    ],
)
def test_a_recording_that_fits_no_board_is_refused(command, file, old, new, cause, tmp_path):
    damaged = shutil.copytree(SAMPLE.with_name("recording-v2"), tmp_path / "game") / file
    damaged.write_text(damaged.read_text().replace(old, new))
    error = lines(command, damaged.parent, "--html", tmp_path / "page.html", status=1)[0]
    assert cause in error["error"]


@pytest.mark.parametrize("command", ["review", "coach"])
def test_a_page_replaces_no_other_file(command, folder):
    run(command, folder, "--html", folder / "0.evf", status=2)
    (notes := folder / "notes.html").write_text("mine")
    (line,) = lines(command, folder, "--html", notes, status=1)
    assert ("--overwrite" in line["error"], notes.read_text()) == (True, "mine")


def test_coach_prints_one_line_with_its_evidence(folder):
    (line,) = lines("coach", folder)
    keys = "type games won lost enough_games advice losses patterns boards left_out"
    assert (list(line), line["type"], line["games"]) == (keys.split(), "coach", 8)
    first, moves = line["advice"][0], lines("review", folder)
    needless = [(move["input"], move["move"]) for move in moves if move["kind"] == "needless"]
    assert (first["kind"], first["times"]) == ("needless_guesses", len(needless))
    assert {(each["input"], each["move"]) for each in first["examples"]} <= set(needless)
    assert first["text"] in " ".join(run("coach", folder).split())


def test_coach_takes_the_history_and_leaves_out_the_bots_games_and_repeats(folder):
    bots = guesser(9)
    bots.moves = [replace(move, actor="bot") for move in bots.moves]
    keep(guesser(0), bots, guesser(1))
    assert lines("coach")[0]["games"] == 2
    assert lines("coach", "--latest", 1)[0]["games"] == 1
    (line,) = lines("coach", 1, 2, 3, "last")
    assert (line["games"], line["left_out"]) == (2, {"bot": 1, "repeated": 1})
    assert (line["enough_games"], line["advice"]) == (False, [])
    assert "too few games" in run("coach") and "How you lose" in run("coach")


def test_coach_with_no_game_says_how_to_get_some(tmp_path):
    assert (lines("coach")[0]["games"], lines("coach")[0]["advice"]) == (0, [])
    assert "assist --watch" in run("coach", "--html", tmp_path / "page.html")
    assert not (tmp_path / "page.html").exists()


def test_a_bad_file_is_named_and_the_others_are_used(folder):
    (folder / "3.evf").write_bytes(b"")
    (folder / "4.evf").write_bytes(b"\3cut")
    *errors, line = lines("coach", folder, status=1)
    assert [error["input"][-5:] for error in errors] == ["3.evf", "4.evf"]
    assert line["games"] == 6


def test_a_game_is_studied_again_only_if_it_or_its_study_has_changed(folder, home, monkeypatch):
    first, studied, study = lines("coach", folder), [], coaching.study_game
    monkeypatch.setattr(coaching, "study_game", lambda game: studied.append(1) or study(game))
    assert (lines("coach", folder), len(studied)) == (first, 0)
    min((home / "coach").iterdir()).write_text('{"version": ')
    assert (lines("coach", folder), len(studied)) == (first, 1)
    (folder / "0.evf").write_bytes(evf_bytes(guesser(20)))
    assert (lines("coach", folder) != first, len(studied)) == (True, 2)
    monkeypatch.setattr(coaching, "_version", lambda: "another")
    lines("coach", folder)
    assert len(studied) == 10


def test_coach_works_where_nothing_can_be_kept(folder, home):
    home.write_text("a file in the way")
    assert lines("coach", folder)[0]["games"] == 8
