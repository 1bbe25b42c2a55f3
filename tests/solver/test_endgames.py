from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from sweepbot import Position, analyze
from sweepbot.solver.guessing.search import BOMB, WORD, solve, solve_after
from sweepbot.solver.ladder import BEST, LADDER, Effort
from tests.solver.brute_force import brute_force, real_position, wins_after


@pytest.mark.parametrize("strategy", ["lookahead", "best"])
def test_the_chance_and_the_guess_are_those_of_perfect_play(strategy):
    guesses = 0
    for seed in range(250):
        position = real_position(seed)
        covered, layouts = brute_force(position.rows, position.total)
        analysis = analyze(position, strategy=strategy)
        wins = {cell: wins_after(covered, layouts, cell) for cell in covered}
        best = max(1, *wins.values())
        assert analysis.win_chance == pytest.approx(best / len(layouts)), position
        if analysis.guess:
            guesses += 1
            assert wins[analysis.guess] == best, position
    assert guesses > 20


@pytest.mark.parametrize(
    ("side", "mines", "wins", "layouts"),
    [
        (3, 2, 23, 28),
        (3, 3, 33, 56),
        (4, 2, 102, 105),
        (4, 3, 400, 455),
        (4, 4, 949, 1365),
        (4, 5, 1433, 3003),
        (5, 3, 1798, 2024),
        (5, 4, 8236, 10626),
    ],
)
def test_small_boards_from_a_corner_have_their_optimal_values(side, mines, wins, layouts):
    fresh = Position(("H" * side,) * side, mines)
    assert analyze(fresh).win_chance == pytest.approx(wins / layouts, abs=1e-9)


def plain_wins_after(shown):
    @cache
    def after(cell, rows):
        parts = (tuple(r for r in rows if shown[cell, r] == number) for number in range(9))
        return sum(worth(part) for part in parts if part)

    def worth(rows):
        live = [c for c in range(len(shown)) if len({*shown[c, rows]} - {BOMB}) > 1]
        return max((after(cell, rows) for cell in live), default=1)

    return [after(cell, tuple(range(shown.shape[1]))) for cell in range(len(shown))]


@pytest.mark.parametrize("seed", range(25))
def test_the_search_takes_any_numbers_in_more_cells_than_a_word_holds(seed):
    rng = np.random.default_rng(seed)
    telling = rng.choice([0, 8, rng.integers(1, 8), BOMB], (9, 40), p=[0.5, 0.1, 0.1, 0.3])
    cells = rng.choice(3 * WORD, len(telling), replace=False)
    shown = np.zeros((3 * WORD, 40), np.uint8)
    shown[cells] = telling
    expected = plain_wins_after(telling)
    assert solve_after(shown, cells, 10**9).tolist() == expected
    wins, cell = solve(shown, 10**9)
    assert wins == max(expected) == expected[cells.tolist().index(cell)]


def test_past_its_budget_the_search_leaves_the_chance_open(monkeypatch):
    position = Position(("1HHH", *["HHHH"] * 3), 4)
    assert analyze(position).guess_basis == "endgame"
    monkeypatch.setitem(LADDER, "best", replace(BEST, effort=Effort(10_000, 500)))
    analysis = analyze(position)
    assert (analysis.win_chance, analysis.guess_basis) == (None, "lookahead")
    assert analysis.guess


def test_only_best_searches_past_a_thousand_arrangements():
    position = Position(("1HHH", *["HHHH"] * 3), 5)
    assert 1000 < int(analyze(position).arrangements) < 10_000
    assert analyze(position).win_chance
    assert analyze(position, strategy="lookahead").win_chance is None
    assert analyze(position, strategy="safest").win_chance is None


def test_an_assumed_total_gives_no_chance():
    analysis = analyze(Position(("1HHH", *["HHHH"] * 3)))
    assert analysis.guess
    assert analysis.win_chance is None
