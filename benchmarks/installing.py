"""Installs the last commit outside the checkout, and lets the demo play."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def from_wheel_and_git():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    with tempfile.TemporaryDirectory() as folder:

        def run(*command):
            options = {"cwd": folder, "env": env | {"SWEEPBOT_HOME": folder}, "check": True}
            return subprocess.run(command, stdout=subprocess.PIPE, **options).stdout

        address = f"git+{ROOT.as_uri()}"
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", address)
        for name, source in (("wheel", next(Path(folder).glob("*.whl"))), ("git", address)):
            run(sys.executable, "-m", "venv", name)
            run(f"{name}/bin/pip", "install", "--quiet", source)
            game = json.loads(run(f"{name}/bin/sweepbot", "demo", "--json"))
            print(f"  from {name}: {game['result']}", flush=True)
            assert game["result"] == "won"
