"""Works out the person's moves from two positions, and the clicks that were heard between them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ...game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, UNOPENED, Position
from ...game.rules import Cell
from ...solver.reasons.advice import Action


class Retraced(NamedTuple):
    action: Action
    cell: Cell
    was_seen: bool = True  # the old position is just what the person had before it


def retrace(
    old: Position, new: Position, clicks: list[Cell], ours: Collection[Cell] = ()
) -> list[Retraced]:
    """In order, with any fatal move last. `ours` are the cells that we clicked ourselves."""
    is_lost, covered = new.state == "lost", set(old.cells(UNOPENED))
    shown = covered.intersection(new.cells(NUMBERS))
    unexplained = shown - _spread(new, ours, shown)
    moves: list[Retraced] = []
    is_first = len(unexplained) == len(shown)
    for click in dict.fromkeys(clicks):
        # A click on a number is a chord, which opens its neighbours all at once.
        targets = [click] if click in covered else old.around(click, COVERED + QUESTION)
        opened = [cell for cell in targets if cell in unexplained]
        fatal = [cell for cell in targets if new[cell] == MINE and old[cell] != FLAG]
        moves += [Retraced("open", cell, is_first) for cell in opened]
        unexplained -= _spread(new, opened, shown)
        if fatal and click == clicks[-1]:
            # Some clients open every cell after a loss.
            is_all_shown = not new.count(COVERED)
            return [
                *moves,
                Retraced("open", fatal[0], is_first and (is_all_shown or not unexplained)),
            ]
        is_first = is_first and not opened
    if is_lost:
        mines = list(covered.intersection(new.cells(MINE)).difference(ours))
        return moves + [Retraced("open", mines[0], not shown) for _ in mines if len(mines) == 1]
    moves += _unheard(new, unexplained, is_first)
    return moves if new.result else moves + _marks(old, new, covered.difference(ours))


def reach_of(position: Position, click: Cell) -> list[Cell]:
    """The cells that a click may have opened, where its effect cannot be seen."""
    if position[click] not in NUMBERS:
        return [click] * (position[click] == COVERED)
    is_chord = len(position.around(click, FLAG)) == int(position[click])
    return position.around(click, COVERED) * is_chord


def _unheard(new: Position, opened: set[Cell], is_first: bool) -> list[Retraced]:
    """Moves made by keyboard. Any 0 of an opening could have been the one that was chosen."""
    moves, is_alone = [], len(opened) == 1
    while opened:
        cell = min(opened, key=lambda cell: (new[cell], cell))
        moves.append(Retraced("open", cell, is_first and is_alone))
        opened = opened - _spread(new, [cell], opened)
    return moves


def _marks(old: Position, new: Position, cells: set[Cell]) -> list[Retraced]:
    flags = [cell for cell in new.cells(FLAG) if cell in cells and old[cell] != FLAG]
    gone = [cell for cell in old.cells(FLAG) if cell in cells and new[cell] in COVERED + QUESTION]
    return [Retraced("flag", cell) for cell in flags] + [Retraced("unflag", cell) for cell in gone]


def _spread(new: Position, starts: Iterable[Cell], within: set[Cell]) -> set[Cell]:
    """The cells that these clicks have opened."""
    reached = within.intersection(starts)
    waiting = list(reached)
    for cell in waiting:
        if new[cell] == "0":
            more = within.intersection(new.around(cell, NUMBERS)) - reached
            reached |= more
            waiting += more
    return reached
