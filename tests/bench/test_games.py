import numpy as np
import pytest

from sweepbot import analyze
from sweepbot.bench import games
from sweepbot.bench.games import OtherSolver, play_seeds
from sweepbot.bench.statistics import compare, summarize, wilson
from sweepbot.bench.trial import GAME, Trial
from sweepbot.game.game import Game
from sweepbot.game.rules import LEVELS, Level, Rule
from sweepbot.solver.constraints import SAFE, UNKNOWN
from sweepbot.solver.guessing.first_click import first_click
from sweepbot.solver.ladder import BEST, LADDER, SAFEST
from sweepbot.solver.minefield import FalseProof


def by_the_public_api(level, rule, strategy, seed):
    game, guesses = Game(level, rule, seed), -(rule is not Rule.UNSAFE)
    while not game.result:
        analysis = analyze(game.position, rule=rule, strategy=strategy)
        guesses += not analysis.safe
        for cell in analysis.safe or [analysis.guess]:
            game.open(cell)
    return game.result == "won", guesses


@pytest.mark.parametrize("strategy", LADDER)
@pytest.mark.parametrize(("level", "rule"), [(Level(9, 9, 17), rule) for rule in Rule])
def test_bench_plays_the_very_games_that_analyze_would(strategy, level, rule):
    trial = Trial(level, rule, LADDER[strategy], first_click(level.width, level.height, rule))
    played = play_seeds(trial, range(12))[["won", "guesses"]].tolist()
    assert played == [by_the_public_api(level, rule, strategy, seed) for seed in range(12)]


def test_remembered_guesses_change_nothing_that_is_noted(monkeypatch):
    monkeypatch.setattr(games, "FEW_OPEN", 81)
    trial = Trial(Level(9, 9, 16), Rule.CLASSIC, LADDER["lookahead"], (2, 2))
    noted = ["won", "fair", "logical", "guesses"]
    first, again = (play_seeds(trial, range(600))[noted].tolist() for _ in range(2))
    assert first == again


def test_a_false_proof_ends_the_run(monkeypatch):
    def rash(board, strategy):
        proofs = prove(board, strategy)
        return proofs._replace(known=np.where(proofs.known == UNKNOWN, SAFE, proofs.known))

    prove = games.prove
    monkeypatch.setattr(games, "prove", rash)
    with pytest.raises(FalseProof, match="on seed"):
        play_seeds(Trial(LEVELS["expert"], Rule.CLASSIC, SAFEST, (0, 0)), range(5))


def test_a_worker_with_another_solver_refuses():
    with pytest.raises(OtherSolver):
        play_seeds(Trial(LEVELS["beginner"], Rule.CLASSIC, SAFEST, (0, 0)), range(1), "x")


def test_on_a_solved_board_both_rates_find_the_true_one_and_the_fair_one_is_sharper():
    summary = summarize(play_seeds(Trial(Level(4, 4, 4), Rule.CLASSIC, BEST, (0, 0)), range(1500)))
    (low, high), (fair_low, fair_high) = summary.interval, summary.fair_interval
    assert low < 949 / 1365 < high
    assert fair_low < 949 / 1365 < fair_high
    assert fair_high - fair_low < (high - low) / 2


def test_taking_out_luck_moves_no_mean():
    played = play_seeds(Trial(Level(9, 9, 18), Rule.CLASSIC, SAFEST, (0, 0)), range(3000))
    luck = played["won"] - played["fair"]
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5


def test_intervals():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (wilson(0, 10)[0], wilson(10, 10)[1]) == (0, 1)
    ours, theirs = np.zeros((2, 10_000), GAME)
    ours["won"][:4000], theirs["won"][100:4050] = 1, 1
    lead = compare(ours, theirs)
    assert (lead.only_ours, lead.only_theirs, lead.difference) == (100, 50, 0.005)
    assert lead.interval == pytest.approx((0.0026, 0.0074), abs=1e-4)


def test_the_adjusted_rate_of_a_few_games_stays_within_0_and_1():
    played = np.zeros(3, GAME)
    played["fair"] = 0.9, -0.2, 0.2
    summary = summarize(played)
    assert summary.fair_rate == pytest.approx(0.3)
    assert summary.fair_interval == pytest.approx((0, 0.93), abs=0.001)
