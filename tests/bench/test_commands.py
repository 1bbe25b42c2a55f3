import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from sweepbot.bench import running, saving
from sweepbot.errors import BadFile
from tests.bench.commands import PEER, QUICK, SAMPLE, as_if_by_this_solver, bench, outcome
from tests.cli.test_commands import lines, run

COLUMNS = {
    "ladder": "games win_rate low high logical_moves guesses games_with_guess seconds_per_game",
    "series": "games_so_far seconds_per_game mines_hit_per_game",
    "density": "mines density games win_rate low high seconds_per_game slowest_move",
    "first-click": "x y games win_rate low high fair_rate",
}


def test_the_line_has_the_documented_keys():
    line = bench(*QUICK, "--games", 5, "--against", "subset")
    keys = (
        "type level rule strategy start solvable seed games wins win_rate interval fair_rate "
        "fair_interval logical_moves guesses games_with_guess seconds_per_game slowest_move "
        "games_per_second against"
    )
    assert set(line) == set(keys.split())
    keys = "rival wins only_ours only_theirs difference interval fair_difference fair_interval"
    assert set(line["against"]) == set(keys.split())
    assert (line["level"], line["rule"], line["strategy"]) == ("9x9x16", "classic", "safest")
    assert bench(*QUICK, "--games", 5)["against"] is None


def test_the_results_do_not_depend_on_the_jobs(tmp_path):
    alone = bench(*QUICK, "--games", 300, "--seed", 5)
    (together,) = lines(*QUICK, "--games", 300, "--seed", 5, "--jobs", 2)
    assert outcome(alone) == outcome(together)
    assert alone["interval"][0] < alone["wins"] / 300 < alone["interval"][1]
    assert (alone["type"], alone["games_per_second"] > 0) == ("bench", True)
    assert outcome(alone) != outcome(bench(*QUICK, "--games", 300, "--seed", 6))
    assert not list(tmp_path.glob("bench-*"))


@pytest.mark.parametrize("is_named", [True, False])
def test_an_interrupted_run_resumes(tmp_path, monkeypatch, is_named):
    whole, played = bench(*QUICK, "--games", 200), []
    save = ["--save", tmp_path / "run.jsonl"] * is_named

    def counting(trial, seeds):
        if len(played) == 100 and not resumed:
            raise KeyboardInterrupt
        played.extend(seeds)
        return play_seeds(trial, seeds)

    play_seeds, resumed = running.play_seeds, False
    monkeypatch.setattr(running, "play_seeds", counting)
    run(*QUICK, "--games", 200, "--jobs", 1, *save, status=130)
    (file,) = tmp_path.glob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-40])  # as a kill in the middle of a write leaves it
    resumed = True
    assert outcome(bench(*QUICK, "--games", 200, *save)) == outcome(whole)
    assert played == [*range(100), *range(50, 200)]


def test_a_saved_run_is_never_mixed_with_another(tmp_path):
    file = Path(shutil.copy(SAMPLE, tmp_path))
    other = bench(*QUICK, "--rule", "opening", "--save", file, status=1)
    assert "holds another run" in other["error"]
    for games in (40, 50):  # the file has 40
        later = bench(*QUICK, "--games", games, "--save", file, status=1)
        assert "another version of the solver" in later["error"]
    assert file.read_bytes() == SAMPLE.read_bytes()
    (notes := tmp_path / "notes.txt").write_text("my notes")
    assert bench(*QUICK, "--save", notes, status=1)["code"] == "bad_file"
    assert notes.read_text() == "my notes"


def test_version_1_still_opens(tmp_path):
    (file := tmp_path / "run.jsonl").write_text(as_if_by_this_solver())
    saved = bench(*QUICK, "--games", 40, "--save", file)
    rival = bench("bench", "--strategy", "single-point", "--against", SAMPLE)
    wins = sum(sum(json.loads(line)["won"]) for line in SAMPLE.read_text().splitlines()[1:])
    assert saved["wins"] == rival["against"]["wins"] == wins > rival["wins"]
    assert (rival["level"], rival["games"]) == ("9x9x16", 40)


def test_two_strategies_meet_on_the_same_boards():
    line = bench(*QUICK, "--games", 300, "--against", "single-point")
    lead = line["against"]
    assert line["wins"] - lead["wins"] == lead["only_ours"] - lead["only_theirs"]
    assert 0 < lead["interval"][0] < lead["difference"] < lead["interval"][1]
    assert bench(*QUICK, "--games", 50, "--against", "safest")["against"]["only_ours"] == 0


def test_a_peer_is_met_on_its_own_boards(tmp_path):
    line = bench("bench", "--against", PEER, "--games", 600)
    assert (line["level"], line["start"]) == ("9x9x10", [0, 0])
    # On other boards about 90 of 600 would end differently.
    assert line["against"]["only_ours"] + line["against"]["only_theirs"] < 50
    (typed := tmp_path / PEER.name).write_text(
        " ".join(PEER.read_text()), "utf-8-sig", newline="\r\n"
    )
    assert (
        bench("bench", "--against", typed, "--games", 600)["against"]["wins"]
        == line["against"]["wins"]
    )
    run("bench", "--against", PEER, "--level", "expert", status=2)
    assert "lacks" in bench("bench", "--against", PEER, "--games", 10**6, status=1)["error"]
    typed.write_text("0101\n01x1")
    assert "line 2" in bench("bench", "--against", typed, status=1)["error"]


def test_solvable_boards_are_all_won_without_a_guess():
    line = bench("bench", "--solvable", "--games", 10)
    assert (line["wins"], line["guesses"]) == (10, 0)


@pytest.mark.parametrize(
    "wrong",
    [("--level", "huge"), ("--games", 0), ("--first-click", "30,0"), ("--against", "nobody")],
)
def test_wrong_arguments(wrong):
    run("bench", *wrong, status=2)


@pytest.mark.parametrize(
    ("name", "rows"), [("ladder", 2), ("series", 20), ("density", 18), ("first-click", 12)]
)
def test_experiments_give_a_table_a_csv_file_and_a_plot(tmp_path, name, rows):
    options = "--level", "6x6x5", "--games", 20, "--jobs", 1
    options += "--strategy", "subset", "--strategy", "safest"
    printed = lines("experiment", name, *options, "--out", tmp_path / "out")
    with (tmp_path / "out" / f"{name}.csv").open() as file:
        written = list(csv.DictReader(file))
    assert len(printed) == len(written) == rows
    assert list(written[0]) == ["level", "rule", "strategy", *COLUMNS[name].split()]
    assert list(printed[0]) == ["type", "experiment", *written[0]]
    assert written[0] == {key: str(printed[0][key]) for key in written[0]}
    assert Image.open(tmp_path / "out" / f"{name}.png").width > 400
    assert "safest" in run("experiment", name, *options)


def test_a_saved_first_click_is_a_cell_of_the_board(tmp_path):
    (file := tmp_path / "run.jsonl").write_text(SAMPLE.read_text().replace("[8, 8]", "[8.0, 8]"))
    assert bench("bench", "--against", file, "--strategy", "safest")["start"] == [8, 8]
    file.write_text(SAMPLE.read_text().replace("[8, 8]", "[80, 8]"))
    with pytest.raises(BadFile, match="not a run that"):
        saving.Saved.load(file)


@pytest.mark.parametrize("name", ["ladder.csv", "ladder.png"])
def test_an_experiment_replaces_only_its_own_files(tmp_path, name):
    command = "experiment", "ladder", *QUICK[1:], "--games", 5, "--jobs", 1, "--out", tmp_path
    (file := tmp_path / name).write_text("level,my notes")
    (line,) = lines(*command, status=1)
    assert "--overwrite" in line["error"]
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "level,my notes")
    run(*command, "--overwrite")
    first = file.read_bytes()
    run(*command, "--seed", 5)
    assert b"my notes" not in first
    assert file.read_bytes() != first


def test_workers_run_no_file_of_the_current_folder(tmp_path):
    for name in ("signal", "random", "sweepbot"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('A file of the user was run.')")
    command = [sys.executable, "-P", "-m", "sweepbot", *QUICK, "--games", "4", "--jobs", "2"]
    done = subprocess.run([*command, "--save", "run"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "was run" in done.stderr) == (0, False)
