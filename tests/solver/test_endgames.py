import pytest

from sweepbot import Position, analyze
from sweepbot.solver import strategies
from sweepbot.solver.guessing.endgame import Effort
from sweepbot.solver.ladder import BEST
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


def test_past_its_budget_the_search_leaves_the_chance_open(monkeypatch):
    position = Position(("1HHH", *["HHHH"] * 3), 4)
    assert analyze(position).guess_basis == "endgame"
    monkeypatch.setitem(strategies.EFFORTS, BEST, Effort(10_000, 500))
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
