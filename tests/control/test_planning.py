from dataclasses import replace

from sweepbot import Position, analyze
from sweepbot.control.play.planning import plan
from sweepbot.game.rules import Rule
from tests.control.simulation import GameDesktop


def clicks_for(position, may_chord=False):
    analysis = analyze(position)
    flags = analysis.mines.difference(position.cells("F"))
    numbers = set(position.cells("12345678" * may_chord))
    telling, spare = plan(position, analysis, analysis.safe, flags, numbers=numbers)
    return [*telling, *spare]


def test_a_doubtful_cell_is_never_clicked():
    position = replace(Position.parse("3x1x0\nH0H"), doubtful=frozenset([(0, 0)]))
    assert [click.cell for click in clicks_for(position)] == [(2, 0)]


def test_a_mark_on_a_safe_cell_is_removed_first():
    clicks = clicks_for(Position.parse("5x1x0\nH0F0?"))
    assert [click[:2] for click in clicks] == [
        ("unflag", (2, 0)),
        ("unflag", (4, 0)),
        ("open", (0, 0)),
    ]


def test_a_chord_follows_its_flags_and_opens_only_proved_cells():
    chords = 0
    for seed in range(40):
        game = GameDesktop("16x16x40", Rule.OPENING, seed).game
        game.open((8, 8))
        for cell in list(game.position.cells("H"))[seed % 7 :: 7] * (seed % 2):
            game.mark(cell)
        position, analysis = game.position, analyze(game.position)
        flags, clicks = set(position.cells("F")), clicks_for(position, may_chord=True)
        for click in clicks:
            flags |= {click.cell} if click.action == "flag" else set()
            if click.action == "chord":
                around, chords = set(position.around(click.cell, "HF")), chords + 1
                assert around - flags == set(click.opens)
                assert around & flags <= analysis.mines
        assert flags >= analysis.mines
        assert set().union(*(c.opens for c in clicks)) == analysis.safe - set(position.cells("F"))
    assert chords > 40
