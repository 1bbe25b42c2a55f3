import shutil
from pathlib import Path

import pytest

from sweepbot.game.rules import Rule
from sweepbot.profiles.library import load_library
from sweepbot.profiles.profile import Counter, Dialog, Pace, Profile
from sweepbot.profiles.saving import Target, drafting
from tests.shots import CLIENTS

SAMPLE = Path(__file__).parents[1] / "data" / "profile-v1"


def write_profile(home, name, text):
    file = home / "profiles" / name / "calibration" / f"{name}.toml"
    file.parent.mkdir(parents=True)
    file.write_text(text, encoding="utf-8")
    return file


def test_the_shipped_profiles_all_load():
    library = load_library()
    assert (library.profiles.keys() >= {*CLIENTS, "practice"}, library.broken) == (True, [])
    assert all(library.profiles[name].new_game for name in CLIENTS)


def test_a_version_1_profile_opens_whole_from_a_copied_folder(home):
    shutil.copytree(SAMPLE, home / "profiles" / "from a friend")
    profile = load_library().profiles["sample"]
    (skin,) = profile.skins
    assert (skin.ignore, len(skin.pictures("covered"))) == ((0, 0.3, 0, 0), 1)
    assert profile == Profile(
        "sample",
        (skin,),
        window_class="sample",
        rule=Rule.OPENING,
        needs_flags=True,
        new_game=("click", "ctrl+n"),
        counter=Counter("remaining", "below", 2, 3),
        dialogs=(Dialog("Scores", "won", ("enter", "esc")),),
        pace=Pace(0.05, 0.5, 1),
    )


def test_a_version_2_profile_opens_whole(home):
    shutil.copytree(SAMPLE.with_name("profile-v2"), home / "profiles" / "sample")
    assert load_library().profiles["sample"] == Profile(
        "sample",
        chord="primary",
        new_game=("command+n",),
        pace=Pace(0.05, 1, after_click=0.25, hold=0.08),
        no_flags=True,
        always_whole=True,
        keeps_scores=True,
    )


def test_a_window_class_may_be_typed_as_the_system_shows_it(home):
    write_profile(home, "xp", 'version = 1\nwindow_class = "WINMINE.EXE"')
    assert load_library().profiles["xp"].window_class == "winmine.exe"


def test_the_users_profile_takes_precedence(home):
    write_profile(home, "kmines", '\ufeffversion = 1\r\nrule = "unsafe"\r\n')
    assert load_library().profiles["kmines"].rule == "unsafe"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "version is missing"),
        ("version = 3", "version must be 1 or 2"),
        ("version = 1\nrule =", "Invalid value"),
        ("version = 1\nrun = 'xterm'", "run is not a known key"),
        ("version = 1\nnew_game = ['alt+f4']", "new_game must be"),
        ('version = 1\nnew_game = ["f2\\n"]', "new_game must be"),
        ("version = 1\npace.settle = nan", "pace.settle must be a number from 0 up to 10"),
        ("version = 1\nrule = 'kind'", 'rule must be "classic" or "opening" or "unsafe"'),
        ("version = 1\ncounter = {shows = 'remaining', number = 2}", "not be more than"),
        ("version = 1\npace.settle = 'soon'", "pace.settle must be a number"),
        ("version = 1\n[[dialogs]]\ntitle = ''\nafter = 'won'\nkeys = []", "dialogs.title must be"),
    ],
)
def test_a_broken_profile_is_named_with_its_key_and_the_others_work(home, text, cause):
    file = write_profile(home, "mine", text)
    profiles, (error,) = load_library()
    assert str(file) in str(error)
    assert cause in str(error)
    assert ("mine" in profiles, profiles.keys() > set(CLIENTS)) == (False, True)


def test_an_interrupted_draft_leaves_the_old_profile(home):
    with drafting(Target("mine")) as draft:
        draft.add_facts(Profile("mine", rule=Rule.OPENING))
    with pytest.raises(KeyboardInterrupt), drafting(Target("mine", overwrite=True)) as draft:
        draft.add_facts(Profile("mine", rule=Rule.UNSAFE))
        draft.load()
        raise KeyboardInterrupt
    assert load_library().profiles["mine"].rule == "opening"
    assert [path.name for path in home.iterdir()] == ["profiles"]


def test_new_facts_are_added_to_a_file_and_its_own_words_stay(home):
    text = """# Mine
version = 1
rule = "opening"  # I checked
needs_flags = true
new_game = ["f2"]

[pace]
settle = 0.5

[[dialogs]]
title = "Scores"
after = "won"
keys = ["enter"]
"""
    file = write_profile(home, "mine", text)
    dialogs = Dialog("Scores", "either", ("esc",)), Dialog("Again?", "either", ("n",))
    facts = {"chord": "middle", "new_game": ("click", "f2"), "pace": Pace(0.1, 1, hold=0.08)}
    with drafting(Target("mine")) as draft:
        draft.add_facts(Profile("", rule=Rule.UNSAFE, dialogs=dialogs, **facts))
    assert load_library().profiles["mine"] == Profile(
        "mine",
        rule=Rule.OPENING,
        chord="middle",
        new_game=("f2", "click"),
        dialogs=(Dialog("Scores", "won", ("enter",)), dialogs[1]),
        pace=Pace(0.5, 1, hold=0.08),
    )
    assert {"# Mine", 'rule = "opening"  # I checked'} <= set(file.read_text().splitlines())


def test_a_profile_with_no_templates_says_that_it_hides_ours(home):
    write_profile(home, "kmines", "version = 2")
    (error,) = load_library().broken
    assert "takes the place of another of that name, but has no templates" in str(error)
