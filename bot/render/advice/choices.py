"""The wording of a choice among guesses: the chance of winning, and why not the safest cell."""

import math

from ...game.rules import Cell
from ...solver.guessing.safest import TIE
from ...solver.prospects import Prospect, prospect_of
from ...solver.reasons.advice import Advice, risk
from .sentences import say
from .words import chance, places

CLEAR_LEAD = 0.02  # in the chance of progress; less than this explains nothing


def outlook_sentences(advice: Advice) -> list[str]:
    analysis, sentences = advice.analysis, []
    if analysis.coin_flip:
        cells = places(sorted(analysis.coin_flip), 6)
        sentences.append(say("No later move can settle the 50/50 at {}.", cells))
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
    if theirs and theirs.win_chance and analysis.win_chance:
        if not math.isclose(theirs.win_chance, analysis.win_chance):
            start = "{} is safer, but" if is_safer else "At best, {}"
            return say(start + " wins only {} of games.", other, chance(theirs.win_chance))
        if not is_safer:
            return say("{} wins just as often.", other)
        flaw = "wins no more often"
    elif not is_safer or analysis.guess_basis in ("random", "safest"):
        return None
    else:
        flaw = _flaw(advice, theirs)
    return say("{} is safer, but {}.", other, flaw)


def _flaw(advice: Advice, theirs: Prospect | None) -> str:
    """Of a safer guess, where the chances of winning are not known."""
    if advice.analysis.guess_basis == "pocket":
        return "this area is closed off, so no move elsewhere can lower its risk"
    if advice.analysis.guess_basis == "coin_flip":
        return "waiting cannot lower this risk, and its number may help elsewhere"
    if theirs and theirs.is_dead:
        return "it can show only one number, and so would tell nothing"
    ours = prospect_of(advice.position, advice.analysis, advice.cell)
    if ours and theirs and ours.progress > theirs.progress + CLEAR_LEAD:
        leads = "it leads on to a safe cell in only {} of cases, and {} in {}"
        return say(leads, chance(theirs.progress), advice.cell, chance(ours.progress))
    return "looking ahead shows that it leaves worse guesses for later"
