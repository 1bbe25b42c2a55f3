"""Experiments that people ask for. Each plays some trials, and gives the rows of a table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..game.rules import LEVELS, Level, Rule
from ..solver.guessing.first_click import first_click
from ..solver.ladder import BEST, LADDER, SAFEST, Strategy
from .statistics import summarize
from .trial import Games, Trial

Row = dict[str, Any]

DENSITIES = (0.05, 0.1, 0.125, 0.15, 0.175, 0.2, 0.225, 0.25, 0.3, 0.35)
STRETCHES = 10  # of consecutive games
NEAR_THE_EDGE = 5  # further in, one first click is much like another


class Experiment(NamedTuple):
    trials: Callable[[Level, Rule, Strategy], Iterator[Trial]]
    rows: Callable[[Trial, Games], Iterator[Row]]
    columns: Sequence[str]  # of each row, in the order of the CSV file
    levels: Sequence[Level]  # unless others are asked for
    strategies: Sequence[Strategy]


def _as_played(level: Level, rule: Rule, strategy: Strategy) -> Iterator[Trial]:
    yield Trial(level, rule, strategy, first_click(level.width, level.height, rule))


def _densities(level: Level, rule: Rule, strategy: Strategy) -> Iterator[Trial]:
    for mines in sorted({round(level.width * level.height * share) for share in DENSITIES}):
        yield from _as_played(level._replace(mines=mines), rule, strategy)


def _first_clicks(level: Level, rule: Rule, strategy: Strategy) -> Iterator[Trial]:
    """One cell of each set of mirror images."""
    middles = (level.width - 1) // 2, (level.height - 1) // 2
    xs, ys = (sorted({*range(min(middle, NEAR_THE_EDGE)), middle}) for middle in middles)
    for y, x in product(ys, xs):
        if x >= y or level.width != level.height:
            yield Trial(level, rule, strategy, (x, y))


def _names(trial: Trial) -> Row:
    return {"level": str(trial.level), "rule": trial.rule.value, "strategy": trial.strategy.name}


def _rate(games: Games) -> Row:
    summary = summarize(games)
    low, high = summary.interval
    return {"games": summary.games, "win_rate": summary.win_rate, "low": low, "high": high}


def _moves(trial: Trial, games: Games) -> Iterator[Row]:
    summary = summarize(games)
    yield {
        **_names(trial),
        **_rate(games),
        "logical_moves": summary.logical_moves,
        "guesses": summary.guesses,
        "games_with_guess": summary.games_with_guess,
        "seconds_per_game": summary.seconds_per_game,
    }


def _stretches(trial: Trial, games: Games) -> Iterator[Row]:
    """A lost game is the only error there can be: a false proof would have ended the run."""
    played = 0
    for stretch in np.array_split(games, min(STRETCHES, len(games))):
        played += len(stretch)
        yield _names(trial) | {
            "games_so_far": played,
            "seconds_per_game": float(stretch["seconds"].mean()),
            "mines_hit_per_game": 1 - float(stretch["won"].mean()),
        }


def _cost(trial: Trial, games: Games) -> Iterator[Row]:
    width, height, mines = trial.level
    summary = summarize(games)
    cost = {"seconds_per_game": summary.seconds_per_game, "slowest_move": summary.slowest_move}
    row = _names(trial) | {"level": f"{width}x{height}", "mines": mines}
    yield row | {"density": mines / (width * height)} | _rate(games) | cost


def _start(trial: Trial, games: Games) -> Iterator[Row]:
    place = {"x": trial.start[0], "y": trial.start[1]}
    yield _names(trial) | place | _rate(games) | {"fair_rate": summarize(games).fair_rate}


_STANDARD, _EXPERT = list(LEVELS.values()), [LEVELS["expert"]]
_NAMES, _RATE = ("level", "rule", "strategy"), ("games", "win_rate", "low", "high")
EXPERIMENTS = {
    "ladder": Experiment(
        _as_played,
        _moves,
        (*_NAMES, *_RATE, "logical_moves", "guesses", "games_with_guess", "seconds_per_game"),
        _STANDARD,
        list(LADDER.values()),
    ),
    "series": Experiment(
        _as_played,
        _stretches,
        (*_NAMES, "games_so_far", "seconds_per_game", "mines_hit_per_game"),
        _STANDARD,
        list(LADDER.values()),
    ),
    "density": Experiment(
        _densities,
        _cost,
        (*_NAMES, "mines", "density", *_RATE, "seconds_per_game", "slowest_move"),
        _EXPERT,
        [SAFEST, BEST],
    ),
    "first-click": Experiment(
        _first_clicks, _start, (*_NAMES, "x", "y", *_RATE, "fair_rate"), _EXPERT, [BEST]
    ),
}
