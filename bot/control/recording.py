"""Links that keep the events which pass through them: as a recording, or as an animation."""

from pathlib import Path

from ..events import BoardSeen, Event, GameBegan, GameEnded, Link, Message, Moved, Notice
from ..recordings.writing import RecordingWriter
from ..render.animation import Animation


class Relay:
    def __init__(self, link: Link) -> None:
        self._link, self.is_attended = link, link.is_attended

    def receive(self) -> Message | None:
        return self._link.receive()


class Recorder(Relay):
    """A folder for each game. If the disk fails, the recording stops and the game goes on.

    A game stays in memory until one of its pictures may be stored.
    """

    def __init__(self, link: Link, folder: Path) -> None:
        super().__init__(link)
        self._folder = folder
        self._writer: RecordingWriter | None = None
        self._unwritten: list[Event] | None = None  # None while nothing is being recorded

    def send(self, event: Event) -> None:
        if isinstance(event, GameBegan):
            self._writer, self._unwritten = None, []
        if self._unwritten is not None and isinstance(
            event, GameBegan | BoardSeen | Moved | GameEnded
        ):
            self._unwritten.append(event)
            if self._writer or (isinstance(event, BoardSeen) and event.may_store):
                self._write(self._unwritten)
        self._link.send(event)

    def _write(self, events: list[Event]) -> None:
        try:
            for event in events:
                if isinstance(event, GameBegan):
                    self._writer = RecordingWriter(self._folder, event.header)
                assert self._writer
                if isinstance(event, BoardSeen):
                    self._writer.add_position(event.reading, event.picture)
                elif isinstance(event, Moved):
                    self._writer.add_move(event.move)
                elif isinstance(event, GameEnded):
                    self._writer.add_end(event.result)
            events.clear()
        except OSError as cause:
            self._unwritten = None
            self._link.send(Notice("recording_failed", str(cause)))


class Filmer(Relay):
    """Keeps the latest game as an animation."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.animation = Animation()

    def send(self, event: Event) -> None:
        if isinstance(event, GameBegan):
            self.animation = Animation()
        elif isinstance(event, BoardSeen):
            self.animation.add_frame(event.picture, event.reading.grid)
        elif isinstance(event, Moved):
            self.animation.mark(event.move.cell, is_safe=bool(event.move.opens))
        self._link.send(event)
