"""The history of games on real clients."""

import subprocess

import pytest

from sweepbot import analyze
from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.vision.reader import read_frame
from tests.live.assisting import PARKED, Sitting
from tests.live.stage import until
from tests.replays.readers import by_ms_toollib, by_sweeping_view

pytestmark = pytest.mark.live


def test_a_persons_game_is_watched_kept_and_exported(stage):
    sitting = Sitting(stage, "sgt-mines", MINES_SEED="1")
    watching = stage.sweepbot("assist", "--watch", stdin=subprocess.PIPE)
    watching.hear("Watching")
    profiles, cell, clicks = load_library().profiles.values(), (4, 4), 0
    while cell:
        sitting.click(cell)
        sitting.point_at(PARKED)
        stage.wait_until_still(0.3)
        assert not sitting.paint().any()
        position = read_frame(Frame(stage.screenshot()), profiles).position
        cell, clicks = min(analyze(position).safe, default=None), clicks + 1
    (game,) = until(lambda: watching.lines, what="the game's line")
    watching.process.kill()

    (kept,) = stage.sweepbot("history").finish()
    assert (kept["id"], kept["result"], kept["actor"]) == (game["id"], "won", "person")
    assert kept["clicks"] == kept["logical"] == clicks
    stage.sweepbot("export", "last", file := stage.folder / "game.evf").finish()
    truth = (9, 9), set(position.cells("HF")), "won"
    assert by_ms_toollib(file.read_bytes()) == by_sweeping_view(file.read_bytes()) == truth
