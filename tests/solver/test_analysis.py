import itertools
import json
import math
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweepbot import ImpossiblePosition, Position, analyze
from sweepbot.game.rules import Rule
from sweepbot.solver.analysis import analyze_position
from tests.solver.brute_force import brute_force, shown

DATA = Path(__file__).parents[1] / "data"
REFERENCES = [json.loads(line) for line in (DATA / "positions.jsonl").read_text().splitlines()]


@st.composite
def small_positions(draw):
    """Real positions, some of them spoiled by a wrong number or a wrong total."""
    rng = random.Random(draw(st.integers(0, 10**9)))
    width, height = rng.randint(1, 7), rng.randint(1, 4)
    cells = list(itertools.product(range(width), range(height)))
    covered = rng.sample(cells, rng.randint(len(cells) // 3, min(len(cells), 11)))
    mines = {cell for cell in covered if rng.random() < 0.4}
    rows = list(shown(width, height, mines, lambda x, y: (x, y) not in covered))
    if rng.random() < 0.2:
        x, y = rng.choice(cells)
        rows[y] = rows[y][:x] + rng.choice("0123F?") + rows[y][x + 1 :]
    total = rng.choice([len(mines), len(mines), None, rng.randint(0, len(covered))])
    return Position(tuple(rows), total)


@settings(max_examples=600)
@given(small_positions())
def test_counting_agrees_with_brute_force(position):
    covered, layouts = brute_force(position.rows, position.total)
    if not layouts:
        with pytest.raises(ImpossiblePosition):
            analyze(position)
        return
    analysis = analyze(position)
    mined = {cell: sum(cell in layout for layout in layouts) for cell in covered}
    assert analysis.safe == {cell for cell, count in mined.items() if count == 0}
    assert analysis.mines == {cell for cell, count in mined.items() if count == len(layouts)}
    assert (analysis.guess is None) == (bool(analysis.safe) or analysis.mines == set(covered))
    if position.total is None:
        assert (analysis.exact, analysis.arrangements) == (False, None)
        return
    assert analysis.arrangements == str(len(layouts))
    for (x, y), count in mined.items():
        assert analysis.p_mine[y][x] == pytest.approx(count / len(layouts))


def test_the_worked_example_has_91_arrangements():
    analysis = analyze(position := Position.parse((DATA / "worked-example.mine").read_text()))
    x, y = analyze(position, strategy="safest").guess
    assert (analysis.arrangements, analysis.exact) == ("91", True)
    assert analysis.p_mine[y][x] == pytest.approx(21 / 91)


@pytest.mark.parametrize("number", range(len(REFERENCES)))
def test_reference_probabilities(number):
    analysis = analyze(Position.parse(REFERENCES[number]["position"]))
    expected = np.array(REFERENCES[number]["p_mine"], float)
    np.testing.assert_allclose(np.array(analysis.p_mine, float), expected, rtol=0, atol=1e-6)
    assert analysis.exact
    if best_win := REFERENCES[number].get("best_win"):
        assert analysis.win_chance == pytest.approx(best_win, abs=1e-6)


def test_counts_have_all_their_digits_below_10_to_the_15():
    assert analyze(Position(("H" * 52,), 26)).arrangements == str(math.comb(52, 26))
    assert analyze(Position(("H" * 30,) * 16, 99)).arrangements == "5.602e104"


def test_first_clicks_and_ties():
    fresh = Position(("H" * 9,) * 9, 10)
    assert analyze(fresh).guess == (8, 8)
    assert analyze(fresh, rule="opening").guess == (2, 2)
    assert analyze(Position(("H" * 30,) * 16, 99), rule="opening").guess == (3, 3)
    tied = Position.parse("5x4x3\nHHHHH\nH2HHH\nHHHHH\nHHHHH")
    assert analyze(tied, strategy="safest").guess == (4, 0)


def test_an_assumed_total_proves_nothing():
    rows = ("1HHH", "HHHH")
    assert len(analyze(Position(rows, 1)).safe) == 4
    assumed = analyze(Position(rows))
    assert (assumed.safe, assumed.total_source) == (frozenset(), "assumed")
    assert assumed.p_mine[0][3] > 0


def test_a_conflict_names_just_its_numbers():
    with pytest.raises(ImpossiblePosition, match=r"1 at \(4, 0\) and the 4 at \(5, 0\)") as caught:
        analyze(Position.parse("7x2\n1HHH14H\nHHHHHHH"))
    assert caught.value.cells == ((4, 0), (5, 0))


@pytest.mark.parametrize(("total", "cause"), [(1, "need 2 or more"), (5, "room for 4 at most")])
def test_a_wrong_total_is_named(total, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        analyze(Position(("2HH", "HHH"), total))


def lattice(side, step):
    """Numbers sprinkled all over a board: one frontier as wide as the board."""
    rng = random.Random(side)
    mines = {cell for cell in itertools.product(range(side), repeat=2) if rng.random() < 0.35}
    rows = shown(side, side, mines, lambda x, y: x % step == y % step == 1 and (x, y) not in mines)
    return Position(rows, len(mines)), mines


@pytest.mark.parametrize("side", [60, 255])
def test_past_the_budget_proofs_stand_and_the_rest_is_estimated(side):
    position, mines = lattice(side, 2)
    analysis = analyze(position)
    assert (analysis.exact, analysis.arrangements) == (False, None)
    assert analysis.safe and not analysis.safe & mines
    assert analysis.mines and analysis.mines <= mines
    unproved = set(position.cells("H")) - analysis.safe - analysis.mines
    assert all(0 < analysis.p_mine[y][x] < 1 for x, y in unproved)


def test_estimates_are_far_nearer_the_truth_than_a_flat_density():
    position, _ = lattice(10, 2)
    exact = np.array(analyze(position).p_mine, float)
    rough = analyze_position(position, Rule.CLASSIC, budget=0)
    assert not rough.exact
    unproved = (exact > 0) & (exact < 1)
    error = abs(np.array(rough.p_mine, float) - exact)[unproved].mean()
    assert error < abs(exact[unproved] - exact[unproved].mean()).mean() / 3


def test_the_largest_board_with_thousands_of_frontiers_is_exact():
    position, _ = lattice(255, 4)
    analysis = analyze(position)
    assert analysis.exact
    assert np.nansum(np.array(analysis.p_mine, float)) == pytest.approx(position.total)
