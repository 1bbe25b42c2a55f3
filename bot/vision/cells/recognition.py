"""Names a board's looks by whichever known skin fits them best."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Pixels
from ...profiles.profile import Profile, Skin
from .looks import Looks
from .templates import CLOSE, FARTHEST, Match, Templates, templates_of

SAMPLED_LOOKS = 6  # the commonest, which tell skins apart well enough
MOST_LOOKS = 100  # that they are picked from
# Their mean distance from their templates, at most. One plain tile is little to go by, so the
# fewer the looks, the closer they must be.
RECOGNISED, PER_LOOK = 3.0, 2.2


class MatchedSkin(NamedTuple):
    """A client in one of its skins."""

    profile: Profile
    skin: Skin


class KnownSkins:
    """Keeps to the skin that it last chose while that names every look."""

    def __init__(self, looks: Looks, profiles: Iterable[Profile]) -> None:
        self.matched: MatchedSkin | None = None
        self._looks = looks
        self._candidates = [MatchedSkin(p, s) for p in profiles for s in p.skins if templates_of(s)]
        self._matches: dict[tuple[Skin, int], Match] = {}

    def name(self, layout: Pixels) -> dict[int, Match] | None:
        """A match for each look in the layout, or None if no skin has ever fitted."""
        looks, counts = np.unique(layout, return_counts=True)
        present = looks[np.argsort(-counts, kind="stable")].tolist()
        if not self.matched or not all(self.match(self.matched, k).is_sure for k in present):
            self._choose(*self._sample(present, np.sort(counts)[::-1].tolist()))
        if not self.matched:
            self._candidates.clear()  # an unknown client does not become a known one in mid-game
            return None
        return {look: self.match(self.matched, look) for look in present}

    def _sample(self, looks: list[int], counts: list[int]) -> tuple[list[int], Pixels]:
        """The commonest looks that differ, and their weights. Any client may have a grey tile."""
        pictures, sample = self._looks.thumbnails, dict[int, int]()
        for look, count in zip(looks[:MOST_LOOKS], counts, strict=False):
            alike = (k for k in sample if cv2.absdiff(pictures[k], pictures[look]).mean() < CLOSE)
            first = next(alike, look)
            sample[first] = sample.get(first, 0) + count
        commonest = sorted(sample, key=lambda look: -sample[look])[:SAMPLED_LOOKS]
        return commonest, np.log1p([sample[look] for look in commonest])

    def _choose(self, looks: list[int], weights: Pixels) -> None:
        """A client's skins can look the same until cells open; the client itself never changes."""
        best, chosen = RECOGNISED + PER_LOOK * len(looks), self.matched
        for candidate in self._candidates:
            if self.matched and candidate.profile != self.matched.profile:
                continue
            misfit = 0.0
            for look, weight in zip(looks, weights / weights.sum(), strict=True):
                distance = self.match(candidate, look).distance
                if len(looks) <= 2 and best <= distance < FARTHEST:
                    distance = _templates(candidate).distance_when_tiled(self._looks.samples[look])
                misfit += weight * min(distance, 2 * FARTHEST)
                if misfit >= best:
                    break
            else:
                best, chosen = misfit, candidate
        self.matched = chosen

    def match(self, candidate: MatchedSkin, look: int) -> Match:
        key = candidate.skin, look
        if key not in self._matches:
            self._matches[key] = _templates(candidate).match(self._looks.samples[look])
        return self._matches[key]


def _templates(candidate: MatchedSkin) -> Templates:
    templates = templates_of(candidate.skin)
    assert templates
    return templates
