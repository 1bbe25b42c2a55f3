"""Builds the download for Windows, and uses it under Wine as a person would."""

import contextlib
import json
import struct
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

from tests.live.stage import open_stage, until

ROOT = Path(__file__).parents[1]
ZIP = ROOT / "build" / "sweepbot-windows.zip"
SHOT = ROOT / "tests" / "data" / "winemine.png"
# Wine's own C runtime lacks a function that numpy needs.
OVERRIDES = "mscoree,mshtml,winemenubuilder.exe=;winedbg.exe=d;ucrtbase=n,b"
MOST_GAMES = 6  # a guess loses about one Beginner game in ten


@contextlib.contextmanager
def new_windows():
    """A screen, a Wine prefix that has never been used, and the folder unzipped in it."""
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        prefix = stage.folder / "wine"
        stage.env |= dict.fromkeys(("WINEPREFIX", "MINES_WINEPREFIX"), str(prefix))
        stage.env["WINEDLLOVERRIDES"] = OVERRIDES
        del stage.env["SWEEPBOT_HOME"]
        # It starts Wine's own processes too, so the first command is not charged for them.
        stage.launch("winemine", "beginner")
        stage.run("wine", "winecfg", "-v", "win10")
        downloads = prefix / "drive_c" / "My games" / "Сапёр 扫雷"
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(downloads)
        yield stage, downloads / "sweepbot"


def sweepbot(stage, folder, *arguments):
    """The JSON lines of a command that must succeed with nothing to compile."""
    command = "wine", folder / "sweepbot.exe", *arguments, "--json"
    # The variables of another Python must make no difference.
    env = stage.env | {"PYTHONHOME": r"C:\other", "PYTHONPATH": r"C:\other"}
    done = subprocess.run(command, env=env, cwd=folder, input=b"", capture_output=True, timeout=300)
    assert done.returncode == 0 and b"Compiling" not in done.stderr, done
    return [json.loads(line) for line in done.stdout.splitlines()]


def contents(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    size, longest = sum(f.stat().st_size for f in files), max(len(str(f)) for f in files)
    print(
        f"  {ZIP.stat().st_size / 1e6:.1f} MB; unzipped, {size / 1e6:.0f} MB in {len(files)} files,"
        f" whose paths have up to {longest - len(str(folder))} characters",
        flush=True,
    )
    assert ZIP.stat().st_size <= 150e6
    assert not [f for f in files if {"mouseinfo", "pymsgbox"} & set(f.parts)]
    for package in folder.glob("python/Lib/site-packages/*.dist-info"):
        licensed = {file.stem.replace("-", "_") for file in (folder / "licenses").iterdir()}
        assert package.stem.startswith("sweepbot") or package.stem.replace("-", "_") in licensed
    assert opens_a_console(folder / "sweepbot.exe")
    assert not opens_a_console(folder / "sweepbot-window.exe")


def opens_a_console(program):
    """By the subsystem in its PE header."""
    data = program.read_bytes()
    (header,) = struct.unpack_from("<I", data, 0x3C)
    return struct.unpack_from("<H", data, header + 92) == (3,)


def first_solve(stage, folder):
    (folder / "снимок 1.png").write_bytes(SHOT.read_bytes())
    seconds = []
    for _ in range(2):
        start = time.perf_counter()
        (analysis,) = sweepbot(stage, folder, "solve", "снимок 1.png")
        seconds.append(time.perf_counter() - start)
        assert analysis["safe"] or analysis["guess"]
    first, second = seconds
    print(f"  solve: {first:.2f} s at first, then {second:.2f} s", flush=True)
    assert first <= 2 * second


def commands(stage, folder):
    """Between them they start other processes, Tk, the networks, the capture and the mouse."""
    sweepbot(stage, folder, "bench", "--games", "20", "--jobs", "2")
    sweepbot(stage, folder, "read", "снимок 1.png", "--no-profiles")
    checks = sweepbot(stage, folder, "doctor")
    print(f"  doctor passes: {', '.join(line['check'] for line in checks)}", flush=True)
    lines = sweepbot(stage, folder, "play", "--games", str(MOST_GAMES))
    results = [line["result"] for line in lines if line["type"] == "game"]
    print(f"  play: {results}", flush=True)
    assert "won" in results and has_a_best_time(stage)


def window_wins(stage, folder):
    assert not has_a_best_time(stage)
    # With no streams at all, as after a double click.
    stage.start("wine", "start", "/unix", folder / "sweepbot-window.exe")
    window, game = stage.window("^sweepbot$", seconds=60), stage.window("^WineMine$")
    for attempt in range(1, MOST_GAMES + 1):
        stage.wait_until_still(2)
        stage.xdotool("windowactivate", "--sync", window, "key", "alt+p")
        if wait_for_a_win(stage, seconds=45):
            print(f"  the window won WineMine, with {attempt} presses of Alt+P", flush=True)
            return
        stage.xdotool("windowactivate", "--sync", game, "key", "F2")
    raise AssertionError(f"WineMine saw no win after {MOST_GAMES} presses of Alt+P")


def wait_for_a_win(stage, seconds):
    """By WineMine's own word: it asks for the winner's name, and then stores the time."""
    asking = "search", "--onlyvisible", "--name", "^Congratulations"
    with contextlib.suppress(AssertionError):
        until(lambda: time.sleep(1) or stage.xdotool(*asking) or has_a_best_time(stage), seconds)
        return True
    return False


def has_a_best_time(stage):
    values = stage.run("wine", "reg", "query", r"HKCU\Software\Microsoft\WinMine").splitlines()
    return any(int(line.split()[-1], 16) < 999 for line in values if line.strip()[:4] == "Time")


def build():
    ZIP.parent.mkdir(exist_ok=True)
    subprocess.run([ROOT / "scripts" / "windows-zip", ZIP], check=True)


def in_a_terminal():
    with new_windows() as (stage, folder):
        contents(folder)
        first_solve(stage, folder)
        commands(stage, folder)


def by_the_window():
    with new_windows() as (stage, folder):
        window_wins(stage, folder)


def unzipped():
    build()
    in_a_terminal()
    by_the_window()
