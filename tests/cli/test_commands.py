import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pyperclip
import pytest
from PIL import Image, ImageGrab
from typer.main import get_command
from typer.testing import CliRunner

import sweepbot
from sweepbot.cli.app import app

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "tests" / "data" / "worked-example.mine"
SHOT = ROOT / "fixtures" / "sgt-mines" / "default" / "resized.png"


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(app, [*map(str, arguments)], stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def lines(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).splitlines()]


def test_solve_as_json():
    (line,) = lines("solve", EXAMPLE)
    assert (line["arrangements"], line["total_source"], line["safe"]) == ("91", "given", [])
    assert [2, 0] in line["mines"]
    assert (line["p_mine"][0][0], line["win_chance"]) == (None, pytest.approx(46 / 91))


@pytest.mark.parametrize(
    ("text", "state"), [("3x1x1\n*1H", "lost"), ("3x1x1\nH1H\n# won", "won"), ("3x1\nX1H", "lost")]
)
def test_a_finished_game_gets_no_advice(text, state):
    (line,) = lines("solve", "-", "--explain", stdin=text)
    assert (line["state"], line["advice"]) == (state, [])
    assert line["guess"] is line["win_chance"] is line["guess_basis"] is None
    analysis = sweepbot.analyze(sweepbot.Position.parse(text))
    assert (analysis.state, analysis.guess, analysis.win_chance) == (state, None, None)
    assert "<" not in run("solve", "-", "--explain", stdin=text)


def test_solve_follows_the_first_click_rule_of_a_client_that_it_recognises():
    fresh = ROOT / "fixtures" / "ace-minesweeper" / "default" / "level1-fresh.png"
    (line,) = lines("solve", fresh, "--explain")
    assert (line["rule"], line["advice"][0]["p_mine"]) == ("unsafe", pytest.approx(6 / 64))
    assert "never a mine" not in run("solve", fresh, "--explain")
    assert "never a mine" in run("solve", fresh, "--explain", "--rule", "classic")


@pytest.mark.parametrize(
    ("position", "options", "expected"),
    [
        (sweepbot.Position(("H",)), {"rule": "nope"}, "classic, opening, unsafe, not 'nope'"),
        (sweepbot.Position(("H",)), {"strategy": None}, "lookahead, best, not None"),
        ("4x2x2\n1221\nHHHH", {}, "Position.parse"),
    ],
)
def test_analyze_says_what_it_expected(position, options, expected):
    with pytest.raises(sweepbot.SweepbotError, match=expected):
        sweepbot.analyze(position, **options)


def test_parse_says_what_it_expected():
    with pytest.raises(sweepbot.SweepbotError, match="from a str, not a bytes"):
        sweepbot.Position.parse(EXAMPLE.read_bytes())


def test_solve_by_another_strategy():
    (line,) = lines("solve", EXAMPLE, "--strategy", "safest")
    assert (line["guess_basis"], line["win_chance"]) == ("safest", None)
    assert "does not count" in run("solve", EXAMPLE, "--strategy", "subset")


def test_solve_for_a_person():
    text = run("solve", "-", stdin=EXAMPLE.read_text())
    assert "23%<" in text
    assert "with a 23.1% risk" in text


def test_a_wide_board_fits_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [
        line for line in run("solve", "-", stdin="30x1x3\n" + "H" * 30).split("\n") if "10%" in line
    ]
    assert [row.count("10%") for row in rows] == [15, 15]
    assert max(map(len, rows)) <= 80


def test_solve_says_where_the_total_came_from():
    assert lines("solve", SHOT)[0]["total_source"] == "counter"
    assert lines("solve", "-", "--mines", 81, stdin=SHOT.read_bytes())[0]["total_source"] == "given"
    assert lines("solve", "-", stdin="3x1\n1HH")[0]["total_source"] == "assumed"


def test_solve_from_the_clipboard(monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.open(SHOT))
    monkeypatch.setattr(pyperclip, "paste", str)
    assert lines("solve", "--clipboard")[0]["safe"] == lines("solve", SHOT)[0]["safe"]
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    assert "no picture" in lines("solve", "--clipboard", status=1)[0]["error"]


def test_one_bad_file_does_not_stop_the_others(tmp_path):
    files = {"wide.mine": "1x1\nH".encode("utf-16"), "[bold].mine": b"2x1\n3H", "fake.png": b"no"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = lines("solve", *(tmp_path / name for name in [*files, "missing"]), EXAMPLE, status=1)
    assert [line.get("code") for line in found] == [
        "bad_file",
        "impossible",
        "bad_file",
        "bad_file",
        None,
    ]
    assert found[1]["input"].endswith("[bold].mine")


def test_read_and_its_picture(tmp_path):
    (line,) = lines("read", SHOT, "--picture", tmp_path / "out.png")
    assert line["position"] == SHOT.with_suffix(".mine").read_text().strip()
    assert (line["state"], line["client"]) == ("playing", "sgt-mines")
    assert line["box"] == pytest.approx([123, 150, 780, 468], abs=2)
    assert Image.open(tmp_path / "out.png").size == Image.open(SHOT).size
    assert lines("read", SHOT, "--no-profiles")[0]["client"] is None


def test_a_refusal_still_draws_its_doubts(tmp_path):
    sudoku = ROOT / "fixtures" / "not-playable" / "other-game-solo.png"
    (line,) = lines("read", sudoku, "--picture", tmp_path / "out.png", status=1)
    assert (line["code"], "calibrate" in line["error"]) == ("unreadable", True)
    assert (tmp_path / "out.png").exists()


def test_too_large_an_image_is_refused(tmp_path):
    Image.new("1", (10_001, 10_000)).save(tmp_path / "huge.png")
    assert lines("read", tmp_path / "huge.png", status=1)[0]["code"] == "too_large"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_play_without_a_screen_says_so(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert lines("play", status=1)[0]["code"] == "no_desktop"


@pytest.mark.parametrize(
    "arguments",
    ["play --region 1,2,3", "play --client nope", "demo --level 999x9x9", "solve --what"],
)
def test_wrong_arguments_exit_2_with_a_json_line(arguments):
    command = [sys.executable, "-m", "sweepbot", *arguments.split(), "--json"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["code"]) == (2, "wrong_arguments")


def test_help_and_import_load_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "sweepbot", "play", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in loaded) == (0, True)
    assert not loaded & {"numba", "cv2", "pyautogui", "PIL", "msgspec"}


def test_the_version_and_the_help():
    assert run("--version") == f"sweepbot {version('sweepbot')}\n"
    for command in get_command(app).commands:
        assert not re.search(r"<(bool|list|str|path|int|float)", run(command, "--help")), command


def test_every_public_name_exists():
    assert all(getattr(sweepbot, name).__name__ == name for name in sweepbot.__all__)
