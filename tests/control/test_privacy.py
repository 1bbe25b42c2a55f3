"""Of the screen, nothing but the game reaches the disk."""

from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from sweepbot import analyze, cases
from sweepbot.coaching.reviewing import review_game
from sweepbot.control.window.evidence import MOST_FOLDERS, new_folder
from sweepbot.control.window.privacy import BLANK, Capture, game_picture
from sweepbot.desktop.interface import Window
from sweepbot.errors import NeedsAnswer, Refused
from sweepbot.frame import Box, Frame
from sweepbot.game.rules import Rule
from sweepbot.recordings.loading import load_recording
from sweepbot.vision.grid import Grid
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import Hints, read_frame
from tests.control.assist.person import PersonsDesktop, assist
from tests.control.simulation import GAME, SIDE, GameDesktop, Log, play, practice

SECRET = (1, 254, 77)  # the colour of everything that is not the game
CHAT = 7
IMPOSSIBLE = {(0, 0): "8"}
BOARD = Box(140, 130, 9 * SIDE, 9 * SIDE)


class BusyDesktop(GameDesktop):
    """The game is on a large page, of which the far parts are private, as all other windows are."""

    def __init__(self, is_begun=True):
        super().__init__(rule=Rule.OPENING, seed=27)
        self.corner = 100, 100
        self.place(replace(self.stack[0], box=Box(40, 30, 460, 9 * SIDE + 120)))
        if is_begun:
            self.game.open((3, 3))

    def capture(self, box):
        frame = super().capture(box)
        page = self.box
        private = [page._replace(left=BOARD.right + 2 * SIDE)]
        private += [self.screen._replace(top=page.bottom), *self.boxes_above(GAME)]
        for part in private:
            frame.crop(part).pixels[:] = SECRET
        return frame

    def open_chat(self):
        """Over the margin, where it does not stop the game."""
        self.place(Window(CHAT, Box(10, 200, BOARD.left - 20, 100)))


def stored(folder):
    """The pictures below a folder, which must show nothing private."""
    pictures = [load_image(file) for file in sorted(folder.rglob("*.png"))]
    assert not any((picture == SECRET).all(axis=2).any() for picture in pictures)
    return pictures


def recorded(desktop, folder, *arguments, **options):
    return play(desktop, *arguments, record=folder, **options)


@pytest.mark.parametrize(
    ("counter", "strip"),
    [(Box(210, 20, 30, 10), Box(180, 15, 140, 20)), (Box(400, 220, 30, 10), Box(390, 215, 50, 20))],
)
def test_a_picture_holds_the_board_its_margin_and_the_counters_strip(counter, strip):
    content, cover = Box(0, 0, 500, 310), Box(150, 250, 60, 20)
    capture = Capture(np.zeros((600, 600, 3), np.uint8), content=content, covers=(cover,))
    grid = Grid.even(Box(200, 200, 100, 100), 10, 10)
    picture = game_picture(capture, grid, counter, may_store=True).frame
    expected = Frame(np.full((600, 600, 3), BLANK, np.uint8))
    for part, shade in ((Box(180, 180, 140, 130), 0), (strip, 0), (cover, BLANK)):
        expected.crop(part).pixels[:] = shade
    assert np.array_equal(picture.pixels, expected.crop(picture.box).pixels)
    assert np.count_nonzero(picture.pixels == 0) == np.count_nonzero(expected.pixels == 0)


def test_a_recording_holds_only_the_game_and_is_read_with_its_total(tmp_path):
    (desktop := BusyDesktop()).open_chat()
    assert recorded(desktop, tmp_path).results == ["won"]
    assert len(stored(tmp_path)) > 2
    for case in cases(tmp_path):
        case.check()
        assert read_frame(Frame(load_image(case.image)), practice()).position.total == 10


def test_a_window_that_closes_just_after_each_capture_is_blanked(tmp_path):
    class Flickering(BusyDesktop):
        def capture(self, box):
            frame = super().capture(box)
            self.remove(CHAT)
            return frame

        def sleep(self, seconds):
            super().sleep(seconds)
            self.open_chat()

    assert recorded(Flickering(), tmp_path).results == ["won"]
    assert stored(tmp_path)


def test_an_invisible_sheet_over_the_whole_screen_blanks_nothing(tmp_path):
    desktop = GameDesktop(rule=Rule.OPENING, seed=27)
    desktop.boxes_above = lambda _: [desktop.screen]
    recorded(desktop, tmp_path)
    assert read_frame(Frame(stored(tmp_path)[0]), practice()).state == "fresh"


def test_the_frames_before_an_explosion_hold_only_the_game(home):
    (desktop := BusyDesktop()).open_chat()
    desktop.game.mines |= analyze(desktop.game.position).safe
    assert "exploded" in play(desktop).said
    assert stored(home)


def test_the_picture_of_a_board_that_turns_unreadable_holds_only_the_game(home):
    (desktop := BusyDesktop()).open_chat()
    desktop.after_click = lambda _: desktop.overrides.update(IMPOSSIBLE)
    stop = play(desktop).stop
    (folder,) = home.glob("pictures/*")
    assert (stop.reason, len(stored(folder))) == ("unreadable", 1)
    assert stop.saved.path.parent == folder


def test_another_page_in_the_games_window_is_not_stored(tmp_path):
    desktop = BusyDesktop()

    def change_tab(_):
        desktop.picture = lambda: np.full((desktop.box.height, 460, 3), SECRET, np.uint8)

    desktop.after_click = change_tab
    assert "No picture was saved" in recorded(desktop, tmp_path).said
    assert len(stored(tmp_path)) == 1


@pytest.mark.parametrize(
    ("kind", "options", "pictures"),
    [
        ("", {}, 0),
        ("", {"consent": True}, 0),
        ("", {"hints": Hints(region=BOARD)}, 2),
        ("sweepbot-practice", {}, 2),
    ],
)
def test_an_unreadable_grid_is_stored_only_if_known_or_pointed_at(home, kind, options, pictures):
    desktop = BusyDesktop()
    desktop.place(replace(desktop.stack[0], kind=kind))
    desktop.open_chat()
    desktop.focus, desktop.overrides = lambda _: None, IMPOSSIBLE
    with pytest.raises(Refused, match="Nothing was clicked"):
        play(desktop, **options)
    assert len(stored(home)) == pictures


def test_consent_is_asked_by_an_outline_and_nothing_is_stored(tmp_path):
    desktop, overlay = BusyDesktop(is_begun=False), Mock()
    desktop.overlay = lambda: nullcontext(overlay)
    with pytest.raises(NeedsAnswer):
        recorded(desktop, tmp_path, [], Log(False))
    (outline,) = overlay.show.call_args.args
    assert outline.box.overlap(BOARD) == BOARD
    assert outline.pixels[..., 3].any()
    assert not outline.crop(BOARD.grown(-2)).pixels.any()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("is_proved", [False, True])
def test_assist_records_a_grid_from_its_start_but_only_once_it_is_proved(tmp_path, is_proved):
    desktop = PersonsDesktop()

    def person(_):
        yield 1
        assert list(tmp_path.iterdir()) == []
        if is_proved:
            desktop.click_by_hand((3, 3))
        yield 2

    assist(desktop, person, record=tmp_path, profiles=[])
    assert len(stored(tmp_path)) == 2 * is_proved
    if is_proved:
        (move,) = review_game(load_recording(tmp_path / "game-0001")).moves
        assert (move.judgement.cell, move.judgement.position.state) == ((3, 3), "fresh")


def test_only_the_latest_folders_stay_and_all_that_is_the_persons(home):
    theirs = [home / "pictures" / name for name in ("2025-01-01-unreadable-12345678", "bug")]
    for folder in theirs:
        folder.mkdir(parents=True)
        (folder / "screen.png").touch()
    theirs.append(new_folder("unreadable"))
    (theirs[-1] / "screen.mine").touch()  # they have labelled it
    made = []
    for occasion in ["unreadable", "demo"] * MOST_FOLDERS:
        made.append(new_folder(occasion))
        (made[-1] / "screen.png").touch()
    assert set(home.glob("pictures/*")) == {*theirs, *made[-20:]}
