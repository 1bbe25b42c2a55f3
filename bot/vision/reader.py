"""From a picture to a reading that can be trusted, or to a refusal that says why not."""

from collections.abc import Collection

from ..errors import ImpossiblePosition, NoBoard, Refused, TooLarge
from ..frame import Frame
from ..game.rules import check_size
from ..profiles.library import load_library
from ..profiles.profile import Profile
from ..solver.analysis import analyze
from .board import BoardReader, with_total
from .clipping import check_whole
from .finding import find_grids
from .grid import Grid
from .images import ImageFile, load_image
from .possibility import oddity
from .reading import Reading

SMALLEST_CELL = 10
ADVICE = (
    "Uncover the board or zoom in; or mark it with --pick and --size; or run `sweepbot calibrate`."
)


class Unclear(Refused):
    """A refusal that keeps what was read, so that a person can be shown the doubts."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


def read_image(file: ImageFile) -> Reading:
    """The board in a screenshot. Raises a SweepbotError rather than give a doubtful answer."""
    return read_frame(Frame(load_image(file)), load_library().profiles.values())


def read_frame(frame: Frame, profiles: Collection[Profile], grid: Grid | None = None) -> Reading:
    return find_board(frame, profiles, [grid] if grid else find_grids(frame), not grid)[1]


def find_board(
    frame: Frame, profiles: Collection[Profile], grids: list[Grid], may_be_cut: bool = True
) -> tuple[BoardReader, Reading]:
    """The first grid that is surely Minesweeper, or failing that one that may be a fresh board."""
    refusals: list[Refused | TooLarge] = []
    fresh = None
    for grid in grids:
        try:
            reader, reading = _read_grid(frame, profiles, grid, may_be_cut)
        except (Refused, TooLarge) as refusal:
            refusals.append(refusal)
            continue
        if reading.client or reading.state != "fresh":
            return reader, reading
        if not refusals:  # or else it is a lesser grid beside a board that we cannot read
            fresh = fresh or (reader, reading)
    if fresh:
        return fresh
    raise refusals[0] if refusals else NoBoard(f"No Minesweeper board was found. {ADVICE}")


def _read_grid(
    frame: Frame, profiles: Collection[Profile], grid: Grid, may_be_cut: bool
) -> tuple[BoardReader, Reading]:
    check_size(grid.width, grid.height, None)
    if grid.pitch < SMALLEST_CELL - 0.5:
        raise Refused(f"The cells are smaller than {SMALLEST_CELL} pixels: zoom in.")
    if may_be_cut:
        check_whole(frame, grid)
    reader = BoardReader(grid, profiles)
    try:
        return reader, read_strictly(reader, frame)
    except Unclear as refusal:
        if not reader.costume:
            raise
        try:  # it may only resemble the skin that it was taken for
            return (reader := BoardReader(grid, ())), read_strictly(reader, frame)
        except Unclear:
            raise refusal from None


def read_strictly(reader: BoardReader, frame: Frame) -> Reading:
    """Cells, counter and state, all checked against the rules of the game."""
    reading = reader.read_cells(frame)
    position, size = reading.position, reading.position.size
    if doubts := reading.doubtful:
        what = f"{len(doubts)} of the {size} grid's cells cannot be named, such as {min(doubts)}."
        raise Unclear(f"{what} {ADVICE}", reading)
    if not reading.client and (odd := oddity(position)):
        raise Unclear(f"The {size} grid seems no Minesweeper: it shows {odd}. {ADVICE}", reading)
    reading = with_total(reading, reader.read_total(frame, reading))
    try:
        # A known client may draw a lost board's wrong flags as 0s.
        if not (reading.client and position.state == "lost"):
            analyze(reading.position)
    except ImpossiblePosition as cause:
        raise Unclear(
            f"The {size} grid is cut off, misread or no Minesweeper. {cause} {ADVICE}", reading
        ) from None
    return reading
