"""What the window says about a solved position, as a whole or of one cell."""

from dataclasses import replace

from ...control.solving import Solution
from ...game.position import FLAG, NUMBERS
from ...game.rules import Cell
from ...render.advice import asking, cards
from ...render.advice.choices import outlook_sentences
from ...render.advice.sentences import say
from ...render.advice.words import being, chance
from ...render.options import without_options
from ...render.terminal import counted, unseen_sentences
from ...solver.reasons.advice import Adviser, is_free_click
from ..messages import Card, Mark


def plain(card: cards.Card) -> Card:
    marks = {cell: Mark(*mark) for cell, mark in card.marks.items()}
    return Card(card.position, card.reworded(without_options).sentences, marks)


def board_card(solution: Solution, adviser: Adviser) -> Card:
    """What to do next, with every proved cell and every risk."""
    position, analysis = solution.position, solution.analysis
    if position.state in ("won", "lost"):
        return Card(position, [f"This game is {position.state}.", "No move is left to make."])
    marks = plain(cards.overview(position, analysis, with_risks=True)).marks
    if analysis.safe:
        sentences = [f"{counted(len(analysis.safe), 'cell')} {being(len(analysis.safe), False)}."]
        if wrong := len(analysis.safe.intersection(position.cells(FLAG))):
            sentences.append(f"Remove {counted(wrong, 'wrong flag')} first, marked with !.")
    elif analysis.guess and is_free_click(position, solution.rule):
        sentences = [say("Start at {}.", analysis.guess), "The first click is never a mine."]
        return Card(position, sentences, {analysis.guess: Mark("safe", is_move=True)})
    elif advice := adviser.guess():
        marks[advice.cell] = Mark("guess", p_mine=advice.p_mine, is_move=True)
        best = "The best guess is the framed cell, {}, with a risk of {}."
        sentences = [
            "A guess is forced." if advice.basis == "forced" else "No cell is proved safe.",
            say(best, advice.cell, chance(advice.p_mine)),
            *outlook_sentences(advice),
        ]
    else:
        sentences = ["No cell is left to open."]
    if mines := len(analysis.mines.difference(position.cells(FLAG))):
        sentences.append(f"{counted(mines, 'cell')} with no flag {being(mines, True)}.")
    return Card(position, [*sentences, *_caveats(solution), *unseen_sentences(position)], marks)


def _caveats(solution: Solution) -> list[str]:
    if solution.analysis.exact:
        return []
    if solution.position.cut:
        return ["The risks are rough, because only a part of the board may be in view."]
    if solution.position.total is None:
        return ["The risks are rough, because the mine total is unknown. Type it under the board."]
    return ["The risks are estimates, because the position is too complex to count exactly."]


def cell_card(solution: Solution, adviser: Adviser, cell: Cell) -> Card:
    """Why a cell is safe or a mine, or what its risk is."""
    position, analysis = solution.position, solution.analysis
    if position.state in ("won", "lost") and cell not in position.doubtful:
        return board_card(solution, adviser)
    if cell == analysis.guess and (advice := adviser.guess()):
        return plain(cards.move_card(advice))
    card = plain(asking.cell_card(adviser, cell))
    if cell in analysis.safe | analysis.mines:
        return card
    sentences = card.sentences
    if cell in position.doubtful:
        sentences.append("Choose what it shows, under the board.")
    elif position[cell] in NUMBERS:
        sentences.append("If your game shows something else there, correct it under the board.")
    return replace(board_card(solution, adviser), sentences=sentences)


def if_whole_sentence(solution: Solution) -> str:
    if not (whole := solution.if_whole()):
        return ""
    analysis = solution.analysis
    more = len((whole.safe | whole.mines) - analysis.safe - analysis.mines)
    gain = f"prove {counted(more, 'more cell')}" if more else "give better risks"
    return f"If this is the whole board, say so: that would {gain}."
