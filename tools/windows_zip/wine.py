"""Runs the folder's own Python under Wine, since only it can compile for itself."""

import os
import subprocess
import sys
from pathlib import Path

WORK = Path(__file__).parents[2] / ".venv" / "windows-zip"  # what is kept between builds


def run_python(folder: Path, *arguments: str | Path) -> None:
    env = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY") and "NUMBA" not in k}
    env |= {
        "WINEPREFIX": str(WORK / "wine"),
        "WINEDEBUG": "-all",
        # Wine's own C runtime lacks a function that numpy needs.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;winedbg.exe=d;ucrtbase=n,b",
        "LC_ALL": "C.UTF-8",
    }
    words = [windows_path(word) if isinstance(word, Path) else word for word in arguments]
    python = [folder / "python" / "python.exe", "-B", *words]
    try:
        for command in (["winecfg", "-v", "win10"], python):
            # Under Wine, Python dies at the start if one of its streams is a file.
            done = subprocess.run(["wine", *command], env=env, input=b"", capture_output=True)
            if done.returncode:
                said = (done.stdout + done.stderr).decode(errors="replace")
                sys.exit(f"{said}\n{command[0]} failed under Wine, with status {done.returncode}.")
    finally:
        subprocess.run(["wineserver", "--kill"], env=env)


def compile_bytecode(folder: Path, sources: Path) -> None:
    """Or the first start would be slow. Unzipping shifts the files' times, so none is checked."""
    options = "-q", "-j0", "--invalidation-mode", "unchecked-hash", "-s", folder
    run_python(folder, "-m", "compileall", *options, sources)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")
