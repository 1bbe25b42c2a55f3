"""Installs the last commit outside the checkout, and uses it there."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.live.stage import open_stage

ROOT = Path(__file__).parents[1]
SHOT = ROOT / "tests" / "data" / "winemine.png"
PACKAGE_FOLDERS = "bot", "templates", "calibration"


def run(folder, *command):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    options = {"cwd": folder, "env": env | {"SWEEPBOT_HOME": str(folder)}, "check": True}
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, **options).stdout


def sweepbot(venv, *arguments):
    printed = run(venv, venv / "bin" / "sweepbot", *arguments, "--json")
    return [json.loads(line) for line in printed.splitlines()]


@contextlib.contextmanager
def installed():
    """Two new environments: one has sweepbot from a wheel, and one from a git URL."""
    with tempfile.TemporaryDirectory() as name:
        folder, address = Path(name), f"git+{ROOT.as_uri()}"
        run(folder, sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", address)
        sources = {folder / "wheel": next(folder.glob("*.whl")), folder / "git": address}
        for venv, source in sources.items():
            run(folder, sys.executable, "-m", "venv", venv)
            run(folder, venv / "bin" / "pip", "install", "--quiet", source)
        yield list(sources)


def weights_are_found(venv):
    (package,) = venv.glob("lib/*/site-packages/sweepbot")
    files = run(ROOT, "git", "ls-tree", "-rz", "--name-only", "HEAD", *PACKAGE_FOLDERS)
    names = [name.removeprefix("bot/") for name in files.split("\0") if name]
    missing = [name for name in names if not (package / name).is_file()]
    assert not missing, missing
    # With no profile the reader needs its networks, and on Expert the solver needs its own.
    sweepbot(venv, "check", SHOT, "--no-profiles")
    sweepbot(venv, "bench", "--level", "expert", "--games", "20", "--jobs", "1")
    weights = [Path(name).name for name in names if name.endswith((".onnx", ".npz"))]
    print(f"  from {venv.name}: all {len(names)} files, with {', '.join(weights)}", flush=True)


def demo_wins(venv):
    (game,) = sweepbot(venv, "demo")
    print(f"  from {venv.name}: the demo {game['result']}", flush=True)
    assert game["result"] == "won"


def window_opens(venv):
    with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
        with (log := stage.folder / "window.log").open("w") as errors:
            process = stage.start(venv / "bin" / "sweepbot", "window", cwd=folder, stderr=errors)
        try:
            stage.window("^sweepbot$", seconds=60)
            stage.wait_until_still(2)
        finally:
            print(said := log.read_text(), end="")
        assert process.poll() is None and "Traceback" not in said
    print(f"  from {venv.name}: the window opened", flush=True)


def from_wheel_and_git():
    with installed() as venvs:
        for check in (weights_are_found, demo_wins, window_opens):
            for venv in venvs:
                check(venv)
