"""Runs of games on real clients, each in one command."""

import contextlib
import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.live.browser import PAGES, Page, calibrate
from tests.live.records import confirm
from tests.live.stage import TITLES, open_stage, until


@contextlib.contextmanager
def new_stage():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        open_stage(folder) as stage,
    ):
        yield stage


def report(title, games, note=""):
    """Prints a run's figures, and returns its results."""
    assert all(game["result"] == "won" or game["lost_on_guess"] for game in games), games
    wins = [game["seconds"] for game in games if game["result"] == "won"]
    median = f", median win {statistics.median(wins):.2f} s" if wins else ""
    guesses = sum(game["guesses"] for game in games)
    figures = f"won {len(wins)} of {len(games)}, {guesses} guesses{median}{note}"
    print(f"  {title:28}{games[0]['board']:11}{figures}", flush=True)
    return [game["result"] for game in games]


def close_dialogs(stage, client):
    """Those that follow a win."""
    keys = {"gnome-mines": ["Escape"], "kmines": ["Escape"], "winemine": ["Return"] * 2}
    stage.wait_until_still(1 if client in keys else 0.3)
    for key in keys.get(client, []):
        stage.xdotool("key", key, "sleep", 0.7)


def clients():
    for client in TITLES:
        for level, count in (("beginner", 20), ("expert", 20 if client == "sgt-mines" else 5)):
            with new_stage() as stage:
                stage.launch(client, level)
                bot = stage.sweepbot("play", "--games", count)
                _, status, usage = os.wait4(bot.process.pid, 0)
                assert (status, len(bot.lines)) == (0, count), (bot.said, bot.lines)
                results = report(client, bot.lines, f", {usage.ru_maxrss // 1024} MB")
                confirm(stage, client, results)
                assert client != "sgt-mines" or "lost" not in results


def without_profiles():
    """Nothing starts a next game here, so each try is a new client."""
    for client in TITLES:
        for _ in range(4):
            with new_stage() as stage:
                stage.launch(client, "beginner")
                games = stage.sweepbot("play", "--no-profiles", "--yes").finish()
                results = report(client, games)
                if results == ["won"]:  # the person closes what the bot may not
                    close_dialogs(stage, client)
                confirm(stage, client, results)
                if results == ["won"]:
                    break


def browser():
    for name in PAGES:
        for zoom in (80, 100, 125, 150, 200):
            with new_stage() as stage:
                page = Page(stage, name, zoom, seed=zoom)
                results = []
                while "won" not in results:
                    if results:
                        page.load(seed=zoom + 1000 * len(results))
                    games = stage.sweepbot("play", "--yes").finish()
                    results += report(f"{name} at {zoom}%", games)
                    assert results[-1:] == page.results(1)
    for name in PAGES:
        with new_stage() as stage:
            page = Page(stage, name)
            calibrate(stage, page)
            before = len(page.results())
            games = stage.sweepbot("play", "--games", 20).finish(seconds=600)
            assert report(f"{name}, calibrated", games) == page.results(before + 20)[before:]


def endurance(games=500):
    """The memory in use is noted after every game."""
    with new_stage() as stage:
        stage.launch("sgt-mines", "beginner")
        bot, megabytes = stage.sweepbot("play", "--games", games), {}
        while (done := len(bot.lines)) < games - 1:
            status = Path(f"/proc/{bot.process.pid}/status").read_text()
            megabytes[done] = int(status.split("VmRSS:")[1].split()[0]) / 1024
            until(lambda done=done: time.sleep(0.2) or len(bot.lines) > done, 30, "the next game")
        results = report("sgt-mines", bot.finish())
        confirm(stage, "sgt-mines", results)
        assert results == ["won"] * games
    marks = (min(megabytes, key=lambda done: abs(done - mark)) for mark in (10, 100, 300, games))
    print("  " + ", ".join(f"{megabytes[done]:.0f} MB after {done}" for done in marks))
