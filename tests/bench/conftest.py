import pytest

from sweepbot.bench import unfinished


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Keeps the tests away from the unfinished runs of whoever runs them."""
    monkeypatch.setattr(unfinished, "user_cache_path", lambda _: tmp_path)
