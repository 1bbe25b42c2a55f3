"""Games that teach the value network: positions, and what each is worth.

A *sibling* is an outcome of one of several guesses in the same position. Its worth is the judge's
own one move later, or the exact one, so that the differences between guesses have no noise. A
position that a game passes through gets a lambda-return, which ties the values to real results.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sweepbot.game.dealing import deal_places
from sweepbot.game.rules import LEVELS, Level, Rule
from sweepbot.solver.compiled import Floats
from sweepbot.solver.guessing import features as f
from sweepbot.solver.guessing.candidates import Breadth
from sweepbot.solver.guessing.choosing import perfect
from sweepbot.solver.guessing.deepening import are_distinct, worth_of
from sweepbot.solver.guessing.first_click import first_click
from sweepbot.solver.guessing.forecast import Forecast
from sweepbot.solver.guessing.network.value import Network
from sweepbot.solver.guessing.scene import Scene
from sweepbot.solver.guessing.scoring import Judge, Scores, score
from sweepbot.solver.guessing.survival import SURVIVAL
from sweepbot.solver.ladder import Effort
from sweepbot.solver.minefield import Minefield
from tools.value.lessons import Lessons, joined, lessons_of

EFFORT = Effort(600, 600_000)
TEMPERATURE = 0.012  # a guess this much worse than the best is tried e times less often
BREADTH = Breadth(9, 3, 0.1)
SMALL = 5_000  # arrangements, of which most outcomes can be solved
SIBLINGS = 4  # guesses that are compared
LEAST_CHANCE = 0.02  # of an outcome that is taught
FEW_SAFE = 3  # so many are opened one by one, and more in rounds
FEW_OPEN = 12  # such positions come again and again
REPEATED = 0.2  # and get siblings that much less often
ROUNDS_GROWTH = 1.6  # of opening safe cells, from one position that is taught to the next


class Step(NamedTuple):
    ahead: Forecast
    row: int
    judged: float
    expected: float | None = None  # the judge's one move later, unless only the next step tells


class Teaching(NamedTuple):
    trace: float  # at 1 a return has no bias whatever the judge, and below it has less noise
    compared: float  # the share of guesses that get siblings; in an endgame all do


def play(network: Network | None, teaching: Teaching, batches: list[range]) -> list[Lessons]:
    """Until there is a network, a rough judge plays."""
    player = _Player(network.judge() if network else Judge(_roughly, sees_patches=True), teaching)
    return [joined([one for seed in seeds for one in player.lessons(seed)]) for seeds in batches]


def _roughly(ahead: Forecast) -> Floats:
    return np.where(ahead.features[:, f.UNDECIDED] > 0, 0.6 * SURVIVAL.worths(ahead), 1.0)


class _Player:
    def __init__(self, judge: Judge, teaching: Teaching) -> None:
        self._judge, self._teaching = judge, teaching
        self._common: dict[tuple[Level, bytes], Scores | None] = {}

    def lessons(self, seed: int) -> Iterator[Lessons]:
        met = list(self._play(random.Random(seed), seed))
        yield from (lesson for lesson in met if isinstance(lesson, Lessons))
        surprise, following = 0.0, None
        for ahead, row, judged, expected in (s for s in met[::-1] if isinstance(s, Step)):
            if (worth := following if expected is None else expected) is not None:
                worth += self._teaching.trace * surprise
                surprise = worth - judged
                if ahead.features[row, f.UNDECIDED]:
                    yield lessons_of(ahead, {row: worth}, are_siblings=False)
            following = judged

    def _play(self, rng: random.Random, seed: int) -> Iterator[Step | Lessons]:
        """The luck of each guess is left out, as its odds are known."""
        level, rule = _level(rng), Rule.CLASSIC if rng.random() < 0.8 else Rule.OPENING
        start = first_click(level.width, level.height, rule)
        field = Minefield(level, deal_places(level, rule, start, seed))
        field.guess(place := field.board.place_of(start))
        rounds, step = 1.0, None
        while True:
            scene = Scene.of(field.board)
            # Opening an open cell leads to the position itself.
            step = step or _step(score(scene, self._judge, np.array([place])), place, field)
            if not step or scene.is_cleared:
                yield from [step._replace(expected=1.0)] if step else []
                return
            is_guess, safe = not len(scene.safe), step.ahead.features[step.row, f.SAFE]
            if not (is_guess or 0 < safe <= FEW_SAFE):
                yield from [step] if safe else []
                field.open_proved(field.board.constraints.known, True, int(rounds))
                rounds, step = ROUNDS_GROWTH * rounds, None
                continue

            is_common = level.width * level.height - level.mines - field.left <= FEW_OPEN
            key = level, field.board.numbers.tobytes()
            is_repeated = key in self._common
            if not (scores := self._common.get(key) or score(scene, self._judge, breadth=BREADTH)):
                return
            if is_common:
                self._common[key] = scores
            solved = perfect(scene, EFFORT) if is_guess else None
            share = self._teaching.compared * (REPEATED if is_repeated else 1)
            if is_guess and (scene.has_at_most(SMALL) or rng.random() < share):
                yield from self._siblings(scene, scores, rng)
            if solved and solved.win_chance:
                yield step._replace(expected=solved.win_chance)
                return
            yield step._replace(expected=scores.totals.max())
            (tried,) = rng.choices(range(len(scores.totals)), _appeal(scores.totals, TEMPERATURE))
            if not field.guess(place := scores.ahead.places[tried]):
                return
            step, rounds = _step(scores, place, field), 1.0 if is_guess else rounds
            if step and not field.board.numbers[place]:  # an opening has spread beyond it
                yield step
                step = None

    def _siblings(self, scene: Scene, scores: Scores, rng: random.Random) -> Iterator[Lessons]:
        """The best guess, and others by their appeal."""
        ahead, totals = scores.ahead, scores.totals
        compared = np.flatnonzero(are_distinct(totals) & (totals >= totals.max() / 2))
        best, *others = sorted(compared, key=totals.__getitem__, reverse=True)
        others.sort(
            key=lambda i: 3 * TEMPERATURE * np.log(rng.expovariate(1)) - totals[i] / totals[best]
        )
        is_taught = np.isin(ahead.candidate, [best, *others[: SIBLINGS - 1]])
        is_taught &= (ahead.chance >= LEAST_CHANCE) & (ahead.features[:, f.UNDECIDED] > 0)
        worths = {}
        for row in np.flatnonzero(is_taught):
            after = scene.showing(ahead.places[ahead.candidate[row]], ahead.number[row])
            if (worth := worth_of(after, self._judge, EFFORT)) is not None:
                worths[row] = worth
        if worths:
            yield lessons_of(ahead, worths, are_siblings=True)


def _step(scores: Scores | None, place: int, field: Minefield) -> Step | None:
    """The outcome that has come about, unless it was too rare to be foreseen."""
    if scores:
        ahead, number = scores.ahead, field.board.numbers[place]
        for row in np.flatnonzero(
            (ahead.places[ahead.candidate] == place) & (ahead.number == number)
        ):
            return Step(ahead, row, scores.worths[row])
    return None


def _appeal(totals: Floats, temperature: float) -> Floats:
    return np.exp((totals / totals.max() - 1) / temperature)


def _level(rng: random.Random) -> Level:
    """Mostly the standard levels, and enough others that no size or density is strange."""
    width, height = rng.randint(5, 40), rng.randint(5, 24)
    other = Level(width, height, round(width * height * rng.uniform(0.1, 0.28)))
    return rng.choices([*LEVELS.values(), Level(8, 8, 10), other], [13, 10, 55, 8, 14])[0]
