"""A guess, and what it rests on."""

from typing import Literal, NamedTuple

Basis = Literal["start", "random", "safest", "coin_flip", "lookahead", "pocket", "endgame", "user"]


class Choice(NamedTuple):
    place: int
    basis: Basis
    win_chance: float | None = None  # exact
    estimate: float | None = None  # of the same, where a learned judge gave one
