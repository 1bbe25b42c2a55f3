"""Writes a game as an EVF replay of version 3, and its board as MBF.

Our replays name sweepbot as the program and the player, and have the mode `cheat`, so that none
can pass for a person's fair game.
"""

import struct
from collections.abc import Iterator
from operator import attrgetter

from ..errors import BadFile
from ..game.effort import fewest_clicks
from ..game.layout import known_mines
from ..game.playback import Playback
from ..game.position import COVERED, FLAG, NUMBERS
from ..game.record import GameRecord, Move, TimedClick
from ..game.rules import Cell, Level

SOFTWARE = "sweepbot"
BOTS_GAME, PERSONS_GAME = "played by sweepbot", "played by a person"  # in place of a race's name
VERSION, CHEAT_MODE, CELL_PIXELS = 3, 2, 16
COMPLETED, NO_FLAGS, NO_QUESTION_MARKS = 0x80, 0x10, 0x80
LONGEST_MS = 2**24 - 1

_HEADER = struct.Struct(">5BHB2H3s")
_PRESS_AND_RELEASE = {"left": (2, 3), "right": (4, 5), "chord": (6, 7)}
_END = b"\xff"


def mbf_bytes(record: GameRecord) -> bytes:
    level, mines = _board(record)
    return struct.pack(">BBH", *level) + b"".join(map(bytes, sorted(mines)))


def evf_bytes(record: GameRecord) -> bytes:
    level, mines = _board(record)
    playback = Playback(level, mines)
    three_bv, clicks = len(fewest_clicks(playback.position, mines)), []
    for click in _clicks(record, playback):
        if not playback.record.result:
            playback.click(click)
            clicks.append(click._replace(time=playback.time))
    if (playback.record.result or "stopped") != (record.result or "stopped"):
        raise BadFile(
            "sweepbot did not see the moves that ended this game, so it cannot be a replay: "
            "export it as .gif or .mbf."
        )
    if 1000 * playback.time > LONGEST_MS:
        raise BadFile("An .evf file holds at most 4 hours and 39 minutes: export a .gif or .mbf.")
    has_flags = any(click.button == "right" for click in clicks)
    header = _HEADER.pack(
        VERSION,
        (COMPLETED if record.result == "won" else 0) | (0 if has_flags else NO_FLAGS),
        NO_QUESTION_MARKS,
        level.height,
        level.width,
        level.mines,
        CELL_PIXELS,
        CHEAT_MODE,
        three_bv,
        _milliseconds(playback.time),
    )
    start = round((record.played_at or 0) * 10**6)
    end = start + round(playback.time * 10**6)
    race = PERSONS_GAME if record.actor == "person" else BOTS_GAME
    texts = "".join(f"{text}\0" for text in (SOFTWARE, SOFTWARE, race, "", start, end, "", ""))
    return header + texts.encode() + _bits(level, mines) + b"".join(map(_events, clicks)) + _END


def is_our_evf(start: bytes) -> bool:
    """By the first bytes of a file."""
    return start[_HEADER.size :].startswith(f"{SOFTWARE}\0".encode() * 2)


def start_time(data: bytes) -> int:
    """In microseconds, or 0. In version 3, ms_toollib gives it only for programs that it knows."""
    text = data[_HEADER.size :].split(b"\0", 5)[4] if data[0] == VERSION else b""
    return int(text) if text.isdigit() and len(text) < 20 else 0


def _board(record: GameRecord) -> tuple[Level, frozenset[Cell]]:
    if (mines := known_mines(record)) is None:
        raise BadFile(
            "Not all the mines of this game are known, and sweepbot invents none: "
            "it can only be exported as .gif."
        )
    end = record.positions[-1]
    return Level(end.width, end.height, len(mines)), mines


def _clicks(record: GameRecord, playback: Playback) -> Iterator[TimedClick]:
    """Those that do by EVF's rules what the moves did. Each must be played before the next is made.

    A game that was joined late gets clicks for what was open by then, and one that was won by
    flags gets clicks for what was left.
    """
    start = record.positions[record.moves[0].frame if record.moves else 0]
    yield from _opening(playback, 0.0, list(start.cells(NUMBERS)))
    everything: list[Move | TimedClick] = [*record.moves, *record.wasted]
    for made in sorted(everything, key=attrgetter("time")):
        if isinstance(made, Move):
            yield from _making(playback, made)
        elif not playback.effect(made) and playback.position.state != "fresh":
            yield made
    if record.result == "won" and not playback.record.result:
        position, mines = playback.position, playback.record.mines or ()
        left = [cell for cell in position.cells(COVERED + FLAG) if cell not in mines]
        yield from _opening(playback, record.seconds, left)


def _making(playback: Playback, move: Move) -> Iterator[TimedClick]:
    """A click that the client missed is in the record twice, and must not undo itself here."""
    if move.action == "chord":
        chord = TimedClick(move.time, "chord", move.cell)
        effect = playback.effect(chord)
        mines = playback.record.mines or frozenset()
        if effect and mines.isdisjoint(effect.opens) == mines.isdisjoint(move.opens):
            yield chord
    elif playback.position[move.cell] == {"flag": COVERED, "unflag": FLAG}.get(move.action):
        yield TimedClick(move.time, "right", move.cell)
    yield from _opening(playback, move.time, list(move.opens))


def _opening(playback: Playback, time: float, cells: list[Cell]) -> Iterator[TimedClick]:
    for cell in cells:
        if playback.position[cell] == FLAG:
            yield TimedClick(time, "right", cell)
        if playback.position[cell] == COVERED:
            yield TimedClick(time, "left", cell)


def _bits(level: Level, mines: frozenset[Cell]) -> bytes:
    size = (level.width * level.height + 7) // 8
    return sum(1 << (8 * size - 1 - y * level.width - x) for x, y in mines).to_bytes(size)


def _events(click: TimedClick) -> bytes:
    x, y = (CELL_PIXELS * place + CELL_PIXELS // 2 for place in click.cell)
    time, codes = _milliseconds(click.time), _PRESS_AND_RELEASE[click.button]
    return b"".join(struct.pack(">B3sHH", code, time, x, y) for code in codes)


def _milliseconds(seconds: float) -> bytes:
    return round(1000 * seconds).to_bytes(3)
