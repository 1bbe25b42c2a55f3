"""Regret: how much less often a strategy's guess wins than the best one, in solved positions.

It has no luck in it, so a few thousand positions tell what would take a million games.
"""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ..files import write_file
from ..game.dealing import deal_places
from ..game.rules import Level, Rule
from ..solver.board import Board
from ..solver.compiled import FloatRows, Floats
from ..solver.guessing.choosing import safest
from ..solver.guessing.endgame import chances_after
from ..solver.guessing.first_click import first_click
from ..solver.guessing.flips import forced_flip
from ..solver.guessing.scene import Scene
from ..solver.ladder import Effort, Strategy
from ..solver.minefield import Minefield
from ..solver.strategies import guess, prove
from .games import seed_chance
from .workers import Workers

VERSION = 1  # of the cached files; it changes with the choice of positions
FEWEST_ARRANGEMENTS, EFFORT = 100, Effort(10_000, 400_000_000)
BLOCK = 200  # seeds, which are solved and cached together


class Solved(NamedTuple):
    """A row for each position."""

    seeds: NDArray[np.uint64]  # of the game that it came up in
    numbers: NDArray[np.int8]  # as on a Board
    chances: FloatRows  # of winning after a guess at each cell


def regrets(
    level: Level,
    seeds: range,
    strategies: list[Strategy],
    workers: Workers,
    advance: Callable[[int], None] = lambda _: None,
) -> FloatRows:
    """For each strategy, its regret in each position that comes up on these boards."""
    blocks = [range(at, min(at + BLOCK, seeds.stop)) for at in seeds[::BLOCK]]
    work, found = partial(_regrets_in, level, strategies), []
    answers = workers.executor.map(work, blocks) if workers.executor else map(work, blocks)
    for block, answer in zip(blocks, answers, strict=True):
        found.append(answer)
        advance(len(block))
    return np.hstack(found)


def _regrets_in(level: Level, strategies: list[Strategy], seeds: range) -> FloatRows:
    solved = _cached(level, seeds)
    return np.array([[*_regrets_of(strategy, level, solved)] for strategy in strategies])


def _regrets_of(strategy: Strategy, level: Level, solved: Solved) -> Iterator[float]:
    """With its exact search off, which would leave no regret to measure."""
    strategy = strategy.without_search()
    for seed, numbers, chances in zip(solved.seeds.tolist(), *solved[1:], strict=True):
        board = Board.showing_all(level, numbers.astype(np.int64))
        if strategy.function:
            seed_chance(seed)
            cell = strategy.function.move(board.position(), False, seed)
            place = board.place_of(cell or (0, 0))
        else:
            place = guess(board, prove(board, strategy), strategy).place
        yield chances.max() - chances[place]


def _cached(level: Level, seeds: range) -> Solved:
    file = _folder() / f"{level}-{seeds.start}-{seeds.stop}.npz"
    with (
        suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
        np.load(file) as old,
    ):
        return Solved(*(old[name] for name in Solved._fields))
    solved = solve_positions(level, seeds)
    np.savez_compressed(data := io.BytesIO(), allow_pickle=False, **solved._asdict())
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_file(file, data.getvalue())
    return solved


def _folder() -> Path:
    return user_cache_path("sweepbot") / f"solved-{VERSION}"


def solve_positions(level: Level, seeds: range) -> Solved:
    found = [(seed, *solved) for seed in seeds for solved in _solved_in_game(level, seed)]
    shape = len(found), level.width * level.height + 1
    return Solved(
        np.array([seed for seed, _, _ in found], np.uint64),
        np.array([numbers for _, numbers, _ in found], np.int8).reshape(shape),
        np.array([chances for _, _, chances in found], float).reshape(shape),
    )


def _solved_in_game(level: Level, seed: int) -> Iterator[tuple[Floats, Floats]]:
    """The game is played plainly, so that the positions favour no scorer and outlast them all."""
    start = first_click(level.width, level.height, Rule.CLASSIC)
    field = Minefield(level, deal_places(level, Rule.CLASSIC, start, seed))
    place = field.board.place_of(start)
    while field.guess(place):
        while len((scene := Scene.of(field.board)).safe):
            field.open_proved(scene.tally.known, True)
        if scene.is_cleared or scene.has_at_most(FEWEST_ARRANGEMENTS - 1):
            return
        flip = forced_flip(field.board.constraints)
        place = flip[0] if len(flip) else safest(scene).place
        if not len(flip) and (own := chances_after(scene, scene.undecided, EFFORT)) is not None:
            chances = np.zeros(len(field.board.numbers))
            chances[scene.undecided] = own
            yield field.board.numbers.astype(float), chances
