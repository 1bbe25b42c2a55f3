"""Short games on the seven real clients."""

import os
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest

from sweepbot.desktop.x11.connection import connect
from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.recordings.loading import load_label
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame, read_image
from tests.live.records import confirm, shows_a_win
from tests.live.stage import TITLES, until

pytestmark = pytest.mark.live
PRIVATE = "#4dfe01"  # the colour of all that is not the game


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


LOGGING_STRATEGY = """
from sweepbot import analyze

def choose(position):
    with open({log!r}, "a") as log:
        print(position.count("H"), file=log)
    found = analyze(position)
    return max(found.safe) if found.safe else found.guess
"""


def test_a_users_function_wins_on_a_real_client(stage):
    file, log = stage.folder / "mine.py", stage.folder / "covered.txt"
    file.write_text(LOGGING_STRATEGY.format(log=str(log)))
    stage.launch("sgt-mines", "beginner")  # its boards need no guess
    (game,) = stage.sweepbot("play", "--strategy", f"{file}:choose").finish()
    assert game["result"] == "won"
    confirm(stage, "sgt-mines", ["won"])
    covered = [*map(int, log.read_text().split())]
    assert len(covered) > 1
    assert covered == sorted(set(covered), reverse=True), "it was asked before its move showed"


@pytest.mark.parametrize("client", TITLES)
def test_a_recording_holds_only_the_game_and_passes_check_and_review(stage, client):
    stage.run("xsetroot", "-solid", PRIVATE)
    stage.launch(client, "beginner")
    with window_beside_board(stage):
        (game,) = stage.sweepbot("play", "--record", games := stage.folder / "games").finish()
    pictures = sorted(games.glob("*/*.png"))
    assert not any(shows_private(load_image(picture)) for picture in pictures)
    assert load_label(pictures[-1]).position.state == game["result"], "the last frame is missing"
    checks = stage.sweepbot("check", games).finish()
    assert [check["outcome"] for check in checks] == ["exact"] * len(pictures)
    assert game["board"].count("x") == 2, "the counter was not read"
    assert read_image(pictures[0]).position.size == game["board"], "the counter was cropped away"
    kinds = [move["kind"] for move in stage.sweepbot("review", games).finish()]
    assert kinds
    assert not {"needless", "unseen"} & set(kinds)


def shows_private(pixels):
    return (pixels == tuple(bytes.fromhex(PRIVATE[1:]))[::-1]).all(axis=2).any()


@contextmanager
def window_beside_board(stage):
    """Over the margin, and with a border, as a menu or a notification may be."""
    board = read_frame(Frame(stage.screenshot()), load_library().profiles.values()).box
    with patch.dict(os.environ, DISPLAY=stage.display), closing(connect()) as display:
        colour = int(PRIVATE[1:], 16)
        display.screen().root.create_window(
            *(board.right + 2, board.centre[1], 150, 40, 3, 0),
            background_pixel=colour,
            border_pixel=colour,
            override_redirect=True,
        ).map()
        display.sync()
        until(lambda: shows_private(Frame(stage.screenshot()).crop(board.grown(3)).pixels))
        yield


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
