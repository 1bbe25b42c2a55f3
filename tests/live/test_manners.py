"""Stopping, and leaving alone what is not ours to click."""

import signal
import subprocess
import sys

import numpy as np
import pytest

from tests.live.stage import until

pytestmark = pytest.mark.live


def test_the_practice_game_confirms_the_results(stage):
    command = sys.executable, "-m", "sweepbot.practice", "beginner", "classic", "0"
    game = stage.start(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert game.stdout.readline() == b"ready\n"
    reported = [line["result"] for line in stage.sweepbot("play", "--games", 4).finish()]
    assert reported == game.communicate()[0].decode().split()


@pytest.mark.parametrize("how", ["F9", "Escape", "corner", "Ctrl+C"])
def test_the_person_can_stop_it(stage, how):
    stage.launch("sgt-mines", "expert", MINES_SEED="1")
    bot = stage.sweepbot("play", "--delay", 0.5)
    bot.hear("Playing")
    if how == "Ctrl+C":
        bot.process.send_signal(signal.SIGINT)
    elif how == "corner":  # a hand keeps pushing, should the bot's own move come in between
        until(lambda: stage.xdotool("mousemove", 0, 0) or bot.process.poll() is not None)
    else:
        stage.xdotool("key", how)
    (game,) = bot.finish(status=130)
    assert game["stop_reason"] == ("corner" if how == "corner" else "stop_key")


@pytest.mark.parametrize("puzzle", ["sgt-pattern", "sgt-lightup"])
def test_another_puzzle_gets_no_click(stage, puzzle):
    stage.start(puzzle, {"sgt-pattern": "15x15#1", "sgt-lightup": "7x7#1"}[puzzle])
    stage.window("^(Pattern|Light Up)$")
    stage.wait_until_still(0.5)
    before, pointer = stage.screenshot(), stage.xdotool("getmouselocation")
    (error,) = stage.sweepbot("play").finish(status=1)
    assert error["type"] == "error"
    assert stage.xdotool("getmouselocation") == pointer
    assert np.array_equal(before, stage.screenshot())


def test_a_board_that_its_window_clips_is_reported(stage):
    stage.launch("gnome-mines", "expert", MINES_DEFAULT_WINDOW="1")
    (error,) = stage.sweepbot("play").finish(status=1)
    assert error["code"] == "cut_off"
    assert "enlarge the window or zoom out" in error["error"]
