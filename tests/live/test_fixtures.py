"""From a client that nobody knows to a passing suite, as docs/clients.md tells it."""

import shutil
import subprocess
import sys
from dataclasses import replace
from typing import get_args

import pytest

from sweepbot import cases
from sweepbot.game.label import Label
from sweepbot.game.position import State, covering
from sweepbot.recordings.loading import load_label
from tests.cli.test_commands import run
from tests.labels.test_check import spoiled_folder
from tests.live.browser import Page, calibrate
from tests.live.headless import open_tab
from tests.live.stage import until
from tests.live.windowing import ROOT, Window
from tests.shots import WINEMINE, label_of

pytestmark = pytest.mark.live

# The others play, solve or draw, and so do not depend on which clients there are.
TESTS_OF_CLIENTS = "tests/vision/test_fixtures.py", "tests/profiles/test_profiles.py"


def use_a_clone(stage):
    """A copy of the project, which this stage's commands import as if it had been installed."""
    clone, site = stage.folder / "clone", stage.folder / "site"
    for folder in ("bot", "calibration", "templates", "fixtures", "tests"):
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copy(ROOT / "pyproject.toml", clone)
    site.mkdir()
    (site / "sweepbot").symlink_to(clone / "bot")
    for folder in ("calibration", "templates"):
        (clone / "bot" / folder).symlink_to(clone / folder)
    stage.env["PYTHONPATH"] = str(site)
    return clone


def test_a_new_client_is_added_in_five_commands(stage):
    clone, page, games = use_a_clone(stage), Page(stage, "classic"), stage.folder / "games"
    into = clone / "fixtures" / "classic" / "default"
    calibrate(stage, page, "--into", clone)
    before = len(page.results())
    played = stage.sweepbot("play", "--games", 3, "--record", games).finish()
    assert [(game["client"], game["result"]) for game in played] == [
        ("classic", result) for result in page.results(before + 3)[before:]
    ]
    assert stage.sweepbot("label", games, "--into", into, "--auto").finish()
    assert {label_of(case.image).state for case in cases(into)} == set(get_args(State))
    checked = stage.sweepbot("check", clone / "fixtures").finish()
    assert len(checked) == len(cases(ROOT / "fixtures")) + len(cases(into))
    command = sys.executable, "-m", "pytest", "-v", *TESTS_OF_CLIENTS
    tested = subprocess.run(command, cwd=clone, env=stage.env, capture_output=True, text=True)
    assert tested.returncode == 0, tested.stdout
    assert tested.stdout.count("as_labelled[classic/") == len(cases(into))


def test_a_label_is_corrected_by_keys_and_quitting_loses_nothing(stage):
    into, true = stage.folder / "into", label_of(WINEMINE)
    images = [
        shutil.copy(WINEMINE, stage.folder / "first.png"),
        ROOT / "tests/data/sgt-red-zeros.png",
    ]
    doubts = frozenset([min(true.cells("1"))])
    images[0].with_suffix(".mine").write_text(str(replace(covering(true, doubts), doubtful=doubts)))
    command = "label", *images[::-1], "--into", into

    window = Window(stage, command=command)
    window.see("1 cell in doubt")
    window.press("8", "Return")
    window.see("This cannot be saved")
    window.press("1")
    window.see("Is this right?")
    window.press("q")
    assert (window.process.wait(20), [*into.iterdir()]) == (0, [])

    window = Window(stage, command=command)
    until(lambda: window.position == true, what="the correction")
    window.press("Return")
    window.see("Picture 2 of 2")
    window.press("s")
    assert window.process.wait(20) == 0
    assert [load_label(case.image) for case in cases(into)] == [Label(true, "person")]


def test_the_window_saves_a_pasted_screenshot_as_a_fixture(stage):
    window, into = Window(stage), stage.folder / "into"
    into.mkdir()
    window.paste(WINEMINE)
    window.see("Save as a test")
    window.press("ctrl+s")
    stage.xdotool("windowactivate", "--sync", stage.window("^Save the picture"))
    stage.xdotool("key", "ctrl+slash", "type", into)
    window.press("Return", "Return")  # the first goes into the folder
    window.see("and its label")
    assert [load_label(case.image) for case in cases(into)] == [Label(label_of(WINEMINE), "person")]


def test_the_page_of_failures_shows_each_picture_and_both_symbols(tmp_path):
    folder, page = tmp_path / "<img src=x onerror=alert(1)>", tmp_path / "page.html"
    run("check", spoiled_folder(folder), "--html", page, status=1)
    with open_tab(tmp_path) as tab:
        tab.open(page)
        titles = [title.partition(" ")[2] for title in tab.each("h2", "node.textContent")]
        assert titles == [f"{folder}/{name}/shot.png" for name in ("blurred", "changed")]
        assert min(tab.each("image", "node.getBoundingClientRect().width")) > 300
        assert tab.each("section:last-of-type .cell text", "node.textContent") == ["2", "1"]
        assert all(tab.each(".cell text", "node.getBoundingClientRect().height > 9"))
        tab.click("#plain")
        assert not any(tab.each(".cell", "node.getBoundingClientRect().width"))
        assert (tab.faults, tab.each("img")) == ([], [])


def test_the_screen_is_read_from_python_and_a_cells_pixel_opens_that_cell(stage):
    stage.launch("sgt-mines", "beginner")

    def read():
        script = (
            "import sweepbot; r = sweepbot.read_screen(); print(*r.center(7, 2), r.position[7, 2])"
        )
        return stage.run(sys.executable, "-c", script).split()

    *pixel, symbol = read()
    stage.xdotool("mousemove", *pixel, "click", 3)
    stage.wait_until_still(0.3)
    assert (symbol, read()) == ("H", [*pixel, "F"])
