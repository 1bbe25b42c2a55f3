"""Listeners that keep what they hear: as a recording, or as an animation."""

from collections.abc import Callable
from pathlib import Path

from ..recordings.events import Header, Move
from ..recordings.writing import RecordingWriter
from ..render.animation import Animation
from ..vision.reading import Reading
from .outcomes import Listener, Outcome
from .privacy import GamePicture


class Recorder(Listener):
    """A folder for each game. If the disk fails, the recording stops and the game goes on.

    A game stays in memory until one of its pictures may be stored.
    """

    keeps_frames = True

    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self._folder, self._say = folder, say
        self._header: Header | None = None  # of the game that is being recorded
        self._writer: RecordingWriter | None = None
        self._unwritten: list[Callable[[RecordingWriter], None]] = []

    def began(self, header: Header) -> None:
        self._header, self._writer, self._unwritten = header, None, []

    def pictured(self, picture: GamePicture, reading: Reading) -> None:
        self._write(lambda writer: writer.add_frame(picture.frame, reading), picture.may_store)

    def moved(self, move: Move) -> None:
        self._write(lambda writer: writer.add_move(move))

    def ended(self, outcome: Outcome) -> None:
        self._write(lambda writer: writer.add_end(outcome.result))

    def _write(self, action: Callable[[RecordingWriter], None], may_begin: bool = False) -> None:
        if not self._header:
            return
        self._unwritten.append(action)
        try:
            if may_begin and not self._writer:
                self._writer = RecordingWriter(self._folder, self._header)
            while self._writer and self._unwritten:
                self._unwritten.pop(0)(self._writer)
        except OSError as cause:
            self._header = None
            self._say(f"This game is no longer recorded: {cause}.")


class Filmer(Listener):
    """Keeps the latest game as an animation."""

    keeps_frames = True

    def __init__(self) -> None:
        self.animation = Animation()

    def began(self, header: Header) -> None:
        self.animation = Animation()

    def pictured(self, picture: GamePicture, reading: Reading) -> None:
        self.animation.add_frame(picture.frame, reading.grid)

    def moved(self, move: Move) -> None:
        self.animation.mark(move.cell, is_safe=move.action == "open")
