"""Reads position files and recordings."""

import io
import json
import operator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, get_args

from ..errors import BadFile, SweepbotError, TooLarge
from ..game.position import Position
from ..game.rules import LONGEST_SIDE, Rule
from ..solver.reasons.advice import Action
from .events import EVENTS_FILE, VERSION, Header, Move

MOST_MEGABYTES = 420  # as the largest image that we read takes, uncompressed
LONGEST_POSITION = 10**7  # bytes


class Recording(NamedTuple):
    header: Header
    frames: list[Path]
    moves: list[tuple[int, Move]]  # each with the number of the frame that it was decided on
    result: str | None  # None if the recording was cut short


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return read_stream(stream)
    except OSError as cause:
        raise BadFile(f"The file cannot be read: {cause.strerror}.") from None


def read_stream(stream: BinaryIO) -> bytes:
    if len(data := stream.read(MOST_MEGABYTES * 10**6 + 1)) > MOST_MEGABYTES * 10**6:
        raise TooLarge(f"The file is past the limit of {MOST_MEGABYTES} MB.")
    return data


def decode_position(data: bytes) -> Position:
    if len(data) > LONGEST_POSITION:
        raise TooLarge(f"The file is too long for a board of {LONGEST_SIDE}x{LONGEST_SIDE}.")
    return Position.parse(_decode(data))


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile("The file is not UTF-8 text: save it as UTF-8.") from None


def load_label(image: Path) -> Position:
    """The `.mine` file beside a screenshot."""
    try:
        return decode_position(read_bytes(image.with_suffix(".mine")))
    except SweepbotError as cause:
        raise type(cause)(f"Its label cannot be used. {cause}") from None


def load_recording(folder: Path) -> Recording:
    file = folder / EVENTS_FILE
    try:
        text = _decode(read_bytes(file))
    except BadFile as cause:
        raise BadFile(f"{file}: {cause}") from None
    header, moves, result = None, [], None
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            event = json.loads(line)
            if not header:
                header = _header(event, folder)
            elif _one_of(event["type"], "move", "end") == "move":
                moves.append(_move(event))
            else:
                result = _one_of(event["result"], "won", "lost", "stopped")
        except (ValueError, KeyError, TypeError) as fault:
            # A last line with no end was being written when the bot was killed.
            if line.endswith("\n") or not header:
                raise BadFile(f"Line {number} of {file} {_complaint(fault)}.") from None
    if not header:
        raise BadFile(f"{file} is empty.")
    return Recording(header, sorted(folder.glob("*.png"), key=_number), moves, result)


def _complaint(fault: Exception) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return "is not JSON, with one whole event on the line"
    if isinstance(fault, KeyError):
        return f"has no key {fault}"
    return f"has a wrong value: {fault}"


def _header(event: dict[str, Any], folder: Path) -> Header:
    if operator.index(event["version"]) > VERSION:
        raise BadFile(f"The recording in {folder} needs a newer sweepbot.")
    total = None if event["total"] is None else operator.index(event["total"])
    return Header(event["client"], Rule(event["rule"]), total, event["total_source"])


def _move(event: dict[str, Any]) -> tuple[int, Move]:
    x, y = map(operator.index, event["cell"])
    action = _one_of(event["action"], *get_args(Action))
    seen = _one_of(event.get("seen", True), True, False)
    move = Move(event["time"], action, (x, y), event["guess"], event["actor"], seen)
    return operator.index(event["frame"]), move


def _one_of(value: Any, *allowed: object) -> Any:
    if value not in allowed:
        raise ValueError(f"{value!r} is none of {', '.join(map(str, allowed))}")
    return value


def _number(frame: Path) -> tuple[int, str]:
    return len(frame.stem), frame.stem
