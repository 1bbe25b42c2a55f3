"""Whether a reading that was made under a human hand can be believed."""

from collections.abc import Collection
from dataclasses import replace

from ...game.position import COVERED, MINE, NUMBERS, UNOPENED, Position
from ...game.rules import Cell
from ...vision.reading import Reading
from ..attempt import FEW_DOUBTS, follows, new_zeros


def without_false_zeros(
    reading: Reading, suspects: Collection[Cell], opened: Collection[Cell]
) -> Reading:
    """A cell that is hovered, or stuck down, can look like a 0 and stands as covered.

    A real 0 has opened its neighbours, and was itself opened: it is among `opened`, or beside
    another.
    """
    position = reading.position
    false = {cell for cell in suspects if position[cell] == "0"}
    while real := {
        cell
        for cell in false
        if not position.around(cell, COVERED)
        and (cell in opened or set(position.around(cell, "0")) - false)
    }:
        false -= real
    rows = list(position.rows)
    for x, y in false:
        rows[y] = rows[y][:x] + COVERED + rows[y][x + 1 :]
    return replace(reading, position=replace(position, rows=tuple(rows)))


def stuck_cells(old: Reading, new: Reading) -> list[Cell]:
    """Some clients leave cells pressed when a button is let go outside their window."""
    before, after = old.position, new.position
    is_plain = follows(before, after) and before.count(NUMBERS[1:]) == after.count(NUMBERS[1:])
    return new_zeros(before, after) if is_plain and not _has_spread(old, new) else []


def is_same_game(old: Position, new: Position) -> bool:
    """Moves on, or moves back after an undo. Some clients redraw any cell after a loss."""
    if new.state == "lost":
        return (old.width, old.height) == (new.width, new.height)
    return follows(old, new) or (new.count(NUMBERS) > 0 and follows(new, old))


def is_sound(old: Reading, new: Reading) -> bool:
    """Whether it can be the same game, fully drawn, with nothing over it."""
    before, after = old.position, new.position
    if after.state == "lost":
        # In an unknown skin, a banner can pass for mines.
        return not new.doubtful and (follows(before, after) or bool(new.client))
    if new.doubtful:
        return len(new.doubtful) <= FEW_DOUBTS and follows(before, after) and _has_spread(old, new)
    return is_same_game(before, after) and _has_spread(old, new)


def _has_spread(old: Reading, new: Reading) -> bool:
    """A held cell looks like a 0 too, and so does an opening that is still being drawn.

    A real 0 has no covered neighbour, and leaves the numbers beside it room for their mines.
    """
    after = new.position
    zeros = new_zeros(old.position, after)
    if any(set(after.around(zero, COVERED)) - new.doubtful for zero in zeros):
        return False
    numbers = {number for zero in zeros for number in after.around(zero, NUMBERS[1:])}
    return all(len(after.around(n, UNOPENED + MINE)) >= int(after[n]) for n in numbers)
