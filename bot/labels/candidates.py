"""The pictures that could become fixtures, with what was read in them and how far that holds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Set
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..errors import BadFile, NoBoard
from ..frame import Box, Frame, Pixels
from ..game.label import Label
from ..game.layout import shown_mines
from ..game.position import COVERED, FLAG, MINE, NUMBERS, UNOPENED, WRONG_FLAG, Position, covering
from ..game.record import GameRecord
from ..game.rules import Cell, neighbours
from ..game.transitions import is_same_size
from ..profiles.profile import Profile, Skin
from ..recordings import EVENTS_FILE
from ..recordings.loading import load_label, load_recording
from ..vision.cells.cutting import CLOSE
from ..vision.cells.looks import Looks
from ..vision.cells.templates import Templates
from ..vision.grid import Grid
from ..vision.images import SUFFIXES, load_image
from ..vision.reader import Hints, Unclear, grids_in, read_frame
from .cases import files_in, has_label

DOUBT = "doubt"  # in place of a symbol

Trait = tuple[str, int | None]  # a state or a symbol, by itself or in one look
About = Callable[[Path], AbstractContextManager[object]]  # reports a file's failure, and goes on


@dataclass(frozen=True, eq=False)
class Candidate:
    image: Path
    grid: Grid
    position: Position  # the cells that something speaks against are doubtful
    traits: frozenset[Trait]
    is_confirmed: bool = False  # by the end of its game
    shows_total: bool = False  # by an earlier label's word


class Traits:
    """Names what pictures show, so that one which shows nothing new can be told."""

    def __init__(self) -> None:
        self._known: dict[str, list[Templates]] = defaultdict(list)  # one for each look

    def of(self, position: Position, looks: Looks, layout: Pixels) -> frozenset[Trait]:
        shown = dict.fromkeys(zip(_symbols(position), layout.ravel().tolist(), strict=True))
        drawn = {(symbol, self._number(symbol, looks.samples[look])) for symbol, look in shown}
        # A state is new again in another skin, which these cells tell.
        usual = COVERED if position.state == "fresh" else "1"
        drawn |= {(position.state, number) for symbol, number in drawn if symbol == usual}
        return frozenset({*drawn, *((what, None) for what, _ in drawn), (position.state, None)})

    def _number(self, symbol: str, cell: Pixels) -> int:
        """Looks that one template would match count as one."""
        known = self._known[symbol]
        alike = (number for number, old in enumerate(known) if old.match(cell).distance <= CLOSE)
        if (number := next(alike, len(known))) == len(known):
            known.append(Templates(Skin(Path()), [(symbol, cell)]))
        return number

    def in_picture(self, frame: Frame, grid: Grid, position: Position) -> frozenset[Trait]:
        return self.of(position, looks := Looks(), looks.layout(frame, grid))


def sources_in(path: Path) -> list[Path]:
    """The folders of the recorded games at or below a path, and the screenshots outside them."""
    if not path.exists():
        raise BadFile("There is no such file or folder.")
    if not path.is_dir():
        return [path]
    games = {file.parent for file in path.rglob(EVENTS_FILE)}
    found = [*sorted(games), *(f for f in files_in(path, *SUFFIXES) if f.parent not in games)]
    if not found:
        raise BadFile("It holds no recording and no screenshot.")
    return found


def from_screenshot(
    image: Path, traits: Traits, profiles: Collection[Profile], hints: Hints
) -> Candidate:
    """A label that lies beside it is taken as the first draft."""
    frame = Frame(load_image(image))
    if has_label(image):
        label = load_label(image)
        grid, position = grid_of(frame, label, hints.region), label.position
        shows_total = label.basis != "reader" and position.total is not None
    else:
        try:
            reading = read_frame(frame, profiles, replace(hints, partial=True))
        except Unclear as refusal:
            reading = refusal.reading
        grid, position, shows_total = reading.grid, reading.position, False
    shown = traits.in_picture(frame, grid, position)
    return Candidate(image, grid, position, shown, shows_total=shows_total)


def grid_of(frame: Frame, label: Label, region: Box | None = None) -> Grid:
    size = label.position.width, label.position.height
    region = label.needs.region or label.box or region
    if not (grids := grids_in(frame, Hints(region, size))):
        raise NoBoard(
            "It shows no {}x{} grid, as its label says it does. ".format(*size)
            + "Give its place with --region."
        )
    return grids[0]


def from_recording(folder: Path, traits: Traits, hints: Hints, about: About) -> list[Candidate]:
    record, looks = load_recording(folder), Looks()
    frames = list(_frames(folder, looks, hints, about))
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for _, _, position, layout in frames:
        for look, symbol in zip(layout.ravel().tolist(), _symbols(position), strict=True):
            votes[look][symbol.replace(WRONG_FLAG, FLAG)] += symbol != DOUBT
    usual = {look: _majority(counts) for look, counts in votes.items()}
    mines, candidates = shown_mines(record), []
    for image, grid, position, layout in frames:
        disputed = _against_looks(position, layout, usual)
        if mines is not None and is_same_size(position, record.positions[-1]):
            disputed |= _against_mines(position, mines)
        is_confirmed = not disputed and is_confirmed_by_end(position, record, mines)
        if is_confirmed and mines is not None:
            position = replace(position, total=len(mines))
        position = replace(covering(position, disputed), doubtful=position.doubtful | disputed)
        shown = traits.of(position, looks, layout)
        candidates.append(Candidate(image, grid, position, shown, is_confirmed))
    return candidates


def is_confirmed_by_end(position: Position, record: GameRecord, mines: Set[Cell] | None) -> bool:
    """Whether it could be a position of that game, which had its `mines` there."""
    if mines is None or not is_same_size(position, end := record.positions[-1]):
        return False
    if position.state in ("won", "lost"):
        is_in_order = position.rows == end.rows and position.state == record.result
    else:
        is_in_order = not any(end[cell] in UNOPENED for cell in position.cells(NUMBERS))
    is_counted = position.total in (None, len(mines))
    return is_in_order and is_counted and not _against_mines(position, mines)


def _frames(
    folder: Path, looks: Looks, hints: Hints, about: About
) -> Iterator[tuple[Path, Grid, Position, Pixels]]:
    """The grid is searched for only when the picture changes its shape."""
    grids: dict[object, Grid] = {}
    for image in filter(has_label, sorted(folder.glob("*.png"))):
        with about(image):
            frame, label = Frame(load_image(image)), load_label(image)
            position = label.position
            if (shape := (frame.box, label.box, position.width, position.height)) not in grids:
                grids[shape] = grid_of(frame, label, hints.region)
            yield image, grids[shape], position, looks.layout(frame, grids[shape])


def _symbols(position: Position) -> list[str]:
    """Row by row."""
    symbols = list("".join(position.rows))
    for x, y in position.doubtful:
        symbols[y * position.width + x] = DOUBT
    return symbols


def _majority(counts: Counter[str]) -> str | None:
    symbol, most = counts.most_common(1)[0]
    return symbol if 2 * most > counts.total() else None


def _against_looks(position: Position, layout: Pixels, usual: dict[int, str | None]) -> set[Cell]:
    """The cells that were read otherwise than most cells with the same pixels.

    The mines alone could not tell that a flag or an open cell was taken for a covered one.
    """
    pairs = zip(layout.ravel().tolist(), _symbols(position), strict=True)
    odd = [s != DOUBT and s.replace(WRONG_FLAG, FLAG) != usual[look] for look, s in pairs]
    return {(x, y) for y, x in np.argwhere(np.reshape(odd, layout.shape)).tolist()}


def _against_mines(position: Position, mines: Set[Cell]) -> set[Cell]:
    """The numbers that lie on a mine or miscount their neighbours, and the mines that were none."""
    size = position.width, position.height
    return set(position.cells(MINE)).difference(mines) | {
        cell
        for cell in position.cells(NUMBERS)
        if cell in mines or int(position[cell]) != sum(c in mines for c in neighbours(cell, *size))
    }
