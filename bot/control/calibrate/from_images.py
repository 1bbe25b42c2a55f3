"""`calibrate NAME IMAGE...`: learns a skin from screenshots."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from ...errors import BadPosition, NoBoard, SweepbotError
from ...events import AskSymbol, ProfileSaved
from ...frame import Frame, Pixels
from ...game.minefile import SYMBOLS
from ...game.position import COVERED, NUMBERS, Position
from ...game.rules import Cell
from ...labels.candidates import grid_of
from ...labels.cases import check_label, has_label
from ...profiles.saving import Target
from ...recordings.loading import load_label
from ...vision.board import UNKNOWN_CLIENT, BoardReader
from ...vision.cells.cutting import Sample, samples_of
from ...vision.cells.looks import ALIKE, cut_cells, thumbnail
from ...vision.cells.templates import FARTHEST
from ...vision.images import load_image
from ...vision.reader import Hints, Unclear, grids_in, read_board
from ..window.evidence import keep_picture
from ..window.privacy import Capture, game_picture
from .writing import Example, Learned, save_profile

RIM = 0.3  # of a cell, on each side
FAINTEST_DRAWING = 12  # levels of 255, as a standard deviation over the middle of a cell
UNNAMED = " "

Ask = Callable[[AskSymbol], object] | None  # None if nobody is there


def calibrate_from_images(
    target: Target, images: list[Path], hints: Hints, ask: Ask
) -> ProfileSaved:
    """Saves the profile only if every image can be used."""
    examples = []
    for image in images:
        try:
            is_labelled = has_label(image)
            examples.append(labelled(image, hints) if is_labelled else _read(image, hints, ask))
        except SweepbotError as cause:
            error = SweepbotError(f"{image}: {cause} No profile was saved.")
            error.code = cause.code
            raise error from None
    samples = [sample for example in examples for sample in samples_in(example)]
    return save_profile(target, Learned(UNKNOWN_CLIENT, samples, [], examples, is_played=False))


def labelled(image: Path, hints: Hints) -> Example:
    """A label overrules the reader, so it is held only to the rules and to the pixels."""
    frame, label = Frame(load_image(image)), load_label(image)
    check_label(position := label.position)
    if hints.size not in (None, (position.width, position.height)):
        raise BadPosition(f"Its label is of a {position.size} board, which --size contradicts.")
    grid = grid_of(frame, label, hints.region)
    if pair := _wrongly_covered(position, list(cut_cells(frame, grid))):
        raise BadPosition(
            f"Its label calls both {pair[0]} and {pair[1]} covered, but they plainly differ."
        )
    return Example(str(image), frame, grid, position, label.basis or "person")


def samples_in(example: Example) -> list[Sample]:
    samples = samples_of(example.frame, example.grid, _without_doubts(example.position))
    return [(symbol, pixels) for symbol, pixels in samples if symbol != UNNAMED]


def _without_doubts(label: Position) -> Position:
    """A doubtful cell stands as covered, and must not be learned as that."""
    rows = [list(row) for row in label.rows]
    for x, y in label.doubtful:
        rows[y][x] = UNNAMED
    return Position(tuple(map("".join, rows)))


def _wrongly_covered(label: Position, pixels: list[Pixels]) -> tuple[Cell, Cell] | None:
    """Two cells that the label calls covered, of which one plainly is not.

    A shade alone proves nothing: tiles are chequered, shadowed, or lit up by the pointer. So that
    one must bear a drawing, or have the very colour of an open cell.
    """
    cells = dict(zip(label.cells(SYMBOLS), pixels, strict=True))
    if not (covered := [cell for cell in label.cells(COVERED) if cell not in label.doubtful]):
        return None
    middles = np.array([_middle(cells[cell]) for cell in covered])
    usual = int(np.abs(middles - np.median(middles, axis=0)).sum(axis=(1, 2)).argmin())
    drawings = (middles - middles[usual]).std(axis=1).max(axis=1)
    if drawings.max() > FAINTEST_DRAWING:
        return covered[usual], covered[drawings.argmax()]
    if opened := [np.median(cells[cell], axis=(0, 1)) for cell in label.cells(NUMBERS)]:
        gaps = np.abs(middles.mean(axis=1) - np.median(opened, axis=0)).max(axis=1)
        if gaps.min() <= ALIKE and gaps.max() > FARTHEST:
            return covered[gaps.argmax()], covered[gaps.argmin()]
    return None


def _middle(cell: Pixels) -> Pixels:
    """As a list of colours. Nearer to its rim, a cell may show parts of its neighbours' digits."""
    height, width = cell.shape[:2]
    top, left = round(RIM * height), round(RIM * width)
    middle = thumbnail(cell[top : height - top, left : width - left], 8)
    return middle.reshape(-1, 3).astype(np.float32)


def _read(image: Path, hints: Hints, ask: Ask) -> Example:
    frame = Frame(load_image(image))
    if not (grids := grids_in(frame, hints)):
        raise NoBoard("It shows no grid. Give the board's place with --region and --size.")
    reader = BoardReader(grids[0], ())
    while True:
        try:
            reading = read_board(reader, frame, hints)[1]
            return Example(str(image), frame, reading.grid, reading.position, "reader")
        except Unclear as refusal:
            reading = refusal.reading
            whole = Capture(frame.pixels, content=frame.box)
            picture = game_picture(whole, reader.grid, may_store=True)
            symbol = None
            if ask and reading.doubtful:
                cell = min(reading.doubtful)
                symbol = ask(AskSymbol(reading, cell, keep_picture(picture, reading, "question")))
            if not isinstance(symbol, str):
                raise Unclear("It cannot be read: put a .mine label beside it.", reading) from None
            reader.learn(frame, [cell], symbol)
