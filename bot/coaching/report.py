"""What a player's games add up to, and the habits that cost them the most."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Literal, NamedTuple, get_args

from .evidence import is_higher, is_mean_above, is_more_often
from .study import Cause, Mistake, Skill, Study
from .turns import DEEP_RULES, Fault

Habit = Literal[
    "missed_pattern", "needless_guesses", "wrong_flags", "slips", "risky_guesses", "hesitation"
]
Trend = Literal["rising", "falling", "unclear"]

MOST_ADVICE = 3
FEWEST_GAMES = 5  # for any advice
FEWEST_GAMES_WITH_HABIT = 3
FEWEST_WINS_FOR_TREND = 10
FEWEST_TIMES = 8  # of a pattern to call it slow, and of plain moves to know a game's pace
LEAST_COST = 0.002  # of a mistake, as a share of the games and of the time
LEAST_HESITATION = 0.01  # as a share of the time
SLOW = 1.5  # times a plain move; a pattern that is known by sight takes less
SUBSETS = "subset"  # the name for all the skills of that rule together
_HABITS: dict[Fault, Habit] = {
    "needless": "needless_guesses",
    "wrong_flag": "wrong_flags",
    "slip": "slips",
    "risky": "risky_guesses",
}


class Moment(NamedTuple):
    game: int  # its place among the studies
    move: int


class GameMistake(NamedTuple):
    game: int
    mistake: Mistake


class Timing(NamedTuple):
    moment: Moment
    skill: Skill
    seconds: float
    log_ratio: float  # to a plain move of the same reach in the same game


@dataclass(frozen=True)
class Weakness:
    habit: Habit
    moments: list[Moment]  # the most telling first
    skills: list[tuple[str, int]]  # that were missed or slow, with how often, the commonest first
    pattern: str | None = None  # the skill that it is about, if it is about one
    lost: int = 0  # games that ended on it
    share_of_games: float = 0.0  # that it can be expected to lose
    share_of_time: float = 0.0  # that it wastes
    miss_rates: tuple[float, float] | None = None  # of the pattern, and of all the others
    slowness: float | None = None  # times a plain move
    wrong_flags: int = 0

    @property
    def games(self) -> int:
        return len({moment.game for moment in self.moments})

    @property
    def cost(self) -> float:
        """A lost game wastes its time, so the two shares can be added."""
        return self.share_of_games + self.share_of_time


class PatternRow(NamedTuple):
    name: str
    found: int
    missed: int
    seconds: float | None  # the median time to find it
    slowness: float | None


class Series(NamedTuple):
    values: list[float]  # one for each win, oldest first
    earlier: float | None  # the mean of each half, if there are enough for a trend
    later: float | None
    trend: Trend | None

    @property
    def mean(self) -> float:
        return fmean(self.values)


class Form(NamedTuple):
    """The unaided wins on one size of board; speeds on different sizes do not compare."""

    board: str
    speed: Series  # 3BV/s
    efficiency: Series


@dataclass(frozen=True)
class Report:
    games: int
    won: int
    lost: int
    aided: int
    losses: dict[Cause, int]
    patterns: list[PatternRow]
    forms: list[Form]  # the most played first
    advice: list[Weakness]  # the costliest first
    mistakes: list[Moment]  # the worst first

    @property
    def has_enough(self) -> bool:
        return self.games >= FEWEST_GAMES


def add_up(studies: Sequence[Study]) -> Report:
    errors = [
        GameMistake(n, mistake) for n, study in enumerate(studies) for mistake in study.mistakes
    ]
    timings = list(_timings(studies))
    found = Counter(find.skill for study in studies for find in study.finds)
    causes = Counter(study.loss for study in studies)
    advice = []
    if len(studies) >= FEWEST_GAMES:
        advice = [*_costly_mistakes(studies, errors, found), *_hesitations(studies, timings)]
    return Report(
        len(studies),
        sum(study.result == "won" for study in studies),
        sum(study.result == "lost" for study in studies),
        sum(not study.is_unaided for study in studies),
        {cause: causes[cause] for cause in get_args(Cause)},
        _pattern_rows(found, _misses(errors), timings),
        _forms(studies),
        sorted(advice, key=lambda weakness: -weakness.cost)[:MOST_ADVICE],
        _worst_first(errors),
    )


def _is_habit(weakness: Weakness, least_cost: float = LEAST_COST) -> bool:
    return weakness.games >= FEWEST_GAMES_WITH_HABIT and weakness.cost >= least_cost


def _worst_first(errors: Iterable[GameMistake]) -> list[Moment]:
    ranked = sorted(errors, key=lambda e: (e.mistake.is_fatal, e.mistake.losses, e.game))
    return [Moment(game, mistake.move) for game, mistake in reversed(ranked)]


def _misses(errors: Iterable[GameMistake]) -> Counter[Skill]:
    """Several guesses beside one pattern are one miss."""
    return Counter(m.skill for _, m in errors if m.skill.rule and not m.is_repeat)


def _costly_mistakes(
    studies: Sequence[Study], errors: list[GameMistake], found: Counter[Skill]
) -> Iterator[Weakness]:
    """Guesses are put down to a pattern only if it is missed more often than the others are."""
    missed = _misses(errors)
    met = found + missed

    def count(skills: set[Skill]) -> tuple[int, int]:
        return sum(missed[s] for s in skills), sum(met[s] for s in skills)

    def seem_missed(skills: set[Skill]) -> bool:
        misses, times = count(skills)
        return misses / times > missed.total() / met.total() / 2

    def blind_spot(name: str, skills: set[Skill]) -> Weakness | None:
        misses, times = count(skills)
        other_misses, other_times = missed.total() - misses, met.total() - times
        if not is_more_often(misses, times, other_misses, other_times):
            return None
        rates = misses / times, other_misses / other_times
        own = [error for error in errors if error.mistake.skill in skills]
        weakness = _weakness("missed_pattern", studies, own, name, rates)
        return weakness if rates[0] >= 2 * rates[1] and _is_habit(weakness) else None

    blind_spots = _by_pattern(met, blind_spot, seem_missed)
    yield from blind_spots
    explained = {moment for weakness in blind_spots for moment in weakness.moments}
    for fault, habit in _HABITS.items():
        own = [e for e in errors if e.mistake.fault == fault]
        own = [e for e in own if (e.game, e.mistake.move) not in explained]
        weakness = _weakness(habit, studies, own)
        # The best guess is the solver's judgement and no proof, so losses must bear it out.
        if _is_habit(weakness) and (fault != "risky" or weakness.lost >= FEWEST_GAMES_WITH_HABIT):
            yield weakness


def _weakness(
    habit: Habit,
    studies: Sequence[Study],
    errors: list[GameMistake],
    pattern: str | None = None,
    miss_rates: tuple[float, float] | None = None,
) -> Weakness:
    mistakes = [error.mistake for error in errors]
    return Weakness(
        habit,
        _worst_first(errors),
        Counter(m.skill.name for m in mistakes if m.fault == "needless").most_common(),
        pattern,
        lost=sum(m.is_fatal for m in mistakes),
        share_of_games=min(1.0, sum(m.losses for m in mistakes) / len(studies)),
        share_of_time=_share(sum(m.seconds for m in mistakes), studies),
        miss_rates=miss_rates,
        wrong_flags=sum(m.is_flag for m in mistakes),
    )


def _share(seconds: float, studies: Iterable[Study]) -> float:
    return min(1.0, seconds / (sum(study.seconds for study in studies) or math.inf))


def _by_pattern(
    met: Counter[Skill],
    test: Callable[[str, set[Skill]], Weakness | None],
    seem_weak: Callable[[set[Skill]], bool],
) -> list[Weakness]:
    """A weakness for each name that has one. Subsets go together, unless only one kind seems weak.

    `test` asks for evidence, and `seem_weak` only looks at the average.
    """

    def by_name(among: set[Skill]) -> list[Weakness]:
        names = sorted({skill.name for skill in among})
        tested = (test(name, {s for s in among if s.name == name}) for name in names)
        return sorted(filter(None, tested), key=lambda weakness: -weakness.cost)

    every = set(met)
    subsets = {skill for skill in every if skill.rule in ("subset", "subsets")}
    if subsets and (whole := test(SUBSETS, subsets)):
        worst = {weakness.pattern for weakness in by_name(subsets)[:1]}
        rest = {skill for skill in subsets if skill.name not in worst}
        if sum(met[skill] for skill in rest) < FEWEST_TIMES or seem_weak(rest):
            return [whole, *by_name(every - subsets)]
    return by_name(every)


def _timings(studies: Sequence[Study]) -> Iterator[Timing]:
    """A plain move's time is taken as the game's pace, times a factor for how far it went."""
    paces: dict[int, float] = {}
    offsets: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for number, study in enumerate(studies):
        if sum(weights := [pace.moves for pace in study.paces]) >= FEWEST_TIMES:
            paces[number] = fmean([pace.log_seconds for pace in study.paces], weights)
            for pace in study.paces:
                offsets[pace.reach].append((pace.log_seconds - paces[number], pace.moves))
    offset = {reach: fmean(*zip(*pairs, strict=True)) for reach, pairs in offsets.items()}
    for number, usual in paces.items():
        for find in studies[number].finds:
            if find.seconds and find.reach in offset:
                log_ratio = math.log(find.seconds) - usual - offset[find.reach]
                yield Timing(Moment(number, find.move), find.skill, find.seconds, log_ratio)


def _slowness(timings: list[Timing]) -> float:
    return math.exp(fmean(timing.log_ratio for timing in timings))


def _hesitations(studies: Sequence[Study], timings: list[Timing]) -> list[Weakness]:
    def hesitation(name: str, skills: set[Skill]) -> Weakness | None:
        own = sorted((t for t in timings if t.skill in skills), key=lambda t: -t.log_ratio)
        if len(own) < FEWEST_TIMES or not is_mean_above([t.log_ratio for t in own], math.log(SLOW)):
            return None
        wasted = sum(timing.seconds for timing in own) * (1 - 1 / _slowness(own))
        weakness = Weakness(
            "hesitation",
            [timing.moment for timing in own],
            Counter(timing.skill.name for timing in own).most_common(),
            name,
            share_of_time=_share(wasted, (study for study in studies if study.is_unaided)),
            slowness=_slowness(own),
        )
        return weakness if _is_habit(weakness, LEAST_HESITATION) else None

    def seem_slow(skills: set[Skill]) -> bool:
        return _slowness([timing for timing in timings if timing.skill in skills]) > SLOW

    quick = Counter(timing.skill for timing in timings if timing.skill.rule not in DEEP_RULES)
    return _by_pattern(quick, hesitation, seem_slow)


def _pattern_rows(
    found: Counter[Skill], missed: Counter[Skill], timings: list[Timing]
) -> list[PatternRow]:
    def row(name: str) -> PatternRow:
        finds, misses = (sum(n for s, n in c.items() if s.name == name) for c in (found, missed))
        if not (own := [timing for timing in timings if timing.skill.name == name]):
            return PatternRow(name, finds, misses, None, None)
        return PatternRow(name, finds, misses, median(t.seconds for t in own), _slowness(own))

    rows = map(row, {skill.name for skill in found + missed})
    return sorted(rows, key=lambda row: (-row.found - row.missed, row.name))


def _forms(studies: Sequence[Study]) -> list[Form]:
    """Games are in the order of their dates, or as given if any has none."""
    wins: dict[str, list[Study]] = defaultdict(list)
    for study in studies:
        if study.result == "won" and study.is_unaided and study.three_bv and study.seconds:
            wins[study.board].append(study)
    forms = []
    for board, games in sorted(wins.items(), key=lambda item: -len(item[1])):
        if all(game.played_at for game in games):
            games.sort(key=lambda game: game.played_at or 0)
        speeds = [(game.three_bv or 0) / game.seconds for game in games]
        efficiencies = [(game.three_bv or 0) / game.clicks for game in games]
        forms.append(Form(board, _series(speeds), _series(efficiencies)))
    return forms


def _series(values: list[float]) -> Series:
    if len(values) < FEWEST_WINS_FOR_TREND:
        return Series(values, None, None, None)
    earlier, later = values[: len(values) // 2], values[len(values) // 2 :]
    trend: Trend = "unclear"
    if is_higher(later, earlier):
        trend = "rising"
    elif is_higher(earlier, later):
        trend = "falling"
    return Series(values, fmean(earlier), fmean(later), trend)
