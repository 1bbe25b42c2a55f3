"""Scores a board's looks, and gathers those that are the same drawing into kinds.

A clean picture has one look for each symbol. In a JPEG, every cell may have its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...frame import Pixels
from .looks import SIDE, Looks
from .namer import MARKS, mark_chances

MOST_KINDS = 80
SAME = 3.0  # levels of 255 between two looks of one kind, and more where they have more contrast
_RIM = np.pad(np.zeros((SIDE - 8, SIDE - 8), bool), 4, constant_values=True).ravel()
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass(frozen=True)
class Kinds:
    """Numbered from 0, the commonest first."""

    layout: Pixels  # each cell's kind, as rows
    looks: list[list[int]]
    chances: Pixels  # of each of the namer's marks
    pictures: Pixels  # each kind's mean thumbnail, as a list of colours

    @cached_property
    def counts(self) -> Pixels:
        return np.bincount(self.layout.ravel())

    @cached_property
    def marks(self) -> Pixels:
        """The name of each kind's likeliest mark."""
        return np.array([MARKS[mark] for mark in self.chances.argmax(axis=1).tolist()])

    def has(self, *marks: str) -> Pixels:
        return np.isin(self.marks, marks)

    def sums(self, cells: Pixels) -> Pixels:
        """For each kind, the sum over its cells."""
        return np.bincount(self.layout.ravel(), cells.ravel())


class Namer:
    """Asks the network about each look once."""

    def __init__(self, looks: Looks) -> None:
        self._looks = looks
        self._chances: dict[int, Pixels] = {}

    def kinds(self, layout: Pixels, allowed: Mapping[int, str]) -> Kinds:
        """Looks that are `allowed` different symbols stay apart."""
        present, cells, counts = np.unique(layout, return_inverse=True, return_counts=True)
        looks = present.tolist()
        if new := [look for look in looks if look not in self._chances]:
            self._chances |= zip(
                new, mark_chances([self._looks.samples[k] for k in new]), strict=True
            )
        chances = np.array([self._chances[look] for look in looks])
        pictures = np.array([self._looks.thumbnails[look] for look in looks], np.float32)
        labels = [
            f"{MARKS[top]} {allowed.get(k)}"
            for k, top in zip(looks, chances.argmax(axis=1), strict=True)
        ]
        groups = _grouped(pictures, np.unique(labels, return_inverse=True)[1], counts)
        shares = np.zeros((len(groups), len(looks)), np.float32)
        for kind, members in enumerate(groups):
            shares[kind, members] = counts[members] / counts[members].sum()
        agreed = np.exp(shares @ np.log(chances + 1e-9))
        return Kinds(
            shares.argmax(axis=0)[cells].reshape(layout.shape),
            [present[members].tolist() for members in groups],
            agreed / agreed.sum(axis=1, keepdims=True),
            (shares @ pictures.reshape(len(looks), -1)).reshape(len(groups), -1, 3),
        )


def _grouped(pictures: Pixels, labels: Pixels, counts: Pixels) -> list[Pixels]:
    """Each group is a common look and those like it. A noisy picture takes a looser likeness."""
    contrasts = pictures[:, 4:-4, 4:-4].std(axis=(1, 2)).max(axis=1)
    flat = pictures.reshape(len(pictures), -1)
    # Cells are cut a pixel off, so two of them may differ a little where both have an edge.
    shifted = [np.roll(pictures, by, axis) for by in (-1, 1) for axis in (1, 2)]
    slack = np.ptp(shifted, axis=0).reshape(flat.shape) / 2
    for looseness in (1, 1.5, 2.2, 3.3, 5, 10, np.inf):
        groups, left = list[Pixels](), np.argsort(-counts, kind="stable")
        while len(left) and len(groups) < MOST_KINDS:
            alike = left[labels[left] == labels[left[0]]]
            gaps = np.abs(flat[alike] - flat[left[0]]) - np.minimum(slack[alike], slack[left[0]])
            distances = np.sqrt(np.square(gaps.clip(0)).mean(axis=1))
            groups.append(alike[distances <= looseness * (SAME + contrasts[left[0]] / 6)])
            left = left[~np.isin(left, groups[-1])]
        if not len(left):
            break
    groups += [left] if len(left) else []
    return sorted(groups, key=lambda members: -counts[members].sum())


def tile_distances(pictures: ArrayLike, others: ArrayLike) -> Pixels:
    """In levels of 255, between the rims of each pair of thumbnails, where little is drawn."""
    ours, theirs = (
        np.array(p, np.int16).reshape(-1, SIDE**2, 3)[:, _RIM] for p in (pictures, others)
    )
    blue, green, red = (np.abs(ours[:, None, :, c] - theirs[None, :, :, c]) for c in range(3))
    gaps = np.sort(np.maximum(np.maximum(blue, green), red), axis=2)
    distances: Pixels = gaps[..., : round(0.85 * gaps.shape[2])].mean(axis=2)
    return distances


def picture_distances(pictures: Pixels) -> Pixels:
    """In levels of 255, as a root mean square, between the insides of each pair of thumbnails."""
    inner = pictures.reshape(-1, SIDE, SIDE, 3)[:, 2:-2, 2:-2]
    flat = inner.reshape(len(pictures), -1).astype(np.float64)
    products = flat @ flat.T
    squares = products.diagonal()[:, None] + products.diagonal() - 2 * products
    distances: Pixels = np.sqrt(squares.clip(0) / flat.shape[1])
    return distances


def missing_ink(pictures: Pixels) -> Pixels:
    """For each pair, the share of the second one's drawing that the first lacks, in any colour.

    A digit under a pointer lacks little of its usual look. A stroke that passes for it lacks much.
    """
    inks = np.abs(pictures - np.median(pictures, axis=1, keepdims=True)).max(axis=2) * ~_RIM
    inks /= np.quantile(inks[:, ~_RIM], 0.9, axis=1, keepdims=True) + 1
    strokes = inks > 0.7
    # Widened, since cells are cut a pixel off.
    near = np.array([cv2.dilate(ink.reshape(SIDE, SIDE), _CROSS).ravel() for ink in inks])
    shares: Pixels = (near < 0.4).astype(float) @ strokes.T / (strokes.sum(axis=1) + 1)
    return shares
