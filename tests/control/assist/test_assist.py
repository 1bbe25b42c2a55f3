"""Assist on a simulated desktop. The game, not our reader, says what was played."""

import math
from dataclasses import replace

import pytest

from sweepbot import analyze
from sweepbot.coaching.reviewing import review_game
from sweepbot.control.assist.settings import Settings
from sweepbot.desktop.interface import Window
from sweepbot.events import Command, Displayed, Order
from sweepbot.frame import Box
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule
from sweepbot.profiles.profile import Dialog, Pace
from sweepbot.recordings.loading import load_recording
from tests.control.assist.person import TERMINAL, PersonsDesktop, assist
from tests.control.simulation import GAME, practice, with_mines


def opened(**options):
    """A board in play that needs no guess."""
    desktop = PersonsDesktop(**options)
    desktop.game.open((3, 3))
    return desktop


def at_a_guess():
    desktop = PersonsDesktop("9x9x25", seed=0)
    desktop.game.open((3, 3))
    while safe := analyze(desktop.game.position).safe:
        desktop.game.open(min(safe))
    for mine in analyze(desktop.game.position).mines:
        desktop.game.mark(mine)
    return desktop


def press(desktop, *keys, wait=0.6):
    desktop.presses += keys
    return wait


def order(log):
    log.messages.append(Order(Command.STEP))
    return 1


def unproved(desktop, is_mine):
    position, analysis = desktop.game.position, analyze(desktop.game.position)
    cells = set(position.cells("H")) - analysis.safe - analysis.mines
    return min(cell for cell in cells if (cell in desktop.game.mines) == is_mine)


@pytest.mark.parametrize("paint_lag", [0, 0.15])
def test_each_step_plays_just_the_advice_and_a_game_is_won(paint_lag):
    desktop = PersonsDesktop(paint_lag=paint_lag)

    def person(log):
        yield 2
        assert desktop.inputs == []
        while not desktop.game.result:
            advice, clicks = log.advice[-1], len(desktop.inputs)
            assert desktop.painted(advice.cell)
            yield press(desktop, "F8", wait=0.3 + 4 * paint_lag)
            button = "primary" if advice.action == "open" else "secondary"
            ((_, point, pressed),) = desktop.inputs[clicks:]
            assert math.dist(point, desktop.centre(advice.cell)) < 3
            assert (pressed, desktop.at) == (button, (600, 450))
        desktop.deal_again()
        yield 1
        assert log.advice[-1].basis == "first_click"

    assert assist(desktop, person).results == ["won", "stopped"]
    assert desktop.results == ["won"]


def test_the_advice_follows_clicks_an_undo_and_a_moved_window():
    desktop = opened()

    def person(log):
        before = desktop.game.position
        desktop.click_by_hand(cell := max(analyze(before).safe))
        yield 0.5
        assert log.advice[-1].position == desktop.game.position != before
        assert (log.moves[-1].cell, log.moves[-1].actor) == (cell, "person")
        desktop.game._rows = list(before.rows)
        yield 0.5
        assert log.advice[-1].position == before
        desktop.place(Window(GAME, desktop.box.moved((70, 40)), "Game"))
        yield 0.3
        assert desktop.painted(cell := log.advice[-1].cell)
        yield press(desktop, "F8")
        assert desktop.game.position[cell] != before[cell]

    assert assist(desktop, person).results == ["stopped"]


@pytest.mark.parametrize("change", ["a click", "a new game", "a click that shows late"])
def test_stale_advice_is_never_played(change):
    desktop = opened()

    def person(log):
        cell = log.advice[-1].cell
        if change == "a new game":
            desktop.deal_again()
        elif change == "a click":
            desktop.click_by_hand(cell, "secondary")
        else:
            desktop.lag = 0.2
            desktop.click_by_person(desktop.centre(max(analyze(desktop.game.position).safe)))
        yield press(desktop, "F8", wait=3)

    assert "Nothing was played" in assist(desktop, person).said
    assert desktop.inputs == []


def test_presses_that_are_typed_ahead_play_proved_moves_but_no_unseen_guess():
    desktop = PersonsDesktop("9x9x25", seed=0)

    def person(log):
        yield press(desktop, *["F8"] * 60, wait=15)
        assert log.advice[-1].basis == "forced"

    moves = assist(desktop, person).moves
    assert len(moves) > 1
    assert not any(move.guess for move in moves)


@pytest.mark.parametrize("then", [[], [(8, 0)], [(8, 0), (8, 1)]], ids=["nothing", "flag", "flags"])
@pytest.mark.parametrize("pause", [0.1, 0.3, 2])
def test_a_last_0_counts_only_once_the_pointer_has_left_it(then, pause):
    desktop = with_mines([(8, y) for y in range(9)] + [(7, 8)], kind=PersonsDesktop)
    game, last, desktop.hover = desktop.game, (0, 0), True
    game._can_open = lambda cell, can_open=game._can_open: cell != last and can_open(cell)
    game.open((3, 3))
    for mine in game.mines.difference(then):
        game.mark(mine)

    def person(log):
        desktop.click_by_person(desktop.centre(last))
        yield 2
        for mine in then:
            desktop.click_by_person(desktop.centre(mine), "secondary")
            yield pause
        desktop.at = 600, 450
        yield 2
        assert game.position.count("H") == 1
        assert "won" not in log.results

    assist(desktop, person)


def test_a_pointer_that_rests_on_an_opening_holds_up_no_win_by_a_step():
    desktop = with_mines([(8, y) for y in range(9)] + [(7, 7)], kind=PersonsDesktop)
    game = desktop.game
    game._can_open = lambda cell, can_open=game._can_open: cell != (7, 8) and can_open(cell)

    def person(log):
        desktop.click_by_person(desktop.centre((3, 3)))
        desktop.focus_on = GAME
        del game._can_open
        for mine in game.mines:
            game.mark(mine)
        yield 1
        desktop.presses.append("F8")
        yield 2
        assert log.results == desktop.results == ["won"]

    assist(desktop, person)


@pytest.mark.parametrize("after_click", [0, 0.25])
@pytest.mark.parametrize("rests_on", [(0, 0), (4, 4), None])
def test_a_step_that_opens_a_lone_0_is_seen_wherever_the_pointer_rests(rests_on, after_click):
    desktop = with_mines([(2, 0), (0, 2), (2, 2), (8, 7), (6, 7), (6, 8)], kind=PersonsDesktop)
    game = desktop.game
    for cell in (4, 4), (0, 4), (1, 0), (0, 1), (1, 1):
        game.open(cell)

    def person(log):
        while log.advice[-1].cell != (0, 0):  # these show how quickly the game answers
            yield press(desktop, "F8", wait=2)
        desktop.at = desktop.centre(rests_on) if rests_on else desktop.at
        yield press(desktop, "F8", wait=3)
        assert game.position[0, 0] == "0"
        assert log.advice[-1].position == game.position

    profiles = practice(pace=Pace(after_click=after_click))
    assert "not shown" not in assist(desktop, person, profiles=profiles).said


def test_hovering_and_a_held_chord_change_nothing():
    desktop = opened(hover=True)

    def person(log):
        position, advice = desktop.game.position, log.advice[-1]
        for cell in [advice.cell, *list(position.cells("H"))[:12]]:
            desktop.at = desktop.centre(cell)
            yield 0.15
        desktop.held = position.around(advice.proof[-1].numbers[0], "H")
        yield 3
        desktop.held, desktop.at = [], desktop.centre(advice.cell)
        yield 1
        assert log.advice == [advice]
        assert desktop.painted(advice.cell)
        yield press(desktop, "F8", wait=1)
        assert desktop.game.position[advice.cell] != "H"
        assert desktop.at == desktop.centre(advice.cell)

    assert "Paused" not in assist(desktop, person).said


def test_cells_that_stay_pressed_are_not_taken_for_0s():
    desktop = opened()

    def person(log):
        advice = log.advice[-1]
        desktop.overrides[advice.cell] = "0"
        yield 2
        assert (log.advice, desktop.painted(advice.cell)) == ([advice], True)

    assert "Waiting" not in assist(desktop, person).said


def test_paint_stays_on_the_cells_that_have_not_changed():
    desktop = opened(paint_lag=0.05)

    def person(log):
        yield press(desktop, "F7", "F7")
        changes, far = desktop.sheets[0].changes, unproved(desktop, is_mine=True)
        yield 2
        assert desktop.sheets[0].changes == changes
        desktop.click_by_hand(min(analyze(desktop.game.position).mines), "secondary")
        for _ in range(50):
            assert desktop.painted(far)
            yield 0.01
        assert log.advice[-1].position == desktop.game.position
        yield press(desktop, "F7")
        assert not desktop.painted(far)

    assist(desktop, person)


def test_enter_borrows_the_focus_and_gives_it_back():
    desktop = opened()

    def person(log):
        desktop.focus(TERMINAL)
        yield order(log)
        assert (len(desktop.inputs), desktop.focus_on) == (1, TERMINAL)
        desktop.place(Window(3, Box(460, 300, 100, 100)))
        desktop.focus_on = 3
        yield press(desktop, "F8")
        assert (len(desktop.inputs), desktop.focus_on) == (1, 3)
        desktop.remove(3)

    said = assist(desktop, person).said
    assert "click your game" in said


def test_under_another_window_nothing_is_painted_or_clicked():
    desktop = opened()

    def person(log):
        desktop.place(Window(3, Box(50, 200, 120, 90)))
        yield press(desktop, "F8", wait=3)
        assert (desktop.inputs, desktop.painted(log.advice[-1].cell)) == ([], False)
        desktop.remove(3)
        yield 0.5
        assert desktop.painted(log.advice[-1].cell)

    assert len(assist(desktop, person).advice) == 1


def test_one_key_plays_what_is_proved_and_another_plays_on_to_a_guess():
    desktop = PersonsDesktop("9x9x18", seed=5)
    desktop.game.open((3, 3))

    def person(log):
        proved = analyze(desktop.game.position)
        yield press(desktop, "F6", wait=3)
        assert {move.cell for move in log.moves} <= proved.safe | proved.mines
        assert all(desktop.game.position[cell] != "H" for cell in proved.safe | proved.mines)
        assert analyze(desktop.game.position).safe
        yield press(desktop, "F4", wait=8)
        assert log.advice[-1].basis == "forced"
        assert log.advice[-1].position == desktop.game.position
        yield press(desktop, "F4", "F6")

    assert not any(move.guess for move in assist(desktop, person).moves)


def test_without_flags_only_cells_to_open_are_advised():
    desktop = opened()

    def person(log):
        while not desktop.game.result:
            yield press(desktop, "F8")

    assert {advice.action for advice in assist(desktop, person, flags=False).advice} == {"open"}
    assert desktop.results == ["won"]


def test_a_wrong_flag_is_pointed_out_and_removed_by_one_step():
    desktop = opened()
    wrong, hopeful = max(analyze(desktop.game.position).safe), unproved(desktop, is_mine=True)

    def person(log):
        for cell in (wrong, hopeful):
            desktop.click_by_hand(cell, "secondary")
            yield 0.5
        assert (log.advice[-1].action, log.advice[-1].cell) == ("unflag", wrong)
        marks = log.card.marks
        assert (marks[wrong].shape, marks[hopeful].shape) == ("wrong_flag", "unproved_flag")
        yield press(desktop, "F8", wait=1)
        assert desktop.game.position[wrong] == "H"

    assist(desktop, person)


def test_hints_tell_more_at_each_press_and_never_click():
    desktop = opened()

    def person(log):
        assert (log.of(Displayed), desktop.sheets[1].picture) == ([], None)
        yield press(desktop, "F8")
        assert (log.text, log.card.marks) == ("There is a safe move.", {})
        yield press(desktop, "F8")
        assert all(desktop.game.position[cell].isdigit() for cell in log.card.marks)
        assert (len(log.card.marks) > 0, log.advice) == (True, [])
        yield press(desktop, "F8", "F8", "F8")
        (advice,) = log.advice
        assert advice.cell not in desktop.game.mines
        desktop.click_by_hand(advice.cell)
        yield 0.5
        assert not desktop.sheets[0].picture.pixels.any()

    assist(desktop, person, Settings(hints_only=True), flags=False)
    assert desktop.inputs == []


def test_a_fatal_chord_is_judged_though_a_dialog_hides_the_board():
    desktop, (profile,) = opened(), practice(dialogs=(Dialog("Boom", "lost", ("esc",)),))
    position = desktop.game.position
    number = next(cell for cell in position.cells("1") if len(position.around(cell, "H")) == 2)
    wrong, mine = sorted(position.around(number, "H"), key=lambda cell: cell in desktop.game.mines)
    desktop.game.mark(wrong)

    def person(log):
        desktop.click_by_hand(number)
        desktop.game.open(mine)
        desktop.place(Window(3, desktop.box.grown(-30), "Boom", owner=GAME))
        yield 1
        assert [(verdict.cell, verdict.kind) for verdict in log.verdicts] == [(mine, "wrong_flag")]
        assert not desktop.painted(mine), "nothing is painted on the dialog"
        desktop.remove(3)
        yield 1
        assert desktop.painted(mine)

    assert assist(desktop, person, profiles=[profile]).results == ["lost"]


def test_with_no_overlay_the_terminal_serves_alone_and_hints_at_a_guess():
    desktop = at_a_guess()

    def person(log):
        yield order(log)
        assert log.text == "There is no safe move: a guess is forced."
        yield order(log)
        block = log.card.marks
        yield order(log)
        assert (log.advice[-1].cell in block, len(block) > 1) == (True, True)
        assert log.card.arrangements

    assist(desktop, person, Settings(hints_only=True, has_overlay=False), flags=False)
    assert desktop.sheets == desktop.inputs == []


def test_a_blank_grid_in_an_unknown_skin_is_not_clicked_without_consent():
    desktop = PersonsDesktop()

    def person(log):
        yield press(desktop, "F8", wait=1)
        assert desktop.inputs == []
        desktop.click_by_hand((3, 3))
        yield 1
        yield press(desktop, "F8", wait=1)
        assert len(desktop.inputs) == 1

    assert "may not be Minesweeper" in assist(desktop, person, profiles=[]).said


def test_a_board_of_another_size_is_found():
    desktop = PersonsDesktop()

    def person(log):
        desktop.game = Game(Level(12, 10, 10), Rule.OPENING)
        desktop.place(replace(desktop.stack[0], box=Box(40, 30, 328, 316)))
        yield 2
        assert log.advice[-1].position.size == "12x10x10"

    assert assist(desktop, person).outcomes[0].stop_reason == "abandoned"


@pytest.mark.parametrize("kind", ["needless", "forced", "chord", "unseen", "keyboard"])
def test_a_loss_is_judged_live_and_again_from_its_recording(kind, tmp_path):
    desktop = at_a_guess() if kind == "forced" else opened()
    position, analysis = desktop.game.position, analyze(desktop.game.position)
    mine = unproved(desktop, is_mine=True)

    def person(log):
        nonlocal mine
        if kind == "unseen":
            desktop.click_by_hand(min(analysis.safe))
        if kind == "chord":
            number = next(c for c in position.cells("1") if len(position.around(c, "H")) == 2)
            mine, wrong = sorted(
                position.around(number, "H"), key=lambda c: c not in desktop.game.mines
            )
            desktop.click_by_hand(wrong, "secondary")
            yield 0.5
            desktop.click_by_hand(number)
        if kind in ("chord", "keyboard"):
            desktop.game.open(mine)
        else:
            desktop.click_by_hand(mine)
        yield 1

    log = assist(desktop, person, record=tmp_path)
    assert log.results == ["lost"] == [desktop.game.result]
    reviewed = [
        move.judgement
        for move in review_game(load_recording(tmp_path / "game-0001")).moves
        if move.is_fatal
    ]
    assert [(j.cell, j.kind) for j in reviewed] == [(j.cell, j.kind) for j in log.verdicts]
    if kind in ("unseen", "keyboard"):
        assert "did not see the position" in log.text
    elif kind == "forced":
        assert "forced guess" in log.text
        assert "best guess" in log.text
    elif kind == "chord":
        assert (log.verdicts[0].kind, log.verdicts[0].cell) == ("wrong_flag", mine)
        assert "came from a wrong flag" in log.text
        assert [move.action for move in log.moves] == ["flag", "chord"]
        (ended,) = log.outcomes
        assert (ended.clicks, ended.lost_on_guess, ended.lost_on_wrong_flag) == (2, False, True)
    else:
        (verdict,) = log.verdicts
        assert (verdict.kind, verdict.cell) == ("needless", mine)
        assert verdict.advice.cell in analysis.safe
        assert desktop.painted(verdict.advice.cell)


def test_a_whole_pocket_that_stays_pressed_is_not_taken_for_an_opening():
    for seed in range(100):
        desktop = opened()
        desktop.game = Game(desktop.game.level, desktop.game.rule, seed)
        desktop.game.open((3, 3))
        position = desktop.game.position
        if lone := [c for c in position.cells("H") if not position.around(c, "H")]:
            break

    def person(log):
        told = list(log.advice)
        desktop.overrides[lone[0]] = "0"
        yield 2
        assert log.advice == told

    assert "impossible" not in assist(desktop, person).said


def test_a_step_waits_out_a_window_that_is_made_but_never_shown():
    desktop = opened()

    def person(log):
        cell, survey, made = log.advice[-1].cell, desktop.survey, desktop.time
        desktop.survey = lambda w: survey(w)._replace(is_window_coming=desktop.time < made + 0.25)
        yield press(desktop, "F8", wait=1)
        assert len(desktop.inputs) == 1
        assert desktop.game.position[cell] != "H"

    assist(desktop, person)
