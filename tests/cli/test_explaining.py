"""`solve --explain`, `solve --picture`, `review`, and the arguments of `assist`."""

import re
import shutil
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

from sweepbot.control.outcomes import Audience
from sweepbot.control.recording import Recorder
from tests.cli.test_commands import EXAMPLE, ROOT, SHOT, lines, run
from tests.control.simulation import GameDesktop, Log, play

SAMPLE = ROOT / "tests" / "data" / "recording-v1"


def test_the_worked_example_is_explained():
    text = " ".join(run("solve", EXAMPLE, "--explain").split())
    assert "A guess is forced" in text
    assert "(4, 1): a mine in 21 of 91 arrangements, 23%" in text
    for words in ("(2, 4) at 35 of 91", "(2, 2), (3, 2) and (2, 5) at 56 of 91", "(3, 1) at 70 of"):
        assert words in text
    (advice,) = lines("solve", EXAMPLE, "--explain")[0]["advice"]
    assert (advice["reason"]["rule"], len(advice["reason"]["arrangements"])) == ("forced", 3)
    assert Fraction(advice["p_mine"]).limit_denominator(91) == Fraction(21, 91)


def test_every_proved_move_of_a_screenshot_is_explained_and_drawn(tmp_path):
    (line,) = lines("solve", SHOT, "--explain", "--picture", tmp_path / "out.png")
    opened = [advice["cell"] for advice in line["advice"] if advice["action"] != "flag"]
    assert sorted(opened) == line["safe"] != []
    shot, picture = (np.asarray(Image.open(f).convert("RGB")) for f in (SHOT, tmp_path / "out.png"))
    differs = (picture[: len(shot), : shot.shape[1]] != shot).any(axis=2)
    assert 0 < differs.mean() < 0.05


@pytest.mark.parametrize(
    "text", [EXAMPLE.read_text(), "2x1\nHH", "2x1x1\n1*", "2x1x1\n1F", "1x1x0\n0"]
)
def test_any_position_can_be_explained_and_drawn(text, tmp_path):
    for options in ([], ["--explain"]):
        run("solve", "-", "--picture", tmp_path / "out.png", *options, stdin=text)
        assert len(Image.open(tmp_path / "out.png").getcolors(10**6)) > 10


def test_a_picture_never_replaces_its_input(tmp_path):
    shot = shutil.copy(SHOT, tmp_path)
    run("solve", shot, "--picture", shot, status=2)
    assert (
        lines("solve", EXAMPLE, "--picture", tmp_path / "no" / "a.png", status=1)[-1]["code"]
        == "bad_file"
    )


def test_review_agrees_with_the_bot_on_its_own_games(tmp_path):
    log = Log()
    play(GameDesktop("9x9x16"), log=Audience(log, Recorder(tmp_path, log.say)), games=3)
    moves, opens = lines("review", tmp_path), [m for m in log.moves if m.action == "open"]
    expected = [(list(move.cell), "forced" if move.guess else "logical") for move in opens]
    assert [(move["cell"], move["kind"]) for move in moves] == expected
    assert sum(move["fatal"] for move in moves) == log.results.count("lost") > 0
    assert "Luck taken" in run("review", tmp_path)


def test_the_page_needs_no_other_file_and_keeps_a_name_as_text(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "a&amp;b $title")
    moves = lines("review", folder, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.count("<section") == len(moves)
    assert "a&amp;amp;b $title" in page
    assert set(re.findall(r'(?:src|href)="(\w+)', page)) == {"data"}
    run("review", folder, "--html", folder / "events.jsonl", status=2)


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        bytes.strip,
    ],
)
def test_a_recording_that_an_editor_has_saved_is_the_same(resave, tmp_path):
    events = shutil.copytree(SAMPLE, tmp_path / "game") / "events.jsonl"
    clean = run("review", events.parent)
    events.write_bytes(resave(events.read_bytes()))
    assert run("review", events.parent) == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"cell": [3, 3]', '"cell": [3, 30]', "Move 1 opens (3, 30)"),
        ('"cell": [3, 3]', '"cell": "d4"', "Line 2"),
        ('"type": "move"', '"type": "Move"', "'Move' is none of move, end"),
        ('"frame": 0', '"frame": 70', "0070.mine"),
        ('"action": "open"', '"action": "dig"', "Line 2"),
    ],
)
def test_a_damaged_recording_is_refused_with_its_cause(old, new, cause, tmp_path):
    events = shutil.copytree(SAMPLE, tmp_path / "game") / "events.jsonl"
    events.write_text(events.read_text().replace(old, new, 1))
    assert cause in lines("review", tmp_path, status=1)[-1]["error"]


def test_review_needs_a_recording(tmp_path):
    assert "no recording" in lines("review", tmp_path, status=1)[0]["error"]


@pytest.mark.parametrize("key", ["step", "jump=F2", "step=ctrl+s", "step=F7"])
def test_a_bad_key_is_a_wrong_argument(key):
    run("assist", "--key", key, status=2)
