"""Finds grids: from a seed, a lattice is fitted to the cells in it and grows as far as they go."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import cv2
import numpy as np

from ...frame import Frame, Pixels
from ...game.rules import LONGEST_SIDE, SIDES
from .extent import Block, best_block, edges_of, gains_of, with_repeated_lines, without_bare_lines
from .geometry import Grid, View
from .lattice import (
    CELL,
    HEXAGONAL,
    HIDDEN,
    OUTSIDE,
    TRIANGULAR,
    WHOLE,
    Lattice,
    Pyramid,
    Squares,
)
from .seeds import MOST_OBLONG, find_seeds
from .walls import has_sliver, on_walls, turned

TRIAL = 9  # squares each way, around a seed
MOST_FAILURES = 16  # of trials, and as many again for each four megapixels
MOST_ROUNDS = 8
MOST_OF_A_PITCH = 5  # trials: a dither or a page of text gives the same seed everywhere
CHARACTER_WIDTHS = (0.4, 0.49)  # in a terminal, as a share of the line's height
LEAST_CONFIDENCE, SURE = 0.2, 0.8  # that a grid has just these rows and columns
FEWEST_CELLS = (
    16  # unless they fill a good part of the picture: icons and counters make smaller ones
)
MARGIN = 2  # squares around a board, in which its end can be seen
SETTLED = 0.12  # of a cell: a lattice that is no further off needs no other look
SHORTEST_PITCH = 7  # pixels
PITCH_STEP = 1.22  # the network sees cells in a lattice that is up to 11% too fine or too coarse
MOST_SWEPT = 1500  # squares, in a lattice over the whole picture
# By how much picture lies beyond a side, in cells: from what chance of more cells there the board
# may go on, and from what chance it plainly does. Most crops end within a cell of a whole one.
BEYOND = ((0.15, 0, 0.9), (1, 0.2, 0.7), (np.inf, 0.6, 0.7))
BEHIND_A_WINDOW = 0.8  # the chance from which a cell counts as hidden


def find_grids(frame: Frame) -> list[Grid]:
    """Every grid in a frame, the likeliest to be the board first."""
    if not frame.box.area:
        return []
    pyramid, grids, tried = Pyramid(frame.pixels), list[Grid](), list[Lattice]()
    patience = MOST_FAILURES * (1 + frame.box.area / 4e6)
    for centre, pitch in find_seeds(frame.pixels):
        trial = Lattice(centre - TRIAL // 2 * pitch, pitch, np.array([TRIAL, TRIAL]))
        if _is_taken(trial, grids) or _was_tried(centre, pitch, tried):
            continue
        tried.append(trial)
        if grid := _grown(pyramid, trial, grids):
            grids.append(grid)
        # Another board would repeat about as clearly as the first, and so come soon after it.
        elif (patience := patience - (5 if any(map(_is_sure, grids)) else 1)) < 0:
            break
    # A board of few cells, or of few walls, may repeat too little to give the right seed.
    for lattice in chain(_sweeps(pyramid.size), _as_characters(tried)):
        if not any(map(_is_sure, grids)) and (grid := _grown(pyramid, lattice, grids)):
            grids.append(grid)
    distinct: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: -grid.box.area * grid.view.confidence):
        if all(2 * grid.box.overlap(other.box).area < grid.box.area for other in distinct):
            distinct.append(grid)
    distinct.sort(key=lambda grid: -grid.width * grid.height * grid.view.confidence**2)
    return [grid.moved(frame.origin) for grid in distinct]


def _is_sure(grid: Grid) -> bool:
    return min(grid.width, grid.height) > 4 and grid.view.confidence > SURE


def _is_taken(lattice: Lattice, grids: list[Grid]) -> bool:
    """Whether much of it lies on a grid that has been found."""
    box = _as_grid(lattice).box
    return any(
        4 * grid.box.overlap(box).area > min(box.area, grid.box.area)
        for grid in grids
        if _is_sure(grid)
    )


def _was_tried(centre: Pixels, pitch: Pixels, tried: list[Lattice]) -> bool:
    alike = [trial for trial in tried if np.abs(pitch / trial.pitch - 1).max() < 0.06]
    places = ((centre - trial.corner) / trial.pitch for trial in alike)
    return len(alike) >= MOST_OF_A_PITCH or any(np.all((p > 0) & (p < TRIAL)) for p in places)


def _as_characters(tried: list[Lattice]) -> Iterator[Lattice]:
    """Lines of text repeat clearly, but the strokes of characters hide their pitch."""
    for trial in tried:
        for pitch in (np.array([width, 1]) * trial.pitch[1] for width in CHARACTER_WIDTHS):
            if pitch[0] >= SHORTEST_PITCH:
                yield Lattice(trial.corner + TRIAL // 2 * (trial.pitch - pitch), pitch, trial.size)


def _sweeps(picture: Pixels) -> Iterator[Lattice]:
    """Lattices over the whole picture, ever finer."""
    pitch = picture.min() / 2
    while pitch >= SHORTEST_PITCH and (size := np.ceil(picture / pitch) + 2).prod() <= MOST_SWEPT:
        yield Lattice(np.full(2, -pitch), np.full(2, pitch), size.astype(int))
        pitch /= PITCH_STEP


def _grown(pyramid: Pyramid, lattice: Lattice, found: list[Grid]) -> Grid | None:
    for _ in range(MOST_ROUNDS):
        squares = pyramid.squares(lattice)
        if other := _of_another_shape(lattice, squares):
            return other
        block = best_block(gains_of(squares))
        if block.of(squares.chances[CELL]).sum() < 2.5:
            return None
        board = _fitted(lattice, squares, block)
        if board.pitch.min() < max(SHORTEST_PITCH, board.pitch.max() / MOST_OBLONG) or _is_taken(
            board, found
        ):
            return None
        part = lattice.part(block.first, board.size)
        is_off = max(np.abs(board.lines(a) - part.lines(a)).max() / board.pitch[a] for a in (0, 1))
        room = np.array([block.first, lattice.size - block.end])
        in_picture = _margins(board, pyramid.size)
        is_open = (room < MARGIN) & (room < in_picture + 0.5) & (board.size <= LONGEST_SIDE)
        if is_off < SETTLED and not is_open.any():
            wider = with_repeated_lines(pyramid, lattice, squares, block)
            wider = without_bare_lines(pyramid, lattice, squares, wider)
            board = board.part(wider.first - block.first, wider.end - wider.first)
            return _grid(pyramid, board, squares, wider)
        wanted = np.where(is_open & (room < 2), np.maximum(1.5 * board.size, 10), MARGIN)
        before, after = np.minimum(wanted, np.ceil(in_picture + 0.6)).clip(1).astype(int)
        lattice = board.part(-before, before + board.size + after)
    return None


def _margins(board: Lattice, picture: Pixels) -> Pixels:
    """In cells, how much picture lies before the board and after it, across and down."""
    end = board.corner + board.size * board.pitch
    return np.array([board.corner / board.pitch, (picture - end) / board.pitch])


def _fitted(lattice: Lattice, squares: Squares, block: Block) -> Lattice:
    """The block as a lattice of its own, moved and stretched onto the cells seen in it."""
    offsets = block.of(squares.offsets * squares.chances[CELL])
    corner, pitch = lattice.part(block.first, lattice.size).corner, lattice.pitch.copy()
    for axis in (0, 1):
        along = offsets[axis].sum(axis=axis)
        index = np.arange(len(along)) - (len(along) - 1) / 2
        slope = np.angle(np.sum(along[1:] * along[:-1].conj()))
        middle = np.angle(np.sum(along * np.exp(-1j * slope * index)))
        rest, weights = np.angle(along * np.exp(-1j * (middle + slope * index))), np.abs(along)
        slope += np.sum(weights * rest * index) / (np.sum(weights * index**2) + 1e-3)
        centre = corner[axis] + pitch[axis] * len(along) / 2
        pitch[axis] /= 1 - slope / (2 * np.pi)
        corner[axis] = centre + pitch[axis] * (middle / (2 * np.pi) - len(along) / 2)
    return Lattice(corner, pitch, block.end - block.first)


def _of_another_shape(lattice: Lattice, squares: Squares) -> Grid | None:
    for shape, content in (("hexagonal", HEXAGONAL), ("triangular", TRIANGULAR)):
        if (chances := squares.chances[content]).sum() > 16 + squares.chances[CELL].sum():
            first, end = best_block(2 * chances - 1)
            grid = _as_grid(lattice.part(first, end - first))
            is_large = (
                grid.width * grid.height >= FEWEST_CELLS and grid.pitch > 1.5 * SHORTEST_PITCH
            )
            return replace(grid, view=View(shape=shape)) if is_large else None
    return None


def _grid(pyramid: Pyramid, board: Lattice, squares: Squares, block: Block) -> Grid | None:
    # A line of cells that the picture's edge takes much of is left out.
    is_short = (_margins(board, pyramid.size) < WHOLE - 1).astype(int)
    block = Block(block.first + is_short[0], block.end - is_short[1])
    if (board := board.part(is_short[0], block.end - block.first)).size.min() < 2:
        return None
    xs = on_walls(pyramid.picture, board.lines(1), board.lines(0))
    ys = on_walls(turned(pyramid.picture), xs, board.lines(1))
    if (
        max(np.ptp(lines - board.lines(axis)) for axis, lines in enumerate((xs, ys)))
        > SETTLED * board.pitch.min()
    ):
        # Cells of two widths drift against any lattice, and the outer ones then seem to be cut.
        around = board.part(np.full(2, -MARGIN), board.size + 2 * MARGIN)
        squares = Pyramid(_evened(pyramid.picture, (xs, ys), board)).squares(around)
        block = Block(np.full(2, MARGIN), board.size + MARGIN)
    cut, unseen, confidence = set(), set(), 1.0
    margins = _margins(board, pyramid.size).ravel()
    views = (turned(pyramid.picture), ys, xs), (pyramid.picture, xs, ys)
    slivers = [
        has_sliver(image, lines, rows[::way]) for way in (-1, 1) for image, lines, rows in views
    ]
    edges = zip(SIDES, margins, slivers, edges_of(squares, block), strict=True)
    for side, margin, sliver, (last, beyond) in edges:
        goes_on = 1 if sliver else 1 - beyond[OUTSIDE].mean()
        _, maybe, plainly = next(row for row in BEYOND if margin < row[0])
        if goes_on >= maybe:
            unseen.add(side)
        if goes_on > plainly:
            cut.add(side)
        # Open cells may show nothing, so a few plain ones vouch for their whole line.
        confidence *= 1 - np.quantile(last[OUTSIDE], 0.25)
        confidence *= 1 - beyond[CELL].mean() * (margin > WHOLE)
    is_hidden = block.of(squares.chances[HIDDEN]) > BEHIND_A_WINDOW
    # Anything less than a patch is left to the namer, which sees it more sharply.
    in_a_patch = cv2.blur(9.0 * is_hidden, (3, 3), borderType=cv2.BORDER_CONSTANT) > 3.5
    rows, columns = np.nonzero(is_hidden & in_a_patch)
    hidden = frozenset(zip(columns.tolist(), rows.tolist(), strict=True))
    view = View(frozenset(cut), frozenset(unseen), hidden, confidence=float(confidence))
    grid = Grid(_rounded(xs), _rounded(ys), view)
    is_slight = board.size.prod() < FEWEST_CELLS and grid.box.area < pyramid.size.prod() / 12
    return None if is_slight or confidence < LEAST_CONFIDENCE else grid


def _evened(picture: Pixels, lines: tuple[Pixels, Pixels], board: Lattice) -> Pixels:
    """The picture, with its pixels moved so that these lines fall on the lattice's."""
    for axis, uneven in enumerate(lines):
        places, even = np.arange(picture.shape[1 - axis]), board.lines(axis)
        sources = np.rint(places + np.interp(places, even, uneven - even)).astype(int)
        picture = picture.take(sources, axis=1 - axis, mode="clip")
    return picture


def _as_grid(lattice: Lattice) -> Grid:
    return Grid(_rounded(lattice.lines(0)), _rounded(lattice.lines(1)))


def _rounded(lines: Pixels) -> tuple[int, ...]:
    # A 1 px line has its centre on a half, where plain rounding would go either way.
    return tuple(np.floor(lines + 0.25).astype(int).tolist())
