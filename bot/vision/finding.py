"""Finds grids by their structure alone: from a seed, a grid grows as far as its walls go."""

from collections.abc import Iterator

import numpy as np

from ..frame import Frame, Pixels
from .grid import Grid
from .seeds import Seed, find_seeds
from .walls import REACH, clarity, turned, wall_centre, walls
from .widening import widen

FEWEST_CELLS = 4  # each way; smaller lattices are everywhere on a desktop
SEEDS_PER_MEGAPIXEL = 60  # at each size of window
WALLED = 0.75  # the share of its walls that a row or column must show
SHORTEST_PITCH = 7
ROUNDS = 5
MOST_FAILURES = 6  # in one place, such as a texture in which every seed would grow


def find_grids(frame: Frame) -> list[Grid]:
    """Every grid in a frame, those with the most cells first."""
    image = frame.pixels
    clarities: dict[Grid, float] = {}
    failures: list[Grid] = []
    seeds = find_seeds(image, max(100, SEEDS_PER_MEGAPIXEL * frame.box.area // 10**6))
    for seed in seeds if frame.box.area else ():
        is_hopeless = sum(_holds(grid, seed) for grid in failures) >= MOST_FAILURES
        if is_hopeless or any(_explains(*found, seed) for found in clarities.items()):
            continue
        if not (lines := _grow(image, seed)):
            continue
        xs, ys = lines
        clear = clarity(image, ys, xs, _pitch(xs)) * clarity(turned(image), xs, ys, _pitch(ys))
        if clear:
            clarities[_rounded(*widen(image, xs, ys))] = clear
        if clear < 0.5:
            failures.append(_rounded(xs, ys))
    distinct: list[Grid] = []
    for grid in sorted(clarities, key=lambda grid: -grid.box.area * clarities[grid]):
        if all(2 * grid.box.overlap(other.box).area < grid.box.area for other in distinct):
            distinct.append(grid)
    distinct.sort(key=lambda grid: -grid.width * grid.height)
    return [grid.moved(frame.origin) for grid in distinct]


def _holds(grid: Grid, seed: Seed) -> bool:
    return grid.box.grown(round(grid.pitch / 2)).contains((round(seed.x), round(seed.y)))


def _explains(grid: Grid, clear: float, seed: Seed) -> bool:
    """Whether the seed is part of this grid. An unclear one may have taken a wrong pitch."""
    across = seed.pitch_x * grid.width / grid.box.width
    down = seed.pitch_y * grid.height / grid.box.height
    is_in_step = all(abs(times - round(times)) < 0.06 * times for times in (across, down))
    return (is_in_step or (clear > 0.8 and min(across, down) > 0.8)) and _holds(grid, seed)


def _grow(image: Pixels, seed: Seed) -> tuple[Pixels, Pixels] | None:
    xs, ys = seed.x + seed.pitch_x * np.arange(-1, 2), seed.y + seed.pitch_y * np.arange(-1, 2)
    if not (
        walls(image, ys, xs, seed.pitch_x).all()
        and walls(turned(image), xs, ys, seed.pitch_y).all()
    ):
        return None
    # A seed's pitch can be far off, and a walk mends only small errors.
    xs, ys = _centred(image, ys, xs), _centred(turned(image), xs, ys)
    if min(_pitch(xs), _pitch(ys)) < SHORTEST_PITCH:
        return None
    # Each round starts from the seed again, with more rows to judge the columns by.
    for _ in range(ROUNDS):
        before = len(xs), len(ys), _pitch(xs), _pitch(ys)
        xs = _lines(image, ys, seed.x, _pitch(xs))
        if len(xs) < 3:
            return None
        ys = _lines(turned(image), xs, seed.y, _pitch(ys))
        if len(ys) < 3:
            return None
        if np.allclose(before, (len(xs), len(ys), _pitch(xs), _pitch(ys)), rtol=0, atol=0.4):
            break
    if min(len(xs), len(ys)) <= FEWEST_CELLS:
        return None
    return _evened(image, ys, xs), _evened(turned(image), xs, ys)


def _centred(image: Pixels, rows: Pixels, lines: Pixels) -> Pixels:
    """The middles of the lines' walls, where those plainly show another pitch."""
    centres: Pixels = np.array([wall_centre(image, rows, line, _pitch(lines)) for line in lines])
    is_far_off = abs(_pitch(centres) - _pitch(lines)) > 1.5
    return centres if is_far_off and np.ptp(np.diff(centres)) < 2 else lines


def _rounded(xs: Pixels, ys: Pixels) -> Grid:
    # A 1 px line has its centre on a half, where plain rounding would go either way.
    return Grid(*(tuple(np.floor(lines + 0.25).astype(int).tolist()) for lines in (xs, ys)))


def _pitch(lines: Pixels) -> float:
    inner = lines[1:-1] if len(lines) > 5 else lines  # the board's frame pulls at the outer ones
    return float(inner[-1] - inner[0]) / (len(inner) - 1)


def _lines(image: Pixels, rows: Pixels, start: float, pitch: float) -> Pixels:
    """The vertical lines that can be reached from one of them."""
    start = wall_centre(image, rows, start, pitch)
    before, after = _walk(image, rows, start, -pitch), _walk(image, rows, start, pitch)
    return np.array([*reversed(list(before)), start, *after])


def _walk(image: Pixels, rows: Pixels, line: float, step: float) -> Iterator[float]:
    """Goes on for as long as the rows' own walls do.

    One line may have none: the last of a board, or a gap that a browser's zoom has rounded away.
    """
    pitch = abs(step)
    slack = max(1.2, 0.04 * pitch)
    overhang = REACH * pitch + slack

    def floors(left: float) -> Pixels:
        return walls(turned(image), np.array([left, left + pitch]), rows, _pitch(rows)).ravel()

    expected, has_wall = floors(line) | floors(line - pitch), True
    while -overhang <= (ahead := line + step) <= image.shape[1] + overhang:
        if np.sum(floors(min(line, ahead)) & expected) < max(3, WALLED * expected.sum()):
            return
        had_wall, has_wall = has_wall, walls(image, rows, np.array([ahead]), pitch).mean() >= WALLED
        if not had_wall and not has_wall:
            return
        line = ahead
        if has_wall:
            line += np.clip(wall_centre(image, rows, ahead, pitch) - ahead, -slack, slack)
        yield line


def _evened(image: Pixels, rows: Pixels, lines: Pixels) -> Pixels:
    """The lines without the jitter that open cells, covered cells and large digits cause.

    Pitches are even, or else the first cells have each taken one of the spare pixels.
    """
    pitch, index = _pitch(lines), np.arange(len(lines))
    measured = np.array([wall_centre(image, rows, line, pitch) for line in lines[1:-1]])
    steps = np.vstack([np.minimum(index, index[:-1, None]), -np.minimum(index, index[1:-1, None])])
    rest, half = measured - steps[:, 1:-1], len(measured) // 2
    # Medians, so that a few lines that are far off do not pull at the others.
    slopes = np.median(rest[:, half:] - rest[:, :-half], axis=1, keepdims=True) / half
    starts = np.median(rest - slopes * index[1:-1], axis=1, keepdims=True)
    models = starts + slopes * index + steps
    errors = np.abs(models[:, 1:-1] - measured).clip(max=2).mean(axis=1)
    errors[1:] += 0.25  # the first model is the even one
    if errors.min() > max(1.2, 0.04 * pitch):
        return np.pad(measured, 1, "reflect", reflect_type="odd")
    best: Pixels = models[errors.argmin()]
    return best
