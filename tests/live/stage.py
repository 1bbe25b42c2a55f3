"""A private screen with a window manager, real clients on it, and `sweepbot` as a command."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import mss
import numpy as np

from sweepbot.desktop.x11.server import private_display
from tests.live.titles import titles_given

LAUNCH = Path(__file__).with_name("launch.sh")
WINE_PREFIX = Path(__file__).parents[2] / ".venv" / "wine"  # slow to make, so it is kept
TITLES = {
    "gnome-mines": "^(Mines|Minen)$",
    "kmines": "^kmines$",
    "xbomb": "^XBomb",
    "xdemineur": "mineur$",
    "ace-minesweeper": "ace-minesweeper$",
    "sgt-mines": "^Mines$",
    "winemine": "^WineMine$",
}


def until(condition, seconds=20, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def open_stage(folder, size=(1280, 900), manager="openbox"):
    with contextlib.ExitStack() as stack:
        yield Stage(stack, Path(folder), stack.enter_context(private_display(*size)), manager)


class Stage:
    def __init__(self, stack, folder, display, manager):
        self._stack, self.folder, self.display = stack, folder, display
        self.home = folder / "client-home"
        self.home.mkdir(parents=True)
        path = os.pathsep.join([str(folder), os.environ["PATH"], "/usr/games"])
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("QT_QPA")} | {
            "DISPLAY": display,
            "PATH": path,
            "LC_ALL": "C.UTF-8",
            "SWEEPBOT_HOME": str(folder / "sweepbot-home"),
            "MINES_HOME": str(self.home),
            "MINES_WINEPREFIX": str(WINE_PREFIX),
            "WINEPREFIX": str(WINE_PREFIX),
            "WINEDEBUG": "-all",
        }
        ready, config = folder / "manager-is-up", folder / "i3.conf"
        if manager == "i3":
            config.write_text(f"# i3 config file (v4)\nfont fixed\nexec touch {ready}\n")
            self.start("i3", "-c", config, env={"XDG_RUNTIME_DIR": str(folder)})
        else:
            self.start("openbox", "--startup", f"touch '{ready}'", env={"HOME": str(self.home)})
        until(ready.exists, what=manager)

    def start(self, *command, env=None, **options):
        """Starts a process that ends with the stage."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen(
            [*map(str, command)],
            env=self.env | (env or {}),
            start_new_session=True,
            **quiet | options,
        )
        self._stack.callback(_end, process)
        return process

    def run(self, *command, timeout=60, **options):
        words = [*map(str, command)]
        done = subprocess.run(words, env=self.env, capture_output=True, timeout=timeout, **options)
        return done.stdout.decode(errors="replace")

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def launch(self, client, level, **env):
        """Starts a client, and returns its window's id once its picture holds still."""
        program = "wine" if client == "winemine" else client
        assert shutil.which(program, path=self.env["PATH"]), (
            f"{program} is missing: run scripts/test"
        )
        if client == "xbomb":
            self._copy_xbomb()
        if client == "kmines":
            self.dialogs = self._stack.enter_context(titles_given(self.display))
        if client == "winemine":
            self._stack.callback(self.run, "wineserver", "-k")
        self.start(LAUNCH, client, level, env=env)
        window = self.window(TITLES[client], seconds=120)
        # The launcher chooses some levels by keys, after the window is up.
        self.wait_until_still(1.2 if client in ("ace-minesweeper", "gnome-mines") else 0.3)
        return window

    def window(self, title, seconds=20):
        search = ("search", "--onlyvisible", "--name", "--class", title)
        return until(lambda: self.xdotool(*search).split(), seconds, f"a window {title}")[-1]

    def screenshot(self):
        with mss.MSS(display=self.display) as screen:
            return np.array(screen.grab(screen.monitors[0]))[..., :3].copy()

    def wait_until_still(self, seconds):
        """A ticking clock changes too few pixels to count."""
        last, since = self.screenshot(), time.monotonic()
        while time.monotonic() - since < seconds:
            time.sleep(0.05)
            if np.count_nonzero((picture := self.screenshot()) != last) > 3000:
                last, since = picture, time.monotonic()

    def sweepbot(self, *arguments, **options):
        return Bot(self, arguments, **options)

    def _copy_xbomb(self):
        """A copy that keeps its scores in its own folder, not in the file that all users share."""
        shared = b"/var/games/xbomb/"
        program = Path(shutil.which("xbomb", path=self.env["PATH"])).read_bytes()
        assert shared in program
        (self.folder / "xbomb").write_bytes(program.replace(shared, b".".ljust(len(shared), b"/")))
        (self.folder / "xbomb").chmod(0o755)


class Bot:
    """A running `sweepbot ... --json`."""

    def __init__(self, stage, arguments, module="sweepbot", game=(), **options):
        self._out, self._err = (stage.folder / f"{id(self)}.{name}" for name in ("out", "err"))
        with self._out.open("w") as out, self._err.open("w") as err:
            as_installed = ["-P"] if module == "sweepbot" else []  # without the current folder
            command = sys.executable, *as_installed, "-m", module, *arguments, "--json", *game
            self.process = stage.start(*command, stdout=out, stderr=err, **options)

    @property
    def said(self):
        return self._err.read_text()

    @property
    def lines(self):
        *whole, _ = self._out.read_text().split("\n")  # the last may be half written
        return [json.loads(line) for line in whole]

    def hear(self, words):
        until(lambda: words in self.said, 90, f"{words!r}")

    def finish(self, status=0, seconds=120):
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        assert self.process.returncode == status, (
            f"{self.process.returncode} {self.said} {self.lines}"
        )
        return self.lines


def _end(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
