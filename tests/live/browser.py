"""Our own three pages, in a real Chromium window with no network."""

import json
import math
import os
import shutil
from pathlib import Path
from urllib.parse import urlencode

from tests.live.stage import until

PAGES = ("classic", "meadow", "night")
NEW_GAME_BUTTONS = {"classic": (150, 143), "meadow": (163, 322)}  # in the window
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def chromium():
    assert shutil.which("chromium"), "chromium is missing: run scripts/test"
    return [
        "chromium",
        *OFFLINE,
        *["--no-sandbox"] * (os.geteuid() == 0),  # as root it starts no other way
        *("--no-first-run", "--disable-gpu", "--test-type", "--password-store=basic"),
    ]


def body_in_chromium(stage, file):
    """What a page's body holds once its scripts have run."""
    options = "--headless", "--dump-dom", f"--user-data-dir={stage.folder / 'chromium'}"
    return stage.run(*chromium(), *options, file.as_uri()).split("<body>")[1].split("</body>")[0]


class Page:
    def __init__(self, stage, name, zoom=100, window=(1200, 860), **board):
        self._stage, self.name = stage, name
        profile = stage.folder / "chromium"
        (profile / "Default").mkdir(parents=True)
        level = math.log(zoom / 100, 1.2)  # Chromium counts zoom in steps of 20%
        preferences = {"partition": {"default_zoom_level": {"x": level}}}
        (profile / "Default" / "Preferences").write_text(json.dumps(preferences))
        self._address = Path(__file__).with_name("pages").joinpath(f"{name}.html").as_uri()
        stage.start(
            *chromium(),
            f"--user-data-dir={profile}",
            "--window-position=20,10",
            f"--window-size={window[0]},{window[1]}",
            f"{self._address}?{urlencode(board)}",
            env={"HOME": str(stage.home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"},
        )
        self.window = stage.window("^page:", seconds=60)
        stage.wait_until_still(0.8)

    def load(self, **board):
        self._stage.xdotool("key", "ctrl+l", "type", f"{self._address}?{urlencode(board)}\n")
        until(lambda: not self.results(), what="the page")
        self._stage.wait_until_still(0.8)

    def results(self, count=0):
        """The page's own record, once it has that many games in it."""

        def read():
            return self._stage.xdotool("getwindowname", self.window).split(":")[1]

        until(lambda: len(read()) >= count, what=f"{count} results from the page")
        return [{"w": "won", "l": "lost"}[letter] for letter in read()]

    def start_next_game(self):
        """As a person would, on a 9x9 board at 100% zoom."""
        self._stage.wait_until_still(1.2 if self.name == "meadow" else 0.2)
        if self.name == "night":
            self._stage.xdotool("key", "n")
        else:
            place = ("--window", self.window, *NEW_GAME_BUTTONS[self.name])
            self._stage.xdotool("mousemove", *place, "sleep", 0.2, "click", 1)


def calibrate(stage, page):
    """Runs `sweepbot calibrate`, and starts a game whenever it asks."""
    bot, answered = stage.sweepbot("calibrate", page.name, "--yes"), 0

    def requests():
        return bot.said.count("Show me how") + bot.said.count("Start the next game")

    while until(lambda: bot.process.poll() is not None or requests() > answered, 180):  # noqa: B023
        if bot.process.poll() is not None:
            break
        answered += 1
        page.start_next_game()
    return bot.finish()[-1]
