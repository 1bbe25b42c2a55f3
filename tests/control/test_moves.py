from dataclasses import replace

from sweepbot import Position, Reading, analyze
from sweepbot.control.moves import next_batch
from sweepbot.vision.grid import Grid


def batch_for(text, doubtful=(), flags=True, needs_flags=False):
    position = replace(Position.parse(text), doubtful=frozenset(doubtful))
    reading = Reading(position, Grid((), ()), None, 1)
    return next_batch(reading, analyze(position), flags, needs_flags)


def test_a_doubtful_cell_is_never_clicked():
    assert batch_for("3x1x0\nH0H", doubtful=[(0, 0)]).cells == [(2, 0)]


def test_beside_an_unproved_flag_a_cell_is_only_opened_first():
    assert batch_for("6x1x1\nH0HFHH").cells == [(0, 0)]
    assert batch_for("6x1x1\nH0HHFH").cells == [(0, 0), (2, 0)]


def test_a_client_that_needs_flags_gets_them_at_the_end():
    assert batch_for("2x1x1\n1H", flags=False) is None
    assert batch_for("2x1x1\n1H", flags=False, needs_flags=True)[:2] == ("flag", [(1, 0)])
