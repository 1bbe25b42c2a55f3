"""Playing with no profile: consent, banners, and what a run of games teaches."""

import cv2
import numpy as np
import pytest

from sweepbot.control.track.client import infer_rule
from sweepbot.errors import NeedsAnswer
from sweepbot.game.rules import Rule
from sweepbot.vision.reader import Hints
from tests.control.simulation import GameDesktop, Log, play


class BannerDesktop(GameDesktop):
    """A banner hides the whole board as the game ends, until the person starts another."""

    def __init__(self, *game):
        super().__init__(*game)
        self.on_end = lambda _: self.later(4, self.deal_again)

    def picture(self):
        picture = super().picture().copy()
        if self.game.result:
            picture[50:] = (40, 160, 40) if self.game.result == "won" else (40, 40, 160)
        return picture


@pytest.mark.parametrize("answers", [(), (False,), (None,)])
def test_a_blank_unknown_grid_is_not_clicked_without_consent(answers):
    with pytest.raises(NeedsAnswer, match="--yes"):
        play(desktop := GameDesktop(), [], Log(*answers))
    assert desktop.inputs == []


def test_consent_is_asked_once_and_the_person_starts_each_game():
    desktop = GameDesktop()
    desktop.on_end = lambda _: desktop.later(3, desktop.deal_again)
    log = play(desktop, [], Log(True), games=3)
    assert log.results == desktop.results
    assert (log.said.count("Click on it?"), log.said.count("Start the next game")) == (1, 2)


@pytest.mark.parametrize("looks", range(4))
def test_the_new_game_button_is_learned_whichever_look_the_click_falls_into(looks):
    class ButtonDesktop(GameDesktop):
        """The button is there only while the game is over."""

        looks_left = looks

        def picture(self):
            picture = super().picture().copy()
            if self.game.result:
                cv2.putText(picture, "new", (205, 35), cv2.FONT_HERSHEY_PLAIN, 1.2, (0, 0, 200), 2)
            return picture

        def capture(self, box):
            if "Start the next game" in log.said:
                self.looks_left -= 1
                if self.looks_left == -1:
                    self.click_by_person((self.box.left + 222, self.box.top + 30))
            return super().capture(box)

        def clicked(self, x, y, button):
            if self.game.result and (x, y) == (222, 30):
                self.deal_again()
            else:
                super().clicked(x, y, button)

    play(desktop := ButtonDesktop(), [], log := Log(), consent=True, games=3)
    assert (log.results, log.said.count("Start the next game")) == (desktop.results, 1)


def test_a_game_in_play_proves_itself_and_needs_no_consent():
    desktop = GameDesktop(rule=Rule.OPENING, seed=27)
    desktop.game.open((3, 3))
    assert play(desktop, []).results == desktop.results == ["won"]


def test_a_first_click_that_changes_nothing_is_tried_once_more_with_the_button_held():
    desktop = GameDesktop()
    desktop.lost_clicks = {1, 2}
    assert play(desktop, [], consent=True).stop.reason == "not_minesweeper"
    assert [hold > 0 for hold in desktop.holds] == [False, True]
    assert desktop.inputs[0][1:] == desktop.inputs[1][1:]


@pytest.mark.parametrize("look", ["0", "?", "F"])
def test_a_first_click_that_does_something_else_is_the_last(look):
    desktop = GameDesktop()
    desktop.clicked = lambda x, y, _: desktop.overrides.update({desktop.cell_at(x, y): look})
    assert play(desktop, [], consent=True).stop.reason == "not_minesweeper"
    assert len(desktop.inputs) == 1


def test_results_are_right_though_a_banner_hides_every_ending():
    desktop = BannerDesktop("9x9x14")
    log = play(desktop, [], consent=True, games=8)
    assert set(desktop.results) == {"won", "lost"}
    assert log.results == desktop.results, log.stop


def test_a_scrolled_page_is_not_taken_for_the_end_of_the_game():
    class ScrollingDesktop(GameDesktop):
        scroll = 0

        def picture(self):
            return np.roll(super().picture(), -self.scroll, axis=0)

        def clicked(self, x, y, button):
            super().clicked(x, y + self.scroll, button)
            self.scroll = 13 * (len(self.inputs) > 1)

    desktop = ScrollingDesktop(rule=Rule.OPENING, seed=27)
    log = play(desktop, [], consent=True, rule=Rule.OPENING, flags=False)
    assert log.results == desktop.results == ["won"]
    assert len(desktop.inputs) > 2


def test_the_person_can_point_out_the_board():
    desktop, log = GameDesktop(rule=Rule.OPENING, seed=27), Log(True)
    corners = [(60, 86), (276, 302)]
    log.answer = lambda _: desktop.move(corners.pop(0)) or True
    play(desktop, [], log, pick=True, hints=Hints(size=(9, 9)), consent=True, rule=Rule.OPENING)
    assert (corners, desktop.results) == ([], ["won"])


@pytest.mark.parametrize(
    ("shown", "rule"),
    [
        ("", "classic"),
        ("000", "classic"),
        ("0" * 8, "opening"),
        ("0" * 9 + "1", "classic"),
        ("0*", "unsafe"),
    ],
)
def test_the_rule_is_inferred_from_first_clicks(shown, rule):
    assert infer_rule(list(shown)) == rule


def test_a_loss_that_shows_one_mine_alone_is_a_loss():
    desktop = GameDesktop("9x9x16", seed=1)
    desktop.on_end = lambda _: desktop.overrides.update(
        dict.fromkeys(set(desktop.game.position.cells("*")) - {desktop.game.exploded}, "H")
    )
    assert play(desktop, [], consent=True).results == desktop.results == ["lost"]


@pytest.mark.parametrize("profiles", [None, []], ids=["known", "unknown"])
def test_a_cell_that_stays_hidden_is_worked_around_and_never_clicked(profiles):
    class BlottedDesktop(GameDesktop):
        blotted = None

        def picture(self):
            picture = super().picture().copy()
            if self.blotted and self.inputs:
                x, y = np.add(self.corner, np.add(self.blotted, 0.5) * self.side)
                blot = np.int32(cv2.boxPoints(((x, y), (17, 17), 25)))
                cv2.fillPoly(picture, [blot], (220, 90, 200))
            return picture

        def clicked(self, x, y, button):
            assert self.cell_at(x, y) != self.blotted
            super().clicked(x, y, button)

    desktop = BlottedDesktop("9x9x16", seed=4)
    desktop.game.open((4, 4))
    desktop.blotted = min(desktop.game.position.cells("12345678"))
    log = play(desktop, profiles, consent=True)
    assert log.results == desktop.results != []
    assert log.outcomes[0].guesses


class FallingTiles(GameDesktop):
    """The cells of an opening first turn into plain tiles, which hold still for a moment."""

    tiles, delay = (), 0.0

    def _apply(self, cell, button):
        before = self.game.position
        super()._apply(cell, button)
        opened = set(before.cells("H")).intersection(self.game.position.cells("012345678"))
        if len(opened) > 8 and before.state == "playing" and not self.game.result:
            self.tiles = opened
            self.later(self.delay, lambda: setattr(self, "tiles", ()))

    def picture(self):
        picture, (left, top), side = super().picture().copy(), self.corner, self.side
        for x, y in self.tiles:
            picture[top + y * side :, left + x * side :][:side, :side] = 76, 211, 165
        return picture


@pytest.mark.parametrize("delay", [0.2, 0.6])
def test_the_tiles_of_an_opening_are_not_taken_for_the_mines_of_a_loss(delay):
    for seed in range(8):
        desktop = FallingTiles("12x10x12", Rule.OPENING, seed)
        desktop.delay = delay
        assert play(desktop, [], consent=True, rule=Rule.OPENING).results == desktop.results


@pytest.mark.parametrize("seed", range(8))
def test_a_game_that_asks_for_the_pointer_a_frame_later_gets_only_single_trials(seed):
    class PollingDesktop(GameDesktop):
        def clicked(self, x, y, button):
            def apply():
                found = self.cell_at(self.at[0] - self.box.left, self.at[1] - self.box.top)
                is_misplaced[click] = found != self.cell_at(x, y)
                if found:
                    self._apply(found, button)

            click = len(self.inputs)
            self.later(max(self.last_frame + 0.06 - self.time, 0.04), apply)
            self.last_frame = max(self.last_frame + 0.06, self.time + 0.04)

    desktop, is_misplaced = PollingDesktop("12x9x16", Rule.OPENING, seed), {}
    desktop.last_frame = 0
    (game,) = play(desktop, [], consent=True).outcomes
    assert game.result == "won" or game.lost_on_guess
    misplaced = {click for click in is_misplaced if is_misplaced[click]}
    assert misplaced.isdisjoint(click + 1 for click in misplaced)
