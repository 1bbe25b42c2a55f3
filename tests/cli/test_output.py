"""What is printed: the keys of each JSON line, and names that a terminal must not obey."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from rich.table import Table
from rich.text import Text

from sweepbot.cli.output import Output
from sweepbot.cli.terminal import Terminal
from sweepbot.events import GameEnded
from tests.cli.test_commands import EXAMPLE, ROOT, SHOT, lines
from tests.cli.test_explaining import SAMPLE

KEYS = {
    "game": "result stop_reason board client seconds clicks guesses lost_on_guess three_bv "
    "three_bv_per_second clicks_per_three_bv id",
    "reading": "cut doubtful position state box client confidence",
    "analysis": "state rule safe mines p_mine guess total_source exact arrangements win_chance "
    "cut doubtful "
    "guess_basis coin_flip",
    "advice": "action cell p_mine reason",
    "move": "cell kind p_mine fatal chord best text move actor survival",
    "check": "outcome differences detail basis",
    "client": "client rule skins",
    "profile": "client folder picture",
    "error": "error code",
}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files")


def assert_keys(line, kind, *more):
    assert (line["type"], line.keys()) == (kind, {"type", *KEYS[kind].split(), *more})


@pytest.mark.parametrize(
    ("kind", "arguments", "more"),
    [
        ("reading", ["read", SHOT], ["input"]),
        ("analysis", ["solve", EXAMPLE], ["input"]),
        ("analysis", ["solve", EXAMPLE, "--explain"], ["input", "advice"]),
        ("move", ["review", SAMPLE], ["input"]),
        ("check", ["check", SHOT], ["input"]),
        ("client", ["clients"], []),
        ("profile", ["calibrate", "mine", SHOT], []),
        ("error", ["solve", "missing"], ["input"]),
    ],
)
def test_the_keys_of_a_line(kind, arguments, more):
    assert_keys(lines(*arguments, status=int(kind == "error"))[0], kind, *more)


def test_the_keys_of_a_game(capsys):
    Terminal(Output(as_json=True), 1).send(GameEnded("won", None, "9x9x10", None, 1, 9, 0, False))
    assert_keys(json.loads(capsys.readouterr().out), "game")


def test_the_keys_of_advice_and_its_reasons():
    guess, proved = (
        lines("solve", "-", "--explain", stdin=text)[0]["advice"][0]
        for text in (EXAMPLE.read_text(), "2x1x1\n1H")
    )
    assert guess.keys() == proved.keys() == set(KEYS["advice"].split())
    common = {"id", "rule", "numbers", "cells", "text"}
    assert guess["reason"].keys() == common | {"arrangements", "win_chance", "runners_up"}
    known = {"known_safe", "known_mines", "mines_left", "rests_on_ids"}
    assert proved["reason"].keys() == common | known | {"safe", "mines", "pattern", "groups"}


@pytest.mark.parametrize("kind", KEYS)
def test_each_key_is_documented(kind):
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    section = page.partition(f"### `{kind}`")[2].partition("\n#")[0]
    assert set(KEYS[kind].split()) <= set(re.findall(r"`(\w+)`", section))


def test_no_text_reaches_the_terminal_with_its_control_codes(capsys):
    title, output = "caf\udce9 \x1b]0;owned\x9b", Output(as_json=False)
    (table := Table()).add_row(Text(title))
    output.show(title, Text(title, "bold"), table)
    output.say(title)
    assert "".join(capsys.readouterr()).count(r"caf\xe9 \x1b]0;owned\x9b") == 4


def sweepbot(*arguments, **options):
    command = [sys.executable, "-m", "sweepbot", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, **{"stdout": subprocess.PIPE} | options)


@linux_only
def test_a_file_is_solved_whatever_its_name(tmp_path):
    file = shutil.copy(EXAMPLE, tmp_path / os.fsdecode(b"caf\xe9\x1b[2J\n\xe6\x89\xab.mine"))
    done = sweepbot("solve", file, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, rb"caf\xe9\x1b[2J\n\u626b.mine: 5x6" in done.stdout) == (0, True)
    assert lines("solve", file)[0]["input"].endswith("caf\\xe9\x1b[2J\n\u626b.mine")


@linux_only
@pytest.mark.parametrize("arguments", ["clients", "clients --json", "--help"])
def test_a_full_standard_output_is_one_sentence(arguments):
    with Path("/dev/full").open("wb") as full:
        done = sweepbot(*arguments.split(), stdout=full)
    sentence = b"Standard output cannot be written: No space left on device.\n"
    assert (done.returncode, done.stderr) == (1, sentence)


@linux_only
def test_standard_input_that_cannot_be_read_is_one_sentence(tmp_path):
    closed = sweepbot("solve", "-", preexec_fn=lambda: os.close(0))
    assert (closed.returncode, closed.stderr) == (1, b"-: Standard input is closed.\n")
    with (tmp_path / "log").open("wb") as write_only:
        done = sweepbot("solve", "-", stdin=write_only)
    assert done.stderr == b"-: The file cannot be read: Bad file descriptor.\n"
