"""The text of `.mine` files, as programs write it and as people edit it."""

import re
from typing import Literal, NamedTuple

from ..errors import BadPosition
from .rules import SIDES, Cell, Side, check_size

SYMBOLS = "012345678HF?*X"
_HEADER = re.compile(r"(\d{1,9})[X\u00d7](\d{1,9})(?:[X\u00d7](\d{1,9}))?")
_CELL = r"(\d{1,9})\s*,\s*(\d{1,9})"
# Other words may follow these: to overlook such a line would prove too much.
_DOUBTFUL = re.compile(rf"#\s*DOUBTFUL\s+{_CELL}")
_CUT = re.compile(r"#\s*CUT[\s:]+(LEFT|TOP|RIGHT|BOTTOM)\b")
_RESULTS: dict[str, Literal["won", "lost"]] = {"#WON": "won", "#LOST": "lost"}


class Contents(NamedTuple):
    rows: tuple[str, ...]
    total: int | None
    result: Literal["won", "lost"] | None
    doubtful: frozenset[Cell]
    cut: frozenset[Side]


def parse(text: str) -> Contents:
    """What the text says. Case, spaces, comments and a title do not matter."""
    typed = text.lstrip("\ufeff").upper().splitlines()
    squeezed = ("".join(line.split()) for line in typed)
    lines = [(number, line) for number, line in enumerate(squeezed, 1) if line]
    if not lines:
        raise BadPosition("The position is empty.")
    for at, (_, line) in enumerate(lines):
        if size := size_in(line):
            header, body = line.lower(), lines[at + 1 :]
            break
    else:
        raise BadPosition("The position has no line that gives its size, such as 30x16x99.")

    width, height, total = size
    check_size(width, height, None)
    rows = tuple(_row(line, number, width) for number, line in body if not line.startswith("#"))
    if len(rows) != height:
        raise BadPosition(f"The size {header} needs {height} rows, not {len(rows)}.")
    result = next((_RESULTS[line] for _, line in body if line in _RESULTS), None)
    notes = [typed[number - 1].strip() for number, line in body if line.startswith("#")]
    cut = re.findall(r"[a-z]+", " ".join(filter(_CUT.match, notes)).lower())
    sides = frozenset(side for side in SIDES if side in cut)
    return Contents(rows, total, result, _doubtful(notes, rows), sides)


def size_in(line: str) -> tuple[int, int, int | None] | None:
    """The width, height and total, if a line in capitals and without spaces gives them."""
    if not (header := _HEADER.fullmatch(line)):
        return None
    return int(header[1]), int(header[2]), int(header[3]) if header[3] else None


def is_note(line: str) -> bool:
    """Whether it is one of the `#` lines that say something of the position."""
    line = line.strip().upper()
    return bool(_DOUBTFUL.match(line) or _CUT.match(line)) or "".join(line.split()) in _RESULTS


def _doubtful(notes: list[str], rows: tuple[str, ...]) -> frozenset[Cell]:
    """Only an H can be doubtful: whoever typed another symbol there has settled the doubt."""
    listed = " ".join(filter(_DOUBTFUL.match, notes))
    cells = ((int(x), int(y)) for x, y in re.findall(_CELL, listed))
    return frozenset((x, y) for x, y in cells if y < len(rows) and rows[y][x : x + 1] == "H")


def _row(line: str, number: int, width: int) -> str:
    if stray := next((symbol for symbol in line if symbol not in SYMBOLS), None):
        raise BadPosition(f"Line {number} has {stray!r}, but a cell is 0-8, H, F, ?, * or X.")
    if len(line) != width:
        raise BadPosition(f"Line {number} has {len(line)} cells, but the board is {width} wide.")
    return line
