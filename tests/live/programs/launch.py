"""Starts our small programs on a stage, and reads what they report."""

import json
import re
import sys
from pathlib import Path

from tests.live.programs import polling, terminal
from tests.live.stage import until

ROOT = Path(__file__).parents[3]
XTERM = "xterm", "-b", 0, "-bg", "black", "-fg", "gray80", "-fa", "DejaVu Sans Mono:pixelsize=17"


class Program:
    def _wait(self, stage, title):
        self._stage, self.window = stage, stage.window(title)
        until(lambda: self.events("ready"), what="the game")
        stage.wait_until_still(0.3)

    def events(self, kind):
        *whole, _ = self._log.read_text().split("\n")  # the last may be half written
        return [event for event in map(json.loads, whole) if event["event"] == kind]

    def results(self, count=0):
        """The program's own record, once it has that many games in it."""
        until(lambda: len(self.events("result")) >= count, what=f"{count} results from the game")
        return [event["result"] for event in self.events("result")]

    def click(self, *cells, button=1):
        """As a person would: the button is held, and the pointer stays for a while."""
        for cell in cells:
            press = "mousedown", button, "sleep", 0.1, "mouseup", button, "sleep", 0.1
            self._stage.xdotool("mousemove", "--window", self.window, *self.centre(cell), *press)

    def start_next_game(self):
        self._stage.xdotool("key", "n")


class PollingGame(Program):
    """polling.py. `options` are hz, width, height, mines and seed."""

    def __init__(self, stage, held=False, **options):
        self._log = stage.folder / "polling.log"
        words = _words(options) + (["--held"] if held else [])
        with self._log.open("w") as log:
            stage.start(sys.executable, "-m", polling.__name__, *words, stdout=log, cwd=ROOT)
        self._wait(stage, "^polling mines$")

    def centre(self, cell):
        """In the window."""
        x, y = (polling.PITCH * i + polling.PITCH // 2 for i in cell)
        return polling.LEFT + x, polling.TOP + y


class TerminalGame(Program):
    """terminal.py in an xterm. `options` are mines and seed."""

    def __init__(self, stage, width=9, height=9, **options):
        self._log = stage.folder / "terminal.log"
        self._log.write_text("")
        columns = 2 * terminal.LEFT + terminal.COLUMNS * width + 1
        rows = 2 * terminal.TOP + terminal.ROWS * height + 1
        window = "-T", "terminal mines", "-geometry", f"{columns}x{rows}+40+40"
        words = _words({"width": width, "height": height, **options})
        game = sys.executable, "-m", terminal.__name__, self._log, *words
        stage.start(*XTERM, *window, "-e", *game, cwd=ROOT)
        self._wait(stage, "^terminal mines$")
        size = re.search(r"(\d+)x(\d+)", stage.xdotool("getwindowgeometry", self.window))
        self._letter = int(size[1]) / columns, int(size[2]) / rows

    def centre(self, cell):
        """In the window."""
        column = terminal.LEFT + terminal.COLUMNS * cell[0] + 2.5
        row = terminal.TOP + terminal.ROWS * cell[1] + 1.5
        return round(column * self._letter[0]), round(row * self._letter[1])


def _words(options):
    return [f"--{name}={value}" for name, value in options.items()]
