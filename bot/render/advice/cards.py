"""A card is what is shown at one time: marks on a position, and the sentences about them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ...events import View
from ...game.position import FLAG, NUMBERS, QUESTION, UNOPENED, Position
from ...game.rules import Cell
from ...solver.analysis import Analysis
from ...solver.reasons.advice import Advice, risk
from ...solver.reasons.reason import Cells
from ..terminal import counted
from .guesses import guess_sentences, rivals
from .reasons import proof_sentences, told
from .sentences import say
from .words import Names, places

Shape = Literal[
    "safe",
    "mine",
    "guess",
    "risk",
    "number",  # that a reason cites
    "group",  # of a counting argument
    "known_safe",
    "known_mine",
    "wrong_flag",
    "unproved_flag",
    "look",  # part of the place that a hint points to
    "played",
    "none",
]
MOST_MARKED_RIVALS = 12  # of one risk; any more are the cells that touch no number


class Mark(NamedTuple):
    shape: Shape
    letter: str = ""
    p_mine: float | None = None  # to be written on it
    is_move: bool = False
    group: int | None = None  # an index of GROUPS, for a group's cells and for its numbers


@dataclass(frozen=True)
class Card:
    position: Position
    sentences: list[str]  # the first is the headline; `parts_of` gives the cells that one names
    marks: dict[Cell, Mark] = field(default_factory=dict)
    arrangements: tuple[Cells, ...] = ()

    def reworded(self, reword: Callable[[str], str]) -> "Card":
        """A sentence that stays as it was keeps its parts."""
        said = (old if (new := reword(old)) == old else new for old in self.sentences)
        return replace(self, sentences=list(filter(None, said)))


def card_for(advice: Advice, view: View = View.MOVE) -> Card:
    if view not in (View.ALL, View.RISK):
        return move_card(advice)
    card = overview(advice.position, advice.analysis, with_risks=view is View.RISK)
    return replace(
        card,
        sentences=[headline(advice), *card.sentences],
        marks=card.marks | {advice.cell: _move_mark(advice)},
    )


def move_card(advice: Advice, has_board: bool = True) -> Card:
    """The next move, and the numbers that prove it."""
    position, analysis = advice.position, advice.analysis
    names, marks = Names(position, has_board), _flag_marks(position, analysis)
    sentences = [headline(advice), *why(advice, names)]
    if advice.is_guess:
        others = [c for cells in rivals(advice) if len(cells) <= MOST_MARKED_RIVALS for c in cells]
        marks = {cell: Mark("risk", p_mine=risk(analysis, cell)) for cell in others} | marks
    elif advice.proof:
        marks |= _proof_marks(advice, names)
    marks[advice.cell] = _move_mark(advice)
    for cell, letter in names.letters.items():
        marks[cell] = marks.get(cell, Mark("none"))._replace(letter=letter)
    sentences += _flag_notes(position, analysis, advice.cell)
    return Card(position, sentences, marks, advice.arrangements)


def overview(position: Position, analysis: Analysis, with_risks: bool) -> Card:
    """Every proved cell, and perhaps the risk of every other."""
    marks = dict.fromkeys(analysis.safe, Mark("safe"))
    marks |= {cell: Mark("mine") for cell in analysis.mines if position[cell] != FLAG}
    sentences = [
        f"Proved: {counted(len(analysis.safe), 'safe cell')} (ringed) and "
        f"{counted(len(analysis.mines), 'mine')} (crossed or flagged)."
    ]
    if with_risks:
        for cell in (
            set(position.cells(UNOPENED)) - analysis.safe - analysis.mines - position.doubtful
        ):
            marks[cell] = Mark("risk", p_mine=risk(analysis, cell))
        rough = "" if analysis.exact else ", roughly"
        sentences.append(f"Each other cell shows its chance of a mine in percent{rough}.")
    for cell, mark in _flag_marks(position, analysis).items():
        marks[cell] = mark._replace(p_mine=marks.get(cell, mark).p_mine)
    return Card(position, sentences + _flag_notes(position, analysis), marks)


def why(advice: Advice, names: Names) -> list[str]:
    if advice.is_guess:
        return guess_sentences(advice)
    if advice.proof:
        return proof_sentences(advice.proof, advice.position, names)
    return ["The first click is never a mine."]


def headline(advice: Advice) -> str:
    cell = advice.cell
    if advice.action == "flag":
        return say("Flag {}.", cell)
    if advice.action == "open":
        return say("Guess {}." if advice.is_guess else "Open {}.", cell)
    mark = "question mark" if advice.position[cell] == QUESTION else "flag"
    purpose = "to guess there" if advice.is_guess else "since that cell is safe"
    return say("Remove the {} at {}, {}.", mark, cell, purpose)


def _move_mark(advice: Advice) -> Mark:
    if advice.is_guess:
        return Mark("guess", p_mine=advice.p_mine, is_move=True)
    if advice.action == "flag":
        return Mark("mine", is_move=True)
    return Mark("wrong_flag" if advice.position[advice.cell] == FLAG else "safe", is_move=True)


def _proof_marks(advice: Advice, names: Names) -> dict[Cell, Mark]:
    position, last = advice.position, advice.proof[-1]
    marks: dict[Cell, Mark] = {}
    for reason in told(advice.proof):
        marks |= {cell: Mark("number", group=names.colour_of(cell)) for cell in reason.numbers}
        marks |= dict.fromkeys(reason.known_safe | reason.safe, Mark("known_safe"))
        marks |= dict.fromkeys(reason.known_mines | reason.mines, Mark("known_mine"))
    for index, group in enumerate(names.groups):
        marks |= dict.fromkeys(group.cells, Mark("group", group=index))
    marks |= dict.fromkeys(last.safe, Mark("safe")) | dict.fromkeys(last.mines, Mark("mine"))
    is_settled = advice.analysis.safe | advice.analysis.mines  # such a flag speaks for itself
    shown = (c for c in marks if c in position and (position[c] != FLAG or c not in is_settled))
    return {cell: marks[cell] for cell in shown}


def _flag_marks(position: Position, analysis: Analysis) -> dict[Cell, Mark]:
    return {
        cell: Mark("wrong_flag" if cell in analysis.safe else "unproved_flag")
        for cell in position.cells(FLAG)
        if cell not in analysis.mines
    }


def _flag_notes(position: Position, analysis: Analysis, but: Cell | None = None) -> list[str]:
    flags = [cell for cell in position.cells(FLAG) if cell not in analysis.mines and cell != but]
    notes = []
    if wrong := [cell for cell in flags if cell in analysis.safe]:
        notes.append(say("Wrong flag (!), on a safe cell: {}.", places(wrong)))
    if unproved := [cell for cell in flags if cell not in analysis.safe]:
        notes.append(say("Unproved flag (?), which this advice ignores: {}.", places(unproved)))
    return notes


def hint_card(advice: Advice, level: int) -> Card:
    """1 tells whether there is a safe move, 2 where to look, and 3 the cell and why."""
    if level >= 3:
        return move_card(advice)
    position = advice.position
    if not advice.is_guess:
        answer = "There is a safe move."
    elif advice.basis == "forced":
        answer = "There is no safe move: a guess is forced."
    else:
        answer = guess_sentences(advice)[0]
    if level == 1:
        return Card(position, [answer])
    cells = sorted({number for reason in told(advice.proof) for number in reason.numbers})
    if advice.proof and advice.proof[-1].mines_left is not None:
        where = "Count the mines that are left."
    elif advice.proof:
        where = say("Look at the framed number{}: {}.", "s" * (len(cells) > 1), places(cells))
    else:
        # A block of a fixed grid, since one that was centred on the cell would give it away.
        everywhere = position.cells(NUMBERS + UNOPENED)
        cells = [cell for cell in everywhere if _block(cell) == _block(advice.cell)]
        where = say("Look among the framed cells, from {} to {}.", cells[0], cells[-1])
    return Card(position, [answer, where], dict.fromkeys(cells, Mark("look")))


def _block(cell: Cell) -> Cell:
    return cell[0] // 4, cell[1] // 4
