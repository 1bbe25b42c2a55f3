import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
collect_ignore = [] if sys.platform == "linux" else ["live"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps the tests away from the profiles and saved pictures of whoever runs them."""
    monkeypatch.setenv("SWEEPBOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
