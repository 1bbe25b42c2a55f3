"""Reads position files and recordings."""

import io
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ..errors import BadFile, SweepbotError, TooLarge
from ..files import read_bytes
from ..game.label import Label
from ..game.position import UNOPENED, Position
from ..game.record import Ending, GameRecord, Header, Move
from ..game.rules import LONGEST_SIDE
from ..validation import Invalid, decode_json
from . import EVENTS_FILE
from .writing import VERSION

LONGEST_POSITION = 10**7  # bytes


# What a line of events has besides the fields of a Header or a Move.
class _Versioned(Struct):
    version: int


class _Event(Struct):
    type: Literal["move", "end"]


class _End(Struct):
    result: Ending


def decode_position(data: bytes) -> Position:
    return Position.parse(position_text(data))


def position_text(data: bytes) -> str:
    if len(data) > LONGEST_POSITION:
        raise TooLarge(f"The file is too long for a board of {LONGEST_SIDE}x{LONGEST_SIDE}.")
    return _decode(data)


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile(
            "The file is not UTF-8 text: save it as UTF-8. PowerShell's > writes UTF-16, "
            "so use `| Out-File -Encoding utf8 FILE` instead."
        ) from None


def label_file(image: Path) -> Path:
    return image.with_suffix(".mine")


def load_label(image: Path) -> Label:
    """The `.mine` file beside a screenshot. In any recording, it is the reader's own."""
    try:
        label = Label.parse(position_text(read_bytes(label_file(image))))
    except SweepbotError as cause:
        raise type(cause)(f"Its label cannot be used. {cause}") from None
    is_recorded = not label.basis and image.with_name(EVENTS_FILE).exists()
    return replace(label, basis="reader") if is_recorded else label


def load_recording(folder: Path) -> GameRecord:
    """Of any version. A frame that no move was decided on may be missing."""
    header, moves, result = _load_events(folder)
    needed = {move.frame for move in moves if move.opens}
    saved = {int(file.stem) for file in folder.glob("*.mine") if file.stem.isdecimal()}
    record, places = GameRecord(header, result=result), {}
    for number in sorted(needed | saved):
        file = folder / f"{number:04}.mine"
        try:
            position = decode_position(read_bytes(file))
            if position.total is None and header.total_source != "assumed":
                position = replace(position, total=header.total)
        except SweepbotError as cause:
            if number in needed:
                raise type(cause)(f"{file.name}: {cause}") from None
            continue
        places[number] = len(record.positions)
        record.positions.append(position)
    for number, move in enumerate(moves, 1):
        frame = places.get(move.frame, record.moves[-1].frame if record.moves else 0)
        record.moves.append(replace(move, frame=frame))
        if move.opens:
            _check_move(number, move, record.positions[frame])
    return record


def _check_move(number: int, move: Move, position: Position) -> None:
    for cell in move.opens:
        if cell not in position or position[cell] not in UNOPENED:
            raise BadFile(f"Move {number} opens {cell}, which is not covered in its frame.")
    if move.cell not in position:
        raise BadFile(f"Move {number} is at {move.cell}, which is not on the board.")


def _load_events(folder: Path) -> tuple[Header, list[Move], Ending | None]:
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
                moves.append(decode(Move))
            else:
                result = decode(_End).result
        except Invalid as fault:
            # A last line with no end was being written when the bot was killed.
            if line.endswith("\n") or not header:
                raise BadFile(f"Line {number} of {file} cannot be used: {fault}.") from None
    if not header:
        raise BadFile(f"{file} is empty.")
    return header, moves, result
