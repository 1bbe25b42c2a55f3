"""RawVF, the replay as text: `Key: value` lines, the board, and a line for each event."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from ..errors import BadFile
from ..game.rules import Cell, check_size
from .mouse import MouseEvent, Replay

USUAL_CELL = 16  # pixels
CLOCK_SLACK = 1.1  # seconds; some programs start their clock at 1

_BOARD = re.compile(r"^[ \t]*board[ \t]*:", re.I | re.M)
_TIME = r"-?\d{1,9}(?:[.,]\d{1,9})?"
_WHOLE = r"(-?\d{1,9})"
_BUTTON_EVENT = re.compile(
    rf"^[ \t]*({_TIME})[ \t]+([lrm][cr]|sc|cc|pf|mt)\b"
    rf"(?:[ \t]+{_WHOLE}[ \t]+{_WHOLE})?(?:[ \t]*\([ \t]*{_WHOLE}[ \t]+{_WHOLE}[ \t]*\))?",
    re.I | re.M,
)


def parse_rawvf(data: bytes) -> Replay:
    # Only the names can be in another encoding, and an old program's is anyone's guess.
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    if not (board := _BOARD.search(text)):
        raise BadFile("The file is no RawVF replay in UTF-8: it has no line `Board:`.")
    pairs = (line.partition(":") for line in text[: board.start()].splitlines())
    header = {key.strip().lower(): value.strip() for key, _, value in pairs}
    width, height = _whole_number(header, "Width"), _whole_number(header, "Height")
    check_size(width, height, None)
    body = text[board.end() :]
    mines = _mines(body, width, height)
    if _whole_number(header, "Mines", len(mines)) != len(mines):
        raise BadFile(f"The board has {len(mines)} mines, but `Mines:` says {header['mines']}.")
    side = _whole_number(header, "SquareSize", USUAL_CELL) or USUAL_CELL
    marks = header.get("marks") or header.get("questionmarks") or ""
    return Replay(
        width,
        height,
        mines,
        [event for line in _BUTTON_EVENT.finditer(body) if (event := _event(line, side))],
        {"on": True, "off": False}.get(marks.lower()),
        header.get("program", ""),
        header.get("player", ""),
        _played_at(header.get("timestamp", "")),
        is_won=header.get("status", "").lower() == "won",
        looks_cut=_looks_cut(body, _seconds(header.get("time", ""))),
    )


def _whole_number(header: dict[str, str], key: str, default: int | None = None) -> int:
    text = header.get(key.lower())
    if text is None and default is not None:
        return default
    if not re.fullmatch(r"\d{1,9}", text or ""):
        raise BadFile(f"The replay needs a line `{key}:` with a whole number.")
    return int(text or "")


def _mines(body: str, width: int, height: int) -> frozenset[Cell]:
    rows = body.split(maxsplit=height)[:height]
    if len(rows) < height or any(len(row) != width for row in rows):
        raise BadFile(f"The replay's board is not {width}x{height}, as its header says.")
    return frozenset(
        (x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "*"
    )


def _event(line: re.Match[str], side: int) -> MouseEvent | None:
    time, name, column, row, x, y = line.groups()
    if x:
        cell = int(x) // side, int(y) // side
    elif column:
        cell = int(column) - 1, int(row) - 1
    elif name.lower() == "mt":
        cell = 0, 0
    else:
        return None
    return MouseEvent(_seconds(time), name.lower(), cell)


def _looks_cut(body: str, seconds: float) -> bool:
    times = re.findall(rf"\n[ \t]*({_TIME})[ \t]", body[-5000:])
    is_in_a_line = body.rfind("(") > body.rfind(")")
    return is_in_a_line or max(map(_seconds, times), default=0) < seconds - CLOCK_SLACK


def _seconds(text: str) -> float:
    return float(text.replace(",", ".")) if re.fullmatch(_TIME, text) else 0.0


def _played_at(text: str) -> float:
    """Each converter writes it in its own way. 0 if it is none that we know."""
    if re.fullmatch(r"\d{10}", text):
        return int(text)
    for form in ("%d.%m.%Y.%H:%M:%S:%f", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S"):
        with suppress(ValueError):
            return datetime.strptime(text, form).replace(tzinfo=UTC).timestamp()
    return 0
