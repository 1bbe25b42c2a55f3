"""A person at the window, made of xdotool."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from sweepbot.coaching.reviewing import review_game
from sweepbot.desktop.x11.connection import connect
from sweepbot.frame import Box
from sweepbot.game.position import Position
from sweepbot.game.summary import summarise
from sweepbot.history.store import History
from tests.live.stage import until

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"


class Window:
    def __init__(self, stage, env=None, command=("window",), **options):
        self.stage, self._file = stage, stage.folder / f"window-{id(self)}.json"
        self.home = Path(stage.env["SWEEPBOT_HOME"])
        self.home.mkdir(exist_ok=True)
        if options:
            lines = (f"{key} = {json.dumps(value)}\n" for key, value in options.items())
            (self.home / "window.toml").write_text("version = 1\n" + "".join(lines))
        watched = sys.executable, "-m", "tests.live.watched_window", self._file
        self.process = stage.start(*watched, *command, cwd=ROOT, env=env)
        until(self._file.exists, 60, what="the window")
        self.id = stage.window("^sweepbot$")
        self.focus()

    @property
    def _state(self):
        return json.loads(self._file.read_text())

    @property
    def box(self):
        return Box(*self._state["box"])

    @property
    def text(self):
        return "\n".join(text for text, _ in self._state["texts"])

    @property
    def position(self):
        return (board := self._state["board"]) and Position.parse(board["position"])

    def marked(self, shape):
        return {(x, y) for x, y, kind in self._state["board"]["marks"] if kind == shape}

    def see(self, words, seconds=30):
        try:
            until(lambda: words in self.text, seconds)
        except AssertionError:
            raise AssertionError(f"{words!r} is not in:\n{self.text}") from None

    @property
    def is_snipping(self):
        return self._state["focus"].startswith(".!snipper")

    def await_snipper(self):
        until(lambda: self.is_snipping, what="the picture of the screen")

    def place_of(self, text):
        def find():
            return next((Box(*box) for words, box in self._state["texts"] if words == text), None)

        return until(find, what=repr(text))

    def focus(self):
        self.stage.xdotool("windowactivate", "--sync", self.id)

    def press(self, *keys):
        self.stage.xdotool("key", "--delay", 40, *keys)

    def tab_to(self, text):
        """Presses Tab until the button with that text has the focus."""
        for _ in range(12):
            before = self._state["focus"]
            if self._state["focused_text"] == text:
                return
            self.press("Tab")
            until(lambda before=before: self._state["focus"] != before, what="the focus to move")
        raise AssertionError(f"Tab does not reach {text!r}")

    def choose_file(self, title, path):
        """In Tk's own dialog."""
        self.stage.xdotool("windowactivate", "--sync", self.stage.window(f"^{title}$"))
        self.press("ctrl+slash")
        self.stage.xdotool("type", str(path))
        self.press("Return")

    def click(self, text):
        self.stage.xdotool("mousemove", *self.place_of(text).centre, "click", 1)

    def click_cell(self, cell):
        first = Box(*self._state["board"]["first_cell"])
        centre = first.moved((cell[0] * first.width, cell[1] * first.height)).centre
        self.stage.xdotool("mousemove", *centre, "click", 1)

    def drag(self, box):
        self.stage.xdotool("mousemove", box.left, box.top, "mousedown", 1)
        self.stage.xdotool("mousemove", box.right, box.bottom, "sleep", 0.1, "mouseup", 1)

    def paste(self, picture):
        self.stage.start("xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", picture)
        ask, data = ("xclip", "-o", "-selection", "clipboard"), Path(picture).read_bytes()
        until(lambda: self.stage.run(*ask, "-t", "image/png") == data.decode(errors="replace"))
        self.press("ctrl+v")

    def processes(self):
        """Its own, and all that have descended from it."""
        found = [self.process.pid]
        for pid in found:
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                found += map(int, children.read_text().split())
        return found


def fill_history(stage, records):
    with patch.dict(os.environ, SWEEPBOT_HOME=stage.env["SWEEPBOT_HOME"]), History() as history:
        for number, record in enumerate(records):
            record.played_at = 1_790_000_000 + 400 * number
            kinds = (move.judgement.kind for move in review_game(record).moves)
            history.add(record, summarise(record, kinds))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def server_of(stage):
    with patch.dict(os.environ, DISPLAY=stage.display):
        return closing(connect())


def window_box(stage, window):
    """Of a client's own window, by the X server."""
    with server_of(stage) as display:
        client = display.create_resource_object("window", int(window))
        corner, size = display.screen().root.translate_coords(client, 0, 0), client.get_geometry()
        return Box(corner.x, corner.y, size.width, size.height)
