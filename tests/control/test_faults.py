"""A few games with each fault. `scripts/measure faults` plays thousands."""

import random
from dataclasses import replace

import cv2
import pytest

from sweepbot.desktop.interface import Window
from sweepbot.events import BoardSeen
from sweepbot.frame import Box, Frame
from sweepbot.game.rules import Rule
from tests.control import faults
from tests.control.assist import faults as assisted
from tests.control.faults import FAULTS, Verdict, run
from tests.control.simulation import GameDesktop, before_a_fatal_guess, play, with_mines

FLAWLESS = Verdict([], [], [], [], None)


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
@pytest.mark.parametrize("seed", [0, 2, 3], ids=["sprint", "settled", "unknown"])
def test_a_fault_costs_no_stray_input_and_no_game(fault, seed):
    assert run(fault, seed) == FLAWLESS


@pytest.mark.parametrize("fault", [faults.scrolled, faults.zoomed], ids=["scroll", "zoom"])
def test_an_unknown_page_may_change_right_after_the_first_click(fault):
    desktop = faults.FaultyDesktop(lambda *_: None, random.Random(1))
    desktop.after_click = lambda count: count == 1 and fault(desktop, random.Random(3))
    log = play(desktop, profiles=[], rule=Rule.OPENING, consent=True)
    assert log.results == desktop.results != []


@pytest.mark.parametrize("by", [(24, 24), (-24, 24), (24, -24)])
def test_the_window_may_move_by_whole_cells_as_the_first_click_opens(by):
    desktop = faults.FaultyDesktop(lambda *_: None, random.Random(1))
    moved = replace(desktop.stack[0], box=desktop.box.moved(by))
    desktop.after_click = lambda count: count == 1 and desktop.place(moved)
    log = play(desktop, rule=Rule.OPENING)
    assert (log.results, desktop.strays, desktop.box) == (desktop.results, [], moved.box)


@pytest.mark.parametrize("strength", [0.4, 0.55, 0.7])
def test_a_veil_that_comes_with_the_first_opening_gets_no_click(strength):
    desktop = faults.FaultyDesktop(lambda *_: None, random.Random(1))

    def veil(picture):
        return cv2.convertScaleAbs(picture, alpha=strength)

    desktop.after_click = lambda count: count == 1 and desktop.later(6, desktop.cover(veil))
    log = play(desktop, rule=Rule.OPENING)
    assert (log.results, desktop.strays, desktop.time > 6) == (desktop.results, [], True)


def test_a_pause_in_the_colour_of_the_covered_cells_gets_no_click():
    desktop = faults.FaultyDesktop(lambda *_: None, random.Random(1))
    board, colour = faults._board(desktop), desktop.tile("H")[12, 12]

    def sheet(picture):
        Frame(picture := picture.copy()).crop(board).pixels[:] = colour
        cv2.putText(picture, "Paused", (board.left + 50, board.centre[1]), 0, 1, (255,) * 3, 2)
        return picture

    desktop.after_click = lambda count: count == 1 and desktop.later(6, desktop.cover(sheet))
    log = play(desktop, rule=Rule.OPENING)
    assert (log.results, desktop.strays, desktop.time > 6) == (desktop.results, [], True)


def _faulty_with(mines, lag):
    desktop = faults.FaultyDesktop(None, random.Random(1))
    desktop.game, desktop.counter_total = with_mines(mines).game, len(mines)
    desktop.has_struck, desktop.lag = True, lag
    return desktop


def test_a_veil_that_makes_a_fresh_board_look_like_zeros_is_not_believed():
    mines = [(0, 0), (0, 3), (1, 5), (1, 8), (2, 0), (2, 7), (4, 6), (7, 0), (7, 3), (8, 2), (8, 4)]
    desktop = _faulty_with(mines, lag=0.03)

    def pause(count):
        if count == 1:
            resume = desktop.cover(lambda picture: cv2.convertScaleAbs(picture, alpha=0.51))
            desktop.place(Window(faults.OTHER, Box(560, 400, 60, 60)))
            desktop.focus_on = faults.OTHER
            desktop.later(3, lambda: (desktop.remove(faults.OTHER), resume()))

    desktop.after_click = pause
    assert play(desktop, rule=Rule.OPENING).results == desktop.results == ["won"]


def test_a_scroll_by_one_row_is_seen_even_if_the_page_passes_for_zeros():
    mines = [(1, 4), (1, 8), (3, 5), (5, 3), (5, 7), (7, 2), (7, 4), (7, 7), (8, 1), (8, 5)]
    desktop = _faulty_with(mines, lag=0)

    def scroll():
        desktop.corner = 30, 80 + desktop.side

    desktop.after_click = lambda _: desktop.later(0.01, scroll)
    assert play(desktop, rule=Rule.OPENING).results == desktop.results == ["won"]


def test_a_window_that_comes_as_a_picture_is_taken_blanks_no_recorded_board():
    desktop = GameDesktop(rule=Rule.OPENING, seed=27)
    boxes_above, due = desktop.boxes_above, [3]

    def with_late_window(window):
        if due and len(desktop.inputs) >= due[0]:
            due.clear()
            desktop.place(Window(faults.OTHER, desktop.box.grown(-10)))
            desktop.later(1, lambda: desktop.remove(faults.OTHER))
        return boxes_above(window)

    desktop.boxes_above = with_late_window
    log = play(desktop, rule=Rule.OPENING, keeps_frames=True)
    assert (log.results, due) == (["won"], [])
    assert all(seen.picture.crop(seen.reading.box).pixels.std() for seen in log.of(BoardSeen))


def test_a_last_cell_that_an_opening_leaves_covered_is_no_win():
    desktop = with_mines([(x, 0) for x in range(9)] + [(0, 1)])
    can_open = desktop.game._can_open
    desktop.game._can_open = lambda cell: cell != (6, 6) and can_open(cell)
    assert play(desktop, rule=Rule.OPENING).results == ["stopped"]
    assert desktop.game.position.count("H") - desktop.game.position.rows[0].count("H") == 1


def test_an_opening_that_stops_and_cannot_be_read_is_no_win():
    mines = [(0, 0), (5, 1), (7, 1), (7, 2), (1, 4), (4, 4), (3, 5), (2, 6), (7, 6), (0, 7), (7, 7)]
    desktop = with_mines([*mines, (2, 8)])
    game, can_open, last = desktop.game, desktop.game._can_open, [(5, 6), (5, 7), (4, 8), (5, 8)]
    for cell in {*game.position.cells("H")} - {*mines, (2, 8), (4, 7), *last}:
        game.open(cell)
    game._can_open = lambda cell: cell != (4, 7) and can_open(cell)
    assert play(desktop, flags=False).results == ["stopped"]
    assert [game.position[cell] for cell in [*last, (4, 7)]] == [*"0000H"]


def test_a_guess_that_a_frozen_client_answers_late_is_still_a_guess():
    desktop = before_a_fatal_guess()
    clicked = desktop.clicked
    desktop.clicked = lambda *click: desktop.later(8, lambda: clicked(*click))
    log = play(desktop, flags=False)
    assert (desktop.results, len(desktop.inputs) > 1) == (["lost"], True)
    assert (log.outcomes[0].lost_on_guess, log.outcomes[0].guesses) == (True, 1)


def test_the_judge_notices_a_bot_that_does_not_look(monkeypatch):
    monkeypatch.setattr("sweepbot.control.track.tracker.Tracker.has_strayed", lambda *_: False)
    monkeypatch.setattr("sweepbot.control.track.clicker.Clicker._still_to_do", lambda _, c: c)
    assert any(any(run(faults.scrolled, seed)[:2]) for seed in range(2, 40, 4))


@pytest.mark.parametrize("fault", assisted.FAULTS, ids=lambda fault: fault.__name__)
def test_a_fault_costs_assist_no_stray_input_and_no_false_word(fault):
    assert assisted.run(fault, seed=assisted.FAULTS.index(fault)) == FLAWLESS


def test_the_judge_notices_an_assist_that_takes_a_pause_for_a_new_game(monkeypatch):
    is_next = "sweepbot.control.track.reading.GameReader.is_next_game"
    monkeypatch.setattr(is_next, lambda _, found, __: found.reading.state == "fresh")
    assert any(assisted.run(faults.paused_without_focus, s).false_advice for s in range(0, 60, 4))
