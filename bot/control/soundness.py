"""Whether a settled frame can be the game that is being played."""

import contextlib

from ..errors import Refused, TooLarge
from ..game.position import COVERED, MINE, NUMBERS
from ..game.rules import Cell
from ..vision.cells.rules import oddity
from ..vision.reading import Reading
from .attempt import FEW_DOUBTS, follows, new_zeros
from .evidence import NOT_SAVED, keep_picture
from .outcomes import Disturbed, Stopped
from .privacy import Capture
from .table import Table


def is_sound(before: Reading, after: Reading, clicked: list[Cell]) -> bool:
    """The same game a few clicks on, with nothing drawn over it."""
    old, new = before.position, after.position
    if new.state == "lost":
        # Some clients show the mines after a win too, and a banner's text can pass for them.
        is_plain = after.doubtful <= before.doubtful and follows(old, new)
        return is_plain and any(new[cell] == MINE for cell in clicked)
    if len(after.doubtful - before.doubtful) > FEW_DOUBTS or not follows(old, new):
        return False
    return not any(new.around(cell, COVERED) for cell in new_zeros(old, new))


def check_first_click(table: Table, frame: Capture, reading: Reading, cell: Cell) -> None:
    """Raises Stopped unless a grid that we could not verify has answered as Minesweeper does."""
    if _has_answered(reading, cell):
        return
    picture, has_grid = table.picture(frame), table.has_grid(frame)
    with contextlib.suppress(Refused, TooLarge):
        table.locate()
        found, grid = table.first_reading, reading.grid
        is_alike = (found.grid.width, found.grid.height) == (grid.width, grid.height)
        if is_alike and _has_answered(found, cell):
            raise Disturbed  # the page has scrolled or zoomed since the click
    where = keep_picture(picture, reading) if has_grid else NOT_SAVED
    raise Stopped("not_minesweeper", f"The first click opened no Minesweeper cell. {where}")


def _has_answered(reading: Reading, cell: Cell) -> bool:
    position = reading.position
    if position[cell] == MINE:
        return position.count(MINE) > 2
    return (
        position[cell] in NUMBERS and not oddity(position) and len(reading.doubtful) <= FEW_DOUBTS
    )
