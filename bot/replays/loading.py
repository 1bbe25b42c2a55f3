"""A replay file of any kind, as a game's record."""

from pathlib import Path

from ..errors import BadFile
from ..files import read_bytes
from ..game.record import GameRecord
from . import SUFFIXES
from .binary import parse_binary
from .mouse import play_replay
from .rawvf import parse_rawvf

# Either holds some two hours of play with the mouse never still.
MOST_BINARY_MEGABYTES, MOST_TEXT_MEGABYTES = 8, 32


def read_replay(file: Path) -> bytes:
    suffix = file.suffix.lower()
    if suffix in (".mbf", ".abf"):
        raise BadFile("The file holds only a board, and no moves.")
    if suffix not in SUFFIXES:
        raise BadFile(f"The file is no replay: its name must end in one of {', '.join(SUFFIXES)}.")
    if file.is_fifo():  # it would be waited for, and could be read only once
        raise BadFile("A replay must be a file, not a pipe.")
    limit = MOST_TEXT_MEGABYTES if suffix == ".rawvf" else MOST_BINARY_MEGABYTES
    if not (data := read_bytes(file, limit)):
        raise BadFile("The file is empty.")
    return data


def load_replay(file: Path) -> GameRecord:
    data, suffix = read_replay(file), file.suffix.lower()
    return play_replay(parse_rawvf(data) if suffix == ".rawvf" else parse_binary(suffix, data))
