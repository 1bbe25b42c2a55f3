"""Short games on the seven real clients."""

import pytest

from tests.live.records import confirm, shows_a_win
from tests.live.stage import TITLES, until

pytestmark = pytest.mark.live


def results_of(games):
    assert all(game["result"] == "won" or game["lost_on_guess"] for game in games), games
    return [game["result"] for game in games]


@pytest.mark.parametrize("client", TITLES)
def test_games_in_a_row_agree_with_the_clients_record(stage, client):
    stage.launch(client, "beginner")
    games = stage.sweepbot("play", "--games", 3).finish()
    assert [game["client"] for game in games] == [client] * 3
    assert all(game["board"].count("x") == 2 for game in games), "the counter was not read"
    confirm(stage, client, results_of(games))


def test_expert_is_won_without_a_guess_and_its_recording_checks_out(stage):
    stage.launch("sgt-mines", "expert", MINES_SEED="1")
    assert not shows_a_win(stage, "sgt-mines")
    (game,) = stage.sweepbot("play", "--no-flags", "--record", stage.folder / "games").finish()
    assert (game["result"], game["guesses"]) == ("won", 0)
    assert shows_a_win(stage, "sgt-mines")
    checks = stage.sweepbot("check", *sorted(stage.folder.glob("games/*/000[0-3].png"))).finish()
    assert [check["outcome"] for check in checks] == ["exact"] * 4


def test_a_persons_paused_game_is_taken_over_from_behind_the_terminal(stage):
    window = stage.launch("gnome-mines", "beginner")

    def click(x, y, button):
        place = ("mousemove", "--window", window, 200 + 75 * x, 105 + 75 * y)
        stage.xdotool(*place, "click", button, "sleep", "0.1")

    click(3, 3, 1)
    for x in range(8):  # flags all along the top, and question marks along the bottom
        click(x, 0, 3)
    for x in 2 * list(range(4)):
        click(x, 7, 3)
    stage.start("xterm", "-T", "terminal", "-geometry", "60x20+300+300")
    terminal = stage.window("^terminal$")
    until(lambda: stage.xdotool("getactivewindow").strip() == terminal)
    confirm(stage, "gnome-mines", results_of(stage.sweepbot("play").finish()))


def test_an_unseen_skin_is_won_with_no_profile(stage):
    stage.launch("sgt-mines", "beginner", MINES_SEED="1", MINES_CELL="27")
    (game,) = stage.sweepbot("play", "--no-profiles", "--yes", "--rule", "opening").finish()
    assert (game["result"], game["client"], game["board"]) == ("won", None, "9x9x10")
    assert shows_a_win(stage, "sgt-mines")


def test_the_demo_wins_with_no_display_and_saves_an_animation(stage):
    del stage.env["DISPLAY"]
    bot = stage.sweepbot("demo", "--level", "beginner")
    assert [(game["result"], game["guesses"]) for game in bot.finish()] == [("won", 0)]
    (animation,) = stage.folder.glob("sweepbot-home/pictures/*/game.gif")
    assert str(animation) in bot.said
