"""Names a board's looks by whichever known skin fits them best."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..frame import Pixels
from ..profiles.profile import Profile, Skin
from .looks import Looks
from .templates import FARTHEST, Match, Templates, templates_of

SAMPLED_LOOKS = 6  # the commonest, which tell skins apart well enough
# Their mean distance from their templates, at most. One plain tile is little to go by, so the
# fewer the looks, the closer they must be.
RECOGNISED, PER_LOOK = 3.0, 2.2


class Costume(NamedTuple):
    """A client in one of its skins."""

    profile: Profile
    skin: Skin


class KnownSkins:
    """Keeps to the skin that it last chose while that names every look."""

    def __init__(self, looks: Looks, profiles: Iterable[Profile]) -> None:
        self.costume: Costume | None = None
        self._looks = looks
        self._costumes = [Costume(p, s) for p in profiles for s in p.skins if templates_of(s)]
        self._matches: dict[tuple[Skin, int], Match] = {}

    def name(self, layout: Pixels) -> dict[int, Match] | None:
        """A match for each look in the layout, or None if no skin has ever fitted."""
        looks, counts = np.unique(layout, return_counts=True)
        present = looks[np.argsort(-counts, kind="stable")].tolist()
        if not self.costume or not all(self.match(self.costume, k).is_sure for k in present):
            self._choose(present[:SAMPLED_LOOKS], np.sqrt(np.sort(counts)[::-1][:SAMPLED_LOOKS]))
        if not self.costume:
            self._costumes.clear()  # an unknown client does not become a known one in mid-game
            return None
        return {look: self.match(self.costume, look) for look in present}

    def _choose(self, looks: list[int], weights: Pixels) -> None:
        """A client's skins can look the same until cells open; the client itself never changes."""
        best, chosen = RECOGNISED + PER_LOOK * len(looks), self.costume
        for costume in self._costumes:
            if self.costume and costume.profile != self.costume.profile:
                continue
            misfit = 0.0
            for look, weight in zip(looks, weights / weights.sum(), strict=True):
                distance = self.match(costume, look).distance
                if len(looks) <= 2 and best <= distance < FARTHEST:
                    distance = _templates(costume).distance_when_tiled(self._looks.samples[look])
                misfit += weight * min(distance, 2 * FARTHEST)
                if misfit >= best:
                    break
            else:
                best, chosen = misfit, costume
        self.costume = chosen

    def match(self, costume: Costume, look: int) -> Match:
        key = costume.skin, look
        if key not in self._matches:
            self._matches[key] = _templates(costume).match(self._looks.samples[look])
        return self._matches[key]


def _templates(costume: Costume) -> Templates:
    templates = templates_of(costume.skin)
    assert templates
    return templates
