"""The wording of a choice among guesses: the chance of winning, and why not the safest cell."""

import math

from ...game.rules import Cell
from ...solver.guessing.safest import TIE
from ...solver.prospects import prospect_of
from ...solver.reasons.advice import Advice, risk
from .words import chance, places

CLEAR_LEAD = 0.02  # in the chance of progress; less than this explains nothing


def outlook_sentences(advice: Advice) -> list[str]:
    analysis, sentences = advice.analysis, []
    if analysis.coin_flip:
        cells = places(sorted(analysis.coin_flip), 6)
        sentences.append(f"No later move can settle the 50/50 at {cells}.")
    if analysis.win_chance is not None:
        sentences.append(
            f"With perfect play, the chance of winning is {chance(analysis.win_chance)}."
        )
    return sentences


def why_not(advice: Advice, other: Cell) -> str | None:
    """Why another guess is worse than the advised one, where that is not plain from its risk."""
    position, analysis = advice.position, advice.analysis
    is_safer = risk(analysis, other) < advice.p_mine - TIE
    theirs = prospect_of(position, analysis, other)
    start = f"{other} is safer, but" if is_safer else f"At best, {other}"
    if theirs and theirs.win_chance and analysis.win_chance:
        if math.isclose(theirs.win_chance, analysis.win_chance):
            return f"{start} wins no more often." if is_safer else f"{other} wins just as often."
        return f"{start} wins only {chance(theirs.win_chance)} of games."
    if not is_safer or analysis.guess_basis in ("random", "safest"):
        return None
    if analysis.guess_basis == "pocket":
        return f"{start} this area is closed off, so no move elsewhere can lower its risk."
    if analysis.guess_basis == "coin_flip":
        return f"{start} waiting cannot lower this risk, and its number may help elsewhere."
    if theirs and theirs.is_dead:
        return f"{start} it can show only one number, and so would tell nothing."
    ours = prospect_of(position, analysis, advice.cell)
    if ours and theirs and ours.progress > theirs.progress + CLEAR_LEAD:
        return (
            f"{start} it leads on to a safe cell in only {chance(theirs.progress)} of cases, "
            f"and {advice.cell} in {chance(ours.progress)}."
        )
    return f"{start} looking ahead shows that it leaves worse guesses for later."
