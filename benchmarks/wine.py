"""The Windows code, run by a Windows Python under Wine. Needs micromamba, to fetch that Python."""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import tomllib
from pathlib import Path

from tests.live.records import confirm
from tests.live.stage import open_stage, until

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".venv" / "windows"
PYTHON, SITE = FOLDER / "python" / "python.exe", FOLDER / "site"
WINE = "/usr/lib/wine/wine64"


def install():
    """pip picks wheels for Windows, but would judge markers by this system, so uv installs."""
    if not PYTHON.exists():
        assert shutil.which("micromamba"), "this run needs micromamba"
        windows = "--platform", "win-64", "-c", "conda-forge", "python=3.11"
        subprocess.run(["micromamba", "create", "-qy", "-p", PYTHON.parent, *windows], check=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "uv"], check=True)
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    target = "--python-platform", "windows", "--python-version", "3.11", "--target", SITE
    # Later releases of these two load libraries built with Rust, which Wine 8 lacks a DLL for.
    wanted = ROOT, "typer<0.20", "hypothesis<6.140", "pytest", *extras["cluster"], *extras["plots"]
    uv = sys.executable, "-m", "uv", "pip", "install", "--quiet", "--reinstall-package", "sweepbot"
    subprocess.run([*uv, *target, *wanted], check=True)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Python:
    """Its streams stay on pipes: under Wine it dies at the start if one is a file."""

    def __init__(self, stage, *arguments):
        env = {
            "PYTHONPATH": windows_path(SITE),
            "WINEPATH": windows_path(PYTHON.parent / "Library" / "bin"),
            "SWEEPBOT_HOME": windows_path(stage.folder / "sweepbot-home"),
            # Wine's own C runtime lacks a function that numpy needs.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b",
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = stage.start(WINE, PYTHON, *arguments, env=env, cwd=ROOT, **pipes)
        self.said = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.said.append(line.decode(errors="replace").rstrip())

    def lines(self, *kinds):
        found = (json.loads(line) for line in self.said if line.startswith("{"))
        return [line for line in found if line["type"] in kinds]

    def finish(self, status=0, seconds=300):
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        self._reader.join(2)
        assert self.process.returncode == status, "\n".join(self.said)
        return self


def sweepbot(stage, *arguments):
    return Python(stage, "-m", "sweepbot", *arguments, "--json")


@contextlib.contextmanager
def winemine():
    with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
        stage.launch("winemine", "beginner")
        stage.run(WINE, "winecfg", "-v", "win10")
        yield stage


def back_end():
    with winemine() as stage:
        trial = Python(stage, windows_path(ROOT / "tests" / "desktop" / "on_windows.py"))
        until(lambda: trial.said or trial.process.poll(), 100, "the trial")
        stage.xdotool("key", "shift+Escape")
        trial.finish(seconds=20)
        print("  clicks, keys, a menu, a dialog and Shift+Esc work", flush=True)


def playing():
    with winemine() as stage:
        results = [
            g["result"] for g in sweepbot(stage, "play", "--games", 5).finish().lines("game")
        ]
        confirm(stage, "winemine", results)
        print(f"  play: {results}", flush=True)
        assert "won" in results


def examining():
    with winemine() as stage:
        checks = sweepbot(stage, "doctor").finish().lines("check")
        print(f"  doctor passes: {', '.join(line['check'] for line in checks)}", flush=True)


def assisting():
    with winemine() as stage:
        bot, results = sweepbot(stage, "assist"), []
        until(lambda: bot.lines("advice") or bot.process.poll(), 200, "the first advice")
        assert sweepbot(stage, "play").finish(1).lines("error")[0]["code"] == "busy"
        while "won" not in results:
            told = bot.lines("advice", "game")
            stage.xdotool("key", "F2" if told[-1]["type"] == "game" else "F8")
            until(lambda told=told: bot.lines("advice", "game") != told, 10, bot.said)
            results = [game["result"] for game in bot.lines("game")]
        steps = len(bot.lines("advice"))
        stage.xdotool("key", "F9")
        bot.finish(130)
        stage.xdotool("key", "Return", "sleep", "1", "key", "Return", "sleep", "1")
        confirm(stage, "winemine", results)
        print(f"  assist: {results} in {steps} steps of F8; F9 stopped it", flush=True)


def headless_tests():
    with winemine() as stage:
        # Under Wine 8 even a bare Dask cluster never starts.
        options = "-q", "--tb=short", "-p", "no:cacheprovider", "-k", "not test_cluster"
        tests = Python(stage, "-m", "pytest", *options).finish(seconds=1200)
        print(f"  pytest: {tests.said[-1]}", flush=True)


def windows():
    install()
    back_end()
    playing()
    examining()
    assisting()
    headless_tests()
