import re

import pytest

from sweepbot import Position, analyze
from sweepbot.game.game import Game
from sweepbot.game.rules import Level
from sweepbot.render.advice.guesses import guess_sentences
from sweepbot.render.advice.verdicts import judgement_card
from sweepbot.solver.prospects import prospect_of
from sweepbot.solver.reasons.advice import Adviser, risk
from sweepbot.solver.reasons.judging import judge
from tests.solver.brute_force import brute_force, real_position, wins_after


def told(position):
    return " ".join(guess_sentences(Adviser(position, analyze(position)).guess()))


def test_the_chance_after_any_guess_is_that_of_perfect_play():
    checked = 0
    for position in map(real_position, range(150)):
        if (analysis := analyze(position)).guess:
            covered, layouts = brute_force(position.rows, position.total)
            for cell in set(covered) - analysis.mines:
                expected = wins_after(covered, layouts, cell) / len(layouts)
                assert prospect_of(position, analysis, cell).win_chance == pytest.approx(expected)
                checked += 1
    assert checked > 50


def test_a_50_50_is_pointed_out_with_the_chance_of_winning():
    text = told(Position.parse("4x2x3\nHHF2\n13F2"))
    assert "No later move can settle the 50/50 at (0, 0) and (1, 0)." in text
    assert "the chance of winning is 50%" in text


def test_a_guess_that_is_not_the_safest_always_says_why():
    causes = set()
    for seed in range(40):
        game = Game(Level(12, 10, 26), seed=seed)
        game.open((0, 0))
        while not game.result:
            analysis = analyze(position := game.position)
            if guess := analysis.guess:
                lowest = min(risk(analysis, cell) for cell in position.cells("H"))
                cause = re.search(r"is safer, but (\w+ \w+)", told(position))
                assert bool(cause) == (risk(analysis, guess) > lowest + 1e-9)
                causes |= {cause[1]} if cause else set()
            for cell in analysis.safe or [guess]:
                game.open(cell)
    assert {"it leads", "wins only"} <= causes


def test_a_verdict_compares_the_guess_that_was_made_with_perfect_play():
    position = Position(("1HHH", *["HHHH"] * 3), 3)
    card = judgement_card(judge(Adviser(position, analyze(position)), (1, 1)), is_fatal=True)
    best, own = map(int, re.findall(r"(?:winning is|wins only) (\d+)%", " ".join(card.sentences)))
    assert best > own
