"""A record in a few kilobytes: compressed JSON, with only the rows that each move changed."""

import zlib
from dataclasses import replace

import msgspec

from ..game.position import Position, Result
from ..game.record import GameRecord
from ..game.rules import Cell, Side
from ..validation import Invalid, decode_json


class _Change(msgspec.Struct, omit_defaults=True):
    rows: dict[int, str]
    total: int | None = None
    result: Result | None = None
    doubtful: frozenset[Cell] = frozenset()
    cut: frozenset[Side] = frozenset()


class _Packed(msgspec.Struct):
    record: GameRecord  # without its positions
    changes: list[_Change]


def pack(record: GameRecord) -> bytes:
    changes, before = [], dict[int, str]()
    for position in record.positions:
        rows = {y: row for y, row in enumerate(position.rows) if before.get(y) != row}
        before |= rows
        changes.append(
            _Change(rows, position.total, position.result, position.doubtful, position.cut)
        )
    packed = _Packed(replace(record, positions=[]), changes)
    return zlib.compress(msgspec.json.encode(packed))


def unpack(data: bytes) -> GameRecord:
    """Raises Invalid if the data is damaged, which zlib's checksum shows."""
    try:
        packed = decode_json(zlib.decompress(data), _Packed)
    except (zlib.error, TypeError):
        raise Invalid("its data is damaged") from None
    rows: dict[int, str] = {}
    for change in packed.changes:
        rows |= change.rows
        whole = tuple(rows[y] for y in sorted(rows))
        packed.record.positions.append(
            Position(whole, change.total, change.result, change.doubtful, change.cut)
        )
    return packed.record
