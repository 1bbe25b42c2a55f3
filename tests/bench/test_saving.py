import json
import re
import sys

import numpy as np
import pytest

from sweepbot.bench import rivals
from sweepbot.bench.saving import Saved
from sweepbot.bench.trial import GAME
from tests.bench.commands import QUICK, SAMPLE, as_if_by_this_solver, bench

DEEP = "[" * 100_000


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("0.78578", "NaN", "not valid JSON"),
        ("0.78578", '"NaN"', "fair must be a number"),
        ("0.78578", "-Infinity", "not valid JSON"),
        ("0.78578", "1e308", "fair must be a number"),
        ("0.78578", "null", "fair must be a number"),
        ("0.78578,", "", "differ in length"),
        ("0.78578", "\udcff", "not valid JSON"),
        ('"seed":10,"won":[1', '"seed":10,"won":[7', "won must be 0 or 1"),
        ('"seed":10', '"seed":-10', "seed must be"),
        pytest.param('"seed":10', f'"more":{DEEP}', "not valid JSON", id="deep"),
    ],
)
def test_a_damaged_line_is_named_and_played_again(tmp_path, good, bad, cause):
    file = tmp_path / "run.jsonl"
    file.write_text(as_if_by_this_solver().replace(good, bad), errors="surrogateescape")
    error = bench(*QUICK, "--against", file, status=1)["error"]
    assert "line 3" in error
    assert cause in error
    line = bench(*QUICK, "--games", 40, "--save", file)
    assert line["wins"] == 26
    json.dumps(line, allow_nan=False)


@pytest.mark.parametrize("option", ["--save", "--against"])
@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("[8, 8]", "[NaN, 8]", "not valid JSON"),
        pytest.param("[8, 8]", DEEP, "not valid JSON", id="deep"),
        ("false", '"no"', "solvable must be true or false"),
        ("9x9x16", "999x9x16", "past the limit"),
        ('"version": 1', '"version": 3', "a later sweepbot"),
    ],
)
def test_a_damaged_first_line_is_refused(tmp_path, option, good, bad, cause):
    (file := tmp_path / "run.jsonl").write_text(text := SAMPLE.read_text().replace(good, bad))
    assert cause in bench(*QUICK, option, file, status=1)["error"]
    assert file.read_text() == text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such device")
@pytest.mark.parametrize(("option", "cause"), [("--save", "device"), ("--against", "line 1")])
def test_a_file_with_no_end_is_refused(option, cause):
    assert cause in bench(*QUICK, option, "/dev/zero", status=1)["error"]


@pytest.mark.parametrize(
    ("text", "cause"), [("01NaN", "'N'"), ("[[[[", "'['"), ("1\n" * 10**5, "longer")], ids=range(3)
)
def test_a_wrong_record_of_a_peer_is_refused(tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(rivals, "WIDEST_SPAN", 1000)
    (file := tmp_path / "peer.txt").write_text(text)
    assert cause in bench(*QUICK, "--against", file, status=1)["error"]


def test_whole_numbers_may_have_a_point(tmp_path):
    text = re.sub(r"(?<=[ :,\[])(\d+)(?=[,\]])", r"\1.0", SAMPLE.read_text())
    (file := tmp_path / "run.jsonl").write_text(text)
    assert '"seed":10.0,"won":[1.0,' in text
    games, expected = (Saved.load(one).games_of(range(40))[0] for one in (file, SAMPLE))
    assert games.tolist() == expected.tolist()


def test_runs_side_by_side_share_a_file(tmp_path):
    trial, file = Saved.load(SAMPLE).trial, tmp_path / "run.jsonl"
    one = Saved.resume(file, trial)
    file.write_text(file.read_text() * 2)  # both found it empty
    other = Saved.resume(file, trial)
    for saved, seed in ((one, 0), (other, 5), (one, 10)):
        saved.add(seed, np.ones(5, GAME))
    both = Saved.load(file)
    assert (both.games_of(range(15))[1].all(), both.damage) == (True, "")
