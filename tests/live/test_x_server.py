"""X servers that are unusual, change or end, and those that sweepbot starts."""

import os
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sweepbot.desktop.x11.connection import connect
from sweepbot.desktop.x11.windows import X11Windows
from tests.live.stage import until

pytestmark = pytest.mark.live
QUICK_DEMO = "demo", "--level", "beginner", "--delay", 0


def start_server(stage, program, *options):
    """Its process, and the variable that leads to it."""
    server = stage.start(program, *options, "-displayfd", 1, "-noreset", stdout=subprocess.PIPE)
    with server.stdout:
        return server, {"DISPLAY": f":{int(server.stdout.readline())}"}


def test_titles_that_are_not_ascii_are_read(stage, monkeypatch):
    title = "Café menu and a shopping list for the whole week"
    monkeypatch.setenv("DISPLAY", stage.display)
    with closing(connect()) as display:
        for name, encoding in (("_NET_WM_NAME", "utf-8"), ("WM_NAME", "latin-1")):
            window = display.screen().root.create_window(0, 0, 9, 9, 0, 0, override_redirect=True)
            kind = display.get_atom("UTF8_STRING" if encoding == "utf-8" else "STRING")
            window.change_property(display.get_atom(name), kind, 8, title.encode(encoding))
            window.map()
        assert [window.title for window in X11Windows(display).windows()].count(title) == 2
        assert stage.sweepbot(*QUICK_DEMO).finish()[0]["result"] == "won"


def test_a_wildcard_cookie_and_only_an_abstract_socket_will_do(stage):
    fields = b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16)
    entry = b"\xff\xff" + b"".join(struct.pack(">H", len(field)) + field for field in fields)
    (authority := stage.folder / "authority").write_bytes(entry)
    _, env = start_server(stage, "Xvfb", "-nolisten", "unix", "-auth", authority)
    demo = stage.sweepbot(*QUICK_DEMO, env=env | {"XAUTHORITY": str(authority)})
    assert demo.finish()[0]["result"] == "won"
    assert "private" not in demo.said


def test_a_display_may_be_named_with_unix(stage):
    demo = stage.sweepbot(*QUICK_DEMO, env={"DISPLAY": f"unix{stage.display}"})
    assert demo.finish()[0]["result"] == "won"
    assert "private" not in demo.said


@pytest.mark.parametrize("depth", [16, 30])
def test_a_colour_depth_that_cannot_be_captured_is_named(stage, depth):
    _, env = start_server(stage, "Xvfb", "-screen", 0, f"640x480x{depth}")
    assert f"depth of {depth} bits" in stage.sweepbot("play", env=env).finish(1)[0]["error"]


@pytest.mark.parametrize(
    ("command", "words"),
    [(["play"], "Waiting"), (["demo", "--games", 99], "Playing"), (["demo", "--assist"], "Watch")],
)
def test_the_end_of_the_server_is_one_sentence(stage, command, words):
    server, env = start_server(stage, "Xvfb")
    bot = stage.sweepbot(*command, env=env)
    bot.hear(words)
    server.terminate()
    assert "The X server has ended" in bot.finish(1, seconds=20)[-1]["error"]
    assert "Traceback" not in bot.said


@pytest.mark.parametrize(("before", "after"), [("640x480", "1024x768"), ("1024x768", "640x480")])
def test_a_resized_screen_is_followed_with_its_corners(stage, before, after):
    _, env = start_server(stage, "Xephyr", "-screen", "1024x768", "-resizeable")
    stage.env |= env
    stage.start("xterm", "-geometry", "1x1+0+0")  # or the last client's leaving undoes a resize
    stage.run("xrandr", "-s", before, check=True)
    bot = stage.sweepbot("assist")
    bot.hear("Waiting")
    stage.run("xrandr", "-s", after, check=True)
    width, height = map(int, after.split("x"))
    game = stage.start(
        sys.executable, "-m", "sweepbot.practice", "9x9x10", "classic", 0, stdin=subprocess.PIPE
    )
    stage.xdotool("windowmove", stage.window("sweepbot-practice"), width - 400, height - 420)
    with game.stdin:
        until(lambda: bot.lines, what="advice")
        stage.xdotool("mousemove", width - 1, height - 1)
        bot.finish(130, seconds=20)
    assert "corner of the screen" in bot.said


def children_of(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return {
        Path(f"/proc/{child}/comm").read_text().strip(): child
        for file in lists
        for child in file.read_text().split()
    }


def is_running(child):
    try:
        return Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("server", ["Xvfb", "Xephyr"])
def test_a_killed_bot_leaves_no_server_and_runs_no_file_of_the_folder(stage, server):
    (stage.folder / "sweepbot.py").write_text("raise SystemExit('the wrong sweepbot')")
    if server == "Xvfb":
        bot = stage.sweepbot("demo", "--games", 99, env={"DISPLAY": ""}, cwd=stage.folder)
        bot.hear("Playing")
    else:
        bot = stage.sweepbot("nest", game=("--", "sleep", 100), cwd=stage.folder)
        bot.hear("Waiting")
    children = children_of(bot.process)
    assert server in children
    bot.process.kill()
    until(lambda: not any(map(is_running, children.values())), what=f"the end of {children}")
