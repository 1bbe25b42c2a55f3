import copy
import random
from dataclasses import replace
from pathlib import Path

import pytest

from sweepbot import Position, analyze
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule, neighbours
from sweepbot.render.advice.cards import move_card
from sweepbot.render.advice.fields import advice_fields
from sweepbot.solver.reasons import search
from sweepbot.solver.reasons.advice import Adviser
from sweepbot.solver.reasons.judging import judge
from sweepbot.solver.reasons.reason import difficulty
from sweepbot.solver.reasons.skills import PLAIN, plain_cells, skill_of
from tests.solver.reasons.auditing import audited
from tests.solver.reasons.checker import Board, Checker, Rejected

EXAMPLE = (Path(__file__).parents[2] / "data" / "worked-example.mine").read_text().strip()
CORNER = (Path(__file__).parents[2] / "data" / "corner-222.mine").read_text().strip()


def adviser_for(text):
    position = Position.parse(text.replace(" ", "\n"))
    return Adviser(position, analyze(position))


def scattered(seed, width, height, density, shown):
    """Numbers all over the board, which make harder proofs than play does."""
    dice, cells = random.Random(seed), [(x, y) for y in range(height) for x in range(width)]
    mines = {cell for cell in cells if dice.random() < density}

    def symbol(cell):
        is_open = cell not in mines and dice.random() < shown
        return str(len(mines.intersection(neighbours(cell, width, height)))) if is_open else "H"

    rows = ("".join(symbol((x, y)) for x in range(width)) for y in range(height))
    return Position(tuple(rows), len(mines))


def check_all(adviser):
    """Returns the checker, and the advice that it has passed."""
    checker, board = Checker(), Board(str(adviser.position))
    moves = [advice_fields(move) for move in adviser.proved_moves()]
    for move in moves:
        checker.check(board, move)
    return checker, moves


@pytest.mark.parametrize(
    ("text", "rule", "pattern", "words"),
    [
        ("3x1 1HH", "needs_all", None, "only 1 cell left"),
        ("4x1 1F1H", "has_all", None, "already touches its mine"),
        ("3x2 11H HHH", "subset", "1-1", "all that B needs"),
        ("4x3 HHHH H14H HHHH", "overlap", "1-4", "at most 1 mine"),
        ("3x2 121 HHH", "pattern", "1-2-1", "opposite"),
        ("4x2 1221 HHHH", "pattern", "1-2-2-1", "opposite"),
        ("3x3 HHH 232 1F1", "pattern", "1-2-1", "B needs 2 more and the 2 at C needs 1 more"),
        ("3x3 HHH H1H HH1", "subset", "1-1", "1-1 pattern: the 1 at A has 1 mine"),
        ("5x1x1 H1HHH", "count", None, "1 mine is left"),
        ("5x1x3 H1HHH", "count", None, "all mines"),
    ],
)
def test_each_rule_is_named_and_told(text, rule, pattern, words):
    advice = adviser_for(text).next_move()
    assert (advice.proof[-1].rule, advice.proof[-1].pattern) == (rule, pattern)
    assert words in " ".join(move_card(advice).sentences)


def turned(text):
    """The position in all eight orientations."""
    rows = text.split()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield from (Position(tuple(rows)), Position(tuple(rows[::-1])))


@pytest.mark.parametrize(
    ("text", "pattern", "safe", "mines"),
    [
        ("HHHHH H121H", "1-2-1", 5, 2),
        ("HHHHHH H1221H", "1-2-2-1", 6, 2),
        ("H12H 2HHH 1HH2", "1-2-1", 2, 2),  # round a corner
        ("H221 1HHH H221", "1-2-2-1", 3, 2),
        (CORNER.split(maxsplit=1)[1], "2-2-2 corner", 1, 2),
        ("HHHHH H311H H101H H112H HHHHH", "1-3-1 corner", 2, 1),
    ],
)
def test_a_pattern_is_named_whichever_way_it_lies(text, pattern, safe, mines):
    for position in turned(text):
        _, moves = check_all(Adviser(position, analyze(position)))
        found = {
            (r["pattern"], len(r["safe"]), len(r["mines"])) for m in moves for r in [m["reason"]]
        }
        assert (pattern, safe, mines) in found


def test_the_2_2_2_corner_takes_two_sentences():
    position = Position.parse(CORNER)
    (advice, *_) = moves = Adviser(position, analyze(position)).all_moves()
    assert {move.proof for move in moves} == {advice.proof}
    _, reason = move_card(advice).sentences
    assert reason.startswith("2-2-2 corner: ")
    assert reason.count(".") == 2


def test_the_quick_key_step_is_that_of_the_proof_that_is_shown():
    skills = set()
    for seed in range(120):
        position = scattered(seed, 8, 6, 0.25, 0.55)
        adviser = Adviser(position, analysis := analyze(position))
        plain = set().union(*plain_cells(position))
        for move in adviser.proved_moves():
            key_step = adviser.key_step(move.cell)
            assert key_step == move.inference.key_step
            assert difficulty(key_step) == max(map(difficulty, move.proof))
            assert (key_step is None) == (move.cell in plain)
            skills.add(skill_of(key_step))
        if analysis.safe:
            cell, key_step = adviser.easiest_safe()
            assert (cell in analysis.safe, key_step) == (True, adviser.key_step(cell))
            assert (key_step is None) == bool(plain & analysis.safe)
        else:
            assert adviser.easiest_safe() is None
    assert {PLAIN, "1-1", "1-2", "1-2-1", "subset", "overlap", "contradiction"} <= skills


def test_games_by_the_advice_pass_the_checker():
    rules = {move["reason"]["rule"] for seed in range(6) for move in audited("expert", seed)}
    assert {"has_all", "needs_all", "subset", "overlap", "pattern", "forced"} <= rules
    for seed in range(6):
        moves = audited("9x9x16", seed, one_by_one=True, flags=False)
        assert {move["action"] for move in moves} == {"open"}


def test_every_proved_cell_of_scattered_positions_has_a_reason():
    rules = set()
    for seed in range(150):
        position = scattered(seed, 6, 5, 0.3, 0.45)
        adviser = Adviser(position, analysis := analyze(position))
        checker, moves = check_all(adviser)
        assert checker.proved.keys() == analysis.safe | analysis.mines
        rules |= {(move["reason"]["rule"], move["reason"]["mines_left"] is None) for move in moves}
        if not analysis.safe and analysis.guess and position.state == "playing":
            checker.check(Board(str(position)), advice_fields(adviser.guess()))
    assert {
        ("subsets", True),
        ("overlaps", True),
        ("count", False),
        ("contradiction", True),
        ("contradiction", False),
    } <= rules


def test_the_checker_rejects_falsified_reasons():
    rejected = 0
    for seed in range(25):
        position = scattered(seed, 6, 5, 0.3, 0.45)
        adviser, board = Adviser(position, analysis := analyze(position)), Board(str(position))
        checker, moves = check_all(adviser)
        undecided = sorted(board.covered - analysis.safe - analysis.mines)[:1]
        for reason in (move["reason"] for move in moves):
            others = sorted(board.numbers.keys() - set(reason["numbers"]))
            lies = [{"safe": reason["mines"], "mines": reason["safe"]}]
            lies += [{"numbers": reason["numbers"][1:]}] * bool(reason["numbers"])
            lies += [{"numbers": [*others[:1], *reason["numbers"]]}] * bool(reason["numbers"])
            lies += [{key: reason[key] + undecided} for key in ("safe", "known_mines") if undecided]
            lies += [{"pattern": None if reason["pattern"] else "1-1"}]
            lies += [{"groups": [g | {"mines": g["mines"] + 1}]} for g in reason["groups"]]
            for lie in lies:
                with pytest.raises(Rejected):
                    copy.deepcopy(checker).check_reason(board, reason | lie)
                rejected += 1
    assert rejected > 300


def test_the_worked_example_is_a_forced_guess_and_the_checker_minds_each_arrangement():
    advice, board = adviser_for(EXAMPLE).next_move(), Board(EXAMPLE)
    checker, _ = check_all(adviser_for(EXAMPLE.replace("F", "H")))
    found = list(map(set, advice.arrangements))
    assert advice.basis == "forced"
    checker.check_arrangements(board, found)
    for lie in (found[:1], [*found, found[0] - {(2, 0)} | {(4, 1), (3, 1)}], [found[0] - {(2, 0)}]):
        with pytest.raises(Rejected):
            checker.check_arrangements(board, lie)


def test_with_an_assumed_total_no_guess_is_called_forced():
    adviser = adviser_for(EXAMPLE.replace("5x6x10", "5x6"))
    text = " ".join(move_card(advice := adviser.next_move()).sentences)
    assert (advice.basis, advice.arrangements) == ("guess", ())
    assert "no safe move from the numbers alone" in text
    assert ("--mines" in text, "forced" in text) == (True, False)
    assert judge(adviser, advice.cell).kind == "unproved"


def test_the_best_guess_need_not_be_the_safest():
    adviser = adviser_for(EXAMPLE)
    adviser = Adviser(adviser.position, replace(adviser.analysis, guess=(2, 4)))
    _, _, best, *_, others = move_card(adviser.next_move()).sentences
    assert "(2, 4): a mine in 35 of 91" in best
    assert others.startswith("Runners-up: (4, 1) at 21 of 91")


def test_a_reason_never_rests_on_an_unproved_flag():
    adviser = adviser_for("3x2 11H FHH")
    assert [move.cell for move in adviser.proved_moves()] == [(2, 0), (2, 1)]
    assert adviser.next_move().proof[-1].known_mines == frozenset()


def test_of_equally_simple_moves_the_nearest_is_offered():
    game = Game(Level.parse("expert"), Rule.OPENING, 27)
    game.open((3, 3))
    adviser = Adviser(game.position, analyze(game.position))
    moves = list(adviser.proved_moves())
    simplest = [move.cell for move in moves if len(move.proof) == len(move.proof[0].clues) == 1]
    assert len(moves) > len(simplest) > 1
    for move in moves:
        offered = adviser.next_move(near=move.cell).cell
        assert offered == move.cell if move.cell in simplest else offered in simplest


def test_past_the_budget_every_proved_cell_still_has_a_sound_reason(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 0)
    assert adviser_for(EXAMPLE).next_move().basis == "guess"
    for seed in range(30):
        position = scattered(seed, 6, 5, 0.3, 0.45)
        moves = list(Adviser(position, analysis := analyze(position)).proved_moves())
        assert {move.cell for move in moves} == analysis.safe | analysis.mines
        for reason in {move.proof[-1] for move in moves if move_card(move).sentences}:
            given = dict.fromkeys(reason.known_safe, False) | dict.fromkeys(
                reason.known_mines, True
            )
            claimed = {cell: cell in reason.mines for cell in reason.cells}
            board, uses_total = Board(str(position)), reason.mines_left is not None
            assert board.follows(reason.numbers, given, claimed, uses_total)
