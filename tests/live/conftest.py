import pytest

from sweepbot.solver.warming import warm_up
from tests.live.stage import open_stage


@pytest.fixture
def stage(tmp_path):
    warm_up()  # so that no game waits for the compiler
    with open_stage(tmp_path) as stage:
        yield stage
