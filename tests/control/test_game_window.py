"""Finding the board again on a known client, when it does not look like itself."""

from pathlib import Path

import pytest

from sweepbot.control.window.game_window import GameWindow
from sweepbot.errors import Refused
from sweepbot.game.rules import Rule
from sweepbot.profiles.library import load_library
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import Hints
from tests.control.simulation import GAME, BareDesktop, GameDesktop, play

BANNER = Path(__file__).parents[1] / "data" / "kmines-banner"


def test_the_rows_below_a_banner_are_no_new_board():
    desktop = BareDesktop((512, 360))
    desktop.picture = lambda: load_image(BANNER / "before.png")
    window = GameWindow(desktop, GAME, load_library().profiles.values(), Hints())
    window.adopt(window.search())
    desktop.picture = lambda: load_image(BANNER / "after.png")
    with pytest.raises(Refused, match=r"drawn over|could not be read"):
        window.search()
    assert window.profile.name == "kmines"


def test_a_client_that_changes_its_colours_is_still_asked_for_new_games():
    class Recoloured(GameDesktop):
        def picture(self):
            picture = super().picture()
            return picture[..., ::-1] if len(self.inputs) > 3 else picture

    desktop = Recoloured(rule=Rule.OPENING)
    log = play(desktop, games=3)
    assert [game.client for game in log.outcomes] == [None] * 3
    assert log.results == desktop.results
