"""What each move took to see, or what was wrong with it, on boards made for the purpose."""

from dataclasses import replace

import pytest

from sweepbot import analyze
from sweepbot.coaching.reviewing import review_game
from sweepbot.coaching.study import study_game
from sweepbot.coaching.turns import turns_of
from sweepbot.game.playback import play_back
from sweepbot.game.record import TimedClick
from sweepbot.game.rules import Level
from sweepbot.render.advice.fields import advice_fields
from sweepbot.render.reviewing import key_move, step_of
from sweepbot.solver.reasons.advice import Adviser
from sweepbot.solver.reasons.judging import judge_move
from tests.coaching.players import played
from tests.solver.reasons.checker import Board, Checker

# A first click at the top left opens the two top rows, and shows 1 2 1 in the second.
WALL = ["...", "...", "*.*", ".*.", "..."]
# Here it opens all but the last three columns. (3, 0) is plainly a mine, and (4, 2) is safe.
CORNER = ["...*..", "......", ".....*"]
# Here it shows a lone 1, and nothing is safe.
LONE = [".*...", ".....", ".....", "...*."]


def game(rows, *clicks):
    mines = [(x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s == "*"]
    timed = (TimedClick(n, *click) for n, click in enumerate([("left", (0, 0)), *clicks]))
    return play_back(Level(len(rows[0]), len(rows), len(mines)), mines, timed)


def grades(record):
    return [step_of(turn).grade for turn in turns_of(record)][1:]


def test_a_pattern_counts_once_however_many_moves_follow_from_it():
    record = game(WALL, ("right", (0, 2)), ("right", (2, 2)), ("left", (1, 2)))
    assert [(find.move, find.skill.name) for find in study_game(record).finds] == [(2, "1-2-1")]
    assert grades(record) == ["pattern", "plain", "plain"]


def test_guesses_beside_one_pattern_are_one_miss_and_each_costs_its_risk():
    first, second = study_game(game(WALL, ("left", (0, 4)), ("left", (1, 3)))).mistakes[:2]
    assert (first.fault, first.skill.name, first.is_repeat) == ("needless", "1-2-1", False)
    assert (first.losses, first.is_fatal) == (pytest.approx(1 / 6), False)
    assert (second.skill.name, second.is_repeat, second.is_fatal) == ("1-2-1", True, True)


def test_a_pattern_is_missed_even_after_a_lucky_click_on_one_of_its_cells():
    study = study_game(game(WALL, ("right", (0, 2)), ("right", (0, 2)), ("left", (0, 4))))
    assert [study.finds[0].skill.name, study.mistakes[0].skill.name] == ["1-2-1", "1-2-1"]


@pytest.mark.parametrize(
    ("rows", "clicks", "cause", "last_grade"),
    [
        (WALL, [("left", (0, 2))], "needless", "needless"),
        (WALL, [("right", (1, 2)), ("chord", (0, 1))], "wrong_flag", "wrong_flag"),
        (WALL, [("right", (1, 2)), ("left", (0, 2))], "wrong_flag", "wrong_flag"),
        (CORNER, [("left", (3, 0))], "slip", "slip"),
        (LONE, [("left", (3, 3))], "forced", "forced"),
        (LONE, [("left", (1, 0))], "forced", "risky"),
    ],
)
def test_the_cause_of_a_loss(rows, clicks, cause, last_grade):
    record = game(rows, *clicks)
    assert (study_game(record).loss, grades(record)[-1]) == (cause, last_grade)


def test_a_fatal_chord_points_at_the_move_that_placed_its_flag():
    record = game(WALL, ("right", (1, 2)), ("right", (2, 2)), ("chord", (0, 1)))
    assert [*turns_of(record)][-1].blamed_flag == 2


def test_a_flag_is_no_mistake_where_a_guess_was_forced():
    record = game(LONE, ("right", (0, 1)), ("right", (0, 1)))
    assert (grades(record), study_game(record).mistakes) == (["unproved_flag", "unflag"], [])


@pytest.mark.parametrize("change", [{"actor": "bot"}, {"seen": False}])
def test_a_move_of_the_bots_or_one_that_was_not_seen_is_no_mistake(change):
    record = game(WALL, ("left", (0, 2)))
    record.moves[-1] = replace(record.moves[-1], **change)
    study = study_game(record)
    assert (study.mistakes, study.loss) == ([], None if "actor" in change else "unseen")


def test_the_move_that_mattered_is_the_fatal_one_or_else_the_worst_mistake():
    def key(*clicks):
        return key_move([step_of(turn).weight for turn in turns_of(game(WALL, *clicks))])

    assert key(("left", (0, 4)), ("left", (1, 2))) == 1
    assert key(("left", (0, 4)), ("left", (1, 2)), ("left", (1, 3))) == 3


@pytest.mark.parametrize("flags", [True, False])
def test_the_verdicts_are_those_of_assist(flags):
    record = played("intermediate", 3, flags=flags, guesses=0.05, is_lucky=True)
    expected = []
    for _, move, is_fatal in record.opening_moves():
        position = record.positions[move.frame]
        verdict = judge_move(Adviser(position, analyze(position)), move, is_fatal)
        expected.append((verdict.cell, verdict.kind, verdict.p_mine))
    found = [move.judgement for move in review_game(record).moves]
    assert [(verdict.cell, verdict.kind, verdict.p_mine) for verdict in found] == expected
    assert {"logical", "needless"} <= {kind for _, kind, _ in expected}


@pytest.mark.parametrize("flags", [True, False])
def test_the_independent_checker_accepts_proofs_that_build_on_earlier_ones(flags):
    checker, rules = Checker(), set()
    for turn in turns_of(played("expert", 1, flags=flags, is_lucky=True)):
        if turn.is_proved:
            checker.check(Board(str(turn.position)), advice_fields(turn.proof))
            rules.update(reason.rule for reason in turn.proof.proof)
    assert {"has_all", "needs_all", "subset"} <= rules
