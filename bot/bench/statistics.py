"""Rates with their 95% intervals."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .trial import Games

Z = 1.959964

Interval = tuple[float, float]


class Summary(NamedTuple):
    games: int
    wins: int
    win_rate: float
    interval: Interval
    fair_rate: float
    fair_interval: Interval
    logical_moves: float  # in a game
    guesses: float
    games_with_guess: float  # as a share
    seconds_per_game: float
    slowest_move: float


class Difference(NamedTuple):
    """Ours less theirs, on the same boards."""

    wins: int  # theirs
    only_ours: int
    only_theirs: int
    difference: float
    interval: Interval
    fair_difference: float | None
    fair_interval: Interval | None


def summarize(games: Games) -> Summary:
    wins = int(games["won"].sum())
    fair, ends = mean_of(games["fair"])
    fair, low, high = np.clip([fair, *ends], 0, 1).tolist()  # a few games can lead outside
    return Summary(
        len(games),
        wins,
        wins / len(games),
        wilson(wins, len(games)),
        fair,
        (low, high),
        float(games["logical"].mean()),
        float(games["guesses"].mean()),
        float((games["guesses"] > 0).mean()),
        float(games["seconds"].mean()),
        float(games["slowest"].max()),
    )


def compare(ours: Games, theirs: Games, is_fair_known: bool = True) -> Difference:
    lead = ours["won"] - theirs["won"]
    fair = mean_of(ours["fair"] - theirs["fair"]) if is_fair_known else (None, None)
    only_ours, only_theirs = (int(np.count_nonzero(lead == side)) for side in (1, -1))
    # Half a game each way (Agresti and Min) keeps the interval honest when few games differ.
    games, gained, lost = len(lead) + 2, only_ours + 0.5, only_theirs + 0.5
    middle = (gained - lost) / games
    reach = Z * math.sqrt(gained + lost - (gained - lost) ** 2 / games) / games
    interval = max(middle - reach, -1), min(middle + reach, 1)
    wins = int(theirs["won"].sum())
    return Difference(wins, only_ours, only_theirs, float(lead.mean()), interval, *fair)


def wilson(wins: int, games: int) -> Interval:
    middle = (wins + Z * Z / 2) / (games + Z * Z)
    reach = Z * math.sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
    return middle - reach if wins else 0.0, middle + reach if wins < games else 1.0


def mean_of(values: ArrayLike) -> tuple[float, Interval]:
    array = np.asarray(values, float)
    mean = float(array.mean())
    reach = Z * float(array.std(ddof=1)) / math.sqrt(len(array)) if len(array) > 1 else 1.0
    return mean, (mean - reach, mean + reach)
