"""From a picture to a reading that can be trusted, or to a refusal that says why not."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import cv2

from ..arguments import whole_numbers
from ..errors import BadArgument, CutOff, ImpossiblePosition, NoBoard, Refused, TooLarge
from ..frame import Box, Frame
from ..game.position import FLAG, NUMBERS, Position
from ..game.rules import LEVELS, Level, check_size
from ..profiles.library import load_library
from ..profiles.profile import Profile
from ..solver.analysis import check_possible
from .board import BoardReader, with_total
from .cells.rules import oddity
from .colours import untinted
from .grid import Grid, View
from .grid.finding import find_grids
from .images import ImageSource, load_image
from .reading import Reading

SMALLEST_CELL = 10
LEAST_CONFIDENCE = 0.75  # in a screenshot's size and result
SMALLEST_USUAL_BOARD = 64  # cells
MOST_DOUBTFUL = 0.3  # as a share of the cells, in a partial reading
ENOUGH_NUMBERS = 6  # that fit the rules: fewer could be any grid with some digits in it
ADVICE = (
    "Uncover the board or zoom in, give its place with --region and --size, "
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
    partial: bool = False  # they want what can be read of a board that is cut or partly hidden


def read_image(
    file: ImageSource,
    *,
    partial: bool = False,
    region: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
) -> Reading:
    """The board in a screenshot. Raises a SweepbotError rather than give a doubtful answer.

    With `partial`, it also answers for a board that is cut or has cells that cannot be read.
    """
    return read_picture(Frame(load_image(file)), partial, region, size)


def read_picture(frame: Frame, partial: bool, region: object, size: object) -> Reading:
    """With all profiles, and with options that a program has given."""
    box = cells = None
    if region is not None:
        box = Box(*whole_numbers(region, 4, "The region must be (left, top, width, height)"))
        if min(box.width, box.height) < 1:
            raise BadArgument(f"The region {tuple(box)} has no area.")
    if size is not None:
        width, height = whole_numbers(size, 2, "The size must be (columns, rows)")
        check_size(width, height, None)
        cells = width, height
    return read_frame(frame, load_library().profiles.values(), Hints(box, cells, partial=partial))


def read_frame(frame: Frame, profiles: Collection[Profile], hints: Hints | None = None) -> Reading:
    """A picture that was taken under a night light may show a known client without it."""
    hints = hints or Hints()
    grids = grids_in(frame, hints)
    if grids and profiles and (white := untinted(frame.pixels)) is not None:
        balanced = Frame(white, frame.origin)
        if (reader := BoardReader(grids[0], profiles)).recognises(balanced):
            with contextlib.suppress(Refused):
                if (reading := read_board(reader, balanced, hints)[1]).client:
                    return _with_cut(reading, hints)
    readers = (BoardReader(grid, profiles) for grid in grids)
    return _checked(_with_cut(choose_board(frame, readers, hints)[1], hints), hints)


def _with_cut(reading: Reading, hints: Hints) -> Reading:
    """A window ends where its board does, but a screenshot may end anywhere."""
    position = replace(reading.position, cut=_view(reading.grid, hints).unseen_ends)
    # A part of a board can be cleared while the rest is not.
    if position.cut and position.result == "won" and position.total is None:
        is_small = position.width * position.height < SMALLEST_USUAL_BOARD
        position = replace(position, result=None) if is_small else position
    return reading.showing(position)


def _checked(reading: Reading, hints: Hints) -> Reading:
    """In live play, clicks show where a board ends and how a game did. A screenshot has none."""
    size = reading.position.size
    if not hints.partial and _view(reading.grid, hints).confidence < LEAST_CONFIDENCE:
        raise Unclear(f"The board may be {size}, but it is not clear where it ends.", reading)
    if reading.position.result and not reading.doubtful and reading.confidence < LEAST_CONFIDENCE:
        raise Unclear(f"The {size} game is over, but does not show if it was won or lost.", reading)
    return reading


def _view(grid: Grid, hints: Hints) -> View:
    """No usual board is larger than Expert, but a 16x16 grid may be half of it."""
    is_expert = (grid.width, grid.height) == LEVELS["expert"][:2] and not grid.view.cut
    if hints.size or is_expert:
        return replace(grid.view, cut=frozenset(), unseen_ends=frozenset(), confidence=1.0)
    return grid.view


def grids_in(frame: Frame, hints: Hints) -> list[Grid]:
    """The whole frame is searched, so that a region never cuts a board short."""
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


def is_mostly_read(reading: Reading) -> bool:
    """Whether it has doubtful cells, but few enough to answer for the rest."""
    position = reading.position
    return 0 < len(position.doubtful) <= MOST_DOUBTFUL * position.width * position.height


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
            if isinstance(refusal, Unclear) and _is_flagged(refusal.reading.position):
                raise  # that is the game, and any other grid only a picture of it
            continue
        if is_verified(found[1]):
            return found
        if not refusals:  # or else it is a lesser grid beside a board that we cannot read
            unverified = unverified or found
    if unverified:
        return unverified
    raise refusals[0] if refusals else NoBoard(f"No Minesweeper board was found. {ADVICE}")


def _is_flagged(position: Position) -> bool:
    return (
        position.count(FLAG) >= ENOUGH_NUMBERS
        and position.width * position.height >= SMALLEST_USUAL_BOARD
    )


def read_board(reader: BoardReader, frame: Frame, hints: Hints) -> tuple[BoardReader, Reading]:
    """A reading that has passed every check, and the reader that made it."""
    grid = reader.grid
    if grid.view.shape != "square":
        raise Refused(f"The board has {grid.view.shape} cells, and only square ones can be read.")
    check_size(grid.width, grid.height, None)
    if max(grid.box.width / grid.width, grid.box.height / grid.height) < SMALLEST_CELL - 0.5:
        raise Refused(f"The cells are smaller than {SMALLEST_CELL} pixels: zoom in.")
    if _view(grid, hints).cut and not hints.partial:
        raise cut_off("Part of the board is cut off or covered")
    if not reader.recognises(frame):
        try:
            return reader, _read_strictly(reader, frame, hints)
        except Unclear as refusal:
            if not (inner := _without_headings(refusal.reading)):
                raise
            return read_board(BoardReader(inner, ()), frame, hints)
    return _read_known(reader, frame, hints)


def _read_known(reader: BoardReader, frame: Frame, hints: Hints) -> tuple[BoardReader, Reading]:
    """The board may only resemble the skin that it is taken for."""
    stranger, name = BoardReader(reader.grid, ()), reader.profile.name

    def without_profile(reading: Reading, why: str) -> Reading:
        # A blank grey board is like many clients, and a crop lacks a counter by nobody's fault.
        is_telling = reading.position.count(NUMBERS[1:]) or not reader.profile.window_class
        note = f"The cells look like those of {name}, but that profile is not used: {why}"
        is_said = is_telling and not hints.partial
        return replace(reading, client=None, unused_profile=note if is_said else "")

    try:
        reading = _read_strictly(reader, frame, hints)
    except Unclear as refusal:
        try:
            reading = _read_strictly(stranger, frame, hints)
        except Unclear as other:
            is_other = reader.resembles_only(frame, other.reading.position)
            raise (other if is_other else refusal) from None
        if reader.resembles_only(frame, reading.position):
            return stranger, reading
        why = f"its templates do not fit them all. `sweepbot calibrate {name}` adds more."
        return stranger, without_profile(reading, why)
    if reader.resembles_only(frame, reading.position):
        return stranger, _read_strictly(stranger, frame, hints)
    if _is_corroborated(reader, reading.position, hints):
        return reader, reading
    # A crop or a doubt leaves no counter to go by, but digits that match are still read best so.
    why = f"no mine counter was read where `counter` in {name}.toml says that it is."
    if not (hints.partial and reading.position.count(NUMBERS[1:])):
        with contextlib.suppress(Unclear):
            return stranger, without_profile(_read_strictly(stranger, frame, hints), why)
    return reader, without_profile(reading, why)


def _without_headings(reading: Reading) -> Grid | None:
    """A terminal's row and column numbers can pass for cells. No edge of a board has a 6."""
    rows, grid = reading.position.rows, reading.grid
    left, top = ("456" in "".join(line) for line in ((row[0] for row in rows), rows[0]))
    if not (left or top):
        return None
    cells = Box(left, top, grid.width - left, grid.height - top)
    if min(cells[2:]) < 2:
        return None
    unseen = grid.view.unseen_ends - {
        side for side, is_headed in (("left", left), ("top", top)) if is_headed
    }
    return replace(grid.part(cells), view=View(grid.view.cut & unseen, unseen))


def cut_off(cause: str) -> CutOff:
    return CutOff(f"{cause}: enlarge the window or zoom out. If it is whole, give --size.")


def may_be_part(position: Position) -> Level | None:
    """The usual level that has this total, but more cells."""
    short, long = sorted((position.width, position.height))
    for level in (LEVELS["intermediate"], LEVELS["expert"]):
        fits = short <= level.height and long <= level.width
        if position.total == level.mines and fits and short * long < level.width * level.height:
            return level
    return None


def check_room(reading: Reading, frame: Frame) -> None:
    """A cut that falls between two rows leaves no trace, but for a counter that is too high.

    A board that is only narrower than the usual one is believed if its two sides end alike.
    """
    position, box = reading.position, reading.box
    if not (level := may_be_part(position)):
        return
    near, far = (max(1, round(share * reading.grid.pitch)) for share in (0.12, 0.3))
    beside = (box._replace(left=x, width=far - near) for x in (box.left - far, box.right + near))
    left, right = (frame.crop(strip).pixels for strip in beside)
    is_alike = (
        left.size and left.shape == right.shape and cv2.absdiff(left, right[:, ::-1]).mean() < 6
    )
    if not (is_alike and position.height == level.height and position.width >= level.height):
        raise cut_off(f"The {position.size} board seems to be part of a {level} one")


def _is_corroborated(reader: BoardReader, position: Position, hints: Hints) -> bool:
    """Many clients have plain grey tiles, so the counter or the window must agree with the skin."""
    has_counter = not reader.stated_counter or position.total is not None
    is_named = hints.window_class is not None and hints.window_class == reader.profile.window_class
    return has_counter or is_named or position.result is not None


def _read_strictly(reader: BoardReader, frame: Frame, hints: Hints) -> Reading:
    """Cells, counter and state, all checked against the rules of the game."""
    view = _view(reader.grid, hints)
    reading = reader.read_cells(frame, view)
    position, size, doubts = reading.position, reading.position.size, reading.doubtful
    if doubts and not (hints.partial and is_mostly_read(reading)):
        cells = "1 cell" if len(doubts) == 1 else f"{len(doubts)} cells"
        where = "at" if len(doubts) == 1 else "such as"
        raise Unclear(
            f"{cells} of the {size} grid could not be read, {where} {min(doubts)}.", reading
        )
    if position.count("0") == position.width * position.height:
        raise Unclear(f"The {size} grid does not look like Minesweeper: it shows only 0s.", reading)
    if not reading.client and (odd := oddity(position)):
        raise Unclear(f"The {size} grid does not look like Minesweeper: it shows {odd}.", reading)
    # A known client may draw a lost board's wrong flags as 0s.
    if reading.client and position.state == "lost":
        return with_total(reading, reader.read_total(frame, reading))
    if view.cut or _conflict(position):
        if conflict := _conflict(replace(position, cut=view.unseen_ends)):
            raise Unclear(
                f"The {size} grid is cut off, misread or not Minesweeper. {conflict}", reading
            )
        if not hints.partial:
            raise cut_off(f"The numbers at the edge of the {size} grid need cells beyond it")
        return reading
    # Flags that are out of sight would make the total too low.
    counted = with_total(reading, None if doubts else reader.read_total(frame, reading))
    is_whole = hints.size or (reader.profile.always_whole and not view.unseen_ends)
    if not is_whole and not (hints.partial and view.unseen_ends):
        check_room(counted, frame)
    return with_total(reading, None) if _conflict(counted.position) else counted


def _conflict(position: Position) -> ImpossiblePosition | None:
    try:
        check_possible(position)
    except ImpossiblePosition as conflict:
        return conflict
    return None
