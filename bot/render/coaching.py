"""The coach's report in words, for the terminal, the window and the page."""

from collections.abc import Sequence
from typing import NamedTuple

from ..coaching.report import (
    FEWEST_GAMES,
    FEWEST_WINS_FOR_TREND,
    SUBSETS,
    Form,
    Report,
    Series,
    Weakness,
)
from ..coaching.study import Cause
from ..solver.reasons.skills import PLAIN
from .advice.sentences import capital
from .advice.words import listed
from .terminal import counted

CAUSES: dict[Cause, str] = {
    "forced": "Forced guesses",
    "needless": "Needless guesses",
    "wrong_flag": "Wrong flags",
    "slip": "Slips",
    "unseen": "Not seen",
}
NO_FORM = "These are measured on games that you win unaided, and there is none yet."
FEW_GAMES = 20  # a habit that shows in one game of ten needs more to be seen three times
MOST_EXAMPLES = 5
MOST_NAMED = 3  # skills in one sentence

_SUBJECTS = {
    SUBSETS: "subsets",
    "1-1": "the 1-1 pattern, the simplest subset",
    "overlap": "overlaps",
    "mine count": "the mine count",
    "contradiction": "proofs by contradiction",
}
_SUBSET_TIP = (
    "If all the cells of one number touch a second number, subtract the first from the second: "
    "what is left lies in the second's other cells."
)
_PATTERN_TIPS = {
    "1-1": "If all the cells of one 1 touch another 1, the second's other cells are safe.",
    "1-2": "Along a wall, the cell that only the 2 touches is a mine, "
    "and any cell that only the 1 touches is safe.",
    "1-2-1": "Along a wall, the cells opposite the 1s are mines, and the 1s' other cells are safe.",
    "1-2-2-1": "Along a wall, the cells opposite the 2s are mines, "
    "and the 1s' other cells are safe.",
    SUBSETS: _SUBSET_TIP,
    "mine count": "Near the end, compare the mines that are left with those that the numbers need.",
    "contradiction": "Suppose that a cell is a mine, and follow the numbers until one fails.",
}
_OVERLAP_TIP = "Ask how many mines the shared cells can hold at most, and must hold at least."
_SUBTRACT = "Take known mines off the numbers first."


class AdviceWords(NamedTuple):
    title: str
    cost: str
    evidence: str
    tip: str

    @property
    def text(self) -> str:
        return f"{self.title}. {self.cost} {self.evidence} {self.tip}"


class Section(NamedTuple):
    title: str
    paragraphs: list[str]
    rows: list[tuple[str, ...]]  # a table, its headings first


def report_sections(report: Report) -> list[Section]:
    advice = [
        f"{number}. {advice_words(weakness, report).text}"
        for number, weakness in enumerate(report.advice, 1)
    ]
    sections = [
        Section("Your games", [" ".join([overview(report), *notes(report)])], []),
        Section("What would help most", advice or [no_advice(report)], []),
    ]
    if lost := sum(report.losses.values()):
        rows = [
            (CAUSES[cause], str(count), f"{count / lost:.0%}")
            for cause, count in report.losses.items()
            if count or cause != "unseen"
        ]
        sections.append(Section("How you lose", [], [("Cause", "Games", "Share"), *rows]))
    if report.patterns:
        sections.append(_patterns(report))
    forms = [form_sentence(form) for form in report.forms]
    return [*sections, Section("Speed and efficiency", forms or [NO_FORM], [])]


def _patterns(report: Report) -> Section:
    rows = [
        (
            capital(row.name),
            str(row.found),
            str(row.missed),
            f"{row.seconds:.2f}" if row.seconds else "-",
            f"{row.slowness:.1f}x" if row.slowness else "-",
        )
        for row in report.patterns
    ]
    key = (
        "You missed a pattern if you guessed when it gave a safe cell. "
        "Pace is your time on it, against a plain move as far away."
    )
    return Section("Patterns", [key], [("Pattern", "Found", "Missed", "Seconds", "Pace"), *rows])


def overview(report: Report) -> str:
    other = report.games - report.won - report.lost
    unfinished = f", {other} unfinished" * (other > 0)
    return f"{counted(report.games, 'game')}: {report.won} won, {report.lost} lost{unfinished}."


def notes(report: Report) -> list[str]:
    said = []
    if report.has_enough and report.games < FEW_GAMES:
        said.append("With so few games, only a frequent habit can show.")
    if report.has_enough and not report.lost:
        said.append("If you keep only your wins, the mistakes that lose games cannot show.")
    if report.aided:
        said.append(
            f"You had help from assist in {report.aided} of them, so their times do not count."
        )
    return said


def left_out(bots: int, repeats: int) -> list[str]:
    causes = {"in which you made no move": bots, "given more than once": repeats}
    return [f"Left out: {counted(count, 'game')} {why}." for why, count in causes.items() if count]


def no_advice(report: Report) -> str:
    """Empty if there is some."""
    if not report.has_enough:
        return f"There are too few games for advice: it takes at least {FEWEST_GAMES}."
    return "" if report.advice else "These games show no habit that costs you wins or time."


def advice_words(weakness: Weakness, report: Report) -> AdviceWords:
    times, name = counted(len(weakness.moments), "time"), weakness.pattern or ""
    where = f"in {weakness.games} of {report.games} games"
    lost = (
        f"That lost {counted(weakness.lost, 'game')}." if weakness.lost else "None was fatal yet."
    )
    subject = _subject(name)
    tip = _PATTERN_TIPS.get(name, _OVERLAP_TIP)
    tip = tip if name in ("mine count", "contradiction") else f"{tip} {_SUBTRACT}"
    kinds = f" The commonest: {_commonest(weakness)}." if name == SUBSETS else ""
    match weakness.habit:
        case "missed_pattern":
            own, others = weakness.miss_rates or (0, 0)
            title = f"Learn to see {subject}"
            evidence = (
                f"You guessed {times} when it would have shown the way, {where}. {lost} "
                f"You miss it in {own:.0%} of cases, and other patterns in {others:.0%}.{kinds}"
            )
        case "hesitation":
            title = f"Get quicker at {subject}"
            evidence = (
                f"You are {weakness.slowness:.1f} times as slow there as on a plain move, "
                f"measured {times} {where}.{kinds}"
            )
        case "needless_guesses":
            title = "Stop guessing needlessly"
            evidence = (
                f"You took a needless risk {times}, {where}. {lost} "
                f"What would have shown a safe cell: {_commonest(weakness)}."
            )
            tip = "Before a guess, go once round the whole edge of what is open."
        case "wrong_flags":
            title = "Flag only what you have proved"
            placed = counted(weakness.wrong_flags, "wrong flag")
            trusted = counted(len(weakness.moments) - weakness.wrong_flags, "risk")
            evidence = f"You placed {placed}, and took {trusted} by trusting flags, {where}. {lost}"
            tip = "A chord trusts every flag around it, so leave a doubtful cell bare."
        case "slips":
            title = "Click more carefully"
            evidence = f"You opened a mine that single numbers showed, {where}."
            tip = "Let the pointer stop before you click."
        case "risky_guesses":
            title = "Choose safer cells when you must guess"
            evidence = f"A much safer guess was there {times}, {where}. {lost}"
            tip = "Compare the cells beside a number with those that touch none."
    return AdviceWords(title, _cost(weakness), evidence, tip)


def hint(skill: str) -> str:
    if skill == PLAIN:
        return "Single numbers are enough."
    return f"Think of {_subject(skill)}."


def _subject(skill: str) -> str:
    return _SUBJECTS.get(skill, f"the {skill} pattern")


def _commonest(weakness: Weakness) -> str:
    skills = weakness.skills[:MOST_NAMED]
    return listed([f"{name} ({counted(count, 'time')})" for name, count in skills])


def _cost(weakness: Weakness) -> str:
    if weakness.share_of_time > weakness.share_of_games:
        return f"It takes about {_rounded(100 * weakness.share_of_time)}% of your time."
    return f"It risks about {_rounded(100 * weakness.share_of_games)} of every 100 games."


def _rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 0.95 else f"{value:.1f}"


def form_sentence(form: Form) -> str:
    wins = len(form.speed.values)
    speed = f"{form.speed.mean:.2f} 3BV/s{_trend(form.speed, '{:.2f}')}"
    efficiency = f"{form.efficiency.mean:.0%}{_trend(form.efficiency, '{:.0%}')}"
    more = f" A trend takes {FEWEST_WINS_FOR_TREND} wins." * (form.speed.trend is None)
    return f"{form.board}, {counted(wins, 'win')}: {speed}. Efficiency is {efficiency}.{more}"


def _trend(series: Series, style: str) -> str:
    if series.trend in (None, "unclear"):
        return ", with no clear trend" * (series.trend == "unclear")
    return f", {series.trend} from {style.format(series.earlier)} to {style.format(series.later)}"


def report_fields(report: Report, names: Sequence[str]) -> dict[str, object]:
    """The plain values of a JSON line. `names` are those of the report's games."""
    return {
        "games": report.games,
        "won": report.won,
        "lost": report.lost,
        "enough_games": report.has_enough,
        "advice": [_advice_fields(weakness, report, names) for weakness in report.advice],
        "losses": report.losses,
        "patterns": [
            {
                "pattern": row.name,
                "found": row.found,
                "missed": row.missed,
                "seconds": row.seconds,
                "slowness": row.slowness,
            }
            for row in report.patterns
        ],
        "boards": [
            {
                "board": form.board,
                "wins": len(form.speed.values),
                "three_bv_per_second": _series_fields(form.speed),
                "efficiency": _series_fields(form.efficiency),
            }
            for form in report.forms
        ],
    }


def _advice_fields(weakness: Weakness, report: Report, names: Sequence[str]) -> dict[str, object]:
    words, examples = advice_words(weakness, report), weakness.moments[:MOST_EXAMPLES]
    return {
        "kind": weakness.habit,
        "pattern": weakness.pattern,
        "title": words.title,
        "evidence": words.evidence,
        "text": words.text,
        "times": len(weakness.moments),
        "games": weakness.games,
        "lost": weakness.lost,
        "share_of_games": weakness.share_of_games,
        "share_of_time": weakness.share_of_time,
        "examples": [{"input": names[game], "move": move} for game, move in examples],
    }


def _series_fields(series: Series) -> dict[str, object]:
    halves = {"earlier": series.earlier, "later": series.later}
    return {"mean": series.mean, **halves, "trend": series.trend}
