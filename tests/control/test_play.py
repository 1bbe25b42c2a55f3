"""The whole loop on a simulated desktop. The game, not our reader, says who won."""

from dataclasses import replace
from itertools import pairwise

import pytest

from sweepbot import ImpossiblePosition, analyze
from sweepbot.desktop.interface import Window
from sweepbot.errors import NoBoard
from sweepbot.events import BoardSeen
from sweepbot.frame import Box, Frame
from sweepbot.game.rules import Rule
from sweepbot.practice import art
from sweepbot.profiles.profile import Dialog
from sweepbot.solver.ladder import Strategy
from sweepbot.solver.user_function import UserFunction
from tests.control.simulation import GAME, MARGIN, SIDE, GameDesktop, play, practice


def solvable():
    """A board that needs no guess."""
    desktop = GameDesktop(rule=Rule.OPENING, seed=27)
    desktop.game.open((3, 3))
    return desktop


def at_click(desktop, number, action):
    desktop.after_click = lambda count: count == number and action()


def test_a_run_of_games_is_reported_as_the_game_saw_it():
    desktop = GameDesktop("9x9x16")
    log = play(desktop, games=6)
    assert log.results == desktop.results
    assert set(log.results) == {"won", "lost"}
    assert all(outcome.lost_on_guess for outcome in log.outcomes if outcome.result == "lost")
    assert {outcome.board for outcome in log.outcomes} == {"9x9x16"}
    assert desktop.game.result, "the last board stays on the screen"


def test_wrong_flags_and_question_marks_are_taken_over():
    desktop = solvable()
    covered = list(desktop.game.position.cells("H"))
    for cell in covered[::2] + covered[::4]:
        desktop.game.mark(cell)
    assert play(desktop).results == desktop.results == ["won"]


def test_a_finished_board_is_replaced_before_the_first_game():
    desktop = solvable()
    desktop.game.open(min(desktop.game.mines))
    assert play(desktop).results == desktop.results
    assert desktop.game.seed == 28


def test_no_flags_and_delay():
    log = play(desktop := solvable(), flags=False, delay=0.25)
    assert {move.action for move in log.moves} == {"open"}
    assert min(b[0] - a[0] for a, b in pairwise(desktop.inputs)) >= 0.25
    assert desktop.results == ["won"]


def test_no_guess_stops_just_where_nothing_is_proved():
    desktop = GameDesktop("9x9x25", Rule.OPENING)
    log = play(desktop, guess=False, rule=Rule.OPENING)
    assert (log.stop.reason, log.results) == ("forced_guess", ["stopped"])
    assert desktop.game.position.state == "playing"
    assert not analyze(desktop.game.position).safe


def test_lost_clicks_are_sent_again():
    desktop = solvable()
    desktop.lost_clicks = {1, 4, 5, 11}
    assert play(desktop).results == desktop.results == ["won"]


def test_a_held_cell_is_not_taken_for_a_zero():
    desktop = solvable()
    desktop.lag = 0.4
    assert play(desktop, flags=False).results == desktop.results == ["won"]


def test_a_game_that_ignores_clicks_is_given_up():
    desktop = solvable()
    desktop.lost_clicks = range(1000)
    assert play(desktop).stop.reason == "unresponsive"


def test_a_window_over_the_board_makes_the_bot_hold_still():
    desktop = solvable()

    def pop_up():
        desktop.place(Window(2, Box(100, 100, 200, 200)))
        desktop.later(5, lambda: desktop.remove(2))

    at_click(desktop, 3, pop_up)
    assert "Holding still" in play(desktop).said
    assert desktop.results == ["won"]


def test_a_moved_window_is_found_again():
    desktop = solvable()
    moved = replace(desktop.stack[0], box=desktop.box._replace(left=211, top=93))
    at_click(desktop, 3, lambda: desktop.place(moved))
    assert play(desktop).results == desktop.results == ["won"]


@pytest.mark.parametrize("is_moved_back", [False, True])
def test_a_screen_that_shrinks_across_the_board_gives_no_false_result(is_moved_back):
    desktop = solvable()
    desktop.place(replace(home := desktop.stack[0], box=desktop.box._replace(left=350)))

    def shrink():
        desktop.screen = Box(0, 0, 360, 480)
        if is_moved_back:
            desktop.later(1, lambda: desktop.place(home))

    at_click(desktop, 3, shrink)
    assert play(desktop).results == (["won"] if is_moved_back else ["stopped"])


def test_a_closed_window_stops_the_bot_whatever_lay_behind_it():
    desktop = solvable()
    desktop.stack.append(Window(2, desktop.screen, "Wallpaper"))
    at_click(desktop, 3, lambda: desktop.remove(GAME))
    assert play(desktop).stop.reason == "window_closed"


def test_moving_the_mouse_pauses_for_two_seconds():
    desktop = solvable()
    at_click(desktop, 3, lambda: desktop.move((500, 400)))
    assert "Paused" in play(desktop).said
    assert desktop.inputs[3][0] - desktop.inputs[2][0] >= 2
    assert desktop.results == ["won"]


@pytest.mark.parametrize("reason", ["stop_key", "corner"])
def test_no_click_follows_a_request_to_stop(reason):
    desktop = solvable()
    request = ("stop_key", "F9") if reason == "stop_key" else ("at", (0, 0))
    at_click(desktop, 3, lambda: setattr(desktop, *request))
    assert play(desktop).outcomes[0].stop_reason == reason
    assert len(desktop.inputs) == 3


def test_a_pointer_that_starts_in_a_corner_is_no_request_to_stop():
    desktop = solvable()
    desktop.at = (0, 0)
    assert play(desktop).results == ["won"]


@pytest.mark.parametrize(("title", "key"), [("High scores", "enter"), ("Bestenliste", "esc")])
def test_a_dialog_at_the_end_gets_the_keys_that_the_profile_names_or_else_esc(title, key):
    desktop, keys = solvable(), []

    def open_dialog(_):
        desktop.place(Window(2, Box(60, 60, 200, 200), title, owner=GAME))
        desktop.focus_on = 2

    desktop.on_end = open_dialog
    desktop.pressed = lambda window, key: (keys.append((window, key)), desktop.remove(2))
    assert play(desktop, practice(dialogs=(Dialog("scores", "won", ("enter",)),))).results == [
        "won"
    ]
    assert keys == [(2, key)]


def test_with_no_board_it_waits_15_seconds_and_clicks_nothing():
    desktop = GameDesktop()
    desktop.remove(GAME)
    with pytest.raises(NoBoard, match="within 15 s"):
        play(desktop)
    assert 15 <= desktop.time < 16
    assert desktop.inputs == []


def test_an_impossible_total_is_refused_before_any_click():
    with pytest.raises(ImpossiblePosition, match="mine total is 1"):
        play(desktop := solvable(), mines=1)
    assert desktop.inputs == []


def test_an_exploded_safe_cell_saves_the_last_frames(home):
    desktop = solvable()
    desktop.game.mines |= analyze(desktop.game.position).safe  # the game cheats
    log = play(desktop)
    (folder,) = home.glob("pictures/*explosion*")
    assert str(folder) in log.said
    assert len(list(folder.glob("*.png"))) == len(list(folder.glob("*.mine"))) > 1
    assert (log.results, log.outcomes[0].lost_on_guess) == (["lost"], False)


def test_a_cell_that_is_hovered_at_the_start_does_not_hide_the_game():
    class HoverDesktop(GameDesktop):
        def picture(self):
            self.overrides = {hovered: "0"} if self.at == start else {}
            return super().picture()

    desktop = HoverDesktop(rule=Rule.OPENING, seed=27)
    desktop.game.open((2, 2))
    hovered = min(analyze(desktop.game.position).mines)
    x, y = desktop.box.left + MARGIN, desktop.box.top + art.HEADER_HEIGHT
    desktop.at = start = x + SIDE * hovered[0] + 5, y + SIDE * hovered[1] + 5
    assert play(desktop).results == desktop.results == ["won"]


def test_a_window_that_shrinks_away_as_it_is_minimised_gives_no_result():
    desktop = GameDesktop(rule=Rule.OPENING, seed=27)
    window = desktop.stack[0]

    def minimise(count):
        if count == 3:
            desktop.place(replace(window, box=Box(560, 440, 60, 20)))
            desktop.later(10, lambda: desktop.place(window))

    desktop.after_click = minimise
    assert play(desktop).results == desktop.results == ["won"]


def test_the_last_frame_is_recorded_though_a_banner_stays_while_it_is_hovered():
    class HoveredDesktop(GameDesktop):
        has_banner = True

        def picture(self):
            picture = Frame(super().picture().copy(), self.box[:2])
            banner = Box(self.box.left, self.centre((0, 3))[1], self.box.width, 2 * SIDE)
            if self.game.result and self.stack[0].id == GAME:
                self.has_banner &= banner.contains(self.at)
            if self.game.result and self.has_banner:
                picture.crop(banner).pixels[:] = 40, 160, 40
            return picture.pixels

    desktop = HoveredDesktop(rule=Rule.OPENING, seed=27)
    desktop.on_end = lambda _: desktop.place(Window(2, desktop.box, "Won", owner=GAME))
    desktop.pressed = lambda window, _: desktop.remove(window)
    log = play(desktop, practice(dialogs=(Dialog("Won", "won", ("esc",)),)), keeps_frames=True)
    assert log.of(BoardSeen)[-1].reading.state == "won"


def users(tmp_path, answer):
    code = f"from sweepbot import analyze\ndef move(position): return {answer}"
    (file := tmp_path / "mine.py").write_text(code)
    return Strategy("mine", function=UserFunction.named(f"{file}:move"))


@pytest.mark.parametrize("answer", ["max(analyze(position).safe)", "None"])
def test_a_users_function_wins_a_game(tmp_path, answer):
    log = play(desktop := solvable(), strategy=users(tmp_path, answer))
    assert (log.results, desktop.results, log.outcomes[0].guesses) == (["won"], ["won"], 0)


def test_a_users_unproved_move_is_a_guess_though_cells_are_safe(tmp_path):
    rash = users(tmp_path, "min(analyze(position).mines)")
    log = play(desktop := solvable(), strategy=rash, guess=False)
    assert (log.stop.reason, desktop.inputs) == ("forced_guess", [])
    assert "Your strategy's move is not proved safe" in log.said
    (game,) = play(desktop, strategy=rash).outcomes
    assert (desktop.results, game.lost_on_guess, len(desktop.inputs)) == (["lost"], True, 1)


def test_a_users_cell_off_the_board_gets_no_click(tmp_path):
    log = play(desktop := solvable(), strategy=users(tmp_path, "9, 0"))
    assert (log.outcomes[0].stop_reason, desktop.inputs) == ("bad_strategy", [])
    assert "mine.py:move returned (9, 0), which is off the 9x9 board." in log.said
