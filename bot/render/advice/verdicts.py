"""Was it my fault? Cards for judged moves, and the sum of a game."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...game.position import FLAG
from ...solver.reasons.judging import Judgement
from ..terminal import counted
from .cards import Card, Mark, move_card
from .choices import outlook_sentences, why_not
from .guesses import how_forced, odds, why_no_safe_move
from .words import capital, chance

UNSEEN_LOSS = (
    "sweepbot did not see the position just before the fatal click, so it cannot judge it."
)


def judgement_card(judgement: Judgement, is_fatal: bool, has_board: bool = True) -> Card:
    position, cell, advice = judgement.position, judgement.cell, judgement.advice
    played = Mark("played", p_mine=judgement.p_mine)
    if not advice:
        unseen = f"sweepbot did not see the position just before {cell} was opened."
        return Card(position, [UNSEEN_LOSS if is_fatal else unseen], {cell: played})
    card = move_card(advice, has_board)
    if judgement.kind == "logical":
        if not is_fatal:
            return replace(card, sentences=[f"{cell} was safe.", *card.sentences[1:]])
        cause = "the board, the mine total or the first-click rule was misread"
        return Card(position, [f"{cell} seemed safe, so {cause}."], {cell: played})

    analysis = advice.analysis
    taken = "a proved mine" if cell in analysis.mines else odds(analysis, cell)
    if not advice.is_guess:
        lead = "That loss could have been avoided." if is_fatal else "A needless guess."
        flagged = ", under its flag" * (position[advice.cell] == FLAG)
        sentences = [lead, f"Opened {cell}: {taken}. But {advice.cell} was safe{flagged}."]
        sentences += card.sentences[1:]
    else:
        why = capital(how_forced(advice)) if advice.arrangements else why_no_safe_move(advice)
        opened = f"Opened {cell}: {taken}. {_comparison(judgement)}"
        sentences = [_lead(judgement, is_fatal), opened, *outlook_sentences(advice)]
        if cell != advice.cell and cell not in analysis.mines:
            sentences += filter(None, [why_not(advice, cell)])
        sentences.append(why)
    marks = card.marks | {cell: played._replace(letter=card.marks.get(cell, played).letter)}
    return replace(card, sentences=sentences, marks=marks)


def _lead(judgement: Judgement, is_fatal: bool) -> str:
    if judgement.kind == "needless":
        return "A guess was due, but that cell had no chance."
    if judgement.kind == "forced":
        return "That loss came on a forced guess." if is_fatal else "A forced guess."
    return "That loss came on a guess." if is_fatal else "A guess."


def _comparison(judgement: Judgement) -> str:
    best = judgement.advice
    assert best and judgement.p_mine is not None
    if judgement.cell == best.cell:
        return "It was the best guess."
    if math.isclose(judgement.p_mine, best.p_mine):
        return f"It was no riskier than the best guess, {best.cell}."
    return f"The best guess was {best.cell}: {odds(best.analysis, best.cell)}."


def summary(judgements: Sequence[Judgement], result: str | None) -> str:
    survival = math.prod(1 - (judgement.p_mine or 0) for judgement in judgements)
    kinds = Counter(judgement.kind for judgement in judgements)
    ending = {"won": "Won", "lost": "Lost"}.get(result or "", "Unfinished")
    counts = [
        f"Logical moves: {kinds['logical']}",
        f"forced guesses: {kinds['forced']}",
        f"needless guesses: {kinds['needless']}",
        *[f"guesses not proved forced: {kinds['unproved']}"] * bool(kinds["unproved"]),
        *[f"moves not seen: {kinds['unseen']}"] * bool(kinds["unseen"]),
    ]
    luck = f"Luck taken: the chance of surviving those guesses was {chance(survival)}."
    if survival == 1:
        luck = "No luck was taken" + " in the moves that were seen" * bool(kinds["unseen"]) + "."
    return f"{ending} after {counted(len(judgements), 'opened cell')}. {', '.join(counts)}. {luck}"
