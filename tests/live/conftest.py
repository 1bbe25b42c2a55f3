import pytest

from sweepbot.solver.warming import warm_up
from tests.live.stage import open_stage


@pytest.fixture
def stage(tmp_path, request):
    """Under openbox, unless a test gives another window manager as its parameter."""
    warm_up()  # so that no game waits for the compiler
    with open_stage(tmp_path, manager=getattr(request, "param", "openbox")) as stage:
        yield stage
