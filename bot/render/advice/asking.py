"""The answer to a question about one cell: safe, a mine or a risk, and why."""

from dataclasses import replace

from ...game.position import NUMBERS, UNOPENED
from ...game.rules import Cell
from ...solver.reasons.advice import Adviser, is_free_click, risk
from ..terminal import counted
from .cards import Card, Mark, move_card
from .choices import why_not
from .guesses import share_of_arrangements
from .sentences import say
from .words import being, chance


def cell_card(adviser: Adviser, cell: Cell) -> Card:
    """For any cell of a game that is not over. It tells nothing that is not about that cell."""
    position, analysis = adviser.position, adviser.analysis
    if cell in position.doubtful:
        return Card(position, [say("{} could not be read.", cell)], {cell: Mark("look")})
    if position[cell] in NUMBERS:
        return Card(position, _number_sentences(adviser, cell), {cell: Mark("look")})
    if cell in analysis.safe | analysis.mines:
        card = move_card(adviser.proving(cell).move_at(cell))
        verdict = say("{} {}.", cell, being(1, cell in analysis.mines))
        return replace(card, sentences=[verdict, *card.sentences[1:]])
    if is_free_click(position, adviser.rule):
        sentences = [say("You can start at {}.", cell), "The first click is never a mine."]
        return Card(position, sentences, {cell: Mark("safe", is_move=True)})
    mark = Mark("look", p_mine=risk(analysis, cell))
    return Card(position, _risk_sentences(adviser, cell), {cell: mark})


def _risk_sentences(adviser: Adviser, cell: Cell) -> list[str]:
    position, analysis = adviser.position, adviser.analysis
    percent = "roughly " * (not analysis.exact) + chance(risk(analysis, cell))
    sentences = [say("{} has a risk of {}.", cell, percent)]
    if position.around(cell, NUMBERS):
        why = "The numbers can be met with a mine there, or without one"
    else:
        why = "It touches no number, so it has a share of the mines that the numbers leave over"
    share = share_of_arrangements(analysis, cell)
    sentences.append(f"{why}: it is a mine in {share} arrangements." if share else f"{why}.")
    if analysis.safe:
        sentences.append("There is no need to guess while another cell is safe.")
    elif (best := adviser.guess()) and best.cell == cell:
        sentences.append("No cell is proved safe, and this is the best guess.")
    elif best:
        sentences.append(say("The best guess is {}, at {}.", best.cell, chance(best.p_mine)))
        sentences += filter(None, [why_not(best, cell)])
    return sentences


def _number_sentences(adviser: Adviser, cell: Cell) -> list[str]:
    position, analysis = adviser.position, adviser.analysis
    around = position.around(cell, UNOPENED)
    safe, mines = (len(cells.intersection(around)) for cells in (analysis.safe, analysis.mines))
    touches = f"It touches {counted(len(around), 'unopened cell')}"
    if around:
        touches += f": {counted(mines, 'proved mine')}, {safe} proved safe"
        touches += f" and {len(around) - safe - mines} undecided"
    shown = "an 8" if position[cell] == "8" else f"a {position[cell]}"
    return [say("{} was read as {}.", cell, shown), f"{touches}."]
