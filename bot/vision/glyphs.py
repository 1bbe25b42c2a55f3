"""How well each name fits each kind of glyph, by its shape first and then by hints."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..frame import Pixels
from ..game.position import FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG
from .anatomy import Anatomy, Glyph, tile_distance
from .kinds import SAME_COLOUR
from .possibility import count_around

# A 9 can be no cell, so a glyph that is most like one is left unnamed.
NAMES = NUMBERS + QUESTION + FLAG + MINE + WRONG_FLAG + "9"
DIGITS = NUMBERS + "9"
SAME_TILE, OTHER_COLOUR = 10, 80  # levels of 255
PLAIN_DIGIT = 0.92
ANY_PICTURE = 0.68  # how well "flag" and "mine" fit a picture like none of our shapes


@dataclass(eq=False)
class GlyphKind:
    looks: list[int]
    parts: list[Anatomy]
    cells: Pixels  # True where the board shows it
    fits: dict[str, float]  # a correlation, raised or lowered by hints
    is_vague: bool = False  # like none of our pictures, and with no hint that speaks for it
    has_odd_tile: bool = False  # unlike any that a digit stands on

    @property
    def best(self) -> str:
        return max(self.fits, key=self.fits.__getitem__)

    @property
    def glyph(self) -> Glyph:
        assert self.parts[0].glyph
        return self.parts[0].glyph

    def lower(self, names: str, by: float) -> None:
        for name in self.fits.keys() & set(names):
            self.fits[name] -= by

    def prefer(self, names: str, by: float) -> None:
        self.lower("".join(self.fits.keys() - set(names)), by)


def make_kind(
    looks: list[int], parts: Mapping[int, Anatomy], shapes: Mapping[int, Pixels], layout: Pixels
) -> GlyphKind:
    fits = dict(zip(NAMES, np.mean([shapes[look] for look in looks], axis=0).tolist(), strict=True))
    kind = GlyphKind(looks, [parts[look] for look in looks], np.isin(layout, looks), fits)
    kind.is_vague = max(fits[name] for name in NAMES if name not in DIGITS) < ANY_PICTURE + 0.07
    if max(fits[digit] for digit in DIGITS) < PLAIN_DIGIT:
        fits[FLAG], fits[MINE] = max(fits[FLAG], ANY_PICTURE), max(fits[MINE], ANY_PICTURE - 0.01)
    if not any(part.glyph and part.glyph.holes for part in kind.parts):
        kind.lower("0689", 0.03)
    kind.lower("0", 0.04)  # few skins draw it
    if np.mean([part.glyph.is_motley for part in kind.parts if part.glyph]) > 0.5:
        kind.lower(DIGITS, 0.08)
    return kind


def weigh_tiles(kinds: list[GlyphKind], covered: list[Anatomy]) -> None:
    """Digits stand on open tiles, and marks on covered ones."""
    digits = [kind for kind in kinds if kind.best in NUMBERS and kind.fits[kind.best] > 0.82]
    digits = [kind for kind in digits if tile_distance(kind.parts, covered) > 4]
    usual = _on_the_usual_tile(digits)
    for kind in kinds:
        others = [part for k in usual or digits if k is not kind for part in k.parts]
        to_covered, to_opened = (
            tile_distance(kind.parts, covered),
            tile_distance(kind.parts, others),
        )
        kind.has_odd_tile = to_opened > 2 * SAME_TILE
        if to_covered < min(SAME_TILE, 0.5 * to_opened):
            kind.lower(DIGITS, 0.2)
            kind.lower(MINE, 0.12)
            kind.is_vague = False
        elif usual and kind.has_odd_tile:
            kind.lower(DIGITS, 0.15 if kind.fits[kind.best] < PLAIN_DIGIT else 0.05)
        elif to_opened < min(SAME_TILE, 0.5 * to_covered):
            kind.lower(FLAG + QUESTION, 0.06)


def _on_the_usual_tile(digits: list[GlyphKind]) -> list[GlyphKind]:
    """Those that share a tile with a different digit. None do where each digit has its own tint."""
    sharing = [
        kind
        for kind in digits
        if tile_distance(kind.parts, [p for k in digits if k.best != kind.best for p in k.parts])
        < SAME_TILE
    ]
    is_the_rule = sum(k.cells.sum() for k in sharing) > sum(k.cells.sum() for k in digits) / 2
    return sharing if is_the_rule else []


def weigh_colours(kinds: list[GlyphKind]) -> None:
    """One name has one colour. Kinds come commonest first, and a commoner one is trusted more."""
    for rank, kind in enumerate(kinds):
        holders = {k.best: k for k in reversed(kinds[:rank]) if k.best in NUMBERS + FLAG}
        gaps = {
            name: np.abs(k.glyph.colour - kind.glyph.colour).max() for name, k in holders.items()
        }
        for name, gap in gaps.items():
            if gap > OTHER_COLOUR and name in NUMBERS:
                kind.lower(name, 0.07)
        if FLAG in holders and QUESTION in kind.fits and _is_recoloured(kind, holders[FLAG]):
            kind.fits[QUESTION] = kind.fits[kind.best] + 0.05
        alike = [name for name, gap in gaps.items() if gap < SAME_COLOUR / 2]
        if len(alike) == 1 and len(gaps) > 2:
            kind.prefer(alike[0], 0.02)


def _is_recoloured(kind: GlyphKind, flag: GlyphKind) -> bool:
    """Some clients draw a question mark as their flag in another colour."""
    return bool(
        tile_distance(kind.parts, flag.parts) < SAME_TILE
        and kind.fits[FLAG] > kind.fits[kind.best] - 0.05
        and kind.glyph.hue @ flag.glyph.hue < -(SAME_COLOUR**2) / 2
    )


def weigh_places(kinds: list[GlyphKind]) -> None:
    """Players flag beside numbers. A picture that is strewn far from them is a shown mine."""
    numbers = [kind.cells for kind in kinds if kind.best in NUMBERS]
    far = count_around(np.any(numbers, axis=0)) == 0 if numbers else None
    for kind in kinds:
        if not any(other.best == MINE for other in kinds):
            kind.lower(WRONG_FLAG, 1)  # flags are crossed out only where mines are shown
        if kind.best not in (FLAG, MINE) or far is None:
            continue
        strewn = np.count_nonzero(far & kind.cells)
        if strewn >= max(3, kind.cells.sum() / 4):
            kind.lower(FLAG, 0.1)
            kind.is_vague = False
        elif not strewn and kind.cells.sum() >= 3 and far.sum() >= 30:
            kind.lower(MINE, 0.1)
