"""Games that teach the value network: each position met, and what it turned out to be worth."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sweepbot.game.dealing import deal_places
from sweepbot.game.rules import LEVELS, Level, Rule
from sweepbot.solver.compiled import Floats
from sweepbot.solver.guessing import features as f
from sweepbot.solver.guessing.choosing import perfect
from sweepbot.solver.guessing.deepening import MOST_SAFE, worth_of
from sweepbot.solver.guessing.first_click import first_click
from sweepbot.solver.guessing.forecast import ANY, forecast
from sweepbot.solver.guessing.scene import Scene
from sweepbot.solver.guessing.scoring import NARROW, Judge, Scores, score
from sweepbot.solver.ladder import BEST, Depth, Effort
from sweepbot.solver.minefield import Minefield

EFFORT = Effort(1_000, 2_000_000)
TEMPERATURE = 0.012  # a guess this much worse than the best is tried e times less often
FIRST_ROUNDS = 4  # of opening safe cells, from one position that is kept to the next
ASIDES = 2  # outcomes that did not come about, but are kept, at each guess
ONE_MOVE = Depth(effort=BEST.depth.effort)
FEW_OPEN = 12  # such positions come again and again


Seen = dict[tuple[Level, bytes], Scores | None]


class Step(NamedTuple):
    features: Floats
    estimate: float  # the judge's; at a guess, its best score; in an endgame, the truth
    is_guess: bool


def lessons(seeds: range, judge: Judge, trace: float) -> Floats:
    """A row for each position: its features, then its worth.

    The worth is a lambda-return. The luck of each guess is left out, as its odds are known: with
    `trace` 1 it has no bias whatever the judge, and with less it has far less noise.
    """
    rows, seen = [], Seen()
    for seed in seeds:
        steps = list(_play(seed, judge, seen, rows if trace < 1 else None))
        worth = steps[-1].estimate if steps else 0
        for step, following in zip(steps[::-1], [None, *steps[::-1]], strict=False):
            if following:
                known = step.estimate if step.is_guess else following.estimate
                worth = known + trace * (worth - following.estimate)
            rows.append(np.append(step.features, worth))
    return np.array(rows, np.float32)


def _features_of(scene: Scene) -> Floats | None:
    """Opening an open cell leads to the position itself."""
    ahead = forecast(scene, NARROW, np.flatnonzero(scene.board.numbers >= 0)[:1])
    return ahead and ahead.features[0]


def _asides(scene: Scene, scores: Scores, judge: Judge, rng: random.Random) -> Iterator[Floats]:
    """Their worth is the judge's own one move later, which has no noise at all."""
    ahead = scores.ahead
    weights = _appeal(scores.totals, 2 * TEMPERATURE)[ahead.candidate]
    for row in set(rng.choices(range(len(weights)), weights * np.sqrt(ahead.chance), k=ASIDES)):
        if ahead.features[row, f.SAFE] <= MOST_SAFE + 1:
            after = scene.showing(scores.ahead.places[ahead.candidate[row]], ahead.number[row])
            if (worth := worth_of(after, judge, ONE_MOVE)) is not None:
                yield np.append(ahead.features[row], worth)


def _appeal(totals: Floats, temperature: float) -> Floats:
    return np.exp((totals / totals.max() - 1) / temperature)


def _level(rng: random.Random) -> Level:
    """Mostly the standard levels, and enough others that no size or density is strange."""
    width, height = rng.randint(5, 40), rng.randint(5, 24)
    other = Level(width, height, round(width * height * rng.uniform(0.1, 0.28)))
    return rng.choices([*LEVELS.values(), Level(8, 8, 10), other], [11, 11, 52, 10, 16])[0]


def _play(seed: int, judge: Judge, seen: Seen, asides: list[Floats] | None) -> Iterator[Step]:
    rng = random.Random(seed)
    level, rule = _level(rng), Rule.CLASSIC if rng.random() < 0.75 else Rule.OPENING
    start = first_click(level.width, level.height, rule)
    field = Minefield(level, deal_places(level, rule, start, seed))
    field.guess(field.board.place_of(start))
    rounds = rng.randint(FIRST_ROUNDS, 5 * FIRST_ROUNDS)
    while True:
        field.open_proved(field.board.constraints.known, True, rounds)
        rounds *= 3
        scene = Scene.of(field.board)
        if (features := _features_of(scene)) is None:
            return
        if len(scene.safe) and not scene.is_cleared:
            yield Step(features, float(judge(features[None])[0]), False)
            continue
        solved = None if scene.is_cleared else perfect(scene, EFFORT)
        if scene.is_cleared or (solved and solved.win_chance):
            yield Step(features, solved.win_chance if solved else 1.0, True)
            return

        key = (level, field.board.numbers.tobytes())
        scores = seen.get(key) or score(scene, judge, np.array([solved.place]) if solved else ANY)
        if asides is not None and scores and (key not in seen or rng.random() < 0.1):
            asides += _asides(scene, scores, judge, rng)
        if level.width * level.height - level.mines - field.left <= FEW_OPEN:
            seen[key] = scores
        if not scores:
            return
        totals = scores.totals
        yield Step(features, float(totals.max()), True)
        (tried,) = rng.choices(range(len(totals)), _appeal(totals, TEMPERATURE))
        if not field.guess(scores.ahead.places[tried]):
            return
        ahead, number = scores.ahead, field.board.numbers[scores.ahead.places[tried]]
        for row in np.flatnonzero((ahead.candidate == tried) & (ahead.number == number)):
            yield Step(ahead.features[row], float(scores.worths[row]), False)
        rounds = FIRST_ROUNDS
