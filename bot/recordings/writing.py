"""Writes a game's record as it grows, so that it is readable however the game ends."""

import json
from dataclasses import asdict
from itertools import count
from pathlib import Path

from ..files import write_file
from ..frame import Frame
from ..game.label import Label
from ..game.record import Ending, Header, Move
from ..vision.images import save_image
from ..vision.reading import Reading
from . import EVENTS_FILE

VERSION = 2


class RecordingWriter:
    """One game, in the first `game-NNNN` of a folder that is still free."""

    def __init__(self, parent: Path, header: Header) -> None:
        self.folder = next(f for n in count(1) if not (f := parent / f"game-{n:04}").exists())
        self.folder.mkdir(parents=True)
        self._frames = 0
        self._append("header", version=VERSION, **asdict(header))

    def add_position(self, reading: Reading, picture: Frame) -> None:
        save_frame(self.folder, self._frames, picture, reading)
        self._frames += 1

    def add_move(self, move: Move) -> None:
        fields = asdict(move) | {"time": round(move.time, 3)}
        if move.action != "chord":
            del fields["around"]
        self._append("move", **fields)

    def add_end(self, result: Ending) -> None:
        self._append("end", result=result)

    def _append(self, kind: str, **fields: object) -> None:
        with (self.folder / EVENTS_FILE).open("a", encoding="utf-8") as events:
            events.write(json.dumps({"type": kind, **fields}) + "\n")


def save_frame(folder: Path, number: int, frame: Frame, reading: Reading) -> None:
    box = reading.box.moved((-frame.origin[0], -frame.origin[1]))
    label = Label(reading.position, "reader", box=box)
    save_image(frame.pixels, folder / f"{number:04}.png")
    write_file(folder / f"{number:04}.mine", f"{label}\n".encode())
