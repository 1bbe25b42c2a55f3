"""Names looks with no templates: the best-fitting naming that the rules of the game allow."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..frame import Pixels
from ..game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG
from . import glyphs
from .anatomy import Anatomy, dissect
from .blanks import name_blanks
from .glyphs import GlyphKind
from .kinds import glyph_kinds
from .looks import Looks
from .possibility import are_mostly_mines, faults
from .shapes import likeness

LEAST_FIT = 0.72  # of a digit
FARTHEST_CHANGE = 0.12  # the rules may choose a name that fits this much worse than the best
LEAST_LEAD = 0.035  # over any other name that the rules allow too
SURE_LEAD = 0.15
FEW_CROSSES = 6
MOST_CHANGES, MOST_KINDS = 4, 80
_MEANING = {QUESTION: FLAG, WRONG_FLAG: MINE}  # telling these apart changes no deduction


class Name(NamedTuple):
    symbol: str | None  # None where the evidence does not decide
    confidence: float


UNNAMED = Name(None, 0.0)


class Judge:
    def __init__(self, looks: Looks) -> None:
        self.parts: dict[int, Anatomy] = {}
        self._looks = looks
        self._shapes: dict[int, Pixels] = {}

    def name(self, layout: Pixels, allowed: Mapping[int, str]) -> dict[int, Name]:
        """A name for each look in the layout. `allowed` limits some looks to some symbols."""
        looks, counts = np.unique(layout, return_counts=True)
        present = looks[np.argsort(-counts, kind="stable")].tolist()
        self._dissect(present)
        names = {k: Name(allowed[k], 1.0) for k in present if len(allowed.get(k, "")) == 1}
        unnamed = {look: self.parts[look] for look in present if look not in names}
        blanks = [look for look, part in unnamed.items() if part.is_blank]
        for look in blanks:
            if COVERED not in allowed.get(look, COVERED):
                names[look] = Name("0", 1.0)
        blanks = [look for look in blanks if look not in names]
        kinds = self._kinds({k: part for k, part in unnamed.items() if part.glyph}, layout, allowed)

        trial = _Trial(layout, names, kinds)
        # The tiles under the glyphs are a hint once the covered ones are known, and a blank is
        # known by the digits around it: so each is judged twice, in the light of the other.
        trial.repair()
        first = name_blanks(trial.board(), layout, self.parts, blanks)
        covered = [k for k in present if COVERED in (first.get(k), names.get(k, UNNAMED).symbol)]
        glyphs.weigh_tiles(kinds, [self.parts[look] for look in covered])
        glyphs.weigh_places(kinds)
        glyphs.weigh_colours(kinds)
        trial.repair()
        for look, symbol in name_blanks(trial.board(), layout, self.parts, blanks).items():
            names[look] = Name(symbol, float(symbol is not None))
        trial.repair()
        for kind in kinds:
            names.update(dict.fromkeys(kind.looks, trial.verdict(kind)))
        return {look: names.get(look, UNNAMED) for look in present}

    def _dissect(self, looks: list[int]) -> None:
        new = {look: dissect(self._looks.samples[look]) for look in looks if look not in self.parts}
        self.parts |= new
        if inks := {look: part.glyph.ink for look, part in new.items() if part.glyph}:
            self._shapes |= zip(inks, likeness(list(inks.values()), glyphs.NAMES), strict=True)

    def _kinds(
        self, parts: dict[int, Anatomy], layout: Pixels, allowed: Mapping[int, str]
    ) -> list[GlyphKind]:
        """Commonest first. A picture with more kinds than any board has is left unnamed."""
        groups = glyph_kinds(parts, MOST_KINDS)
        kinds = [glyphs.make_kind(looks, parts, self._shapes, layout) for looks in groups]
        for kind in kinds:
            for symbols in {allowed[look] for look in kind.looks if look in allowed}:
                kind.fits = {n: fit for n, fit in kind.fits.items() if n in symbols} or kind.fits
        return sorted(kinds, key=lambda kind: -kind.cells.sum())


class _Trial:
    """A choice of names for the kinds of glyph, among looks that have their names already."""

    def __init__(self, layout: Pixels, names: Mapping[int, Name], kinds: list[GlyphKind]) -> None:
        self._layout, self._names, self._kinds = layout, names, kinds
        self._chosen: dict[GlyphKind, str] = {}

    def board(self, change: tuple[GlyphKind, str] | None = None) -> Pixels:
        """Whatever has no name stands as covered, which rules nothing out."""
        symbols = np.full(self._layout.max() + 1, COVERED)
        for look, name in self._names.items():
            symbols[look] = name.symbol or COVERED
        for kind, symbol in [*self._chosen.items(), *([change] if change else [])]:
            symbols[kind.looks] = symbol if _is_credible(kind, symbol) else COVERED
        board: Pixels = symbols[self._layout]
        return board

    def repair(self) -> None:
        """From the best fits, makes the cheapest helpful change until the board is possible."""
        self._chosen = best = {kind: kind.best for kind in self._kinds}
        for _ in range(MOST_CHANGES + 1):
            if not (before := faults(self.board())):
                return
            changes = [(k, name) for k in self._kinds for name in self._rivals(k, FARTHEST_CHANGE)]
            changes.sort(
                key=lambda change: change[0].fits[change[0].best] - change[0].fits[change[1]]
            )
            if not (change := next((c for c in changes if faults(self.board(c)) < before), None)):
                break
            self._chosen = self._chosen | {change[0]: change[1]}
        self._chosen = best  # the fault lies elsewhere, and is reported as an impossible position

    def verdict(self, kind: GlyphKind) -> Name:
        symbol, board = self._chosen[kind], self.board()
        if not _is_credible(kind, symbol):
            return UNNAMED
        # Once the game is plainly over, it does not matter which picture a mine is shown by.
        is_over = not (board == COVERED).any() or any(
            name == MINE
            and other.fits[MINE] > other.fits.get(FLAG, 0) + LEAST_LEAD
            and not other.is_vague
            for other, name in self._chosen.items()
        )
        is_picture = symbol not in NUMBERS
        is_odd = kind.glyph.is_motley or kind.has_odd_tile
        is_crossed_out = is_over and is_odd and kind.cells.sum() <= FEW_CROSSES
        is_unexplained = is_picture and kind.is_vague and not is_crossed_out
        has_flags = any(name == FLAG and not k.is_vague for k, name in self._chosen.items())
        is_spare = has_flags and not is_odd  # the flags are known, so it may be a misshapen digit
        if is_unexplained and (is_spare or not are_mostly_mines(board, kind.cells)):
            return UNNAMED
        lead = SURE_LEAD
        for rival in self._rivals(kind, SURE_LEAD):
            if is_over and is_picture and rival not in NUMBERS:
                continue
            if not faults(self.board((kind, rival))):
                lead = kind.fits[symbol] - kind.fits[rival]
                break
        return Name(symbol, min(1.0, lead / SURE_LEAD)) if lead >= LEAST_LEAD else UNNAMED

    def _rivals(self, kind: GlyphKind, within: float) -> Iterator[str]:
        """The names with another meaning than the chosen one that fit nearly as well."""
        chosen = self._chosen[kind]
        for name in sorted(kind.fits, key=lambda name: -kind.fits[name]):
            is_other = _MEANING.get(name, name) != _MEANING.get(chosen, chosen)
            is_near = kind.fits[name] > kind.fits[kind.best] - within
            if is_other and is_near and _is_credible(kind, name):
                yield name


def _is_credible(kind: GlyphKind, symbol: str) -> bool:
    return symbol != "9" and (symbol not in NUMBERS or kind.fits[symbol] >= LEAST_FIT)
