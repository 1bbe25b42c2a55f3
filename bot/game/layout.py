"""Where a game's mines were, if that is known for all of them."""

from collections.abc import Set

from .position import COVERED, FLAG, MINE, NUMBERS, QUESTION, UNOPENED, Position
from .record import GameRecord
from .rules import Cell


def known_mines(record: GameRecord) -> frozenset[Cell] | None:
    """As they were told, or else as the game's end shows them."""
    if not record.positions:
        return None
    # With no total to go by, a loss may have shown only some of them.
    is_uncounted = record.mines is None and record.positions[-1].total is None
    return None if is_uncounted and record.result == "lost" else shown_mines(record)


def shown_mines(record: GameRecord) -> frozenset[Cell] | None:
    """Those of a game's end, if they bear out all of its numbers, and its total."""
    if not record.positions or (record.mines is None and record.result not in ("won", "lost")):
        return None
    end, opened = record.positions[-1], {cell for move in record.moves for cell in move.opens}
    shown = set(end.cells(MINE))
    if record.mines is not None:
        mines = shown | record.mines
    elif record.result == "won":
        mines = shown | (set(end.cells(UNOPENED)) - opened)
        # A last click that never showed may have opened more. Only a total or a number can tell.
        hidden = opened.intersection(end.cells(UNOPENED))
        beside = {other for cell in hidden for other in end.around(cell, UNOPENED)}
        if end.total is None and not all(end.around(cell, NUMBERS) for cell in beside & mines):
            return None
    elif shown - opened:  # the client shows every mine that has no flag
        mines = shown | set(end.cells(FLAG))
    elif end.total is not None:
        mines = _with_proved_flags(end, shown)
    else:
        return None
    return frozenset(mines) if not end.cut and _fits(mines, end) else None


def _with_proved_flags(end: Position, shown: Set[Cell]) -> set[Cell]:
    """A flag is only an opinion, unless a number has no other place for its mines."""
    mines, undecided = set(shown), set(end.cells(COVERED + QUESTION + FLAG))
    numbers = [(int(end[c]), set(end.around(c, UNOPENED + MINE))) for c in end.cells(NUMBERS)]
    numbers.append((end.total or 0, mines | undecided))
    before = None
    while before != len(undecided):
        before = len(undecided)
        for number, around in numbers:
            cells, missing = around & undecided, number - len(around & mines)
            if missing in (0, len(cells)):
                undecided -= cells
                mines.update(cells if missing else ())
    return mines


def _fits(mines: Set[Cell], end: Position) -> bool:
    return end.total in (None, len(mines)) and all(
        len(mines & set(end.around(cell, UNOPENED + MINE))) == int(end[cell])
        for cell in end.cells(NUMBERS)
    )
