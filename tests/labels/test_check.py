"""`check` and `cases`, with labels that are right, wrong, impossible or missing."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageFilter
from typer.testing import CliRunner

from sweepbot import Position, SweepbotError, cases, read_image
from sweepbot.cli import labelling
from sweepbot.cli.app import app
from sweepbot.control.calibrate import from_images
from sweepbot.frame import Box
from sweepbot.game.label import Label, Needs
from sweepbot.game.position import covering
from sweepbot.solver import processes
from sweepbot.vision.reader import Hints
from tests.cli.test_commands import ROOT, SHOT, lines, run

LABEL = Position.parse(SHOT.with_suffix(".mine").read_text())
NUMBER = next(LABEL.cells("2"))


def labelled(folder, label, image=None):
    (image or Image.open(SHOT)).save(folder / "shot.png")
    (folder / "shot.mine").write_text(str(label))
    return folder / "shot.png"


def labelled_samples(image):
    return from_images.samples_in(from_images.labelled(image, Hints()))


def spoiled_folder(folder):
    """One sound fixture, one that is blurred, and one with a digit drawn over by another."""
    image, grid = Image.open(SHOT).convert("RGB"), read_image(SHOT).grid
    one, two = (grid.cell_box(cell) for cell in (next(LABEL.cells("1")), NUMBER))
    changed = image.copy()
    changed.paste(image.crop((one.left, one.top, one.right, one.bottom)), two[:2])
    blurred = image.filter(ImageFilter.GaussianBlur(grid.pitch / 5))
    for name, picture in {"sound": image, "blurred": blurred, "changed": changed}.items():
        (folder / name).mkdir(parents=True)
        labelled(folder / name, LABEL, picture)
    return folder


def test_both_runners_fail_on_the_same_pictures_and_the_page_shows_them(tmp_path):
    folder, page = spoiled_folder(tmp_path / "a&b"), tmp_path / "page.html"
    outcomes = [line["outcome"] for line in lines("check", folder, "--html", page, status=1)]
    assert [outcome == "exact" for outcome in outcomes] == [False, False, True]
    blurred, changed, sound = cases(folder)
    sound.check()
    for case, outcome in zip((blurred, changed), outcomes, strict=False):
        with pytest.raises(AssertionError, match=outcome):
            case.check()
    text = page.read_text()
    assert (text.count("<section"), text.count("<image"), "a&b" in text) == (2, 2, False)
    assert f"{NUMBER}: expected 2, read 1" in text
    run("check", folder / "sound", "--html", page)
    assert "No pictures failed" in page.read_text()


def test_a_page_that_we_did_not_write_is_kept(tmp_path):
    (page := tmp_path / "page.html").write_text("mine")
    assert lines("check", SHOT, "--html", page, status=1)[0]["code"] == "bad_file"
    assert page.read_text() == "mine"


def test_all_cores_give_the_same_lines_in_the_same_order(tmp_path, monkeypatch):
    folder = spoiled_folder(tmp_path)
    (labelled(tmp_path, LABEL)).write_text("no picture")
    alone = lines("check", folder, status=1)
    assert [line["type"] for line in alone] == ["check", "check", "error", "check"]
    monkeypatch.setattr(labelling, "LEAST_FOR_A_PROCESS", 1)
    monkeypatch.setattr(processes, "usable_cores", lambda: 2)
    assert lines("check", folder, status=1) == alone


def test_checking_a_recording_says_that_it_only_compares_the_reader_with_itself():
    result = CliRunner().invoke(app, ["check", str(ROOT / "tests/data/recording-v1")])
    assert (result.exit_code, "Only the reader vouches for 9 labels" in result.stderr) == (0, True)


def test_a_folder_with_no_fixture_is_no_passing_suite(tmp_path):
    with pytest.raises(SweepbotError, match="no screenshot"):
        cases(tmp_path)


def test_a_label_keeps_its_notes_however_they_are_typed():
    position = Position.parse("2x1\n1H")
    label = Label(position, "end", Needs(Box(-1, 2, 30, 15), (2, 1), True), Box(1, 2, 3, 4))
    assert Label.parse((ROOT / "tests/data/label.mine").read_text()) == label
    assert Label.parse(str(label)) == Label.parse(str(label).upper().replace(",", " , ")) == label
    assert Label.parse("2x1\n1H\n# needs a look\n# basis of it all\n# box 3") == Label(position)


@pytest.mark.parametrize("note", ["--region 1,2,3", "--size 3x3", "--zoom"])
def test_a_need_that_cannot_be_met_is_named(tmp_path, note):
    labelled(tmp_path, f"{LABEL}\n# needs {note}")
    (line,) = lines("check", tmp_path, status=1)
    assert (line["code"], "needs" in line["error"]) == ("bad_position", True)


def test_check_lists_the_cells_that_differ(tmp_path):
    labelled(tmp_path, str(LABEL).replace("H", "F", 1))
    (line,) = lines("check", tmp_path, "--allow-refused", status=1)
    assert (line["outcome"], line["differences"]) == ("misread", [[0, 0]])


def test_an_impossible_label_is_blamed_and_never_learned(tmp_path, home):
    shot = labelled(tmp_path, str(LABEL).replace("H", "8", 1))
    (line,) = lines("check", tmp_path, "--allow-refused", status=1)
    assert (line["outcome"], line["differences"]) == ("impossible", [[0, 0]])
    assert line["detail"].startswith("Its label is wrong. This position is impossible")
    assert lines("calibrate", "mine", shot, status=1)[0]["code"] == "impossible"
    assert not (home / "profiles" / "mine").exists()


def test_a_refusal_fails_the_run_unless_allowed(tmp_path):
    labelled(tmp_path, LABEL, Image.new("RGB", (200, 200)))
    assert lines("check", tmp_path, status=1)[0]["outcome"] == "refused"
    assert lines("check", tmp_path, "--allow-refused")[0]["outcome"] == "refused"


def test_each_skipped_file_is_named(tmp_path):
    labelled(tmp_path, LABEL)
    shutil.copy(SHOT, tmp_path / "unlabelled.png")
    (tmp_path / "alone.mine").write_text(str(LABEL))
    result = CliRunner().invoke(app, ["check", str(tmp_path), "--json"])
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1)
    assert "unlabelled.png: there is no label" in result.stderr
    assert "alone.mine: there is no screenshot" in result.stderr


def test_a_doubt_that_the_label_records_is_no_failure_and_is_not_learned(tmp_path):
    label, note = covering(LABEL, [NUMBER]), "\n# doubtful {},{}".format(*NUMBER)
    image = Image.open(SHOT).convert("RGB")
    left, top, width, height = read_image(SHOT).grid.cell_box(NUMBER)
    noise = np.random.default_rng(0).integers(0, 256, (4, 4, 3), np.uint8)
    image.paste(Image.fromarray(noise).resize((width - 6, height - 6)), (left + 3, top + 3))
    labelled(tmp_path, label, image)
    run("check", tmp_path, status=1)
    for picture in (None, image):  # the reader may also have got better
        shot = labelled(tmp_path, f"{label}{note}", picture)
        assert lines("check", tmp_path)[0]["outcome"] == "exact"
    assert all(np.ptp(cell[8:-8, 8:-8]) == 0 for s, cell in labelled_samples(shot) if s == "H")
    labelled(tmp_path, f"{label}{note}".replace("H", "F", 1), image)
    assert lines("check", tmp_path, status=1)[0]["differences"] == [[0, 0]]
