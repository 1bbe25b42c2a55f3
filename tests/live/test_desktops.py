"""`doctor`, `nest`, Wayland, and desktops that are set up in unusual ways."""

import contextlib
import getpass
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.live.records import scores
from tests.live.stage import LAUNCH, until

pytestmark = pytest.mark.live
NOBODY = 65534


def failures(bot, status):
    return {line["check"]: line["detail"] for line in bot.finish(status) if not line["passed"]}


def test_doctor_passes_with_a_left_handed_mouse_no_xauthority_and_the_pointer_in_a_corner(stage):
    stage.run("xmodmap", "-e", "pointer = 3 2 1")
    assert "1              3" in stage.run("xmodmap", "-pp")
    stage.xdotool("mousemove", 0, 0)
    doctor = stage.sweepbot("doctor", env={"XAUTHORITY": str(stage.folder / "missing")})
    assert failures(doctor, 0) == {}
    assert len(doctor.lines) == 7


def test_a_second_bot_is_refused_until_the_first_is_killed(stage):
    first = stage.sweepbot("play")
    first.hear("Waiting")
    assert stage.sweepbot("play").finish(1)[0]["code"] == "busy"
    first.process.kill()
    first.process.wait()
    assert (
        stage.sweepbot("demo", "--level", "beginner", "--solvable", "--seed", 1).finish()[0][
            "guesses"
        ]
        == 0
    )


@pytest.fixture
def wayland(stage):
    """The variables of a headless sway with its own Xwayland. sway will not run as root."""
    assert shutil.which("sway"), "sway is missing: run scripts/test"
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        (folder / "config").write_text(
            "output * resolution 1400x1000\ndefault_border none\nxwayland force\n"
            f"exec xhost +si:localuser:{getpass.getuser()} && "  # Xwayland admits its own user
            f"echo $WAYLAND_DISPLAY $DISPLAY > {folder}/displays\n"
        )
        os.chown(folder, user.get("user", -1), -1)
        env = {"XDG_RUNTIME_DIR": name, "HOME": name, "WLR_BACKENDS": "headless"}
        env |= {"WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        stage.start("sway", "-c", folder / "config", env=env, cwd=name, **user)
        said = folder / "displays"
        socket, display = until(lambda: said.exists() and said.read_text().split(), what="sway")
        yield {"XDG_RUNTIME_DIR": name, "WAYLAND_DISPLAY": socket, "DISPLAY": display}


def test_on_wayland_play_names_the_way_out_and_demo_nests_by_itself(stage, wayland):
    assert "sweepbot nest" in stage.sweepbot("play", env=wayland).finish(1)[0]["error"]
    assert "sweepbot nest" in failures(stage.sweepbot("doctor", env=wayland), 1)["screen"]
    for env in (wayland, wayland | {"DISPLAY": ""}):  # in Xephyr, and in Xwayland
        demo = stage.sweepbot("demo", "--level", "beginner", "--delay", 0, env=env)
        assert demo.finish()[0]["result"] == "won"
        assert "nested X server" in demo.said


def test_nest_plays_gnome_mines_on_wayland(stage, wayland):
    game = "--", LAUNCH, "gnome-mines", "beginner"
    results = [
        g["result"] for g in stage.sweepbot("nest", "--games", 5, game=game, env=wayland).finish()
    ]
    assert results.count("won") == scores(stage, "gnome-mines") > 0


def test_nest_waits_for_a_slow_window_manager_and_assists_on_wayland(stage, wayland):
    slow = stage.folder / "openbox"
    slow.write_text(f"#!/bin/sh\nsleep 1\nexec {shutil.which('openbox')}\n")
    slow.chmod(0o755)
    if_managed = "sh", "-c", 'xdotool get_num_desktops && exec "$@"', "sh"
    game = "--", *if_managed, LAUNCH, "sgt-mines", "beginner"
    bot = stage.sweepbot("nest", "--assist", game=game, env=wayland, stdin=subprocess.PIPE)
    while (told := until(lambda: bot.lines, 60))[-1]["type"] == "advice":
        bot.process.stdin.write(b"\n")
        bot.process.stdin.flush()
        with contextlib.suppress(AssertionError):
            until(lambda told=told: bot.lines != told)
        assert bot.lines != told, bot.said[-1500:]
    assert told[-1].get("result") == "won", told[-1]
    bot.process.send_signal(signal.SIGINT)
    bot.finish(130)
