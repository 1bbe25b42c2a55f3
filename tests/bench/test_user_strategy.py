"""`--strategy FILE.py:NAME` and `MODULE:NAME`."""

import json
import sys

import pytest
import typer

from sweepbot.cli.preparing import parse_strategy
from tests.bench.commands import DATA, bench, outcome
from tests.cli.test_commands import lines, run

SMALL = "bench", "--level", "9x9x12"
FUNCTIONS = """
import random
import sys

from sweepbot import analyze

def first(position):
    return next(position.cells("H"))

def at_random(position):
    return random.choice([*position.cells("H")])

def like_safest(position):
    print("thinking")
    return analyze(position, strategy="safest").guess

def cell_by_cell(position):
    found = analyze(position, strategy="safest")
    return min(found.safe, default=found.guess)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "mine.py").write_text(FUNCTIONS)
    return tmp_path


@pytest.mark.parametrize("name", ["mine.py:like_safest", "mine:cell_by_cell"])
def test_a_copy_of_one_of_ours_wins_the_same_games(name):
    line = bench(*SMALL, "--games", 40, "--strategy", name, "--against", "safest")
    ours = bench(*SMALL, "--games", 40, "--strategy", "safest")
    assert (line["against"]["only_ours"], line["against"]["only_theirs"]) == (0, 0)
    assert (line["strategy"], line["guesses"]) == (name, ours["guesses"])
    assert line["fair_rate"] == pytest.approx(ours["fair_rate"])


def test_it_makes_every_move_and_may_be_the_rival():
    line = bench(*SMALL, "--games", 40, "--strategy", "safest", "--against", "mine.py:first")
    assert line["against"]["wins"] < 3 < 20 < line["wins"]


def test_a_function_that_draws_at_random_plays_alike_in_any_process():
    command = *SMALL, "--games", 60, "--strategy", "mine.py:at_random"
    assert outcome(bench(*command)) == outcome(bench(*command, "--jobs", 2))


def test_it_sees_only_opened_cells_and_is_asked_again_in_a_position_that_it_has_met(folder):
    (folder / "noting.py").write_text(
        "def move(position):\n"
        "    with open('seen', 'a') as file: print(position.total, *position.rows, file=file)\n"
        "    return next(position.cells('H'))"
    )
    bench(*SMALL, "--games", 30, "--strategy", "noting.py:move")
    seen = (folder / "seen").read_text().splitlines()
    assert len(seen) > len(set(seen))
    assert all(line.startswith("12 ") and set(line) <= set("012345678H ") for line in seen)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failure_names_the_function_the_line_and_the_seed(folder, jobs):
    (folder / "bad.py").write_text("def move(position):\n    raise KeyError('two\\nlines')")
    options = "--strategy", "bad.py:move", "--seed", 7, "--games", 1, "--jobs", jobs
    line = bench(*SMALL, *options, status=1)
    assert line["code"] == "bad_strategy"
    assert line["error"].startswith("bad.py:move failed on seed 7 at line 2 of bad.py (KeyError")
    assert "\n" not in line["error"]


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("8, 8", "returned (8, 8) on seed 7, which is open already."),
        ("-1, 0", "returned (-1, 0) on seed 7, which is off the 9x9 board."),
        ("0.5, 1", "returned (0.5, 1) on seed 7, which is not an (x, y)."),
        ("'here'", "returned 'here' on seed 7, which is not an (x, y)."),
        ("None", "but no cell is proved safe."),
        ("exit(3)", "(SystemExit: 3)."),
    ],
)
def test_a_cell_that_cannot_be_opened(folder, answer, fault):
    (folder / "bad.py").write_text(f"from sys import exit\ndef move(position): return {answer}")
    error = bench(*SMALL, "--strategy", "bad.py:move", "--seed", 7, status=1)["error"]
    assert (error.startswith("bad.py:move "), error.endswith(fault)) == (True, True), error


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nothing.py:move", "nothing.py cannot be read"),
        ("nothing:move", "No module named 'nothing'"),
        ("mine.py:move", "mine.py has no function named 'move'"),
        ("mine.py:random", "mine.py has no function named 'random'"),
        ("mine.py", "FILE.py:NAME"),
        ("broken.py:move", "SyntaxError"),
        ("lacking.py:move", "loaded at line 2 of lacking.py .ModuleNotFoundError"),
    ],
)
def test_what_cannot_be_loaded_is_a_wrong_argument(folder, name, cause):
    (folder / "broken.py").write_text("def move(:")
    (folder / "lacking.py").write_text("\nimport nothing")
    with pytest.raises(typer.BadParameter, match=cause):
        parse_strategy(name)
    run("bench", "--strategy", name, status=2)


def test_a_file_may_be_saved_as_on_windows_and_have_any_name(folder):
    (folder / "my bots").mkdir()
    (file := folder / "my bots" / "random.py").write_text(FUNCTIONS, "utf-8-sig", newline="\r\n")
    played = bench(*SMALL, "--games", 20, "--strategy", f"{file}:at_random")
    assert outcome(played) == outcome(bench(*SMALL, "--games", 20, "--strategy", "mine:at_random"))


@pytest.mark.parametrize("name", ["outer.py:first", "outer:first"])
@pytest.mark.parametrize("edited", ["outer.py", "mine.py"])
def test_a_run_is_not_resumed_across_an_edit(folder, name, edited):
    (folder / "outer.py").write_text("from mine import first\n")
    command = *SMALL, "--strategy", name, "--save", "run.jsonl"
    bench(*command, "--games", 5)
    assert bench(*command, "--games", 10)["games"] == 10
    with (folder / edited).open("a") as file:
        file.write("# edited\n")
    assert f"another version of {name}" in bench(*command, "--games", 20, status=1)["error"]
    assert bench(*SMALL, "--strategy", name, "--against", "run.jsonl")["games"] == 10


def test_a_saved_run_makes_us_load_no_code(folder):
    (folder / "mine.py").write_text("open('was-run', 'w')")
    header, *batches = map(json.loads, (sample := DATA / "bench-v2.jsonl").read_text().splitlines())
    assert (header["version"], header["strategy"]) == (2, "mine.py:like_safest")
    line = bench("bench", "--strategy", "subset", "--against", sample)
    assert line["against"]["wins"] == sum(sum(batch["won"]) for batch in batches) > 0
    assert not (folder / "was-run").exists()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("3x2x1\nH1H\n11H", "(0, 0), which is proved to be a mine"),
        ("3x2x1\nH1H\nHH1", "(0, 0), which is proved safe"),
        ("3x2x1\nF1H\nHHH", "(0, 0) (<), which is a guess with a 20% risk"),
    ],
)
def test_solve_gives_its_move_and_our_own_proofs(folder, rows, words):
    (file := folder / "board.mine").write_text(rows)
    (ours,), (theirs,) = (lines("solve", file, "--strategy", s) for s in ("safest", "mine:first"))
    assert theirs == ours | {"guess": [0, 0], "guess_basis": "user"}
    assert f"Your strategy opens {words}" in run("solve", file, "--strategy", "mine:first")
    run("solve", file, "--strategy", "mine:first", "--explain", status=2)
