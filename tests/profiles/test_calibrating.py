"""`calibrate`: making a profile, and adding to one."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from sweepbot import Position, cases, read_image
from sweepbot.cli.app import app
from sweepbot.control.calibrate.from_play import calibrate
from sweepbot.control.options import Options
from sweepbot.errors import BadPosition, Refused
from sweepbot.events import ProfileSaved
from sweepbot.frame import Frame
from sweepbot.game.position import covering
from sweepbot.profiles.library import load_library, shipped_place
from sweepbot.profiles.profile import Counter
from sweepbot.profiles.saving import Target
from sweepbot.recordings.loading import load_label
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame
from tests.cli.test_commands import EXAMPLE, SHOT, lines, run
from tests.control.simulation import GameDesktop, Log, play
from tests.labels.test_check import LABEL, NUMBER, labelled, labelled_samples
from tests.shots import CLIENTS, FIXTURES, WINEMINE, label_of, shot

GEMS = ["blue", "green", "red", "purple", "orange", "cyan", "yellow", "white"]
UP_TO_4 = [(1, 1), (2, 1), (3, 1), (1, 2), (6, 5), (7, 7)]
WITH_A_5 = [*UP_TO_4, (3, 2)]


def gem_board(folder, name, mines, covered="#7a8fa8", opened="#e6e0d2"):
    """A labelled board whose numbers are coloured gems, which only templates can read."""
    image = Image.new("RGB", (360, 360), "#fafafa")
    pen, rows = ImageDraw.Draw(image), [["H"] * 9 for _ in range(9)]
    for x, y in np.ndindex(9, 9):
        left, top, is_open = 45 + 30 * x, 45 + 30 * y, (x, y) not in mines and x < 8
        pen.rectangle((left, top, left + 30, top + 30), opened if is_open else covered, "#333")
        if is_open:
            number = sum(max(abs(x - i), abs(y - j)) == 1 for i, j in mines)
            rows[y][x] = str(number)
            if number:
                pen.regular_polygon((left + 15, top + 15, 11), 4, 45, GEMS[number - 1])
    image.save(folder / f"{name}.png")
    (folder / f"{name}.mine").write_text(str(Position(tuple(map("".join, rows)))))
    return folder / f"{name}.png"


def said(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def assert_read(image, client):
    reading = read_image(image)
    assert (reading.client, reading.position.rows) == (client, label_of(image).rows)


def profile(name="mine"):
    return load_library().profiles[name]


def test_a_profile_grows_by_a_digit_and_a_skin_and_keeps_the_rest(tmp_path, home):
    first, five = gem_board(tmp_path, "first", UP_TO_4), gem_board(tmp_path, "five", WITH_A_5)
    dark = gem_board(tmp_path, "dark", WITH_A_5, "#503020", "#181818")
    assert "none yet for 5, 6, 7 and 8" in said("calibrate", "mine", first)
    file = home / "profiles/mine/calibration/mine.toml"
    file.write_text(text := f'rule = "opening"\nnew_game = ["f2"]  # mine\n{file.read_text()}')
    assert_read(first, "mine")
    for image in (five, dark):
        with pytest.raises(Refused):
            read_image(image)
    assert "Skin default: 1 new template," in said("calibrate", "mine", five)
    run("calibrate", "mine", dark, "--skin", "dark")
    for image in (first, five, dark):
        assert_read(image, "mine")
    assert ([skin.name for skin in profile().skins], file.read_text()) == (
        ["dark", "default"],
        text,
    )
    assert len(lines("check", home / "profiles/mine")) == 3


def test_a_skin_that_fits_no_other_gets_a_folder_and_a_counter_of_its_own(tmp_path):
    images = [SHOT, shot("xbomb"), gem_board(tmp_path, "gems", UP_TO_4)]
    for image in images:
        run("calibrate", "mine", image)
    counters = {skin.name: profile().counter_of(skin) for skin in profile().skins}
    remaining = Counter("remaining", "below", 2, 2)
    assert counters == {"default": Counter("flags/total"), "skin-2": remaining, "skin-3": None}
    assert {read_frame(Frame(load_image(i)), [profile()]).client for i in images} == {"mine"}


def test_labels_point_out_a_counter_but_only_if_two_of_them_agree():
    run("calibrate", "mine", WINEMINE)
    assert profile().counter is None
    run("calibrate", "mine", WINEMINE, shot("winemine", "fresh"))
    assert profile().counter == profile("winemine").counter


def test_overwrite_replaces_a_profile_but_only_by_a_whole_one(tmp_path):
    (line,) = lines("calibrate", "mine", SHOT, "--skin", "old")
    assert lines("calibrate", "mine", EXAMPLE, "--overwrite", status=1)[0]["code"] == "bad_file"
    assert (Path(line["picture"]).exists(), profile().skins[0].name) == (True, "old")
    run("calibrate", "mine", gem_board(tmp_path, "gems", UP_TO_4), "--overwrite")
    assert ([skin.name for skin in profile().skins], profile().counter) == (["default"], None)


def test_a_profile_of_ours_grows_as_the_users_copy(tmp_path):
    ours = profile("kmines")
    run("calibrate", "kmines", gems := gem_board(tmp_path, "gems", UP_TO_4), "--skin", "gems")
    assert_read(gems, "kmines")
    assert_read(shot("kmines"), "kmines")
    assert replace(profile("kmines"), skins=()) == replace(ours, skins=())
    assert shipped_place().load("kmines") == ours


def test_a_broken_profile_is_not_built_on(home):
    run("calibrate", "mine", SHOT)
    (file := home / "profiles/mine/calibration/mine.toml").write_text("version = ")
    assert lines("calibrate", "mine", SHOT, status=1)[0]["code"] == "bad_profile"
    assert file.read_text() == "version = "


@pytest.mark.parametrize("arguments", [["../elsewhere"], ["mine", "--skin", "../up"]])
def test_a_name_is_never_a_path(arguments):
    run("calibrate", *arguments, SHOT, status=2)


def test_a_clone_gets_the_profile_and_its_fixtures_and_nothing_else(tmp_path, home):
    clone = tmp_path / "clone"
    run("calibrate", "mine", gem_board(tmp_path, "gems", UP_TO_4), "--into", clone)
    assert sorted(path.relative_to(clone).as_posix() for path in clone.glob("*/*")) == [
        "calibration/mine.toml",
        "fixtures/mine",
        "templates/mine",
    ]
    assert not (home / "profiles").exists()
    (case,) = cases(clone / "fixtures")
    assert (case.verdict().outcome, case.verdict().reading.client) == ("exact", "mine")


def test_region_and_size_place_a_board_that_is_not_found(tmp_path, home):
    noise = np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8)
    noise[50:80, 40:70], noise[50:80, 70:100] = (40, 90, 200), (230, 230, 40)
    image = labelled(tmp_path, "2x1\n1H", Image.fromarray(noise))
    assert lines("calibrate", "mine", image, status=1)[0]["code"] == "no_board"
    run("calibrate", "mine", image, "--region", "40,50,60,30", "--size", "2x1")
    assert read_image(image, region=(40, 50, 60, 30), size=(2, 1)).position.rows == ("1H",)
    (case,) = cases(home / "profiles/mine")
    assert (load_label(case.image).needs.size, case.verdict().outcome) == ((2, 1), "exact")


def test_a_fixture_holds_nothing_of_a_screenshot_but_the_game(tmp_path, home):
    desktop = Image.new("RGB", (1200, 900), "magenta")
    desktop.paste(Image.open(gems := gem_board(tmp_path, "gems", UP_TO_4)), (500, 300))
    desktop.save(gems)
    run("calibrate", "mine", gems)
    (case,) = cases(home / "profiles/mine")
    assert Image.open(case.image).size == pytest.approx((390, 390), abs=3)


def test_a_counter_that_is_not_there_is_named_as_the_cause(tmp_path, home):
    run("calibrate", "mine", gems := gem_board(tmp_path, "gems", UP_TO_4))
    file = home / "profiles/mine/calibration/mine.toml"
    file.write_text(f'{file.read_text()}\n[counter]\nshows = "remaining"\n')
    assert lines("read", gems)[0]["client"] is None
    for command in (["read"], ["check"], ["calibrate", "mine"]):
        assert "where `counter` in mine.toml says" in said(*command, gems)


class Stranger(GameDesktop):
    """In other colours than the practice game. The person presses F2 when asked to."""

    hue = 1

    def picture(self):
        return np.roll(super().picture(), self.hue, axis=2)


class NeedsFlags(Stranger):
    """A cleared board stays in play until the last mine is flagged."""

    def _apply(self, cell, button):
        unflagged = set(self.game.position.cells("H")) - {cell}
        if self.overrides and button == "secondary":
            self.overrides.pop(cell, None)
        elif not self.game.result:
            super()._apply(cell, button)
            if self.game.result == "won":
                self.overrides = dict.fromkeys(unflagged & self.game.mines, "H")


def calibrated(desktop, **target):
    """Gives what it said, and how often the person had to start a game."""
    log, send, helped = Log(), Log.send, []

    def answer(event):
        send(log, event)
        if getattr(event, "cause", "") == "next_game_once":
            helped.append(desktop.later(1, lambda: desktop.press_by_person("f2")))

    log.send = answer
    calibrate(desktop, Target("mine", **target), Options(consent=True), log)
    assert (desktop.strays, len(log.of(ProfileSaved))) == ([], 1), log.said
    return len(helped)


@pytest.mark.parametrize("kind", [Stranger, NeedsFlags])
def test_play_shows_whether_a_win_needs_flags_and_leaves_fixtures(kind, home):
    calibrated(kind(seed=1))
    assert (profile().needs_flags, profile().counter) == (
        kind is NeedsFlags,
        Counter("flags/total"),
    )
    labels = [case.verdict() for case in cases(home / "profiles/mine")]
    assert {(v.label.position.state, v.label.basis, v.outcome) for v in labels} == {
        (state, "end", "exact") for state in ("fresh", "won", "lost")
    }


def test_a_profile_that_has_grown_still_starts_a_new_game(tmp_path):
    desktops = [Stranger(seed=seed) for seed in (1, 20, 40, 60)]
    for desktop, hue in zip(desktops, (1, 1, 2, 2), strict=True):
        desktop.hue = hue
    assert [calibrated(desktop) for desktop in desktops[:2]] == [1, 0]
    desktop = desktops[2]
    desktop.game.open((4, 4))
    desktop.game.mark(min(desktop.game.mines))
    picture = Image.fromarray(desktop.picture()[..., ::-1])
    run("calibrate", "mine", labelled(tmp_path, desktop.game.position, picture), "--skin", "other")
    log = play(desktops[3], [profile()], games=2)
    assert [(game.client, game.result) for game in log.outcomes] == [
        ("mine", result) for result in desktops[3].results
    ]


def test_calibrate_refuses_one_digit_that_is_called_covered(tmp_path, home):
    image = labelled(tmp_path, covering(LABEL, [NUMBER]))
    (line,) = lines("calibrate", "mine", image, status=1)
    assert f"and {NUMBER} covered" in line["error"]
    assert not (home / "profiles" / "mine").exists()


@pytest.mark.parametrize(
    "image",
    [shot(skin) for client in CLIENTS for skin in sorted((FIXTURES / client).iterdir())],
    ids=lambda image: "/".join(image.parts[-3:-1]),
)
def test_a_game_in_play_is_learned_from_its_label_but_not_as_all_covered(image, tmp_path):
    assert {"H", "1"} <= {symbol for symbol, _ in labelled_samples(image)}
    label = Position.parse(image.with_suffix(".mine").read_text())
    blank = Position(("H" * label.width,) * label.height, label.total)
    with pytest.raises(BadPosition, match="plainly differ"):
        labelled_samples(labelled(tmp_path, blank, Image.open(image)))


def test_calibrate_refuses_blank_open_cells_that_are_called_covered(tmp_path):
    image = WINEMINE
    label = Position.parse(image.with_suffix(".mine").read_text())
    with pytest.raises(BadPosition, match="plainly differ"):
        labelled_samples(labelled(tmp_path, covering(label, label.cells("0")), Image.open(image)))


def test_covered_tiles_may_differ_in_shade(tmp_path):
    pixels, grid = np.array(Image.open(SHOT).convert("RGB")), read_image(SHOT).grid
    for cell in [(x, y) for x, y in LABEL.cells("H") if y == 0]:
        left, top, width, height = grid.cell_box(cell)
        pixels[top + 4 : top + height - 4, left + 4 : left + width - 4] = (120, 160, 220)
    run("calibrate", "mine", labelled(tmp_path, LABEL, Image.fromarray(pixels)))
