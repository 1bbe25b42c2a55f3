"""Clients that have no profile, and the page that `review` writes, in a real browser."""

import html
import json

import pytest

from tests.control.simulation import GameDesktop, Log, play
from tests.live.browser import PAGES, Page, body_in_chromium, calibrate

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


def test_the_review_page_steps_through_a_game(stage):
    desktop, log, page = GameDesktop("9x9x16", seed=1), Log(), stage.folder / "page.html"
    folder = stage.folder / "<img src=x onerror=document.body.remove()>"
    play(desktop, log=log, record=folder)
    moves = stage.sweepbot("review", folder, "--html", page).finish()
    guess = next(move for move in moves[2:] if move["kind"] == "forced")
    # Works the page's own controls, and notes what a person would then see.
    probe = """<script>onload = () => {
      const seen = [], slides = [...document.querySelectorAll("section")];
      const shows = (s) => [s.querySelector("h2").innerText, s.querySelector("img").naturalWidth];
      const click = (id) => () => document.getElementById(id).click();
      const key = (key) => () => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
      for (const act of [() => {}, click("next"), click("guess"), key("End"), key("ArrowLeft")]) {
        act();
        seen.push(slides.filter((slide) => slide.offsetHeight).map(shows));
      }
      document.body.textContent = JSON.stringify([document.querySelector("h1").textContent, seen]);
    }</script>"""
    page.write_text(page.read_text() + probe)
    title, seen = json.loads(html.unescape(body_in_chromium(stage, page)))
    assert title == f"Review of {folder.name}"
    shown = [moves[0], moves[1], guess, moves[-1], moves[-2]]
    assert seen == [[[f"game-0001, move {m['move']}: {m['kind']}", 308]] for m in shown]
