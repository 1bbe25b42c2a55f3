import numpy as np
import pytest

from sweepbot.bench import regret
from sweepbot.game.rules import Level
from sweepbot.solver.board import Board
from tests.bench.commands import bench
from tests.solver.brute_force import brute_force, wins_after

SMALL = "regret", "--level", "4x4x4", "--games", 60


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(regret, "_folder", lambda: tmp_path / "solved")
    return tmp_path / "solved"


def test_every_cell_has_the_worth_that_brute_force_gives(monkeypatch):
    monkeypatch.setattr(regret, "FEWEST_ARRANGEMENTS", 5)
    solved = regret.solve_positions(level := Level(4, 3, 3), range(12))
    assert len(solved.seeds) > 4
    for numbers, chances in zip(solved.numbers, solved.chances, strict=True):
        board = Board.showing_all(level, numbers.astype(np.int64))
        covered, layouts = brute_force(board.position().rows, level.mines)
        for cell in covered:
            wins = wins_after(covered, layouts, cell)
            assert chances[board.place_of(cell)] == pytest.approx(wins / len(layouts))


def test_the_exact_search_is_off_and_a_weaker_strategy_loses_more():
    line = bench(*SMALL, "--against", "subset")
    keys = "type level strategy seed games positions regret interval not_best against"
    assert set(line) == set(keys.split())
    assert 0 < line["interval"][0] < line["regret"] < line["against"]["regret"]
    assert 0 < line["against"]["interval"][0] < line["against"]["difference"]
    assert 0 < line["not_best"] < 1


def test_perfect_play_has_no_regret(tmp_path):
    code = "from sweepbot import analyze\ndef move(position): return analyze(position).guess"
    (file := tmp_path / "perfect.py").write_text(code)
    line = bench(*SMALL, "--strategy", f"{file}:move")
    assert (line["regret"], line["not_best"], line["positions"] > 20) == (0, 0, True)


def test_positions_are_solved_once_and_again_if_their_file_is_damaged(cache, monkeypatch):
    first = bench(*SMALL)
    (file,) = cache.iterdir()
    file.write_bytes(file.read_bytes()[:-50])
    assert bench(*SMALL) == first
    monkeypatch.setattr(regret, "solve_positions", None)
    assert bench(*SMALL) == first


@pytest.mark.parametrize("level", ["3x3x1", "3x3x8"])
def test_a_board_with_no_such_position_says_so(level):
    assert "No position" in bench("regret", "--level", level, "--games", 5, status=1)["error"]
