"""Takes a cell of an unknown skin apart: the tile, and the glyph that may be drawn on it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ..frame import Pixels

SIDE = 40  # every cell is looked at in this size
INSIDE = slice(4, 36)  # clear of lines and gaps
CORE = slice(11, 29)  # a glyph reaches in here; a bevel does not
FAINTEST_GLYPH = 25  # levels of 255, from one side of an edge to the other
PLAINLY_INK = 70  # even beside a far stronger part, as a flag's cloth is beside its pole
DOT, SMALLEST_GLYPH = 6, 8  # in height
GLOSS, GLOSS_SPAN = 55, 29  # anything this faint and this wide is a shine on the tile
RING = 10  # the side of the thumbnail whose border describes a tile
# Brightness counts most: JPEG and video smear colour over twice the width.
_BRIGHTNESS = np.array([0.2, 0.5, 0.3], np.float32)
_CORNERS = [6, 7, 8, 9, 30, 31, 32, 33]
_IS_RING = np.pad(np.zeros((RING - 4, RING - 4), bool), 2, constant_values=True)


class Glyph(NamedTuple):
    ink: Pixels  # from 0 to 255, cropped to its bounds
    colour: Pixels
    hue: Pixels  # of its coloured part, if it has one
    picture: Pixels  # small and centred, to compare it with other glyphs of the same skin
    holes: int
    is_motley: bool  # digits have one colour; flags often have two


class Anatomy(NamedTuple):
    ground: Pixels  # the tile's colour
    ring: Pixels  # the tile's outer part, where its bevel or its lines are
    glyph: Glyph | None
    is_blank: bool  # with no glyph and not blank, it is nothing that belongs on a board
    is_dotted: bool = False


def dissect(cell: Pixels) -> Anatomy:
    if _is_dithered(cell):
        cell = cv2.blur(cell, (2, 2))
    how = cv2.INTER_AREA if len(cell) > SIDE else cv2.INTER_CUBIC
    picture = cv2.resize(cell, (SIDE, SIDE), interpolation=how).astype(np.float32)
    ring = cv2.resize(picture, (RING, RING), interpolation=cv2.INTER_AREA)[_IS_RING]
    ground = _ground(picture)
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8))[CORE, CORE]
    if _near_top(steps @ _BRIGHTNESS + 0.2 * steps.max(axis=2), 0.96) < FAINTEST_GLYPH:
        return Anatomy(picture[CORE, CORE].mean(axis=(0, 1)), ring, None, is_blank=True)
    glyph = _glyph(picture[INSIDE, INSIDE] - ground, ground)
    if _is_shine(glyph, ground) if glyph else steps.max() < 2 * FAINTEST_GLYPH:
        return Anatomy(ground, ring, None, is_blank=True)
    if glyph and len(glyph.ink) < SMALLEST_GLYPH:  # some skins put a dot on a 0
        return Anatomy(ground, ring, None, is_blank=max(glyph.ink.shape) <= DOT, is_dotted=True)
    return Anatomy(ground, ring, glyph, is_blank=False)


def tile_distance(ones: Sequence[Anatomy], others: Sequence[Anatomy], share: float = 0.75) -> float:
    """How unlike the two most alike tiles of two groups are, whatever is drawn on them."""
    if not ones or not others:
        return math.inf
    ones, others = ones[:: 1 + len(ones) // 8], others[:: 1 + len(others) // 60]
    grounds, rings = (
        np.abs(np.array([a[part] for a in ones])[:, None] - np.array([a[part] for a in others]))
        for part in (0, 1)
    )
    # Only the best `share` of a ring counts: a large glyph reaches into it.
    ring = np.sort(rings.max(axis=3))[..., int(share * rings.shape[2])]
    return float(np.maximum(grounds.max(axis=2), ring).min())


def _is_shine(glyph: Glyph, ground: Pixels) -> bool:
    # A shine moves all channels one way. A pale digit that JPEG has smeared moves them apart.
    contrast = np.ptp([0, *(glyph.colour - ground)])
    return bool(contrast < (GLOSS if max(glyph.ink.shape) >= GLOSS_SPAN else FAINTEST_GLYPH))


def _is_dithered(cell: Pixels) -> bool:
    """Whether most pixels differ from the next one, and equal the one after that."""
    green = cell[..., 1]
    return bool(np.mean((green[:, :-2] == green[:, 2:]) & (green[:, :-2] != green[:, 1:-1])) > 0.4)


def _ground(picture: Pixels) -> Pixels:
    """The commonest colour beside the glyph, unless that is a glyph which fills the cell."""
    beside = picture[7:34:2, [6, 7, 8, 31, 32, 33]].reshape(-1, 3)
    corners = picture[np.ix_(_CORNERS, _CORNERS)].reshape(-1, 3)
    pixels = np.vstack([beside, corners, picture[7:34:5, 7:34:5].reshape(-1, 3)])
    is_near = _are_near(pixels, pixels)
    is_first = is_near[is_near.sum(axis=1).argmax()]
    others = is_near[~is_first] & ~is_first
    first: Pixels = pixels[is_first].mean(axis=0)
    if not others.size or others.sum(axis=1).max() < 0.12 * len(pixels):
        return first
    # A tile's colour lies all round the cell and a glyph's in its middle; a bevel's on two sides.
    colours = np.array([first, pixels[others[others.sum(axis=1).argmax()]].mean(axis=0)])
    sides = np.array([np.rot90(picture, turns)[3:5, 4:-4] for turns in range(4)]).reshape(-1, 3)
    outer = _are_near(colours, sides).reshape(2, 4, -1).mean(axis=2)
    inner = _are_near(colours, picture[8:-8, 8:-8].reshape(-1, 3)).mean(axis=1)
    is_all_round = np.sort(outer[1])[1] > 0.25 and outer[1].mean() > outer[0].mean() + 0.1
    return colours[1] if is_all_round and inner[1] > 0.04 else first


def _are_near(ones: Pixels, others: Pixels) -> Pixels:
    squares = (ones**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * ones @ others.T
    are_near: Pixels = squares < 20**2
    return are_near


def _glyph(difference: Pixels, ground: Pixels) -> Glyph | None:
    """The ink that reaches the middle of the cell, from each pixel's difference from the tile."""
    core = slice(CORE.start - INSIDE.start, CORE.stop - INSIDE.start)
    strength = np.sqrt((difference @ _BRIGHTNESS) ** 2 + difference**2 @ np.full(3, 0.15))
    peak = max(_near_top(strength[core, core], 0.975), 1e-3)
    is_ink = strength > min(0.45 * peak, PLAINLY_INK)
    is_ink &= ~_borders(is_ink)
    is_ink = _reaching(is_ink, core, difference)
    left, top, width, height = cv2.boundingRect(is_ink.view(np.uint8))
    if not height:
        return None

    fringe = cv2.dilate(is_ink.view(np.uint8), np.ones((3, 3), np.uint8))
    ink = (255 * fringe * (strength / (0.8 * peak) - 0.15).clip(0, 1)).astype(np.uint8)
    tint = difference[is_ink & (strength >= _near_top(strength[is_ink], 0.6))].mean(axis=0)
    inked = difference[is_ink]
    agreement = inked @ tint / (np.linalg.norm(inked, axis=1) * np.linalg.norm(tint) + 1e-6)
    moments = cv2.moments(ink)
    centre = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    centred = cv2.getRectSubPix(ink, (32, 32), centre)
    is_motley = bool(np.mean(agreement < 0.75) > 0.15)
    gaps = np.pad(ink < 160, 1, constant_values=True)  # blur half fills the mouth of a bold 5
    return Glyph(
        ink=ink[top : top + height, left : left + width],
        colour=ground + tint,
        hue=_hue(ground + inked),
        picture=cv2.resize(centred, (16, 16), interpolation=cv2.INTER_AREA).astype(np.float32),
        holes=cv2.connectedComponents(gaps.view(np.uint8))[0] - 2,
        is_motley=is_motley,
    )


def _reaching(is_ink: Pixels, core: slice, difference: Pixels) -> Pixels:
    """The patches of ink that reach the core, and the dot of a question mark below it."""
    count, labels, bounds, _ = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))
    patches = labels.astype(int)
    is_kept = np.zeros(count, bool)
    is_kept[patches[core, core]], is_kept[0] = True, False
    for patch, (left, top, width, height, _) in enumerate(bounds.tolist()):
        is_below = core.stop <= top < top + height < len(is_ink)
        if is_below and core.start <= left < left + width <= core.stop and is_kept.any():
            dot, rest = (
                difference[part].mean(axis=0) for part in (patches == patch, is_kept[patches])
            )
            is_kept[patch] = dot @ rest > 0.95 * np.linalg.norm(dot) * np.linalg.norm(rest)
    kept: Pixels = is_kept[patches]
    return kept


def _near_top(values: Pixels, share: float) -> float:
    """A quantile, several times quicker than numpy's own on so few values."""
    return float(np.sort(values, axis=None)[int(share * values.size)])


def _hue(colours: Pixels) -> Pixels:
    tints = colours - colours.mean(axis=1, keepdims=True)
    strongest = np.argsort(np.abs(tints).max(axis=1))[-max(1, len(tints) // 5) :]
    hue: Pixels = tints[strongest].mean(axis=0)
    return hue


def _borders(is_ink: Pixels) -> Pixels:
    """The outer rows and columns that are ink nearly from end to end: lines, bevels and gaps."""
    is_outer = np.minimum(np.arange(len(is_ink)), np.arange(len(is_ink))[::-1]) < 4
    rows, columns = ((is_ink.mean(axis=axis) > 0.88) & is_outer for axis in (1, 0))
    borders: Pixels = rows[:, None] | columns
    return borders
