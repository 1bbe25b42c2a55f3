"""The window under Xvfb, by real keys and clicks."""

import pytest

from sweepbot import Position, analyze
from tests.live.stage import until
from tests.live.windowing import FIXTURES, Window, is_running

pytestmark = pytest.mark.live


def close(window):
    """Asserts that nothing is left of it."""
    processes = window.processes()
    assert len(processes) > 1
    window.focus()
    window.press("alt+F4")
    assert window.process.wait(20) == 0
    until(lambda: not any(map(is_running, processes)), what="its processes to end")
    assert not (window.home / "window-error.txt").exists()


def test_a_pasted_screenshot_is_solved_corrected_and_solved_again(stage):
    picture = FIXTURES / "winemine/default/playing.png"
    label = Position.parse(picture.with_suffix(".mine").read_text())
    window = Window(stage)
    window.press("alt+s")
    window.see("Give it a picture")
    window.paste(picture)
    window.see(f"{len(safe := analyze(label).safe)} cells are safe.")
    assert window.marked("safe") == safe

    window.click_cell(cell := min(safe))
    window.see(f"{cell} is safe.")
    window.press("8")
    window.see("Something here is wrong.")
    assert window.position[cell] == "8"
    window.press("f", "Escape")
    window.see("Remove 1 wrong flag")
    assert window.marked("wrong_flag") == {cell}

    window.press("alt+m", "1", "Return")
    window.see("the mine total is 1,")
    window.press("ctrl+z")
    window.click("Right")
    window.see("The board may go on at the right.")
    assert window.marked("safe") == analyze(window.position).safe - {cell}
    close(window)
