"""`check` and `calibrate`, with labels that are right, wrong, impossible or missing."""

import shutil

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from sweepbot import Position, read_image
from sweepbot.cli.app import app
from sweepbot.control.calibrate.from_images import labelled_samples
from sweepbot.errors import BadPosition
from sweepbot.game.position import covering
from sweepbot.recordings.checking import labelled_images
from tests.cli.test_commands import ROOT, SHOT, lines, run

LABEL = Position.parse(SHOT.with_suffix(".mine").read_text())
NUMBER = next(LABEL.cells("2"))


def labelled(folder, label, image=None):
    (image or Image.open(SHOT)).save(folder / "shot.png")
    (folder / "shot.mine").write_text(str(label))
    return folder / "shot.png"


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


def test_calibrate_refuses_one_digit_that_is_called_covered(tmp_path, home):
    shot = labelled(tmp_path, covering(LABEL, [NUMBER]))
    (line,) = lines("calibrate", "mine", shot, status=1)
    assert f"and {NUMBER} covered" in line["error"]
    assert not (home / "profiles" / "mine").exists()


@pytest.mark.parametrize(
    "image",
    [image for image in labelled_images(ROOT / "fixtures") if image.stem == "playing"],
    ids=lambda image: "/".join(image.parts[-3:-1]),
)
def test_a_game_in_play_is_learned_from_its_label_but_not_as_all_covered(image, tmp_path):
    assert {"H", "1"} <= {symbol for symbol, _ in labelled_samples(image)}
    label = Position.parse(image.with_suffix(".mine").read_text())
    blank = Position(("H" * label.width,) * label.height, label.total)
    with pytest.raises(BadPosition, match="plainly differ"):
        labelled_samples(labelled(tmp_path, blank, Image.open(image)))


def test_calibrate_refuses_blank_open_cells_that_are_called_covered(tmp_path):
    image = ROOT / "fixtures" / "winemine" / "default" / "playing.png"
    label = Position.parse(image.with_suffix(".mine").read_text())
    with pytest.raises(BadPosition, match="plainly differ"):
        labelled_samples(labelled(tmp_path, covering(label, label.cells("0")), Image.open(image)))


def test_covered_tiles_may_differ_in_shade(tmp_path):
    pixels, grid = np.array(Image.open(SHOT).convert("RGB")), read_image(SHOT).grid
    for cell in [(x, y) for x, y in LABEL.cells("H") if y == 0]:
        left, top, width, height = grid.cell_box(cell)
        pixels[top + 4 : top + height - 4, left + 4 : left + width - 4] = (120, 160, 220)
    run("calibrate", "mine", labelled(tmp_path, LABEL, Image.fromarray(pixels)))
