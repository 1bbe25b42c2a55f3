"""`solve --explain`, `solve --picture`, `review`, and the arguments of `assist`."""

import re
import shutil
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from PIL import Image

from tests.cli.test_commands import EXAMPLE, ROOT, SHOT, lines, run
from tests.control.simulation import GameDesktop, Log, play
from tests.solver.reasons.checker import Board, Checker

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


def chained(side):
    """Every other cell is open, so that each proof rests on many before it."""
    random = Random(side)
    cells = [(x, y) for y in range(side) for x in range(side)]
    mines = {(x, y) for x, y in cells if y > 1 and (x + y) % 2 and random.random() < 0.4}

    def symbol(x, y):
        count = sum((x + i, y + j) in mines for i in (-1, 0, 1) for j in (-1, 0, 1))
        return "H" if y > 1 and (x + y) % 2 else str(count)

    rows = ("".join(symbol(x, y) for x in range(side)) for y in range(side))
    return "\n".join([f"{side}x{side}x{len(mines)}", *rows])


@pytest.mark.parametrize("text", [chained(12), SHOT.with_suffix(".mine").read_text().strip()])
def test_each_reason_is_given_once_and_the_whole_proof_can_be_rebuilt(text):
    advice = lines("solve", "-", "--explain", stdin=text)[0]["advice"]
    reasons = [move["reason"] for move in advice]
    assert [("text" in r) for r in reasons] == [r["id"] == n for n, r in enumerate(reasons)]

    def proof(number):
        earlier = (step for before in reasons[number]["rests_on_ids"] for step in proof(before))
        return [*dict.fromkeys(earlier), number]

    board = Board(text)
    for move in advice:
        *before, last = (reasons[number] for number in proof(move["reason"]["id"]))
        checker = Checker()
        checker.proved = dict.fromkeys(board.flags, True)
        checker.check(board, move | {"reason": last | {"rests_on": before}})


@pytest.mark.parametrize(
    ("board", "basis"), [("4x1x1\nHHHH", "first_click"), ("3x2x1\nH10\nH10", "forced")]
)
def test_a_cell_that_could_not_be_read_spoils_a_proof_and_is_not_advised(board, basis):
    assert lines("solve", "-", "--explain", stdin=board)[0]["advice"][0]["reason"]["rule"] == basis
    (line,) = lines("solve", "-", "--explain", stdin=f"{board}\n# doubtful 0,0")
    reason = line["advice"][0]["reason"]
    assert (reason["rule"], line["coin_flip"]) == ("guess", [])
    assert "(0, 0) could not be read" in reason["text"]
    assert not any([0, 0] in rival["cells"] for rival in reason["runners_up"])


def test_a_safe_cell_that_could_not_be_read_is_not_offered():
    text = run("solve", "-", stdin="4x1x1\n1HHH\n# doubtful 2,0")
    assert text.splitlines()[2].split() == ["0", "1", "*", "?", "ok"]
    assert "Open the 1 safe cell" in text


def test_the_explanation_grows_only_as_the_board_does():
    small, large = (run("solve", "-", "--explain", "--json", stdin=chained(n)) for n in (20, 60))
    assert len(large) < 1.3 * 9 * len(small)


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
    play(GameDesktop("9x9x16"), log=log, record=tmp_path, games=3)
    moves, opens = lines("review", tmp_path), [m for m in log.moves if m.action == "open"]
    expected = [(list(move.cell), "forced" if move.guess else "logical") for move in opens]
    assert [(move["cell"], move["kind"]) for move in moves] == expected
    assert sum(move["fatal"] for move in moves) == log.results.count("lost") > 0
    assert "chance of surviving your guesses" in run("review", tmp_path)


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        bytes.strip,
        lambda data: re.sub(rb"(?<=[ \[])(\d+)(?=[],}])", rb"\1.0", data),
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
        ('"type": "move"', '"type": "Move"', 'type must be "end" or "move"'),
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
