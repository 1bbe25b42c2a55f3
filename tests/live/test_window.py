"""The window under Xvfb, by real keys and clicks."""

import numpy as np
import pytest

from sweepbot import Position, analyze
from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.replays.evf import evf_bytes
from sweepbot.vision.reader import read_frame
from tests.coaching.players import played
from tests.live.records import confirm
from tests.live.stage import until
from tests.live.windowing import FIXTURES, Window, fill_history, is_running, server_of, window_box
from tests.shots import WINEMINE

pytestmark = pytest.mark.live
BUTTONS = 0x1F00  # in the state of the X pointer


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
    picture = WINEMINE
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


def covered_game(stage, level, **options):
    """sgt-mines, wholly under the window. Also returns the screen as it was without that."""
    game = stage.launch("sgt-mines", level, MINES_SEED="1", MINES_CELL="20")
    stage.xdotool("windowmove", "--sync", game, 450, 200)
    window = Window(stage, **options)
    assert window.box.overlap(box := window_box(stage, game)) == box
    return game, window


def shown_by(stage, game, screenshot=None):
    screen = Frame(stage.screenshot() if screenshot is None else screenshot)
    picture = screen.crop(window_box(stage, game))
    return read_frame(picture, load_library().profiles.values())


def test_alt_p_finds_a_game_under_the_window_moves_aside_and_wins(stage):
    game, window = covered_game(stage, "beginner")
    window.press("alt+p")
    window.see("Play again")
    assert "Won 1" in window.text
    assert window.position.rows == (reading := shown_by(stage, game)).position.rows
    assert not window.box.overlap(reading.box).area
    assert stage.xdotool("getactivewindow").strip() == game
    confirm(stage, "sgt-mines", ["won"])
    close(window)


def test_alt_a_advises_a_step_is_played_and_closing_takes_the_overlay_away(stage):
    game, window = covered_game(stage, "beginner")
    window.press("alt+a")
    window.see("The first click is never a mine.")
    (first,) = window.marked("safe")
    window.click("Play the move (F8)")
    window.see(" at A")
    assert window.position[first] == "0"
    before = window.position
    window.press("F8")
    until(lambda: window.position != before)
    position = window.position
    close(window)
    assert shown_by(stage, game).position.rows == position.rows
    screen = Frame(stage.screenshot())
    screen.crop(window_box(stage, game).grown(30)).pixels[:] = 0
    assert not np.any(screen.pixels), "something is left on the screen"


def test_stop_stops_it_and_a_killed_window_leaves_no_process_or_held_button(stage):
    game, window = covered_game(stage, "intermediate", speed="medium")
    window.press("alt+p")
    window.see("% cleared")
    until(lambda: window.position.state == "playing")
    x, y = window.place_of("Stop").centre
    # A hand keeps moving, should the bot's own move come in between.
    hand = "mousemove", x + 2, y, "sleep", 0.03, "mousemove", x, y
    until(lambda: stage.xdotool(*hand) or "Paused" in window.text)
    stage.xdotool(*hand, "click", 1)
    at_the_click = stage.screenshot()
    window.see("Stopped.")
    stopped = shown_by(stage, game).position
    assert stopped.state == "playing"
    assert stopped == shown_by(stage, game, at_the_click).position

    window.click("Play again")
    until(lambda: "Playing" in window.text and window.position not in (None, stopped))
    processes = window.processes()
    window.process.kill()
    until(lambda: not any(map(is_running, processes)), what="its processes to end")
    assert shown_by(stage, game).state == "playing"
    with server_of(stage) as display:
        assert not display.screen().root.query_pointer().mask & BUTTONS


def test_another_sweepbot_does_not_take_the_window_for_a_game(stage):
    window = Window(stage)
    window.paste(FIXTURES / "sgt-mines/default/won.png")  # which gets no marks to disguise it
    window.see("This game is won.")
    bot = stage.sweepbot("play")
    until(lambda: "Waiting up to" in bot.said or bot.lines, 60)
    assert not bot.lines
    assert any(line.startswith("Waiting up to") for line in bot.said.splitlines())
    assert stage.xdotool("getwindowpid", window.id).strip() == str(window.process.pid)


def test_games_are_reviewed_coached_and_forgotten_by_keys_alone(stage):
    records = [played("intermediate", seed, guesses=0.05) for seed in range(12)]
    records.sort(key=lambda record: record.result == "lost" and len(record.moves))
    fill_history(stage, records)
    window, lost = Window(stage, env={"BROWSER": "true"}), records[-1]
    window.press("alt+g")
    window.see("12 games.")
    window.press("Return")
    window.see(f"<chosen: {len(lost.moves)} | Open {lost.fatal_move().cell}", 90)
    window.see(f"Opened {lost.fatal_move().cell}")
    assert window.marked("played") == {lost.fatal_move().cell}
    window.press("Home")
    window.see("The first click is never a mine.")
    window.press("g")
    window.see("guess | ")
    window.press("ctrl+s")
    window.choose_file("Save the page", page := stage.folder / "review.html")
    window.see(f"The page is in {page}")

    (replay := stage.folder / "won {1} $x.evf").write_bytes(evf_bytes(records[0]))
    window.press("ctrl+o")
    window.choose_file("Open a replay", replay)
    window.see(f"{replay.name}: 16x16x40")
    window.press("Escape")
    window.see("12 games.")
    window.tab_to("Coach me")
    window.press("Return")
    window.see("Stop guessing needlessly", 90)

    window.press("Escape")
    window.see("12 games.")
    window.press("Delete", "Return", "Delete", "Tab", "Return")  # first No, and then Yes
    window.see("11 games.")
    window.tab_to("Forget all")
    window.press("Return", "Tab", "Return")
    window.see("No games are kept.")
    window.tab_to("Keep new games ")
    window.press("space")
    until((options := window.home / "window.toml").exists)
    assert "keeps_history = false" in options.read_text()
    close(window)


def test_a_board_that_is_pasted_as_text_is_solved(stage):
    (post := stage.folder / "post.txt").write_text("Help?\n```\n#####\n11211\n00000\n```\n")
    window = Window(stage)
    stage.start("xclip", "-quiet", "-selection", "clipboard", post)
    until(lambda: stage.run("xclip", "-o", "-selection", "clipboard"))
    window.press("ctrl+v")
    window.see("3 cells are safe.", 90)
    close(window)
