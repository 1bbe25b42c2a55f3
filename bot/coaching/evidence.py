"""Whether a difference is more than chance."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, variance

DOUBT = 0.005  # the chance that one test is fooled; a report makes about ten
_Z = NormalDist().inv_cdf(1 - DOUBT)


def is_more_often(hits: int, trials: int, other_hits: int, other_trials: int) -> bool:
    """By Fisher's exact test, which holds for the smallest counts too."""
    all_hits, all_trials = hits + other_hits, trials + other_trials

    def chance(count: int) -> float:
        ways = _log_ways(trials, count) + _log_ways(other_trials, all_hits - count)
        return math.exp(ways - _log_ways(all_trials, all_hits))

    return sum(map(chance, range(hits, min(trials, all_hits) + 1))) < DOUBT


def _log_ways(among: int, chosen: int) -> float:
    return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)


def is_mean_above(values: Sequence[float], limit: float) -> bool:
    return _is_clear(fmean(values) - limit, values)


def is_higher(values: Sequence[float], others: Sequence[float]) -> bool:
    return _is_clear(fmean(values) - fmean(others), values, others)


def _is_clear(lead: float, *samples: Sequence[float]) -> bool:
    """By a t test. The bar is the first two terms of Student's quantile in its freedom."""
    freedom = sum(len(sample) - 1 for sample in samples)
    error = math.sqrt(sum(variance(sample) / len(sample) for sample in samples))
    return lead > _Z * (1 + (_Z * _Z + 1) / (4 * freedom)) * error + 1e-9
