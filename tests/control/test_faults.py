"""A few games with each fault. `scripts/measure faults` plays thousands."""

import pytest

from tests.control import faults
from tests.control.faults import FAULTS, Verdict, run

FLAWLESS = Verdict([], [], None)


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
@pytest.mark.parametrize("seed", [0, 2, 3], ids=["sprint", "settled", "unknown"])
def test_a_fault_costs_no_stray_input_and_no_game(fault, seed):
    assert run(fault, seed) == FLAWLESS


def test_the_judge_notices_a_bot_that_does_not_look(monkeypatch):
    monkeypatch.setattr("sweepbot.control.sprint.running.Sprint._look", lambda *_: True)
    monkeypatch.setattr("sweepbot.control.table.Table.still_shows", lambda *_: True)
    assert any(any(run(faults.scrolled, seed)[:2]) for seed in range(2, 40, 4))
