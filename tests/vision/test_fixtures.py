"""Every image under fixtures/ with a .mine label beside it is a test."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from sweepbot import read_image
from sweepbot.errors import CutOff, Refused
from sweepbot.frame import Box, Frame
from sweepbot.profiles.library import load_library
from sweepbot.recordings.checking import compare, labelled_images
from sweepbot.recordings.loading import load_label
from sweepbot.vision.board import BoardReader
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame

FIXTURES = Path(__file__).parents[2] / "fixtures"
IMAGES = labelled_images(FIXTURES)
PROFILES = load_library().profiles
REAL_CLIENTS = sorted(PROFILES.keys() - {"practice"})


def name(image):
    return image.relative_to(FIXTURES).as_posix()


def playing(client):
    return min((FIXTURES / client).glob("*/playing.png"))


def assert_exact(reading, image):
    verdict = compare(reading.position, load_label(image))
    assert verdict.outcome == "exact", verdict.detail


@pytest.mark.parametrize("image", IMAGES, ids=name)
def test_screenshot_is_read_as_labelled(image):
    assert_exact(reading := read_image(image), image)
    if (client := name(image).split("/")[0]) in PROFILES:
        assert reading.client == client
        if reading.state in ("fresh", "playing"):
            assert reading.position.total == load_label(image).total


@pytest.mark.parametrize("image", IMAGES, ids=name)
def test_screenshot_is_never_misread_without_its_profile(image):
    try:
        reading = read_frame(Frame(load_image(image)), ())
    except Refused:
        # Digits that overflow their cells, and two clients' question marks, need templates.
        odd = "xbomb", "winemine/default/playing", "gnome-mines/classic/playing"
        assert name(image).startswith(odd)
    else:
        assert_exact(reading, image)


def test_red_zeros_among_wrong_flags_are_read_once_play_has_seen_them_open():
    image = FIXTURES.parent / "tests/data/sgt-red-zeros.png"
    frame, profiles = Frame(load_image(image)), PROFILES.values()
    doubted = read_image(image, partial=True)
    reading = BoardReader(doubted.grid, profiles).read_cells(frame, opened=doubted.doubtful)
    assert_exact(reading, image)


def test_every_client_and_every_digit_has_a_fixture():
    assert {name(image).split("/")[0] for image in IMAGES} >= set(REAL_CLIENTS)
    assert {s for image in IMAGES for row in load_label(image).rows for s in row} >= set("12345678")


@pytest.mark.parametrize("image", sorted((FIXTURES / "not-playable").glob("*.png")), ids=name)
@pytest.mark.parametrize("profiles", [PROFILES.values(), ()], ids=["profiles", "none"])
def test_dialogs_pauses_and_other_puzzles_are_refused(image, profiles):
    with pytest.raises(Refused):
        read_frame(Frame(load_image(image)), profiles)


@pytest.mark.parametrize("client", sorted(set(REAL_CLIENTS) - {"xbomb"}))
def test_a_rescaled_screenshot_reads_the_same(client):
    larger = cv2.resize(load_image(playing(client)), None, fx=1.5, fy=1.5)
    assert_exact(read_frame(Frame(larger), PROFILES.values()), playing(client))


@pytest.mark.parametrize("client", REAL_CLIENTS)
@pytest.mark.parametrize("share", [0.3, 0.6])
def test_a_board_that_is_cut_through_is_never_read_as_a_smaller_one(client, share):
    frame = Frame(load_image(playing(client)))
    grid = read_frame(frame, PROFILES.values()).grid
    with pytest.raises(CutOff, match="enlarge the window or zoom out"):
        read_frame(frame.crop(Box(0, 0, grid.xs[-4] + round(share * grid.pitch), 9999)), ())


def test_a_small_board_is_found_on_a_busy_4k_desktop_with_a_negative_origin():
    desktop = np.full((2160, 3840, 3), 235, np.uint8)
    desktop[:, 2000:] = cv2.resize(
        np.random.default_rng(0).integers(0, 255, (90, 80, 3), np.uint8), (1840, 2160)
    )
    for line in range(100):
        text = f"{line:3} def read(frame, 0x{line * 7919:x}): return grid[{line}] / 99 " * 3
        cv2.putText(desktop, text, (10, 20 * line), cv2.FONT_HERSHEY_PLAIN, 1.1, (30, 30, 30))
    image = FIXTURES / "winemine" / "default" / "won.png"
    desktop[1500:1750, 1900:2090] = load_image(image)[150:400, 180:370]
    reading = read_frame(Frame(desktop, (-1920, 0)), PROFILES.values())
    assert_exact(reading, image)
    assert reading.box.left == pytest.approx(5, abs=2)


def test_a_pale_page_and_its_buttons_add_no_columns_to_a_board_of_pale_tiles():
    image = FIXTURES / "gnome-mines" / "bgcolors" / "won.png"
    larger = cv2.resize(load_image(image), None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
    assert_exact(read_frame(Frame(larger), ()), image)
