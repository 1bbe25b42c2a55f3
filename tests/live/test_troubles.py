"""Known clients in awkward hands: pauses, other languages and layouts, i3, and wrong flags."""

import random

import pytest

from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.vision.reader import read_frame
from tests.live.assisting import PARKED, Sitting
from tests.live.browser import HabitPage
from tests.live.programs.launch import PollingGame
from tests.live.records import confirm, shows_a_win
from tests.live.stage import until

pytestmark = pytest.mark.live


def position_on(stage):
    return read_frame(Frame(stage.screenshot()), load_library().profiles.values()).position


def test_assist_takes_neither_a_hover_a_pause_nor_a_dialog_for_another_game(stage):
    sitting = Sitting(stage, "gnome-mines", "intermediate")
    sitting.point_at(sitting.centre((3, 3)))
    terminal = sitting.assist_in_a_terminal("40x10+0+0")
    assert sitting.advice[-1]["reason"]["rule"] == "first_click"
    advice = sitting.after(sitting.click, (3, 3))
    sitting.point_at(PARKED)

    count = len(sitting.bot.lines)
    stage.xdotool("windowactivate", "--sync", terminal, "sleep", 1.5)  # which pauses the game
    assert len(sitting.bot.lines) == count
    if advice["reason"]["numbers"]:  # or else the step could lose
        assert sitting.after(sitting.press, "Return")["reason"]["rule"] != "first_click"
        until(lambda: sitting.focused() == terminal)

    stage.xdotool("windowactivate", "--sync", sitting.window, "sleep", 0.5, "key", "ctrl+r")
    stage.wait_until_still(0.5)
    sitting.click((15, 15))  # beside the dialog
    stage.xdotool("sleep", 1, "key", "Escape", "sleep", 1)
    assert sitting.games == []


def test_assist_leaves_the_pointer_on_a_click_for_a_game_that_polls_it(stage):
    game = PollingGame(stage, hz=30)
    bot = stage.sweepbot("assist", "--yes")
    until(lambda: bot.lines)
    game.click((0, 0))
    for count in range(2, 8):
        until(lambda: len(bot.lines) >= count, 10, "new advice")  # noqa: B023
        stage.xdotool("key", "F8")
    assert (len(game.events("press")) > 5, game.events("misplaced")) == (True, [])


@pytest.mark.parametrize("stage", ["i3"], indirect=True)
def test_dialogs_are_closed_in_german_and_under_i3(stage):
    window = stage.launch("gnome-mines", "beginner", MINES_LANGUAGE="de")
    stage.start("xterm", "-T", "terminal")
    stage.window("^terminal$")
    stage.wait_until_still(0.5)
    assert stage.xdotool("getwindowname", window).strip() == "Minen"
    stage.xdotool("mousemove", 1200, 400)  # on the terminal, which the focus follows
    bot = stage.sweepbot("play", "--games", 3)
    results = [game["result"] for game in bot.finish()]
    assert ("won" in results[:2], "high scores" in bot.said) == (True, True)
    confirm(stage, "gnome-mines", results)


def test_the_next_game_is_started_under_a_russian_layout(stage):
    stage.launch("sgt-mines", "16x16x99")  # it has Expert's total, and is whole
    stage.run("setxkbmap", "ru")
    games = stage.sweepbot("play", "--games", 2).finish()
    assert [(game["result"], game["board"]) for game in games] == [("won", "16x16x99")] * 2


def test_a_game_with_wrong_flags_is_taken_over(stage):
    sitting = Sitting(stage, "sgt-mines", MINES_SEED="2")
    sitting.click((4, 4))
    stage.wait_until_still(0.3)
    for cell in random.Random(2).sample(list(position_on(stage).cells("H")), 18):
        sitting.click(cell, 3)
    (game,) = stage.sweepbot("play").finish()
    assert (game["result"], game["client"]) == ("won", "sgt-mines")
    assert shows_a_win(stage, "sgt-mines")


def test_calibrate_keeps_the_chord_and_the_key(stage):
    page = HabitPage(stage, "chord-middle", "flags-at-win", width=12, height=12, mines=20)
    bot = stage.sweepbot("calibrate", "page", "--yes")
    bot.hear("Start the next game")
    stage.xdotool("key", "n")
    bot.finish()
    profile = (stage.folder / "sweepbot-home/profiles/page/calibration/page.toml").read_text()
    assert 'chord = "middle"' in profile
    before = page.report()
    games = stage.sweepbot("play", "--games", 2).finish()
    assert [game["client"] for game in games] == ["page"] * 2
    assert [game["result"] for game in games] == page.report().results[len(before.results) :]
