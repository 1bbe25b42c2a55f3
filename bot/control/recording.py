"""Listeners that keep what they hear: as a recording, or as an animation."""

from collections.abc import Callable
from pathlib import Path

from ..frame import Frame
from ..recordings.events import Header, Move
from ..recordings.writing import RecordingWriter
from ..render.animation import Animation
from ..vision.reading import Reading
from .outcomes import Listener, Outcome


class Recorder(Listener):
    """A folder for each game. If the disk fails, the recording stops and the game goes on."""

    keeps_frames = True

    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self._folder, self._say = folder, say
        self._writer: RecordingWriter | None = None

    def began(self, header: Header) -> None:
        try:
            self._writer = RecordingWriter(self._folder, header)
        except OSError as cause:
            self._give_up(cause)

    def saw(self, frame: Frame, reading: Reading) -> None:
        self._write(lambda writer: writer.add_frame(frame, reading))

    def moved(self, move: Move) -> None:
        self._write(lambda writer: writer.add_move(move))

    def ended(self, outcome: Outcome) -> None:
        self._write(lambda writer: writer.add_end(outcome.result))

    def _write(self, action: Callable[[RecordingWriter], None]) -> None:
        try:
            if self._writer:
                action(self._writer)
        except OSError as cause:
            self._give_up(cause)

    def _give_up(self, cause: OSError) -> None:
        self._writer = None
        self._say(f"This game is no longer recorded: {cause}.")


class Filmer(Listener):
    """Keeps the latest game as an animation."""

    keeps_frames = True

    def __init__(self) -> None:
        self.animation = Animation()

    def began(self, header: Header) -> None:
        self.animation = Animation()

    def saw(self, frame: Frame, reading: Reading) -> None:
        self.animation.add_frame(frame, reading.grid)

    def moved(self, move: Move) -> None:
        self.animation.mark(move.cell, is_safe=move.action == "open")
