"""From a picture to a reading that can be trusted, or to a refusal that says why not."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ..errors import ImpossiblePosition, NoBoard, Refused, TooLarge
from ..frame import Box, Frame
from ..game.position import NUMBERS
from ..game.rules import check_size
from ..profiles.library import load_library
from ..profiles.profile import Profile
from ..solver.analysis import check_possible
from .board import BoardReader, with_total
from .clipping import check_room, check_whole
from .colours import untinted
from .finding import find_grids
from .grid import Grid
from .images import ImageFile, load_image
from .possibility import oddity
from .reading import Reading

SMALLEST_CELL = 10
ENOUGH_NUMBERS = 6  # that fit the rules: fewer could be any grid with some digits in it
ADVICE = (
    "Uncover the board or zoom in, mark it with --size and --pick or --region, "
    "or teach its skin with `sweepbot calibrate`."
)


class Unclear(Refused):
    """A refusal that keeps what was read, so that a person can be shown the doubts."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(f"{message} {ADVICE}")
        self.reading = reading


@dataclass(frozen=True)
class Hints:
    """What the person has told us of the board. With both, the region is the board itself."""

    region: Box | None = None
    size: tuple[int, int] | None = None
    window_class: str | None = None  # this one is the desktop's word, not the person's


def read_image(file: ImageFile) -> Reading:
    """The board in a screenshot. Raises a SweepbotError rather than give a doubtful answer."""
    return read_frame(Frame(load_image(file)), load_library().profiles.values())


def read_frame(frame: Frame, profiles: Collection[Profile], hints: Hints | None = None) -> Reading:
    """A picture that was taken under a night light may show a known client without it."""
    hints = hints or Hints()
    if (white := untinted(frame.pixels)) is not None:
        with contextlib.suppress(Refused):
            if (reading := _read_as_it_is(Frame(white, frame.origin), profiles, hints)).client:
                return reading
    return _read_as_it_is(frame, profiles, hints)


def _read_as_it_is(frame: Frame, profiles: Collection[Profile], hints: Hints) -> Reading:
    readers = (BoardReader(grid, profiles) for grid in grids_in(frame, hints))
    return choose_board(frame, readers, hints)[1]


def grids_in(frame: Frame, hints: Hints) -> list[Grid]:
    """Largest first. The whole frame is searched, so that a region never cuts a board short."""
    region, size = hints.region, hints.size
    grids = [
        grid
        for grid in find_grids(frame)
        if (not region or region.contains(grid.box.centre))
        and size in (None, (grid.width, grid.height))
    ]
    if not grids and region and size and region.overlap(frame.box) == region:
        return [Grid.even(region, *size)]
    return grids


def is_verified(reading: Reading) -> bool:
    """Whether this is surely Minesweeper. A blank grid in an unknown skin could be anything."""
    return reading.client is not None or reading.position.count(NUMBERS) >= ENOUGH_NUMBERS


def choose_board(
    frame: Frame, readers: Iterator[BoardReader], hints: Hints
) -> tuple[BoardReader, Reading]:
    """The first grid that is surely Minesweeper, or failing that the first that may be."""
    refusals: list[Refused | TooLarge] = []
    unverified = None
    for reader in readers:
        try:
            found = read_board(reader, frame, hints)
        except (Refused, TooLarge) as refusal:
            refusals.append(refusal)
            continue
        if is_verified(found[1]):
            return found
        if not refusals:  # or else it is a lesser grid beside a board that we cannot read
            unverified = unverified or found
    if unverified:
        return unverified
    raise refusals[0] if refusals else NoBoard(f"No Minesweeper board was found. {ADVICE}")


def read_board(reader: BoardReader, frame: Frame, hints: Hints) -> tuple[BoardReader, Reading]:
    """A reading that has passed every check, and the reader that made it."""
    grid, is_whole = reader.grid, hints.size is not None
    check_size(grid.width, grid.height, None)
    if grid.pitch < SMALLEST_CELL - 0.5:
        raise Refused(f"The cells are smaller than {SMALLEST_CELL} pixels: zoom in.")
    if not is_whole:
        check_whole(frame, grid)
    outcome: tuple[BoardReader, Reading] | Unclear
    try:
        outcome = reader, _read_strictly(reader, frame, is_whole)
        if _is_corroborated(*outcome, hints):
            return outcome
    except Unclear as refusal:
        outcome = refusal
    if reader.costume:  # the board may only resemble the skin that it was taken for
        with contextlib.suppress(Unclear):
            return (stranger := BoardReader(grid, ())), _read_strictly(stranger, frame, is_whole)
    if isinstance(outcome, Unclear):
        raise outcome
    return outcome


def _is_corroborated(reader: BoardReader, reading: Reading, hints: Hints) -> bool:
    """Many clients have plain grey tiles, so the counter or the window must agree with the skin."""
    profile, position = reader.profile, reading.position
    has_counter = not profile.counter or position.total is not None
    is_named = hints.window_class is not None and hints.window_class == profile.window_class
    return has_counter or is_named or position.result is not None


def _read_strictly(reader: BoardReader, frame: Frame, is_whole: bool) -> Reading:
    """Cells, counter and state, all checked against the rules of the game."""
    reading = reader.read_cells(frame)
    position, size = reading.position, reading.position.size
    if doubts := reading.doubtful:
        what = f"{len(doubts)} of the {size} grid's cells cannot be named, such as {min(doubts)}."
        raise Unclear(what, reading)
    if position.count("0") == position.width * position.height:
        raise Unclear(f"The {size} grid seems no Minesweeper: it shows only 0s.", reading)
    if not reading.client and (odd := oddity(position)):
        raise Unclear(f"The {size} grid seems no Minesweeper: it shows {odd}.", reading)
    reading = with_total(reading, reader.read_total(frame, reading))
    if not is_whole:
        check_room(reading.position)
    try:
        # A known client may draw a lost board's wrong flags as 0s.
        if not (reading.client and position.state == "lost"):
            check_possible(reading.position)
    except ImpossiblePosition as cause:
        what = f"The {size} grid is cut off, misread or no Minesweeper. {cause}"
        raise Unclear(what, reading) from None
    return reading
