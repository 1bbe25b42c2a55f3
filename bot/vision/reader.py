"""From a picture to a reading that can be trusted, or to a refusal that says why not."""

from collections.abc import Collection, Iterator

from ..errors import ImpossiblePosition, NoBoard, Refused
from ..frame import Frame
from ..game.rules import LONGEST_SIDE
from ..profiles.library import load_library
from ..profiles.profile import Profile
from ..solver.analysis import analyze
from .board import BoardReader, with_total
from .clipping import check_whole
from .finding import find_grids
from .images import ImageFile, load_image
from .reading import Reading


def read_image(file: ImageFile) -> Reading:
    """The board in a screenshot. Raises a SweepbotError rather than give a doubtful answer."""
    return read_frame(Frame(load_image(file)), load_library().profiles.values())


def read_frame(frame: Frame, profiles: Collection[Profile]) -> Reading:
    """The largest board in a frame that can be read."""
    refusals = []
    for reader in readers(frame, profiles):
        try:
            return read_strictly(reader, frame)
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else NoBoard("There is no Minesweeper board in the picture.")


def readers(frame: Frame, profiles: Collection[Profile]) -> Iterator[BoardReader]:
    """A reader for each grid in a frame, largest first."""
    for grid in find_grids(frame):
        if max(grid.width, grid.height) <= LONGEST_SIDE:
            yield BoardReader(grid, profiles)


def read_strictly(reader: BoardReader, frame: Frame) -> Reading:
    """Cells, counter and state, all checked against the rules of the game."""
    if not (reading := reader.read_cells(frame)):
        raise reader.unknown_skin()
    check_whole(frame, reader.grid)
    if reading.doubtful:
        raise Refused(
            f"{len(reading.doubtful)} of the board's cells cannot be named, such as the one at "
            f"{min(reading.doubtful)}: is something covering it?"
        )
    reading = with_total(reading, reader.read_total(frame, reading))
    if reading.state != "lost":
        try:
            analyze(reading.position)
        except ImpossiblePosition as cause:
            raise Refused(f"The board was not read right. {cause}") from None
    return reading
