"""The wording of a guess: why there is no better move, its risk, and the runners-up."""

from collections import defaultdict

from ...game.position import UNOPENED
from ...game.rules import Cell
from ...solver.analysis import Analysis
from ...solver.guessing.safest import TIE
from ...solver.reasons.advice import Advice, risk
from .choices import outlook_sentences, why_not
from .sentences import joined, say
from .words import chance, places

MOST_RUNNERS_UP = 4  # different risks
LONGEST_COUNT = 6  # digits; a longer count of arrangements tells a person nothing


def guess_sentences(advice: Advice) -> list[str]:
    analysis = advice.analysis
    sentences = [
        why_no_safe_move(advice),
        say("The best guess is {}: {}.", advice.cell, odds(analysis, advice.cell)),
    ]
    sentences += outlook_sentences(advice)
    if others := rivals(advice):
        if risk(analysis, safest := others[0][0]) < advice.p_mine - TIE:
            sentences += filter(None, [why_not(advice, safest)])
        parts = (say("{} at {}", places(cells, 5), _share(analysis, cells[0])) for cells in others)
        sentences.append(say("Runners-up: {}.", joined(parts, "; ")))
    return sentences


def how_forced(advice: Advice) -> str:
    return (
        f"among just {len(advice.arrangements)} of the arrangements that fit the board, every "
        "undecided cell is a mine in one and safe in another."
    )


def why_no_safe_move(advice: Advice) -> str:
    if advice.basis == "forced":
        return f"A guess is forced: {how_forced(advice)}"
    if doubtful := sorted(advice.position.doubtful):
        return say("No safe move was found, but {} could not be read.", places(doubtful, 5))
    if advice.position.cut:
        return "There is no safe move in what can be seen of the board."
    if advice.analysis.total_source == "assumed":
        return (
            "There is no safe move from the numbers alone. The mine total may show one, and would "
            "make the risks exact: give it with --mines."
        )
    return "No safe move was found, but the position is too large to show that there is none."


def odds(analysis: Analysis, cell: Cell) -> str:
    """Such as "a mine in 21 of 91 arrangements, 23%"."""
    percent = chance(risk(analysis, cell))
    if count := share_of_arrangements(analysis, cell):
        return f"a mine in {count} arrangements, {percent}"
    return f"a risk of {percent if analysis.exact else f'roughly {percent}'}"


def rivals(advice: Advice) -> list[list[Cell]]:
    """The other undecided cells in groups of equal risk, the safest first."""
    groups: dict[float, list[Cell]] = defaultdict(list)
    passed_over = {advice.cell} | advice.analysis.mines | advice.position.doubtful
    for cell in advice.position.cells(UNOPENED):
        if cell not in passed_over:
            groups[round(risk(advice.analysis, cell), 9)].append(cell)
    return [groups[p_mine] for p_mine in sorted(groups)[:MOST_RUNNERS_UP]]


def _share(analysis: Analysis, cell: Cell) -> str:
    percent, count = chance(risk(analysis, cell)), share_of_arrangements(analysis, cell)
    return f"{count} ({percent})" if count else percent


def share_of_arrangements(analysis: Analysis, cell: Cell) -> str | None:
    """Such as "21 of 91". None if they are too many, or not counted."""
    total = analysis.arrangements or ""
    if not total.isdigit() or len(total) > LONGEST_COUNT:
        return None
    return f"{round(risk(analysis, cell) * int(total))} of {total}"
