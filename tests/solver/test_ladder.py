from itertools import pairwise

import pytest

from sweepbot import ImpossiblePosition, Position, analyze
from sweepbot.errors import BadPosition
from sweepbot.game.game import Game
from sweepbot.game.rules import LEVELS, Level, Rule
from sweepbot.solver.ladder import LADDER
from sweepbot.solver.solvable import deal_solvable
from tests.solver.brute_force import real_position


def proved(position, strategy):
    analysis = analyze(position, strategy=strategy)
    return {
        *((cell, "safe") for cell in analysis.safe),
        *((cell, "mine") for cell in analysis.mines),
    }


def test_each_rung_proves_all_that_the_one_below_does_and_sometimes_more():
    rungs, gains = list(LADDER)[:4], set()
    for seed in range(500):
        position = real_position(seed, 16)
        proofs = {strategy: proved(position, strategy) for strategy in rungs}
        for lower, higher in pairwise(rungs):
            assert proofs[lower] <= proofs[higher], position
            gains |= {higher} if proofs[lower] < proofs[higher] else set()
    assert gains == set(rungs[1:])


@pytest.mark.parametrize("strategy", list(LADDER)[:3])
def test_a_weak_strategy_claims_no_exact_risk_and_still_notices_an_impossible_total(strategy):
    analysis = analyze(position := Position(("1HHH", "HHHH"), 3), strategy=strategy)
    assert (analysis.exact, analysis.arrangements, analysis.guess_basis) == (False, None, "random")
    assert analysis.guess == analyze(position, strategy=strategy).guess
    with pytest.raises(ImpossiblePosition):
        analyze(Position(position.rows, 7), strategy=strategy)


@pytest.mark.parametrize("rule", Rule)
def test_a_solvable_board_needs_no_guess_from_any_first_click(rule):
    for seed in range(6):
        game = Game(LEVELS["intermediate"], rule, seed, deal_solvable)
        game.open((seed * 3, seed))
        while safe := analyze(game.position, strategy="safest").safe:
            for cell in safe:
                game.open(cell)
        assert game.result == "won"


def test_a_board_too_dense_to_be_solvable_is_refused():
    with pytest.raises(BadPosition, match="too dense"):
        deal_solvable(Level(100, 100, 5000), Rule.CLASSIC, (0, 0), 0)
