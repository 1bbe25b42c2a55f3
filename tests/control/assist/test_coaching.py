"""Assist's word on a needless guess, and its answers about a cell."""

import pytest

from sweepbot import analyze
from sweepbot.control.assist.settings import KEYS, Settings, keys_with
from sweepbot.events import Command, Displayed
from tests.control.assist.person import assist
from tests.control.assist.test_assist import at_a_guess, opened, press, unproved


def ask(desktop, cell):
    desktop.at = desktop.centre(cell)
    return press(desktop, "F3")


def test_a_needless_guess_that_survives_is_pointed_out_until_the_next_move():
    desktop = opened()
    cell, safe = unproved(desktop, is_mine=False), analyze(desktop.game.position).safe

    def person(log):
        desktop.click_by_hand(cell)
        yield 0.5
        needless = log.of(Displayed)[-1].needless
        assert (needless.cell, needless.advice.cell in safe) == (cell, True)
        assert log.text.startswith(f"That guess was needless. You opened {cell} at a risk of")
        assert f"though {needless.advice.cell} was safe" in log.text
        assert log.card.marks[log.advice[-1].cell].is_move
        yield press(desktop, "F8")
        assert len(desktop.inputs) == 1
        assert "needless" not in log.text

    assert assist(desktop, person).verdicts == [], "a verdict is a `move` line, which means a loss"


def test_a_logical_move_and_a_forced_guess_get_no_remark():
    logical, forced = opened(), at_a_guess()
    cells = max(analyze(logical.game.position).safe), unproved(forced, is_mine=False)
    for desktop, cell in zip((logical, forced), cells, strict=True):

        def person(log, desktop=desktop, cell=cell):
            desktop.click_by_hand(cell)
            yield 1

        log = assist(desktop, person)
        assert [(move.cell, move.guess) for move in log.moves] == [(cell, desktop is forced)]
        assert not any(shown.needless for shown in log.of(Displayed))


def test_with_hints_the_remark_gives_no_safe_cell_away():
    desktop = opened()
    cell = unproved(desktop, is_mine=False)

    def person(log):
        desktop.click_by_hand(cell)
        yield 0.5
        assert log.text.endswith("though there was a safe move.")
        assert (list(log.card.marks), log.advice) == ([cell], [])

    assist(desktop, person, Settings(hints_only=True), flags=False)


@pytest.mark.parametrize("hints_only", [False, True])
def test_the_key_says_what_the_cell_under_the_pointer_is_and_clicks_nothing(hints_only):
    desktop = opened(hover=True)
    position, analysis = desktop.game.position, analyze(desktop.game.position)
    answers = {
        max(analysis.safe): "is safe.",
        max(analysis.mines): "is a mine.",
        unproved(desktop, is_mine=True): "has a risk of",
        next(position.cells("1")): "was read as a 1.",
    }

    def person(log):
        for cell, verdict in answers.items():
            yield ask(desktop, cell)
            headline, why, *_ = log.card.sentences
            assert (headline.startswith(f"{cell} {verdict}"), len(why) > 20) == (True, True)
            assert desktop.sheets[1].picture is not None
        desktop.at = (600, 450)
        yield press(desktop, "F3")
        assert (desktop.sheets[1].picture is None) == hints_only
        assert "Point at a cell" not in log.said
        yield press(desktop, "F3")
        assert "Point at a cell" in log.said

    assist(desktop, person, Settings(hints_only=hints_only))
    assert (desktop.inputs, desktop.game.position) == ([], position)


def test_a_step_plays_the_answer_and_never_a_move_that_the_answer_hides():
    desktop = opened()

    def person(log):
        advised = log.advice[-1].cell
        yield ask(desktop, unproved(desktop, is_mine=True))
        yield press(desktop, "F8")
        assert (desktop.inputs, log.card.marks[advised].is_move) == ([], True)
        cell = max(analyze(desktop.game.position).safe - {advised})
        yield ask(desktop, cell)
        yield press(desktop, "F8", wait=1)
        assert [move.cell for move in log.moves] == [cell]
        assert log.of(Displayed)[-1].subject is log.advice[-1]

    assist(desktop, person)


def test_an_answer_shows_with_the_overlay_off_and_goes_when_asked_again():
    desktop = opened()
    cell = max(analyze(desktop.game.position).safe)

    def person(log):
        yield press(desktop, "F7", "F7", "F7")
        yield ask(desktop, cell)
        assert desktop.painted(cell)
        yield ask(desktop, cell)
        assert not desktop.painted(cell)

    assist(desktop, person)


def test_a_finished_game_has_no_answers():
    desktop = opened()

    def person(log):
        desktop.click_by_hand(mine := unproved(desktop, is_mine=True))
        yield 1
        yield ask(desktop, mine)
        assert "could have been avoided" in log.text

    assert "Point at a cell of a game in play" in assist(desktop, person).said


def test_another_command_may_take_the_key_for_asking():
    assert keys_with({Command.STEP: "F3"}) == KEYS | {Command.STEP: "F3", Command.ASK: "F8"}
