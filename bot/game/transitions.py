"""Whether one position can follow another, and by which moves."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from .position import COVERED, FLAG, MINE, NUMBERS, QUESTION, UNOPENED, Position, covering
from .rules import Cell, neighbours

Action = Literal["open", "flag", "unflag", "chord"]

FEW_DOUBTS = 3  # more new ones at once are no rare digit, but something over the board
MOST_MISREAD = 0.1  # as a share of the numbers


class Click(NamedTuple):
    action: Action
    cell: Cell
    around: tuple[Cell, ...] = ()  # what a chord opens

    @property
    def opens(self) -> tuple[Cell, ...]:
        return (self.cell,) if self.action == "open" else self.around


class Retraced(NamedTuple):
    click: Click
    was_seen: bool = True  # the old position is just what the person had before it


def is_same_size(old: Position, new: Position) -> bool:
    return (old.width, old.height) == (new.width, new.height)


def changed_numbers(old: Position, new: Position) -> list[Cell]:
    """Those that are no longer there. A few that cannot be read at the moment do not count."""
    hidden = new.doubtful if len(new.doubtful) <= FEW_DOUBTS else ()
    return [c for c in old.cells(NUMBERS) if new[c] != old[c] and c not in hidden]


def follows(old: Position, new: Position) -> bool:
    """Whether every number is still there, as it is in the same game with little drawn over it."""
    return is_same_size(old, new) and not changed_numbers(old, new)


def is_same_game(old: Position, new: Position) -> bool:
    """Some moves on, or back after an undo, or with a number that was misread put right."""
    if not is_same_size(old, new):
        return False
    changed = changed_numbers(old, new)
    if any(new[cell] in UNOPENED for cell in changed):
        return new.count(NUMBERS) > 0 and follows(new, old)
    return len(changed) <= MOST_MISREAD * old.count(NUMBERS)


def new_zeros(old: Position, new: Position) -> list[Cell]:
    return [cell for cell in new.cells("0") if old[cell] != "0"]


def is_spreading(old: Position, new: Position) -> bool:
    """Whether a new 0 has yet to open its neighbours."""
    return any(set(new.around(zero, COVERED)) - new.doubtful for zero in new_zeros(old, new))


def without_false_zeros(
    old: Position, new: Position, clicked: Collection[Cell], touched: Collection[Cell]
) -> Position:
    """A cell that is held down or hovered can look like a 0, and then stands as covered.

    The `clicked` cells may be held down, and the `touched` ones look so though nothing opens them.
    A real 0 opens its neighbours, though in some clients not the diagonal ones.
    """
    suspects = {cell for cell in (*clicked, *touched) if new[cell] == "0" != old[cell]}

    def is_false(cell: Cell) -> bool:
        has_spread = any(old[c] != new[c] and c not in suspects for c in new.around(cell, NUMBERS))
        unopened = set(new.around(cell, COVERED)) - new.doubtful
        if has_spread:
            return any(x == cell[0] or y == cell[1] for x, y in unopened)
        return bool(unopened) or cell not in clicked

    while false := [cell for cell in suspects if new[cell] == "0" and is_false(cell)]:
        new = covering(new, false)
    return new


def beside_flags(position: Position) -> set[Cell]:
    width, height = position.width, position.height
    return {cell for flag in position.cells(FLAG) for cell in neighbours(flag, width, height)}


def is_changed_by_flags(old: Position, new: Position) -> bool:
    """Whether numbers have changed, but only beside a flag that has come or gone."""
    toggled = set(old.cells(FLAG)).symmetric_difference(new.cells(FLAG))
    changed = changed_numbers(old, new)
    return bool(changed and len(toggled) <= FEW_DOUBTS) and all(
        toggled.intersection(neighbours(cell, old.width, old.height)) for cell in changed
    )


def with_known_numbers(known: Position, new: Position) -> Position:
    """Where flags change the numbers beside them, those are as `known`, or else doubtful."""
    rows, doubtful = [list(row) for row in new.rows], set(new.doubtful)
    for x, y in beside_flags(new):
        if known[x, y] in NUMBERS:
            rows[y][x] = known[x, y]
            doubtful.discard((x, y))
        elif new[x, y] in NUMBERS or (x, y) in known.doubtful:
            rows[y][x] = COVERED
            doubtful.add((x, y))
    return replace(new, rows=tuple(map("".join, rows)), doubtful=frozenset(doubtful))


def targets(position: Position, cell: Cell) -> Click | None:
    """What a click on a cell would do if it opened anything."""
    if position[cell] not in NUMBERS:
        return Click("open", cell) if position[cell] != FLAG else None
    around = tuple(position.around(cell, COVERED + QUESTION))
    is_chord = around and len(position.around(cell, FLAG)) == int(position[cell])
    return Click("chord", cell, around) if is_chord else None


def spread(position: Position, starts: Iterable[Cell], within: set[Cell]) -> set[Cell]:
    """The cells that clicks on these have opened, going on from each 0."""
    reached = within.intersection(starts)
    waiting = list(reached)
    for cell in waiting:
        if position[cell] == "0":
            more = within.intersection(position.around(cell, NUMBERS)) - reached
            reached |= more
            waiting += more
    return reached


def retrace(
    old: Position, new: Position, clicks: Sequence[Cell], ours: Collection[Cell]
) -> list[Retraced]:
    """A person's moves between two positions, in order, from the cells that they clicked.

    `ours` are the cells that we changed ourselves. Nothing comes after a fatal move.
    """
    covered = set(old.cells(UNOPENED))
    shown = covered.intersection(new.cells(NUMBERS))
    unexplained = shown - spread(new, ours, shown)
    marks = _marks(old, new, covered.difference(ours))
    moves: list[Retraced] = []
    is_first = len(unexplained) == len(shown)
    for cell in dict.fromkeys(clicks):
        if cell in marks:
            moves.append(Retraced(marks.pop(cell)))
            continue
        reached = [cell] if cell in covered else old.around(cell, COVERED + QUESTION)
        opened = [other for other in reached if other in unexplained]
        is_last = cell == clicks[-1]
        fatal = [c for c in reached if is_last and new[c] == MINE and old[c] != FLAG][:1]
        unexplained -= spread(new, opened, shown)
        if not (opened or fatal):
            continue
        click = Click("open", cell) if cell in covered else Click("chord", cell, (*opened, *fatal))
        if fatal:
            is_all_shown = not new.count(COVERED)  # some clients open every cell after a loss
            return [*moves, Retraced(click, is_first and (is_all_shown or not unexplained))]
        moves.append(Retraced(click, is_first))
        is_first = False
    if new.state == "lost":
        mines = covered.intersection(new.cells(MINE)).difference(ours)
        if len(mines) == 1:
            moves.append(Retraced(Click("open", mines.pop()), not shown))
        return moves
    moves += _unheard(new, unexplained, is_first)
    return moves if new.result else moves + [Retraced(click) for click in marks.values()]


def _unheard(new: Position, opened: set[Cell], is_first: bool) -> list[Retraced]:
    """Moves made by keyboard. Any 0 of an opening could have been the one that was chosen."""
    moves, is_alone = [], len(opened) == 1
    while opened:
        cell = min(opened, key=lambda cell: (new[cell], cell))
        moves.append(Retraced(Click("open", cell), is_first and is_alone))
        opened = opened - spread(new, [cell], opened)
    return moves


def _marks(old: Position, new: Position, cells: set[Cell]) -> dict[Cell, Click]:
    marks = {c: Click("flag", c) for c in new.cells(FLAG) if c in cells and old[c] != FLAG}
    gone = (c for c in old.cells(FLAG) if c in cells and new[c] in COVERED + QUESTION)
    return marks | {cell: Click("unflag", cell) for cell in gone}
