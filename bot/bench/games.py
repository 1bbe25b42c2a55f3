"""Plays seeded games. The strategy gets the board, and the mines stay in the minefield."""

from functools import lru_cache
from time import perf_counter

import numpy as np

from ..errors import SweepbotError
from ..game.dealing import deal_places
from ..game.rules import Rule
from ..solver.guessing.choice import Choice
from ..solver.minefield import FalseProof, Minefield
from ..solver.solvable import deal_solvable
from ..solver.strategies import Proofs, guess, prove
from .trial import GAME, Games, Trial, solver_id

FEW_OPEN = 16  # such positions come again and again, so their guesses are remembered
MOST_REMEMBERED = 200_000
ROUGH_CHANCE = 0.6  # of winning after a guess; a wrong figure costs precision, and no bias


class OtherSolver(SweepbotError):
    code = "other_solver"


def play_seeds(trial: Trial, seeds: range, solver: str | None = None) -> Games:
    """`solver` is the id that the caller expects, for a worker on another machine."""
    if solver not in (None, solver_id()):
        raise OtherSolver("A worker has another version of sweepbot than this one.")
    games = np.zeros(len(seeds), GAME)
    for i, seed in enumerate(seeds):
        try:
            games[i] = _play(trial, seed)
        except FalseProof:
            raise FalseProof(f"The solver made a false proof on seed {seed}: {trial}.") from None
    return games


def _play(trial: Trial, seed: int) -> tuple[bool, float, int, int, float, float]:
    started = perf_counter()
    field, strategy = _deal(trial, seed), trial.strategy
    alive = field.guess(field.board.place_of(trial.start))
    guesses, slowest, luck, settled = int(trial.rule is Rule.UNSAFE), 0.0, 0.0, None
    while alive and field.left:
        field.open_proved(field.board.constraints.known, strategy.compares_numbers)
        if not field.left:
            break
        thinking = perf_counter()
        proofs = prove(field.board, strategy)
        if not field.open_proved(proofs.known, strategy.compares_numbers):
            choice = _guess(trial, field, proofs)
            alive, guesses = field.guess(choice.place), guesses + 1
            if settled is None and choice.win_chance is not None:
                settled = choice.win_chance - luck
            elif proofs.tally and proofs.tally.census.is_whole:
                safety = 1 - proofs.tally.p_mine[choice.place]
                luck += (alive - safety) * (choice.estimate or safety * ROUGH_CHANCE) / safety
        slowest = max(slowest, perf_counter() - thinking)
    fair = alive - luck if settled is None else settled
    seconds = perf_counter() - started
    return alive, round(fair, 5), field.logical_moves, guesses, round(seconds, 6), round(slowest, 6)


def _deal(trial: Trial, seed: int) -> Minefield:
    level, rule, _, start, solvable = trial
    if solvable:
        return Minefield(
            level, [y * level.width + x for x, y in deal_solvable(level, rule, start, seed)]
        )
    return Minefield(level, deal_places(level, rule, start, seed))


def _guess(trial: Trial, field: Minefield, proofs: Proofs) -> Choice:
    width, height, mines = trial.level
    if width * height - mines - field.left > FEW_OPEN:
        return guess(field.board, proofs, trial.strategy)
    opened = np.flatnonzero(field.board.numbers >= 0)
    key, memory = (opened * 16 + field.board.numbers[opened]).tobytes(), _memory(trial)
    choice = memory.get(key) or guess(field.board, proofs, trial.strategy)
    if len(memory) < MOST_REMEMBERED:
        memory[key] = choice
    return choice


@lru_cache(maxsize=2)
def _memory(_: Trial) -> dict[bytes, Choice]:
    return {}
