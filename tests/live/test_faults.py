"""Each fault once on a real client. `scripts/measure live-faults` also aims at the gap."""

import resource

import pytest

from tests.live import faults
from tests.live.records import shows_a_win
from tests.live.stage import until

pytestmark = pytest.mark.live


@pytest.mark.parametrize("fault", faults.FAULTS, ids=lambda fault: fault.__name__)
def test_a_fault_on_sgt_mines(stage, fault):
    faults.on_sgt_mines(stage, fault, seed=1, in_full_flight=False)


def test_after_sigkill_the_recording_opens_and_a_new_bot_finishes_the_game(stage):
    stage.launch("sgt-mines", "expert", MINES_SEED="1")
    bot = stage.sweepbot("play", "--record", stage.folder / "games")
    until(lambda: [*stage.folder.glob("games/*/0006.png")], 90)
    bot.process.kill()
    bot.process.wait()
    moves = stage.sweepbot("review", stage.folder / "games").finish()
    assert {move["kind"] for move in moves if move["type"] == "move"} == {"logical"}
    assert stage.sweepbot("play").finish()[0]["result"] == "won"
    assert shows_a_win(stage, "sgt-mines")


def test_a_disk_that_fills_up_stops_the_recording_and_not_the_game(stage):
    stage.launch("sgt-mines", "intermediate", MINES_SEED="1")
    bot = stage.sweepbot("play", "--delay", 0.01, "--record", stage.folder / "games")
    until(lambda: [*stage.folder.glob("games/*/0002.png")], 90)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (2000, 2000))
    assert bot.finish()[0]["result"] == "won"
    assert "no longer recorded" in bot.said
    assert shows_a_win(stage, "sgt-mines")
    assert stage.sweepbot("review", stage.folder / "games").finish()
