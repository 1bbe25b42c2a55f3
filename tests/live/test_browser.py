"""Clients that have no profile, in a real browser."""

import pytest

from tests.live.browser import PAGES, Page, calibrate

pytestmark = pytest.mark.live


@pytest.mark.parametrize(("name", "zoom"), [*zip(PAGES, (80, 125, 200), strict=True)])
def test_a_page_is_won_with_no_profile(stage, name, zoom):
    page = Page(stage, name, zoom)
    (game,) = stage.sweepbot("play", "--yes").finish()
    assert (game["result"], game["client"], game["board"]) == ("won", None, "9x9x10")
    assert page.results(1) == ["won"]


def test_the_person_starts_each_next_game_and_banners_are_told_apart(stage):
    page = Page(stage, "night", mines=24, seed=3)
    bot = stage.sweepbot("play", "--yes", "--games", 2)
    bot.hear("Start the next game")
    page.start_next_game()
    assert [game["result"] for game in bot.finish()] == page.results(2)
    assert "lost" in page.results()


def test_a_scrolled_page_is_reported(stage):
    page = Page(stage, "classic", 200, width=16, height=30, mines=70)
    stage.xdotool("mousemove", 1000, 500, "click", "--repeat", 2, 5)
    stage.wait_until_still(0.5)
    (error,) = stage.sweepbot("play", "--yes").finish(status=1)
    assert (error["code"], page.results()) == ("cut_off", [])


def test_a_calibrated_page_is_played_unattended(stage):
    page = Page(stage, "classic")
    calibrate(stage, page)
    before = len(page.results())
    games = stage.sweepbot("play", "--games", 3).finish()
    assert [game["client"] for game in games] == ["classic"] * 3
    assert [game["result"] for game in games] == page.results(before + 3)[before:]
