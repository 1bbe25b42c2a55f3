import sys

import pytest
from hypothesis import HealthCheck, settings

untimed = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, database=None, **untimed)
settings.load_profile("seeded")
collect_ignore = [] if sys.platform == "linux" else ["live"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps the tests away from the profiles and saved pictures of whoever runs them."""
    monkeypatch.setenv("SWEEPBOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
