from pathlib import Path

import pytest

from sweepbot.errors import BadFile
from sweepbot.window.preferences import Preferences, load_preferences, save_preferences

SAMPLE = Path(__file__).parents[1] / "data" / "window-v1.toml"
CHOSEN = Preferences(25, "medium", flags=False, stop_at_guess=True, hints_only=True, colours="dark")


def store(home, data):
    home.mkdir()
    (home / "window.toml").write_bytes(data)


def test_a_first_start_has_the_usual_options():
    assert load_preferences() == Preferences()


def test_version_1_still_opens(home):
    store(home, SAMPLE.read_bytes())
    assert load_preferences() == CHOSEN


def test_options_are_saved_as_in_the_sample(home):
    save_preferences(CHOSEN)
    added = "watch_only = false\nkeeps_history = true\n"
    assert (home / "window.toml").read_text() == SAMPLE.read_text() + added


def test_missing_and_unknown_keys_and_notepads_mark_do_no_harm(home):
    store(home, "\ufeffversion = 1\ngames = 3\nsound = true\n".encode())
    assert load_preferences() == Preferences(games=3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "version is missing"),
        (b"\xff\x00", "not valid TOML"),
        (b"version = 1\ngames =", "not valid TOML"),
        (b"version = 1\ngames = 0", "games must be a whole number from 1"),
        (b"version = 1\nspeed = 'warp'", "speed must be"),
        (b"version = 2", "it is version 2"),
    ],
)
def test_a_broken_file_is_named_and_then_kept_aside(home, data, cause):
    store(home, data)
    with pytest.raises(BadFile, match=cause):
        load_preferences()
    save_preferences(CHOSEN)
    assert load_preferences() == CHOSEN
    assert (home / "window.toml.old").read_bytes() == data


def test_a_folder_that_cannot_be_made_gets_one_sentence(home):
    home.write_text("a file")
    assert load_preferences() == Preferences()
    with pytest.raises(BadFile, match="could not be saved"):
        save_preferences(CHOSEN)
