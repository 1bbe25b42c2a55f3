"""Sorts looks into kinds that must share a name, such as one digit on a gradient of tiles."""

from collections.abc import Mapping

import cv2
import numpy as np

from ..frame import Pixels
from .anatomy import Anatomy

SAME_SHAPE = 0.95  # correlation
SAME_COLOUR = 45  # levels of 255, in any channel
SAME_GROUND = 40
NEIGHBOURLY = 25  # blank neighbours this close in colour are of one kind


def glyph_kinds(parts: Mapping[int, Anatomy], most: int) -> list[list[int]]:
    """Each look joins the first kind whose first look it resembles; past `most`, none."""
    kinds: list[list[int]] = []
    for look, part in parts.items():
        home = next((kind for kind in kinds if _is_same_glyph(part, parts[kind[0]])), None)
        if home:
            home.append(look)
        elif len(kinds) < most:
            kinds.append([look])
    return kinds


def _is_same_glyph(one: Anatomy, other: Anatomy) -> bool:
    if not one.glyph or not other.glyph:
        return False
    return bool(
        np.abs(one.glyph.colour - other.glyph.colour).max() <= SAME_COLOUR
        and np.abs(one.ground - other.ground).max() <= SAME_GROUND
        and cv2.matchTemplate(one.glyph.picture, other.glyph.picture, cv2.TM_CCOEFF_NORMED)[0, 0]
        >= SAME_SHAPE
    )


def blank_kinds(parts: Mapping[int, Anatomy], layout: Pixels) -> list[list[int]]:
    """A 0 has no covered neighbour, so blank cells that touch, and are not unlike, are one kind."""
    kind_of = {look: [look] for look in parts}
    for a, b in touching(layout):
        if a not in parts or b not in parts or kind_of[a] is kind_of[b]:
            continue
        if np.abs(parts[a].ground - parts[b].ground).max() <= NEIGHBOURLY:
            small, large = sorted((kind_of[a], kind_of[b]), key=len)
            large += small
            kind_of.update(dict.fromkeys(small, large))
    return list({id(kind): kind for kind in kind_of.values()}.values())


def touching(layout: Pixels) -> set[tuple[int, int]]:
    """The pairs of looks that are side by side or corner to corner somewhere."""
    shifts = [
        (layout[:, :-1], layout[:, 1:]),
        (layout[:-1], layout[1:]),
        (layout[:-1, :-1], layout[1:, 1:]),
        (layout[:-1, 1:], layout[1:, :-1]),
    ]
    return {p for a, b in shifts for p in zip(a.ravel().tolist(), b.ravel().tolist(), strict=True)}
