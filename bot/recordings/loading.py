"""Reads position files and recordings."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from msgspec import Struct

from ..errors import BadFile, SweepbotError, TooLarge
from ..game.position import Position
from ..game.rules import LONGEST_SIDE
from ..validation import Invalid, decode_json
from .events import EVENTS_FILE, VERSION, Header, Move

MOST_MEGABYTES = 420  # as the largest image that we read takes, uncompressed
LONGEST_POSITION = 10**7  # bytes


class Recording(NamedTuple):
    header: Header
    frames: list[Path]
    moves: list[tuple[int, Move]]  # each with the number of the frame that it was decided on
    result: str | None  # None if the recording was cut short


# What a line of events has besides the fields of a Header or a Move.
class _Versioned(Struct):
    version: int


class _Event(Struct):
    type: Literal["move", "end"]


class _OnFrame(Struct):
    frame: int


class _End(Struct):
    result: Literal["won", "lost", "stopped"]


def read_bytes(file: Path) -> bytes:
    with _reading(), file.open("rb") as stream:
        return read_stream(stream)


def read_stream(stream: BinaryIO) -> bytes:
    with _reading():
        data = stream.read(MOST_MEGABYTES * 10**6 + 1)
    if len(data) > MOST_MEGABYTES * 10**6:
        raise TooLarge(f"The file is past the limit of {MOST_MEGABYTES} MB.")
    return data


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise BadFile(f"The file cannot be read: {cause.strerror}.") from None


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
    except SweepbotError as cause:
        raise type(cause)(f"{file}: {cause}") from None
    header, moves, result = None, [], None
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        decode = partial(decode_json, line, strict=False)
        try:
            if not header:
                if decode(_Versioned).version > VERSION:
                    raise BadFile(f"The recording in {folder} needs a newer sweepbot.")
                header = decode(Header)
            elif decode(_Event).type == "move":
                moves.append((decode(_OnFrame).frame, decode(Move)))
            else:
                result = decode(_End).result
        except Invalid as fault:
            # A last line with no end was being written when the bot was killed.
            if line.endswith("\n") or not header:
                raise BadFile(f"Line {number} of {file} cannot be used: {fault}.") from None
    if not header:
        raise BadFile(f"{file} is empty.")
    return Recording(header, sorted(folder.glob("*.png"), key=_number), moves, result)


def _number(frame: Path) -> tuple[int, str]:
    return len(frame.stem), frame.stem
