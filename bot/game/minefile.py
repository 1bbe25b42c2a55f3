"""The text of `.mine` files, as programs write it and as people type it."""

import re
from typing import Literal

from ..errors import BadPosition
from .rules import check_size

SYMBOLS = "012345678HF?*X"
_HEADER = re.compile(r"(\d{1,9})[X\u00d7](\d{1,9})(?:[X\u00d7](\d{1,9}))?")
_RESULTS: dict[str, Literal["won", "lost"]] = {"#WON": "won", "#LOST": "lost"}


def parse(text: str) -> tuple[tuple[str, ...], int | None, Literal["won", "lost"] | None]:
    """The rows, the mine total and the result. Case, spaces, comments and a title do not matter."""
    squeezed = ("".join(line.split()).upper() for line in text.lstrip("\ufeff").splitlines())
    lines = [(number, line) for number, line in enumerate(squeezed, 1) if line]
    if not lines:
        raise BadPosition("The position is empty.")
    for at, (_, line) in enumerate(lines):
        if header := _HEADER.fullmatch(line):
            body = lines[at + 1 :]
            break
    else:
        raise BadPosition("The position has no line that gives its size, such as 30x16x99.")

    width, height, total = int(header[1]), int(header[2]), int(header[3]) if header[3] else None
    check_size(width, height, total)
    rows = tuple(_row(line, number, width) for number, line in body if not line.startswith("#"))
    if len(rows) != height:
        raise BadPosition(f"The size {header[0].lower()} needs {height} rows, not {len(rows)}.")
    return rows, total, next((_RESULTS[line] for _, line in body if line in _RESULTS), None)


def _row(line: str, number: int, width: int) -> str:
    if stray := next((symbol for symbol in line if symbol not in SYMBOLS), None):
        raise BadPosition(f"Line {number} has {stray!r}, but a cell is 0-8, H, F, ?, * or X.")
    if len(line) != width:
        raise BadPosition(f"Line {number} has {len(line)} cells, but the board is {width} wide.")
    return line
