"""Our own pages, in a real Chromium window with no network."""

import json
import math
import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from tests.live.stage import until

PAGES = ("classic", "meadow", "night")
NEW_GAME_BUTTONS = {"classic": (150, 143), "meadow": (163, 322)}  # in the window
EXPERT = {"width": 30, "height": 16, "mines": 99}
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


@dataclass(frozen=True)
class Report:
    """What habits.html has seen since it loaded. Its own menu and alert() hide input from it."""

    results: list
    presses: int
    stray: int  # presses off the cells and buttons, or on a paused, covered or moved board
    late: int  # presses on the cells of a finished game that is still in plain view
    chords: int  # those that opened something
    drags: int  # clicks that a movement cancelled
    menus: int
    keys: int
    held_ms: int  # the longest that a button was down
    flags: int  # on the board now
    opened: int
    paused: int
    x: float  # the top left cell's centre, on the screen
    y: float
    pitch: float
    control_x: float  # the button of the box that is showing, or else the new-game control
    control_y: float


class HabitPage(Page):
    """habits.html, with any of the habits that pages/habits.js lists."""

    def __init__(self, stage, *habits, **options):
        super().__init__(stage, "habits", habit=",".join(habits), **options)
        assert "unknown=" not in self._title(), self._title()

    def _title(self):
        return self._stage.xdotool("getwindowname", self.window)

    def has_flags(self):
        return "flags=0" not in self._title()

    def report(self):
        """The page's account, once that holds still: Chromium passes a title on late."""
        last = None
        while (title := self._title()) != last:
            last = title
            time.sleep(0.4)
        _, letters, words, _ = title.split(":")
        facts = {name: json.loads(value) for name, value in (w.split("=") for w in words.split())}
        return Report([{"w": "won", "l": "lost"}[letter] for letter in letters], **facts)

    def click(self, *cells, button=1):
        """As a person would, wherever the board is now."""
        now = self.report()
        for x, y in cells:
            self._click_at(now.x + x * now.pitch, now.y + y * now.pitch, button)

    def start_next_game(self):
        """Clicks the new-game control, or the button of the box that is showing."""
        now = self.report()
        self._click_at(now.control_x, now.control_y, 1)

    def _click_at(self, x, y, button):
        self._stage.xdotool("mousemove", round(x), round(y), "sleep", 0.05, "click", button)


def calibrate(stage, page, *options):
    """Runs `sweepbot calibrate`, and starts a game whenever it asks."""
    bot, answered = stage.sweepbot("calibrate", page.name, "--yes", *options), 0

    def requests():
        return bot.said.count("Start the next game")

    while until(lambda: bot.process.poll() is not None or requests() > answered, 180):  # noqa: B023
        if bot.process.poll() is not None:
            break
        answered += 1
        page.start_next_game()
    return bot.finish()[-1]
