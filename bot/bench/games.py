"""Plays seeded games. The strategy gets the board, and the mines stay in the minefield."""

import random
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..errors import SweepbotError
from ..game.dealing import deal_places
from ..game.rules import Rule
from ..solver.constraints import NONE, SAFE, UNKNOWN
from ..solver.guessing.choice import Choice
from ..solver.minefield import MANY, FalseProof, Minefield
from ..solver.solvable import deal_solvable
from ..solver.strategies import Proofs, guess, prove
from ..solver.user_function import UserFunction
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
            games[i] = _Game(trial, seed).play()
        except FalseProof:
            raise FalseProof(f"The solver made a false proof on seed {seed}: {trial}.") from None
    return games


class _Guess(NamedTuple):
    choice: Choice
    safety: float | None  # where it is exact

    @classmethod
    def of(cls, choice: Choice, proofs: Proofs) -> "_Guess":
        counted = proofs.tally if proofs.tally and proofs.tally.census.is_whole else None
        return cls(choice, counted and 1 - float(counted.p_mine[choice.place]))


class _Game:
    """One game, and what is noted of it."""

    def __init__(self, trial: Trial, seed: int) -> None:
        self._trial, self._seed, self._started = trial, seed, perf_counter()
        self._field, self._memory = _deal(trial, seed), _memory(trial)
        self._is_alive = self._open(self._field.board.place_of(trial.start))
        self._guesses, self._slowest, self._luck = int(trial.rule is Rule.UNSAFE), 0.0, 0.0
        self._settled: float | None = None  # the exact chance of a win, less the luck until then

    def play(self) -> tuple[bool, float, int, int, float, float]:
        field, function = self._field, self._trial.strategy.function
        if function:
            seed_chance(self._seed)
        while self._is_alive and field.left:
            started = perf_counter()
            if function:
                self._users_move(function)
            else:
                self._own_move()
            self._slowest = max(self._slowest, perf_counter() - started)
        fair = self._is_alive - self._luck if self._settled is None else self._settled
        seconds, slowest = round(perf_counter() - self._started, 6), round(self._slowest, 6)
        return self._is_alive, round(fair, 5), field.logical_moves, self._guesses, seconds, slowest

    def _own_move(self) -> None:
        """Opens what can be proved, or else guesses."""
        field, strategy, key = self._field, self._trial.strategy, self._memory_key()
        if not (made := self._memory.get(key)):
            proofs = prove(field.board, strategy)
            if field.open_proved(proofs.known, strategy.compares_numbers):
                return
            # Guessing settles mines in the board, which remembering the guess would not do.
            board = field.board.copy() if key else field.board
            made = _Guess.of(guess(board, proofs, strategy), proofs)
            if key and len(self._memory) < MOST_REMEMBERED:
                self._memory[key] = made
        self._guess(made)

    def _memory_key(self) -> bytes:
        """Empty for a position that is unlikely to come again."""
        (width, height, mines), numbers, _ = self._field.board
        if width * height - mines - self._field.left > FEW_OPEN:
            return b""
        (opened,) = (numbers != NONE).nonzero()
        return bytes((16 * opened + numbers[opened]).data)

    def _users_move(self, function: UserFunction) -> None:
        """It is a logical move only if our own proofs say so."""
        field, board = self._field, self._field.board
        proofs = prove(board, self._trial.strategy)
        is_safe = (proofs.known == SAFE) & (board.numbers == NONE)
        cell = function.move(board.position(), bool(is_safe.any()), self._seed)
        if not cell:
            field.open_proved(proofs.known, True, rounds=1)
        elif is_safe[place := board.place_of(cell)]:
            field.open_proved(np.where(np.arange(len(is_safe)) == place, SAFE, UNKNOWN), True, 1)
        else:
            self._guess(_Guess.of(Choice(place, "user"), proofs))

    def _open(self, place: int) -> bool:
        """Our own strategies go on at once with what single numbers and pairs prove."""
        strategy = self._trial.strategy
        return self._field.guess(place, strategy.compares_numbers, 0 if strategy.function else MANY)

    def _guess(self, made: _Guess) -> None:
        choice, safety = made
        self._is_alive = self._open(choice.place)
        self._guesses += 1
        if self._settled is None and choice.win_chance is not None:
            self._settled = choice.win_chance - self._luck
        elif safety:
            worth = choice.estimate / safety if choice.estimate else ROUGH_CHANCE
            self._luck += (self._is_alive - safety) * worth


def seed_chance(seed: int) -> None:
    """So that a user's function which draws at random plays each game alike in any process."""
    random.seed(f"strategy {seed}")
    np.random.seed(random.getrandbits(32))


def _deal(trial: Trial, seed: int) -> Minefield:
    level, rule, _, start, solvable = trial
    if solvable:
        return Minefield(
            level, [y * level.width + x for x, y in deal_solvable(level, rule, start, seed)]
        )
    return Minefield(level, deal_places(level, rule, start, seed))


@lru_cache(maxsize=2)
def _memory(_: Trial) -> dict[bytes, _Guess]:
    return {}
