"""Advice names only options that work on the command that gives it."""

import re

import pytest
from PIL import Image
from typer.main import get_command

from sweepbot.cli import screen
from sweepbot.cli.app import app
from sweepbot.errors import NoBoard
from sweepbot.render.options import without_options
from tests.cli.test_commands import EXAMPLE, lines


def options_in(text):
    return set(re.findall(r"--[a-z-]+", text))


@pytest.fixture
def blank(tmp_path):
    Image.new("RGB", (200, 200), "white").save(image := tmp_path / "blank.png")
    return image


def test_read_advises_its_own_options(blank):
    (line,) = lines("read", blank, status=1)
    assert options_in(line["error"]) == {"--region", "--size"}


def test_check_gives_the_same_refusal_without_them(blank):
    blank.with_suffix(".mine").write_text("2x1\nHH")
    (line,) = lines("check", blank.parent, status=1)
    assert line["detail"] == "No Minesweeper board was found."


def test_calibrating_from_images_advises_its_own_options(blank):
    (line,) = lines("calibrate", "blank", blank, status=1)
    assert (line["code"], options_in(line["error"])) == ("no_board", {"--region", "--size"})


@pytest.mark.parametrize("command", ["play", "assist", "demo"])
def test_a_live_command_keeps_just_the_advice_that_it_can_take(command, monkeypatch):
    advised = {"--partial", "--mines", "--key", "--games"}

    def refuse(*_):
        raise NoBoard(" ".join(f"Try {option}." for option in advised))

    monkeypatch.setattr(screen, "_run", refuse)
    (line,) = lines(command, status=1)
    own = {name for option in get_command(app).commands[command].params for name in option.opts}
    assert options_in(line["error"]) == advised & own


def test_the_cause_stays_when_its_advice_goes():
    text = "It is cut: give --size. The total is unknown: give --mines."
    assert without_options(text, {"--size"}) == "It is cut. The total is unknown: give --mines."


def test_a_file_that_powershell_wrote_is_told_how_to_write_it(tmp_path):
    (file := tmp_path / "a.mine").write_text(EXAMPLE.read_text(), encoding="utf-16")
    (line,) = lines("solve", file, status=1)
    assert "Out-File -Encoding utf8" in line["error"]
