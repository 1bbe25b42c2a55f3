"""What coach makes of simulated players. benchmarks/coaching.py has many more of them."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from sweepbot import analyze
from sweepbot.coaching.evidence import DOUBT, is_higher, is_mean_above, is_more_often
from sweepbot.coaching.puzzles import puzzles_for
from sweepbot.coaching.report import FEWEST_GAMES, add_up
from sweepbot.coaching.study import Study, study_game
from sweepbot.render.coaching import advice_words
from tests.coaching.players import PLANTED, played

GAMES = 20
WORDS = {
    "misses 1-2-1": "1-2-1",
    "guesses needlessly": "needless",
    "slow on subsets": "subsets",
    "flags wrongly": "Flag",
    "slips": "carefully",
    "guesses badly": "safer",
}


@cache
def games_of(name):
    records = [played("expert", seed, **PLANTED[name][0]) for seed in range(GAMES)]
    return records, [study_game(record) for record in records]


@pytest.mark.parametrize("name", WORDS)
def test_a_planted_weakness_is_named_first(name):
    report = add_up(games_of(name)[1])
    first = report.advice[0]
    assert (first.habit, first.pattern) == PLANTED[name][1]
    assert WORDS[name] in advice_words(first, report).title
    assert sum(report.losses.values()) == report.lost


def test_a_perfect_player_gets_no_advice_and_loses_only_by_forced_guesses():
    report = add_up(games_of("perfect")[1])
    assert (report.advice, report.mistakes) == ([], [])
    assert report.losses["forced"] == report.lost > 0
    assert {"1-1", "1-2", "1-2-1"} <= {row.name for row in report.patterns}


def test_no_one_pattern_is_blamed_on_a_player_who_knows_none():
    studies = [study_game(played("expert", seed, knows_patterns=False)) for seed in range(10)]
    assert [weakness.habit for weakness in add_up(studies).advice] == ["needless_guesses"]


def test_too_few_games_give_figures_and_no_advice():
    report = add_up(games_of("slow on subsets")[1][: FEWEST_GAMES - 1])
    assert (report.has_enough, report.advice) == (False, [])
    assert report.patterns[0].slowness > 2


def test_the_time_spent_reading_advice_is_no_hesitation():
    records = games_of("slow on subsets")[0][:8]
    assert add_up([study_game(record) for record in records]).advice
    report = add_up([study_game(replace(record, is_aided=True)) for record in records])
    assert (report.advice, report.forms, report.aided) == ([], [], 8)


@pytest.mark.parametrize("name", ["misses 1-2-1", "slow on subsets", "flags wrongly", "slips"])
def test_a_puzzle_is_the_players_position_and_every_answer_is_proved(name):
    records, studies = games_of(name)
    puzzles = puzzles_for(add_up(studies), records.__getitem__)
    assert puzzles[0].advice == 0
    for puzzle in puzzles:
        record, position = records[puzzle.moment.game], puzzle.adviser.position
        before = record.positions[puzzle.moment.move - 1]
        assert str(position).replace("F", "H") == str(before).replace("F", "H")
        analysis, (left, top, right, bottom) = analyze(position), puzzle.area
        assert set(position.cells("F")) <= analysis.mines
        proved = analysis.mines if puzzle.wants_mine else analysis.safe
        assert set(puzzle.answers) == proved.intersection(position.cells("H"))
        assert left <= puzzle.answers[0][0] <= right and top <= puzzle.answers[0][1] <= bottom
    assert len({puzzle.moment for puzzle in puzzles}) == len(puzzles)


def wins(seconds, board="30x16x99"):
    return [Study(board, "won", s, 150, 200, 1.0 + n, True, 200) for n, s in enumerate(seconds)]


def test_a_trend_goes_by_date_within_one_size_of_board():
    random = Random(0)
    quicker = wins(random.gauss(100 - n, 5) for n in range(30))
    steady = wins((random.gauss(40, 5) for _ in range(20)), "16x16x40")
    forms = add_up([*steady, *wins([9, 8, 7], "9x9x10"), *reversed(quicker)]).forms
    trends = [(form.board, form.speed.trend, form.efficiency.trend) for form in forms]
    assert trends == [
        ("30x16x99", "rising", "unclear"),
        ("16x16x40", "unclear", "unclear"),
        ("9x9x10", None, None),
    ]


def test_fishers_test_agrees_with_counting():
    assert is_more_often(5, 5, 0, 5)  # 1 in 252
    assert not is_more_often(4, 4, 0, 4)  # 1 in 70
    assert not is_more_often(3, 3, 0, 0)


def test_chance_alone_passes_a_test_about_as_seldom_as_it_should():
    random, trials = Random(1), 4000
    samples = [[random.gauss(0, 1) for _ in range(10)] for _ in range(trials)]
    assert 0 < sum(is_mean_above(sample, 0) for sample in samples) < 2 * DOUBT * trials
    assert 0 < sum(is_higher(sample[:5], sample[5:]) for sample in samples) < 2 * DOUBT * trials
