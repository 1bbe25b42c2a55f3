"""A person at a real client, with `sweepbot assist` beside them."""

import contextlib
import shlex
import subprocess
import sys
import time

import numpy as np
from PIL import ImageColor

from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.render.advice.sprites import INK
from sweepbot.vision.controls import find_control
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame
from tests.live.browser import PAGES, Page
from tests.live.records import confirm
from tests.live.stage import Bot, until

PARKED = (1270, 450)  # off every window
NOT_SHOWN = "The game has not shown that click."


class Sitting:
    """A client with a fresh board. Our reader only tells the person where its cells are."""

    def __init__(self, stage, client, level="beginner", **options):
        self.stage, self.client, self.bot = stage, client, None
        self.page = Page(stage, client, **options) if client in PAGES else None
        self.window = self.page.window if self.page else stage.launch(client, level, **options)
        self.point_at(PARKED)
        self.find_cells()

    def find_cells(self):
        profiles = load_library().profiles.values()
        self.grid = read_frame(Frame(self.stage.screenshot()), profiles).grid

    def assist(self, *options, module="sweepbot"):
        self.bot = Bot(self.stage, ["assist", "--yes", *options], module)
        self.bot.hear("Watching")
        self.next_line(0)
        return self.bot

    def assist_in_a_terminal(self, geometry):
        """Returns the terminal's window."""
        self.bot = TerminalBot(self.stage, geometry)
        self.next_line(0, seconds=60)
        return self.stage.window("^terminal$")

    @property
    def advice(self):
        return [line for line in self.bot.lines if line["type"] == "advice"]

    @property
    def games(self):
        return [line for line in self.bot.lines if line["type"] == "game"]

    def next_line(self, count, seconds=10):
        """Waits for a line after the first `count`, and returns the last."""
        try:
            # A verdict on a loss comes just before the game's own line.
            until(lambda: any(line["type"] != "move" for line in self.bot.lines[count:]), seconds)
            return self.bot.lines[-1]
        except AssertionError:
            raise AssertionError(f"assist said nothing new: {self.bot.said[-1500:]}") from None

    def after(self, action, *arguments):
        """The line that an action of the person's brings."""
        count = len(self.bot.lines)
        action(*arguments)
        return self.next_line(count)

    def press(self, *keys):
        self.stage.xdotool("key", *keys)

    def point_at(self, point):
        self.stage.xdotool("mousemove", *point)

    def centre(self, cell):
        return self.grid.cell_box(cell).centre

    def click(self, cell, button=1):
        self.stage.xdotool("mousemove", *self.centre(cell), "sleep", 0.05, "click", button)

    def play(self, advice):
        self.click(advice["cell"], 1 if advice["action"] == "open" else 3)

    def pointer(self):
        x, y, *_ = self.stage.xdotool("getmouselocation").split()
        return int(x[2:]), int(y[2:])

    def focused(self):
        return self.stage.xdotool("getactivewindow").strip()

    def picture(self, cell=None):
        box = self.grid.cell_box(cell) if cell else self.grid.box
        return Frame(self.stage.screenshot()).crop(box).pixels

    def paint(self, cell=None):
        """Where the dark edges of the overlay's marks are."""
        return (self.picture(cell) == ImageColor.getrgb(INK)[::-1]).all(axis=2)

    def holds_still(self, seconds):
        """Whether the board, with the overlay on it, is the same in every look for that long."""
        first, deadline = self.picture(), time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not np.array_equal(first, self.picture()):
                return False
        return True

    def win(self, key="F8"):
        """By keys alone, in as many games as it takes. Only a step plays a guess."""
        while (line := self.bot.lines[-1]).get("result") != "won":
            if line["type"] == "game":
                assert line["lost_on_guess"] or line["stop_reason"] == "unclear_result", line
                self.start_next_game()
            else:
                is_guess = line["reason"]["rule"] in ("forced", "guess")
                self.after(self._step, "F8" if is_guess else key)
        self.confirm_win()

    def _step(self, key):
        """A click gets lost now and then. Assist says so, and the person asks again."""
        lines, notices = len(self.bot.lines), self.bot.said.count(NOT_SHOWN)
        self.press(key)
        with contextlib.suppress(AssertionError):  # `after` has more to say about that
            until(lambda: self.bot.lines[lines:] or self.bot.said.count(NOT_SHOWN) > notices, 10)
        if not self.bot.lines[lines:] and self.bot.said.count(NOT_SHOWN) > notices:
            self.press(key)

    def start_next_game(self):
        self.close_dialogs()
        self.stage.wait_until_still(1.1 if self.client == "winemine" else 0.3)
        if self.page:
            self.after(self.page.start_next_game)
        elif (way := self._profile.new_game[0]) == "click":
            skin, screen = self._profile.skins[0], Frame(self.stage.screenshot())
            control = find_control(screen, map(load_image, skin.pictures("new-game")))
            self.after(self.stage.xdotool, "mousemove", *control, "click", 1)
        else:
            self.after(self.press, way.replace("f", "F"))
        self.point_at(PARKED)

    def close_dialogs(self):
        dialogs = () if self.page else self._profile.dialogs
        for dialog in (d for d in dialogs if d.after == self.games[-1]["result"]):
            for key in dialog.keys:
                self.stage.wait_until_still(0.7)
                self.press({"enter": "Return", "esc": "Escape"}[key])

    @property
    def _profile(self):
        return load_library().profiles[self.client]

    def confirm_win(self):
        """By the client's own record, once the person has closed its dialogs."""
        results = [game["result"] for game in self.games]
        assert results[-1] == "won"
        if self.page:
            assert self.page.results(len(results))[-1] == "won"
            return
        self.close_dialogs()
        self.stage.wait_until_still(0.3)
        confirm(self.stage, self.client, results)


class TerminalBot(Bot):
    """`sweepbot assist --json` in an xterm, whose keyboard is its standard input."""

    def __init__(self, stage, geometry):
        self._out = self._err = stage.folder / "terminal.out"
        self._out.touch()
        command = shlex.join([sys.executable, "-m", "sweepbot", "assist", "--json"])
        shell = "sh", "-c", f"{command} > {shlex.quote(str(self._out))}"
        xterm = "xterm", "-T", "terminal", "-geometry", geometry, "-e"
        self.process = stage.start(*xterm, *shell, stdin=subprocess.DEVNULL)
