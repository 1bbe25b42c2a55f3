"""Every image under fixtures/ with a .mine label beside it is a test, as in `sweepbot check`."""

import cv2
import numpy as np
import pytest

from sweepbot import cases, read_image
from sweepbot.errors import CutOff, Refused
from sweepbot.frame import Box, Frame
from sweepbot.labels.cases import mismatches
from sweepbot.profiles.library import load_library
from sweepbot.vision.board import BoardReader
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame
from tests.shots import CLIENTS, FIXTURES, label_of, shot

CASES = cases(FIXTURES)
PROFILES = load_library(near=FIXTURES).profiles


def of_our_clients(cases):
    return [case for case in cases if case.name.split("/")[0] in CLIENTS]


def assert_exact(reading, image):
    assert not mismatches(reading.position, label_of(image))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_screenshot_is_read_as_labelled(case):
    case.check()


@pytest.mark.parametrize("case", of_our_clients(CASES), ids=str)
def test_our_clients_are_named_and_their_counters_read(case):
    reading = case.verdict().reading
    assert reading.client == case.name.split("/")[0]
    if reading.state in ("fresh", "playing"):
        assert reading.position.total == label_of(case.image).total


@pytest.mark.parametrize("client", CLIENTS)
def test_our_clients_are_never_misread_without_their_profiles(client):
    outcomes = [case.verdict().outcome for case in cases(FIXTURES / client, use_profiles=False)]
    assert set(outcomes) <= {"exact", "refused"}
    # Digits that overflow their cells, and two clients' question marks, need templates.
    most_refused = {"xbomb": len(outcomes), "winemine": 1, "gnome-mines": 1}
    assert outcomes.count("refused") <= most_refused.get(client, 0)


def test_red_zeros_among_wrong_flags_are_read_once_play_has_seen_them_open():
    image = FIXTURES.parent / "tests/data/sgt-red-zeros.png"
    frame, profiles = Frame(load_image(image)), PROFILES.values()
    doubted = read_image(image, partial=True)
    reading = BoardReader(doubted.grid, profiles).read_cells(frame, opened=doubted.doubtful)
    assert_exact(reading, image)


def test_every_client_and_every_digit_has_a_fixture():
    assert {case.name.split("/")[0] for case in CASES} >= PROFILES.keys() - {"practice"}
    assert {s for case in CASES for row in label_of(case.image).rows for s in row} >= set(
        "12345678"
    )


@pytest.mark.parametrize(
    "image", sorted((FIXTURES / "not-playable").glob("*.png")), ids=lambda i: i.stem
)
@pytest.mark.parametrize("profiles", [PROFILES.values(), ()], ids=["profiles", "none"])
def test_dialogs_pauses_and_other_puzzles_are_refused(image, profiles):
    with pytest.raises(Refused):
        read_frame(Frame(load_image(image)), profiles)


@pytest.mark.parametrize("client", sorted(set(CLIENTS) - {"xbomb"}))
def test_a_rescaled_screenshot_reads_the_same(client):
    larger = cv2.resize(load_image(shot(client)), None, fx=1.5, fy=1.5)
    assert_exact(read_frame(Frame(larger), PROFILES.values()), shot(client))


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("share", [0.3, 0.6])
def test_a_board_that_is_cut_through_is_never_read_as_a_smaller_one(client, share):
    frame = Frame(load_image(shot(client)))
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
