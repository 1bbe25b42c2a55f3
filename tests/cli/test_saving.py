"""A picture or a page replaces nothing of the person's."""

import shutil

import pytest
from PIL import Image

from sweepbot.vision.images import SUFFIXES, load_image, save_image
from tests.cli.test_commands import EXAMPLE, SHOT, lines, run
from tests.cli.test_explaining import SAMPLE

COMMANDS = {
    "solve": (["solve", EXAMPLE, "--picture"], "out.png"),
    "read": (["read", SHOT, "--picture"], "out.png"),
    "review": (["review", SAMPLE, "--html"], "out.html"),
}


@pytest.mark.parametrize(("command", "name"), COMMANDS.values(), ids=COMMANDS)
def test_only_what_is_empty_or_ours_is_replaced_unasked(command, name, tmp_path):
    file = tmp_path / name
    for theirs in (SHOT.read_bytes(), b"<!doctype html><p>My notes on sweepbot"):
        file.write_bytes(theirs)
        (line,) = lines(*command, file, status=1)
        assert (line["code"], "--overwrite" in line["error"]) == ("bad_file", True)
        assert file.read_bytes() == theirs
    run(*command, file, "--overwrite")
    ours = file.read_bytes()
    run(*command, file)
    file.write_bytes(b"")
    run(*command, file)
    assert file.read_bytes() == ours != theirs


def test_a_wildcard_after_picture_loses_no_screenshot_not_even_a_recorded_one(tmp_path):
    save_image(load_image(SHOT), first := tmp_path / "0000.png")
    before = first.read_bytes()
    run("solve", "--picture", first, shutil.copy(SHOT, tmp_path / "0001.png"), status=1)
    assert first.read_bytes() == before


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_format_but_bmp_says_that_sweepbot_wrote_it(suffix, tmp_path):
    run("solve", EXAMPLE, "--picture", file := tmp_path / f"out{suffix.upper()}")
    run("solve", EXAMPLE, "--picture", file, status=int(suffix == ".bmp"))
    Image.new("RGB", (4, 4)).save(file)
    run("solve", EXAMPLE, "--picture", file, status=1)


def test_a_format_that_cannot_be_written_is_refused_at_once(tmp_path):
    assert run("solve", EXAMPLE, "--picture", tmp_path / "x.psd", status=2) == ""
    assert not (tmp_path / "x.psd").exists()
