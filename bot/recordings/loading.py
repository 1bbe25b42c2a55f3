"""Reads position files and recordings."""

import json
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile, SweepbotError
from ..game.position import Position
from ..game.rules import Rule
from .events import EVENTS_FILE, VERSION, Header, Move


class Recording(NamedTuple):
    header: Header
    frames: list[Path]
    moves: list[tuple[int, Move]]  # each with the number of the frame that it was decided on
    result: str | None  # None if the recording was cut short


def read_bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as cause:
        raise BadFile(f"The file cannot be read: {cause.strerror}.") from None


def decode_position(data: bytes) -> Position:
    try:
        return Position.parse(data.decode("utf-8"))
    except UnicodeDecodeError:
        raise BadFile("The file is not UTF-8 text: save it as UTF-8.") from None


def load_label(image: Path) -> Position:
    """The `.mine` file beside a screenshot."""
    try:
        return decode_position(read_bytes(image.with_suffix(".mine")))
    except SweepbotError as cause:
        raise type(cause)(f"Its label cannot be used. {cause}") from None


def load_recording(folder: Path) -> Recording:
    # A last line with no end was being written when the bot was killed.
    *lines, _ = read_bytes(folder / EVENTS_FILE).split(b"\n")
    try:
        first, *events = map(json.loads, lines)
        if first["version"] > VERSION:
            raise BadFile(f"The recording in {folder} needs a newer sweepbot.")
        header = Header(first["client"], Rule(first["rule"]), first["total"], first["total_source"])
        moves = [
            (e["frame"], Move(e["time"], e["action"], tuple(e["cell"]), e["guess"], e["actor"]))
            for e in events
            if e["type"] == "move"
        ]
        result = next((event["result"] for event in events if event["type"] == "end"), None)
    except (ValueError, KeyError, TypeError):
        raise BadFile(f"{folder / EVENTS_FILE} is not a recording's list of events.") from None
    return Recording(header, sorted(folder.glob("*.png"), key=_number), moves, result)


def _number(frame: Path) -> tuple[int, str]:
    return len(frame.stem), frame.stem
