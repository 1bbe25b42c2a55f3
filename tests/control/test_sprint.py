from sweepbot.frame import Box
from sweepbot.game.effort import fewest_clicks
from sweepbot.game.game import Game
from sweepbot.game.rules import Rule
from tests.control.simulation import GameDesktop, play, practice


def winnable(kind=GameDesktop):
    desktop = kind("16x16x40", Rule.OPENING, 27)
    desktop.screen = Box(0, 0, 640, 560)
    return desktop


def test_chords_save_clicks_and_the_summary_gives_the_boards_3bv():
    outcomes = []
    for chord in (None, "middle"):
        desktop = winnable()
        desktop.chord = chord
        outcomes += play(desktop, practice(chord=chord), rule=Rule.OPENING).outcomes
        assert (desktop.results, outcomes[-1].clicks) == (["won"], len(desktop.inputs))
    plain, chording = outcomes
    assert chording.clicks < 0.85 * plain.clicks
    least = fewest_clicks(winnable().game.position, desktop.game.mines)
    assert chording.three_bv == plain.three_bv == len(least)
    assert chording.clicks_per_three_bv == round(chording.clicks / len(least), 2)


def test_a_cell_that_was_hovered_at_the_start_does_not_spoil_the_3bv():
    desktop = winnable()
    desktop.overrides[5, 5] = "0"
    desktop.move = lambda point: (setattr(desktop, "at", point), desktop.overrides.clear())
    (outcome,) = play(desktop, rule=Rule.OPENING).outcomes
    assert outcome.three_bv == len(fewest_clicks(winnable().game.position, desktop.game.mines))


def test_3bv_is_one_click_for_each_opening_and_each_number_beside_none():
    mines = [(2, 0), (2, 1), (2, 2), (4, 1)]
    game = Game(GameDesktop("7x3x4").game.level, Rule.UNSAFE, dealer=lambda *_: mines)
    clicks = fewest_clicks(game.position, set(mines))
    assert clicks == [(0, 0), (6, 0), (3, 0), (3, 1), (3, 2), (4, 0), (4, 2)]
    for cell in clicks:
        assert not game.result
        game.open(cell)
    assert game.result == "won"


def test_cells_that_a_failed_chord_leaves_pressed_are_not_taken_for_zeros():
    """WineMine draws them so until the next click that works."""

    class StickyDesktop(GameDesktop):
        has_stuck = False

        def _apply(self, cell, button):
            before = self.game.position
            if button == "secondary" and not self.has_stuck:
                return  # lost
            super()._apply(cell, button)
            self.overrides = {}
            if button == "middle" and self.game.position == before:
                self.overrides, self.has_stuck = dict.fromkeys(before.around(cell, "H"), "0"), True

    desktop = winnable(StickyDesktop)
    desktop.chord = "middle"
    assert play(desktop, practice(chord="middle"), rule=Rule.OPENING).results == ["won"]
    assert (desktop.results, desktop.has_stuck) == (["won"], True)


def test_a_cell_that_only_ever_looks_pressed_is_given_up():
    """Among open cells it passes for a 0, so each try looks like progress."""
    desktop = GameDesktop(rule=Rule.OPENING)
    mines = [(x, 0) for x in range(9)] + [(0, 1)]
    desktop.game = game = Game(desktop.game.level, Rule.OPENING, dealer=lambda *_: mines)
    can_open = game._can_open
    game._can_open, desktop.lag = lambda cell: cell != (6, 6) and can_open(cell), 0.03
    assert play(desktop, rule=Rule.OPENING).stop.reason == "unresponsive"


def test_chords_that_change_nothing_are_followed_by_plain_clicks():
    """A client ignores a chord beside a question mark, which we may have taken for a flag."""
    desktop = winnable()
    desktop.chord = None
    log = play(desktop, practice(chord="middle"), rule=Rule.OPENING)
    assert log.results == desktop.results == ["won"]
    assert "middle" in {button for *_, button in desktop.inputs}
