import contextlib
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweepbot import Position, SweepbotError, analyze
from sweepbot.control.solving import decode_board, only_possible
from sweepbot.game.game import Game
from sweepbot.game.pasted import BLANKS
from sweepbot.game.rules import Level, Rule
from sweepbot.recordings.loading import decode_position
from tests.cli.test_commands import lines

ROWS = "#####\n#2121\n#1...\n#1..."
BOARD = Position(("HHHHH", "H2121", "H1000", "H1000"))


def read(text, mines=None):
    return only_possible(decode_board(text.encode()), mines)


def each_row(change):
    return "\n".join(map(change, ROWS.splitlines()))


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        f"```\n{ROWS}\n```",
        f"Stuck on this, 2 days now :(\n\n???\n~~~text\r\n{ROWS}\n~~~\n\nAny ideas?\n1\n",
        f"```\n{ROWS}",
        f"[code]{ROWS}[/code]",
        f"# My game of 3 May\n{ROWS}\n# what now?",
        f"\ufeff5x4\n{ROWS}",
        f"5x4\n# 1\n```\n{ROWS}\n```",
        f"5x4\n#-----------\n{ROWS}\nThanks!",
        f"{ROWS}\n5x4",
        ROWS.replace("\n", "\n\n"),
        each_row(" ".join),
        each_row("\t".join),
        each_row(lambda row: f">     {row}  "),
        each_row(lambda row: f"`{row}`"),
        ROWS.replace("#", "\\#"),
        ROWS.replace("#", "h"),
        ROWS.replace(".", "0"),
        "```\n5x4\nHHHHH\nH2121\nH1000\nH1000\n```",
    ],
)
def test_a_pasted_board_reads_as_the_clean_one(text):
    assert read(text) == BOARD


def test_a_total_and_notes_are_kept_inside_a_fence_or_outside_it():
    position = read(f"5x4x6\n```\n{ROWS}\n# doubtful 0,0\n```\n# cut right")
    assert position == replace(BOARD, total=6, doubtful={(0, 0)}, cut={"right"})


@pytest.mark.parametrize(("covered", "empty"), list(permutations(BLANKS, 2)))
def test_any_two_symbols_are_told_apart_in_real_games(covered, empty):
    for seed in range(3):
        game = Game(Level.parse("intermediate"), Rule.OPENING, seed)
        game.open((3, 3))
        for cell in analyze(game.position).safe:
            game.open(cell)
        text = "\n".join(game.position.rows).replace("H", covered).replace("0", empty)
        assert read(text).rows == game.position.rows


def test_a_comment_in_a_mine_file_stays_one_though_it_looks_like_a_row():
    assert read("3x1\n#1#\n1H1").rows == ("1H1",)


def test_a_blank_board_is_covered():
    assert read("...\n...").rows == ("HHH", "HHH")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#1.", "with '#' covered and '.' empty, or with '#' empty and '.' covered"),
        ("-1F", "with '-' covered, or with '-' empty"),
        ("#1?", "with '#' covered, or with '#' empty"),
        (ROWS.replace("212", "712"), "nearest has '#' covered and '.' empty. .* the 7 at"),
        (ROWS.replace("#####", "##O##"), "Line 1 has 'O'"),
        (ROWS.replace("#####", "####"), "Line 1 has 4 cells"),
        (ROWS + " <- here?", "Line 4 has words"),
        ("Board: " + ROWS, "Line 1 has words"),
        (ROWS.replace("#2121", "#2121 stuck"), "Line 2 has words"),
        (f"{ROWS}\n\n{ROWS}", "gap above line 6.*5x8"),
        (f"```\n{ROWS}\n```\nthen\n```\n{ROWS}\n```", "Line 9 starts a second board"),
        ("#1 1#\n#1 1#", "Line 1 has uneven spaces"),
        (f"5x5\n{ROWS}", "needs 5 rows, not 4"),
        (f"6x4\n{ROWS}", "Line 2 has 5 cells"),
        ("Hello there", "no board in this text"),
        ("```\n```", "no board in this text"),
        (" \n", "empty"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(text, cause):
    with pytest.raises(SweepbotError, match=cause):
        read(text)


def test_the_total_can_settle_what_the_symbols_mean():
    assert read("4x1x2\n#1..").rows == ("01HH",)
    for option in ("--mines", "--mines-left"):
        assert lines("solve", "-", option, 2, stdin="#1..")[0]["mines"] == [[2, 0], [3, 0]]
    assert lines("solve", "-", stdin="#1..", status=1)[0]["code"] == "bad_position"


def test_labels_and_recordings_stay_strict():
    with pytest.raises(SweepbotError, match="no line that gives its size"):
        decode_position(b"121\nHHH")


@given(st.text("012x9HF*#._`> \n\\ab"))
def test_any_text_gives_a_position_or_a_clear_error_and_a_mine_file_keeps_its_meaning(text):
    found = None
    with contextlib.suppress(SweepbotError):
        found = read(text)
    with contextlib.suppress(SweepbotError):
        assert Position.parse(text) == found
