"""Assist on real clients, with a person made of xdotool."""

import shutil

import cv2
import numpy as np
import pytest

from sweepbot import Position, analyze
from sweepbot.coaching.reviewing import review_game
from sweepbot.recordings.loading import load_recording
from tests.live.assisting import PARKED, Sitting
from tests.live.stage import until

pytestmark = pytest.mark.live

CLIENTS = {"sgt-mines": {"MINES_SEED": "1"}, "gnome-mines": {}, "winemine": {}, "classic": {}}


def to_a_proved_move(sitting):
    """Steps through the first click, and any guesses and lost games."""
    while (line := sitting.bot.lines[-1]).get("reason", {}).get("numbers", []) == []:
        if line["type"] == "advice":
            sitting.after(sitting.press, "F8")
        else:
            sitting.start_next_game()
    return line


@pytest.mark.parametrize("client", CLIENTS)
def test_a_person_plays_along_and_then_wins_by_steps_alone(stage, client):
    sitting = Sitting(stage, client, **CLIENTS[client])
    fresh = sitting.picture()
    sitting.assist()
    sitting.press("F7", "F7", "F7")
    until(lambda: np.array_equal(sitting.picture(), fresh), 5, "the board with no overlay")
    assert sitting.holds_still(0.5), "something was clicked before the step key"
    sitting.press("F7")
    assert (sitting.pointer(), sitting.focused()) == (PARKED, sitting.window)

    advice = to_a_proved_move(sitting)
    assert sitting.pointer() == PARKED
    stage.wait_until_still(0.3)
    painted, count = sitting.paint(), len(sitting.bot.lines)
    # Hovers, and holds a chord, which is let go off the board.
    for cell in (advice["cell"], (0, 0), (7, 7), advice["reason"]["numbers"][0]):
        stage.xdotool("mousemove", *sitting.centre(cell), "sleep", 0.2)
    stage.xdotool("mousedown", 2, "sleep", 0.7, "mousemove", *PARKED, "sleep", 0.1, "mouseup", 2)
    stage.xdotool("sleep", 0.5)  # winemine leaves the cells pressed, which takes a second look
    until(lambda: np.array_equal(sitting.paint(), painted), 5, "the same marks")
    assert sitting.holds_still(0.5)
    assert len(sitting.bot.lines) == count

    # A click on the paint itself, after which the pointer stays where it is.
    box = sitting.grid.cell_box(advice["cell"])
    y, x = np.argwhere(sitting.paint(advice["cell"])[3:-3, 3:-3])[0] + 3
    button = 1 if advice["action"] == "open" else 3
    click = "mousemove", box.left + x, box.top + y, "sleep", 0.1, "click", button
    assert sitting.after(stage.xdotool, *click).get("cell") != advice["cell"]
    assert sitting.focused() == sitting.window

    sitting.win()
    sitting.press("F9")
    sitting.bot.finish(status=130)


def test_a_cell_is_asked_about_and_a_needless_guess_is_pointed_out(stage):
    sitting = Sitting(stage, "sgt-mines", "intermediate", MINES_SEED="3")
    bot = sitting.assist("--no-flags", "--record", stage.folder / "r")
    for _ in range(20):  # until a guess has survived
        to_a_proved_move(sitting)
        stage.wait_until_still(0.3)
        position = Position.parse(max((stage.folder / "r").glob("*/*.mine")).read_text())
        analysis = analyze(position)
        undecided = set(position.cells("H")) - analysis.safe - analysis.mines
        cell = min(undecided, key=lambda cell: (analysis.p_mine[cell[1]][cell[0]], cell))
        for asked, answer in ((max(analysis.safe), "is safe."), (cell, "has a risk of")):
            sitting.point_at(sitting.centre(asked))
            sitting.press("F3")
            bot.hear(f"{asked} {answer}")
            until(lambda asked=asked: sitting.paint(asked).any(), 5, "a mark on that cell")
        if sitting.after(sitting.click, cell)["type"] == "advice":
            break
    bot.hear(f"That guess was needless.\nYou opened {cell} at a risk of")
    assert all(line["fatal"] for line in bot.lines if line["type"] == "move")


def test_ten_presses_of_enter_in_a_terminal_play_ten_moves(stage):
    sitting = Sitting(stage, "gnome-mines", "intermediate")
    terminal = sitting.assist_in_a_terminal("70x5+0+805")
    played = []
    while len(played) < 10:
        if sitting.bot.lines[-1]["type"] == "game":  # a guess has lost
            stage.xdotool("windowactivate", "--sync", sitting.window)
            sitting.start_next_game()
            played = []
        if not played:
            stage.xdotool("windowactivate", "--sync", terminal)
        played.append(sitting.advice[-1])
        stage.wait_until_still(0.1)  # the game pauses, and hides its board
        sitting.after(sitting.press, "Return")
        until(lambda: sitting.focused() == terminal, 5, "the focus to come back")
        assert sitting.pointer() == PARKED
    assert len({tuple(advice["cell"]) for advice in played}) == 10
    sitting.press("q", "Return")
    sitting.bot.process.wait(10)
    assert sitting.games[-1]["clicks"] == 10


def test_the_demo_can_be_played_with_assist(stage):
    bot = stage.sweepbot("demo", "--assist", "--level", "beginner", "--record", stage.folder / "r")
    bot.hear("first click")
    stage.xdotool("key", "F4")
    bot.hear("Won")
    stage.xdotool("key", "F9")
    assert bot.finish(status=130)[-1]["result"] == "won"
    assert {
        move.judgement.kind
        for move in review_game(load_recording(stage.folder / "r/game-0001")).moves
    } == {"logical"}


def test_the_overlay_follows_the_window_under_a_compositor(stage):
    assert shutil.which("xcompmgr"), "xcompmgr is missing: run scripts/test"
    stage.start("xcompmgr", "-c", "-f")  # with shadows and fading
    sitting = Sitting(stage, "sgt-mines", MINES_SEED="1")
    sitting.assist("--key", "step=space")
    sitting.after(sitting.press, "space")
    sitting.press("F7", "F7")
    stage.wait_until_still(0.5)
    before, (left, top, *_) = sitting.picture(), sitting.grid.box
    stage.xdotool("windowmove", sitting.window, 100, 100)

    def has_followed():
        scores = cv2.matchTemplate(stage.screenshot(), before, cv2.TM_SQDIFF_NORMED)
        return scores.min() < 1e-5 < scores[top, left]

    until(has_followed, 5, "the same picture in a new place")
    assert sitting.after(sitting.press, "F4")["result"] == "won"
    sitting.confirm_win()
