"""Reads one board, frame after frame."""

import collections
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..frame import Frame, Pixels
from ..game.position import COVERED, FLAG, MINE, NUMBERS, Position
from ..game.rules import Cell
from ..profiles.profile import Counter, Pace, Profile
from .cells.costs import NO_SYMBOL
from .cells.cutting import Sample
from .cells.decoding import decode
from .cells.endings import ending, is_cleared
from .cells.kinds import Kinds, Namer
from .cells.looks import Looks, board_pixels
from .cells.recognition import KnownSkins, MatchedSkin
from .cells.rules import as_position, false_openings, held_down, maybe_open
from .cells.templates import FARTHEST, OWN_DRAWING
from .counter import CounterReader
from .grid import Grid, View
from .reading import Reading

UNKNOWN_CLIENT = Profile("", needs_flags=True, pace=Pace(settle=0.1, after_game=0.3))
MOST_START_MARKS = 3
STANDS_OUT = 40  # levels of 255
LEAST_CHANCE = 0.9  # a cell that is less sure is doubtful


class Name(NamedTuple):
    symbol: str  # empty for a doubtful look
    chance: float
    is_blank: bool


UNNAMED = Name("", 0.0, False)


class BoardReader:
    """The grid is found once, and each look is named once, so later frames cost little."""

    def __init__(self, grid: Grid, profiles: Iterable[Profile]) -> None:
        self.grid = grid
        self.counter = CounterReader()
        self._start_afresh(profiles)

    def _start_afresh(self, profiles: Iterable[Profile]) -> None:
        self._looks = Looks()
        self._skins, self._namer = KnownSkins(self._looks, profiles), Namer(self._looks)
        self._names: dict[int, Name] = {}
        self._confirmed: dict[int, Name] = {}  # by positions that were believed
        self._allowed: dict[int, str] = {}
        self._decoded = b""  # the layout that the names were last chosen for

    @property
    def skin(self) -> MatchedSkin | None:
        return self._skins.matched

    @property
    def profile(self) -> Profile:
        return self.skin.profile if self.skin else UNKNOWN_CLIENT

    @property
    def stated_counter(self) -> Counter | None:
        return self.skin.profile.counter_of(self.skin.skin) if self.skin else None

    def read_cells(
        self, frame: Frame, view: View | None = None, opened: Iterable[Cell] = ()
    ) -> Reading:
        """The cells, with no total, and so with no verdict on a win.

        `view` says what the frame does not show of the board. Those `opened` are not held down.
        """
        view = view or View()
        if self._looks.is_full:
            self._start_afresh([self.profile])
        layout = self._looks.layout(frame, self.grid)
        hidden = _mask(view.hidden, layout)
        present, cells = np.unique(layout, return_inverse=True)
        is_named = all(self._names.get(look, UNNAMED).symbol for look in present.tolist())
        if not is_named and self._decoded != layout.tobytes():
            self._names |= self._name(layout, hidden, view)
            self._decoded = layout.tobytes()
        names = [self._names.get(look, UNNAMED) for look in present.tolist()]
        board, chances, blank = (
            np.array(field)[cells].reshape(layout.shape) for field in zip(*names, strict=True)
        )
        board[hidden], chances[hidden] = "", 0
        blank &= ~_mask(opened, layout)
        if (held := held_down(board, blank, view.unseen_ends)).any():
            is_unsure = maybe_open(board, held, view.unseen_ends) & (MINE not in board)
            board[held], board[is_unsure] = COVERED, ""
        if MINE not in board:
            board[false_openings(board, blank)] = ""
        ys, xs = np.nonzero(board == "")
        board[ys, xs] = COVERED
        doubtful = frozenset(zip(xs.tolist(), ys.tolist(), strict=True))
        position, chance = as_position(board), 1.0
        if position.state == "lost":
            pictures = np.array(self._looks.thumbnails)[layout]
            position, chance = ending(position, pictures, is_known=self.skin is not None)
        confidence = 0.0 if doubtful else min(float(chances.min()), chance, view.confidence)
        position = replace(position, doubtful=doubtful)
        return Reading(position, self.grid, self.profile.name or None, confidence)

    def recognises(self, frame: Frame) -> bool:
        """Whether the cells are those of a known skin."""
        return self._skins.name(self._looks.layout(frame, self.grid)) is not None

    def resembles_only(self, frame: Frame, position: Position) -> bool:
        """Whether its digits, flags and mines are too far from the skin's to be that skin's."""
        layout = self._looks.layout(frame, self.grid)
        matches = self._skins.name(layout) or {}
        drawn = [layout[y, x] for x, y in position.cells(NUMBERS[1:] + FLAG + MINE)]
        return bool(drawn and np.median([matches[look].distance for look in drawn]) > OWN_DRAWING)

    def quick_symbol(self, cell: Pixels) -> str:
        """By a name that has been confirmed for its look, or by the skin's templates; else "".

        The likeliest 0 will do, as no 0 can be believed but by its neighbours.
        """
        if not self.skin:
            known = self._looks.among(self._confirmed, cell)
            return "" if known is None else self._confirmed[known].symbol
        if name := self._confirmed.get(look := self._looks.look_of(cell)):
            return name.symbol
        match = self._skins.match(self.skin, look)
        return match.symbol if match.is_sure or match.symbol == "0" else ""

    def confirm(self, frame: Frame, position: Position) -> list[Sample]:
        """Keeps the names that a position bears out. Returns a cell for each that is new."""
        layout, samples = self._looks.layout(frame, self.grid), []
        shown = collections.Counter(
            zip(layout.ravel().tolist(), "".join(position.rows), strict=True)
        )
        for (look, symbol), cells in shown.items():
            name = self._names.get(look, UNNAMED)
            # In a client that lags, a cell that has been right-clicked may so far only be lit up.
            may_be_hovered = symbol == FLAG and name.is_blank and cells == 1
            is_new = name.symbol == symbol != self._confirmed.get(look, UNNAMED).symbol
            if is_new and not may_be_hovered:
                self._confirmed[look] = name
                samples.append((symbol, self._looks.samples[look]))
        return sorted(samples, key=lambda sample: sample[0])

    def marked_cell(self, frame: Frame) -> Cell | None:
        """The one cell of a fresh board that stands out, as a game marks where to start."""
        layout = self._looks.layout(frame, self.grid)
        middles = np.array(self._looks.thumbnails, np.int16)[:, 5:-5, 5:-5][layout]
        gaps = np.abs(middles - np.median(middles, axis=(0, 1))).max(axis=(2, 3, 4))
        second, first = np.sort(gaps, axis=None)[-2:] if gaps.size > 1 else (0, 0)
        y, x = divmod(int(gaps.argmax()), self.grid.width)
        return (x, y) if first > STANDS_OUT + 2 * second else None

    def read_total(self, frame: Frame, reading: Reading) -> int | None:
        return self.counter.read(frame, reading, self.stated_counter)

    def learn(self, frame: Frame, cells: Iterable[Cell], symbols: str) -> None:
        """Takes it as known that these cells of a frame show one of these symbols."""
        board = Frame(board_pixels(frame, self.grid), self.grid.box[:2])
        for look in {self._looks.look_of(board.crop(self.grid.cell_box(c)).pixels) for c in cells}:
            self._allowed[look] = symbols
            if (self._names.get(look, UNNAMED).symbol or "-") not in symbols:
                self._confirmed.pop(look, None)
                self.forget_guesses()

    def forget_guesses(self) -> None:
        """Drops the names that no believed position has confirmed, such as a banner's."""
        self._names, self._decoded = dict(self._confirmed), b""

    def _name(self, layout: Pixels, hidden: Pixels, view: View) -> dict[int, Name]:
        """By the templates of a known skin, and what they leave in doubt by the network."""
        matches = self._skins.name(layout) or {}
        sure = {look: match.symbol for look, match in matches.items() if match.is_sure}
        if matches and len(sure) == len(matches):
            return {look: Name(symbol, 1.0, True) for look, symbol in sure.items()}
        allowed = self._allowed | sure
        allowed |= dict.fromkeys(np.setdiff1d(layout[hidden], layout[~hidden]).tolist(), NO_SYMBOL)
        kinds = self._namer.kinds(layout, allowed)
        earlier = {look: name.symbol for look, name in self._names.items()}
        decoded, names = decode(kinds, allowed, earlier, view.unseen_ends), {}
        for looks, symbol, chance, is_blank in zip(
            kinds.looks, *decoded, kinds.has("blank"), strict=True
        ):
            name = Name(symbol, chance, is_blank) if chance >= LEAST_CHANCE else UNNAMED
            for look in looks:
                # In a known skin, a blank that is far from any template lies over the board.
                is_foreign = is_blank and matches and matches[look].distance > 1.5 * FARTHEST
                names[look] = UNNAMED if is_foreign and look not in allowed else name
        for look in _start_marks(kinds, names):
            names[look] = Name(COVERED, LEAST_CHANCE, False) if look not in allowed else names[look]
        return names


def _start_marks(kinds: Kinds, names: dict[int, Name]) -> list[int]:
    """The looks of a few odd cells on a board that is otherwise all covered."""
    odd = [kind for kind, looks in enumerate(kinds.looks) if names[looks[0]].symbol != COVERED]
    is_mark = kinds.has("cross", "picture", "dot", "block", "letter")
    if len(odd) != 1 or not is_mark[odd[0]] or kinds.counts[odd[0]] > MOST_START_MARKS:
        return []
    return kinds.looks[odd[0]] if names[kinds.looks[odd[0]][0]].symbol in ("", FLAG) else []


def _mask(cells: Iterable[Cell], layout: Pixels) -> Pixels:
    mask = np.zeros(layout.shape, bool)
    for x, y in cells:
        mask[y, x] = True
    return mask


def with_total(reading: Reading, total: int | None) -> Reading:
    """The reading with its mine total, and marked as won if it is."""
    return reading.showing(with_result(replace(reading.position, total=total)))


def with_result(position: Position) -> Position:
    """Its result, if its cells show one and it has none yet."""
    if position.state == "playing" and is_cleared(position):
        return replace(position, result="won")
    return replace(position, result="lost") if position.state == "lost" else position
