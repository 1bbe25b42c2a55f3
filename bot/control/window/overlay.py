"""The overlay on the board, and which pixels of a capture are its paint and not the game's."""

from collections.abc import Iterable

import numpy as np

from ...desktop.interface import Desktop, Overlay
from ...frame import Box, Frame, Pixels, Point
from ...render.advice.cards import Card
from ...render.advice.pictures import paint_caption, paint_marks, to_pixels
from ...vision.grid import Grid

LONGEST_FADE = 1.0  # seconds for paint to leave the screen
CAPTION_FADE = 0.06  # that is not watched, so it is given a few frames of the screen
GONE = 0.05  # of lifted paint: the game itself may have its colour in a few places
GAP = 6  # pixels between the caption and what it keeps clear of
WIDEST_CAPTION = 760
SNUG = 150  # pixels; a window that ends this near the board gets the caption outside it


def watched_box(grid: Grid) -> Box:
    """The board, and a rim that holds the tags of its outer cells."""
    return grid.box.grown(max(9, round(grid.pitch / 4)))


class OverlayMask:
    """Paint is lifted only from the cells that have changed, so the rest never blinks."""

    def __init__(
        self, desktop: Desktop, marks: Overlay | None = None, caption: Overlay | None = None
    ) -> None:
        self._desktop, self._marks, self._caption = desktop, marks, caption
        self._wanted = self._shown = Frame(np.zeros((0, 0, 4), np.uint8))
        self._words: Frame | None = None
        self._has_words = self.is_withdrawn = False
        self._words_gone_at = 0.0
        # Paint that has been lifted, but may still be on the screen: places, colours, deadline.
        self._ghosts: list[tuple[tuple[Pixels, ...], Pixels, float]] = []

    def show(self, card: Card | None, grid: Grid, window: Box) -> None:
        """None shows nothing."""
        if not self._marks or not self._caption:
            return
        box = watched_box(grid)
        marks = paint_marks(card.marks if card else {}, grid, box)
        self._wanted = Frame(to_pixels(marks), box[:2])
        self._words = self._captioned(card, box, window) if card else None
        self._has_words = False
        if not self._words:
            self._caption.hide()
        self._show_words()
        if not self.is_withdrawn:
            self._paint(self._wanted)

    def restore(self) -> None:
        """Puts back all that was lifted."""
        self.is_withdrawn = False
        self._paint(self._wanted)
        self._show_words()

    def lift(self, boxes: Iterable[Box]) -> None:
        rest = Frame(self._shown.pixels.copy(), self._shown.origin)
        for box in boxes:
            rest.crop(box).pixels[:] = 0
        if not np.array_equal(rest.pixels, self._shown.pixels):
            self._paint(rest)

    def withdraw(self) -> None:
        """For as long as the board cannot be seen."""
        self.lift([self._shown.box])
        if self._caption and self._has_words:
            self._caption.hide()
            self._words_gone_at = self._desktop.now() + CAPTION_FADE
        self.is_withdrawn, self._has_words = True, False

    def shift(self, by: Point) -> None:
        is_whole = self._shown is self._wanted
        self._wanted = self._wanted.moved(by)
        self._shown = self._wanted if is_whole else self._shown.moved(by)
        self._words = self._words and self._words.moved(by)
        for overlay, picture in ((self._marks, self._shown), (self._caption, self._words)):
            if overlay and picture:
                overlay.move(picture.origin)

    @property
    def has_paint(self) -> bool:
        """Whether a capture may hold any."""
        return self._marks is not None

    def paint_in(self, frame: Frame) -> Pixels:
        """True for each pixel of a capture of the watched box that is not the game's."""
        is_paint = np.zeros(frame.pixels.shape[:2], bool)
        if frame.box != self._shown.box:
            self._ghosts.clear()
            return is_paint
        ghosts, self._ghosts = self._ghosts, []
        for places, colours, deadline in ghosts:
            is_there = (frame.pixels[places] == colours).all(axis=1)
            if is_there.mean() > GONE and self._desktop.now() < deadline:
                is_paint[places] = True
                self._ghosts.append((places, colours, deadline))
        is_paint |= self._shown.pixels[..., 3] > 0
        return is_paint

    @property
    def is_fading(self) -> bool:
        return bool(self._ghosts) or self._desktop.now() < self._words_gone_at

    def blank_caption(self, frame: Frame) -> None:
        """Its figures must not be taken for the game's counter."""
        if self._words and (part := frame.crop(self._words.box).pixels).size:
            part[:] = frame.pixels[-1, -1]

    def _paint(self, picture: Frame) -> None:
        old, self._shown = self._shown, picture
        if picture is old or not self._marks:
            return
        if old.box != picture.box:
            self._ghosts.clear()
        else:
            places = np.nonzero(old.pixels[..., 3] > picture.pixels[..., 3])
            if places[0].size:
                deadline = self._desktop.now() + LONGEST_FADE
                self._ghosts.append((places, old.pixels[places][:, :3], deadline))
        self._marks.show(picture)

    def _show_words(self) -> None:
        if self._caption and self._words and not self._has_words:
            self._caption.show(self._words)
            self._has_words = True

    def _captioned(self, card: Card, board: Box, window: Box) -> Frame | None:
        """Below the board, else beside or above it. Where the sentences do not fit, the first."""
        screen, sentences = self._desktop.screen, card.sentences
        for said in (sentences, sentences[:1]):
            image = paint_caption(said, min(board.width, WIDEST_CAPTION))
            left = max(screen.left, min(board.left, screen.right - image.width))
            is_snug = window.bottom - board.bottom < SNUG
            for origin in (
                (left, (window if is_snug else board).bottom + GAP),
                (left, board.bottom + GAP),
                (board.right + GAP, board.top),
                (board.left - GAP - image.width, board.top),
                (left, window.top - GAP - image.height),
            ):
                if (box := Box(*origin, *image.size)).overlap(screen) == box:
                    return Frame(to_pixels(image), origin)
        return None
