"""A board as people type it in a forum: among other words, with no size, in symbols of their own.

A row that is overlooked would prove false things, so a line is passed over only if it is plainly
no row.
"""

import re
from itertools import pairwise, product
from typing import NamedTuple

from ..errors import BadPosition
from .minefile import SYMBOLS, is_note, size_in
from .position import COVERED, MINE, NUMBERS, UNOPENED, Position
from .rules import check_size

BLANKS = "#.-_"  # each is a covered cell or an empty one
EMPTY = "0"
_CELLS = set(SYMBOLS + BLANKS)
_FENCE = re.compile(r"(```|~~~)[^`]*")
# What a forum adds to a line: the marks of a quotation, of code and of escapes.
_MARKUP = re.compile(r"^[\s>\ufeff]+|\[/?code\]|`|\\(?=[#.*_-])", re.IGNORECASE)


class Interpretation(NamedTuple):
    position: Position
    meanings: dict[str, str]  # the `.mine` symbol for each of the blanks

    @property
    def words(self) -> str:
        """Such as "'#' covered and '.' empty"."""
        names = {COVERED: "covered", EMPTY: "empty"}
        return " and ".join(f"{blank!r} {names[own]}" for blank, own in self.meanings.items())


class _Line(NamedTuple):
    number: int
    text: str
    fence: int  # which block of code it is in, from 1; 0 for none

    @property
    def cells(self) -> str:
        return "".join(self.text.upper().split())

    @property
    def is_prose(self) -> bool:
        """It has a word with two letters that are no cells, and so is no row with a slip in it."""
        words = re.findall(r"[^\W\d_]+", self.text.upper())
        return is_note(self.text) or any(len(set(word) - _CELLS) > 1 for word in words)


def interpretations(text: str) -> list[Interpretation]:
    """Each way to read the text, with the likeliest first. `.mine` text has just one."""
    try:
        return [Interpretation(Position.parse(text), {})]
    except BadPosition:
        if not text.strip():
            raise
    lines = _lines(text)
    for header in lines:
        if given := size_in(header.cells):
            rows, size = _rows_of_size(lines, header, *given[:2]), header.cells
            break
    else:
        rows = _rows_of_any_size(lines)
        size = f"{len(rows[0])}x{len(rows)}"
    board, notes = "\n".join(rows), [line.text for line in lines if is_note(line.text)]
    found = [
        Interpretation(
            Position.parse("\n".join([size, board.translate(str.maketrans(meanings)), *notes])),
            meanings,
        )
        for meanings in _meanings(set(board))
    ]
    # A board with nothing left to open asks no question.
    return sorted([one for one in found if one.position.count(UNOPENED)] or found, key=_faults)


def _lines(text: str) -> list[_Line]:
    lines, fences = [], 0
    for number, line in enumerate(text.splitlines(), 1):
        if _FENCE.fullmatch(line.lstrip("> \t\ufeff").rstrip()):
            fences += 1
        elif bare := _MARKUP.sub("", line).strip():
            lines.append(_Line(number, bare, (fences + 1) // 2 * (fences % 2)))
    return lines


def _possible_rows(lines: list[_Line]) -> list[_Line]:
    """If a block of code has any, the lines outside it are talk."""
    rows = [line for line in lines if not line.is_prose]
    rows = [row for row in rows if row.fence] or rows
    if second := next((row for row in rows if row.fence != rows[0].fence), None):
        raise BadPosition(f"Line {second.number} starts a second board: give one at a time.")
    return rows


def _rows_of_size(lines: list[_Line], header: _Line, width: int, height: int) -> list[str]:
    """The size shows if a row is missing, so words may stand anywhere."""
    check_size(width, height, None)
    others = [line for line in lines if line is not header]
    below = [line for line in others if line.number > header.number]
    rows = _possible_rows(below) or _possible_rows(others)
    uncommented = [r for r in rows if not r.text.startswith("#") or len(r.cells) == width]
    return [_checked(row, width) for row in (uncommented if len(uncommented) == height else rows)]


def _rows_of_any_size(lines: list[_Line]) -> list[str]:
    if not (rows := _possible_rows(lines)):
        raise BadPosition("There is no board in this text: no line is a row of cells.")
    widths = [len(row.cells) for row in rows]
    width, first, last = max(widths, key=widths.count), rows[0], rows[-1]
    for row in rows:
        _check_spacing(row)
    cells = [_checked(row, width) for row in rows]
    for line in lines:
        if line.is_prose and not is_note(line.text) and line.fence == first.fence:
            ends = line.cells[:width], line.cells[-width:]
            is_beside = line.number in (first.number - 1, last.number + 1)
            has_row = is_beside and any(len(end) == width and set(end) <= _CELLS for end in ends)
            if has_row or first.number < line.number < last.number:
                raise BadPosition(f"Line {line.number} has words among the rows: take them out.")
    steps = {row.number: row.number - above.number for above, row in pairwise(rows)}
    if len(set(steps.values())) > 1:
        raise BadPosition(
            f"There is a gap above line {max(steps, key=steps.__getitem__)}, so there may be two "
            f"boards. If it is one, close the gap or put its size, {width}x{len(rows)}, above it."
        )
    return cells


def _check_spacing(row: _Line) -> None:
    places = [place for place, symbol in enumerate(row.text) if not symbol.isspace()]
    if len({right - left for left, right in pairwise(places)}) > 1:
        raise BadPosition(
            f"Line {row.number} has uneven spaces, which may be empty cells: type 0 for those."
        )


def _checked(row: _Line, width: int) -> str:
    if stray := next((symbol for symbol in row.cells if symbol not in _CELLS), None):
        raise BadPosition(
            f"Line {row.number} has {stray!r}, but a cell is 0-8, H, F, ?, *, X, or one of "
            f"{' '.join(BLANKS)} for covered or empty."
        )
    if len(row.cells) != width:
        cells = f"{len(row.cells)} cell{'s' * (len(row.cells) > 1)}"
        raise BadPosition(f"Line {row.number} has {cells}, but the board is {width} wide.")
    return row.cells


def _meanings(symbols: set[str]) -> list[dict[str, str]]:
    """Nobody types two symbols for covered cells and none for empty ones, or the reverse."""
    blanks, plain = [blank for blank in BLANKS if blank in symbols], symbols & {COVERED, EMPTY}
    return [
        dict(zip(blanks, chosen, strict=True))
        for chosen in product((COVERED, EMPTY), repeat=len(blanks))
        if len(plain.union(chosen)) == min(2, len(plain) + len(blanks))
    ]


def _faults(one: Interpretation) -> int:
    """How many numbers have too few cells for their mines."""
    position = one.position
    numbers = position.cells(NUMBERS[1:])
    return sum(
        int(position[cell]) > len(position.around(cell, UNOPENED + MINE)) for cell in numbers
    )
