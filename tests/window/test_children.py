"""Real child processes. The one that `serve` makes sends back what it is sent."""

import os
import subprocess
import sys

import pytest

from sweepbot.window.children import Child, Closed

HERE = "tests.window.test_children"
PATIENCE = 120


def serve(channel):
    while (message := channel.inbox.get()) != "fail":
        channel.send(message)  # even a Closed, so it never returns by itself
    raise KeyError("planted")


@pytest.fixture
def child():
    yield (child := Child(HERE))
    child.end()


def test_messages_larger_than_a_pipe_cross_both_ways_in_order(child):
    messages = [bytes([number]) * 3_000_000 for number in range(4)]
    for message in messages:
        child.send(message)
    assert [child.inbox.get(timeout=PATIENCE) for _ in messages] == messages


def test_a_fault_in_a_child_becomes_a_sentence_and_a_file(child, home):
    child.send("fail")
    failure = child.inbox.get(timeout=PATIENCE)
    assert failure.code == "crash"
    assert str(home / "window-error.txt") in failure.sentence
    assert "planted" in (home / "window-error.txt").read_text()
    assert isinstance(child.inbox.get(timeout=PATIENCE), Closed)


@pytest.mark.parametrize("ending", ["os._exit(0)", "raise SystemExit"])
def test_a_child_ends_with_its_parent(ending):
    program = (
        "import os; from sweepbot.window.children import Child\n"
        f"child = Child({HERE!r}); child.send('up'); print(child.inbox.get(), flush=True); {ending}"
    )
    # The child inherits the output, which therefore ends only once the child has.
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (done.stdout, done.stderr) == ("up\n", "")


def test_the_windows_own_process_loads_neither_the_solver_nor_the_reader():
    program = "import sys, sweepbot.window.shell; print({'numba', 'cv2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can have no screen")
@pytest.mark.parametrize("command", [["sweepbot", "window"], ["sweepbot.window"]])
def test_with_no_screen_it_says_so(command):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run([sys.executable, "-m", *command], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "The window cannot be opened" in done.stderr
