"""The binary replays. ms_toollib decodes them in a child process, which serves file after file."""

import atexit
import pickle
import re
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from ..errors import BadFile
from .evf import BOTS_GAME, NO_QUESTION_MARKS, SOFTWARE, start_time
from .mouse import MouseEvent, Replay

PROGRAMS = {
    ".avf": "Arbiter",
    ".evf": "Metasweeper",
    ".rmv": "Viennasweeper",
    ".mvf": "Minesweeper Clone 0.97",
}
_FIRST_RECURSIVE_MODE = 11  # of EVF: from here on, one click may set off others
_METASWEEPER = "元"  # how its name starts in its files
_MVF_MARKS = 96  # where the setting is


class _Decoder:
    """The child starts with the first file, and again after each that has ended it."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._end)

    def decode(self, suffix: str, data: bytes) -> dict[str, Any] | None:
        with self._lock:
            if not self._child or self._child.poll() is not None:
                self._start(suffix)
            return self._answer((suffix, data))  # type: ignore[no-any-return]

    def _start(self, suffix: str) -> None:
        self._end()
        # -P: or a sweepbot.py in the current folder would be run instead.
        command = [sys.executable, "-P", "-m", "sweepbot.replays.decoder"]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        if not self._answer():
            raise BadFile(
                f"Reading {suffix} files needs the package ms_toollib, which cannot be loaded on "
                "this system: convert the replay to .rawvf."
            )

    def _answer(self, request: object = None) -> Any:
        """None if the child has ended."""
        assert self._child and self._child.stdin and self._child.stdout
        answer = None
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                if request:
                    pickle.dump(request, self._child.stdin)
                    self._child.stdin.flush()
                answer = pickle.load(self._child.stdout)
        finally:
            if answer is None:  # also after Ctrl+C, or the next file would get this one's answer
                self._end()
        return answer

    def _end(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


_decoder = _Decoder()


def parse_binary(suffix: str, data: bytes) -> Replay:
    video = _decoder.decode(suffix, data)
    if not video or not video["board"]:
        raise BadFile(
            f"The file is cut short or damaged, or is no {suffix} replay from {PROGRAMS[suffix]}."
        )
    if suffix == ".evf" and video["mode"] >= _FIRST_RECURSIVE_MODE:
        raise BadFile("The game was played in a recursive mode, whose rules sweepbot lacks.")
    board = video["board"]
    is_bots = (video["software"], video["race_identifier"]) == (SOFTWARE, BOTS_GAME)
    return Replay(
        len(board[0]),
        len(board),
        frozenset((x, y) for y, row in enumerate(board) for x, n in enumerate(row) if n < 0),
        [MouseEvent(*event) for event in video["events"]],
        _has_question_marks(suffix, data, video["software"]),
        video["software"],
        video["player_identifier"],
        (video["start_time"] or (start_time(data) if suffix == ".evf" else 0)) / 10**6,
        video["is_completed"],
        actor="bot" if is_bots else "person",
    )


def _has_question_marks(suffix: str, data: bytes, program: str) -> bool | None:
    """The library does not tell."""
    if suffix == ".avf":
        setting = re.search(rb"([\x11\x7f]).\[[0-3]\|", data, re.S)
        return setting[1] == b"\x11" if setting else None
    if suffix == ".mvf":
        return bool(data[_MVF_MARKS])
    if suffix == ".evf":  # a program that has none may still leave them on, as Metasweeper does
        is_off = data[0] >= 3 and data[2] & NO_QUESTION_MARKS
        return False if is_off or program.startswith(_METASWEEPER) else None
    # The setting opens the section of properties, and the header has the sizes of those before it.
    header_size, sizes = (28, ">10x5H") if data[5] == 1 else (30, ">12x4H")
    offset = header_size + sum(struct.unpack_from(sizes, data))
    return bool(data[offset]) if offset < len(data) else None
