"""Games of our own with the habits of real clients, played with no profile."""

import time
from itertools import pairwise

import pytest

from tests.live.browser import HabitPage
from tests.live.programs.launch import PollingGame, TerminalGame
from tests.live.stage import until

pytestmark = pytest.mark.live


def play(stage, *options):
    return stage.sweepbot("play", "--yes", *options)


def results(bot):
    return [game["result"] for game in bot.finish()]


@pytest.mark.parametrize(
    "habits",
    [
        "win-moves-board drag",
        "flags-win emoji-flags",
        "redraw",
        "pictures start-mark",
        "emoji",
        "slow",
        "spent-flags",
    ],
)
def test_a_page_is_won_with_no_stray_or_late_input(stage, habits):
    page = HabitPage(stage, *habits.split())
    assert results(play(stage)) == page.results(1) == ["won"]
    report = page.report()
    assert (report.stray, report.drags, report.keys) == (0, 0, 0)


@pytest.mark.parametrize("habit", ["menu", "count-down"])
def test_a_right_click_that_does_harm_is_undone_and_not_repeated(stage, habit):
    page = HabitPage(stage, habit)
    bot = play(stage)
    assert results(bot) == page.results(1) == ["won"]
    assert "without flags" in bot.said
    report = page.report()
    assert (report.stray, report.flags, report.menus) == (0, 0, habit == "menu")


@pytest.mark.parametrize("cover", ["dialog", "alert"])
def test_a_first_click_on_a_mine_is_a_loss_under_a_dialog(stage, cover):
    page = HabitPage(stage, "first-mine", "one-mine-shown", cover)
    assert results(play(stage)) == ["lost"] == page.results(1)


@pytest.mark.parametrize("look", ["pause-cover", "pause-dim", "pause-covered"])
def test_a_paused_game_is_the_same_game(stage, look):
    page = HabitPage(stage, look, width=16, height=16, mines=40)
    bot = play(stage, "--delay", 0.02)
    until(page.has_flags, 60, "the game to begin")
    stage.xdotool("key", "p")
    bot.hear("Waiting for the board")
    presses = page.report().presses
    time.sleep(1)
    assert page.report().presses == presses
    stage.xdotool("key", "p")
    assert results(bot) == page.results(1) == ["won"]


@pytest.mark.parametrize("habit", ["chord-primary", "chord-middle"])
def test_it_finds_out_how_a_stranger_chords_and_holds_no_button(stage, habit):
    page = HabitPage(stage, habit, width=16, height=16, mines=40)
    assert results(play(stage)) == page.results(1) == ["won"]
    report = page.report()
    assert (report.chords > 3, report.stray) == (True, 0)


@pytest.mark.parametrize("habit", ["faces first-mine", "modal"])
def test_the_person_starts_one_game_and_the_bot_the_rest(stage, habit):
    page = HabitPage(stage, *habit.split())
    bot = play(stage, "--games", 3)
    bot.hear("Start the next game")
    page.start_next_game()
    assert results(bot) == page.results(3)
    assert (bot.said.count("Start the next game"), page.report().stray) == (1, 0)


@pytest.mark.parametrize("is_held", [False, True])
def test_a_game_that_polls_the_mouse_is_won(stage, is_held):
    game = PollingGame(stage, hz=30, held=is_held)
    assert results(play(stage)) == game.results(1) == ["won"]
    opened = [press["cell"] for press in game.events("press") if press["button"] == 1]
    trials = [(click["cell"], click["applied"]) for click in game.events("misplaced")]
    assert all(trial in pairwise(opened) for trial in trials), "it fell on a cell not to be opened"
    assert len(trials) <= len(opened) / 2
    assert not game.events("stray")


def test_an_empty_ruled_grid_in_a_terminal_is_played_and_not_called_won(stage):
    game = TerminalGame(stage)
    (ended,) = play(stage).finish()
    assert ([ended["result"]], ended["clicks"] > 0) == (game.results(1), True)
