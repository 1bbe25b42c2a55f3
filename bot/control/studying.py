"""`calibrate NAME IMAGE...`: learns a skin from screenshots."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import NoBoard, SweepbotError
from ..frame import Frame
from ..profiles.profile import Profile
from ..profiles.saving import drafting
from ..recordings.loading import load_label
from ..vision.board import UNKNOWN_CLIENT, BoardReader
from ..vision.cutting import Sample, samples_of
from ..vision.images import load_image
from ..vision.reader import Hints, Unclear, grids_in, read_board
from .lessons import Lessons, ask_about_look
from .person import Prompt


def study(name: str, images: list[Path], prompt: Prompt) -> Lessons:
    """Saves the profile only if every image can be used."""
    lessons = Lessons(Profile(name, needs_flags=True, pace=UNKNOWN_CLIENT.pace))
    for image in images:
        try:
            has_label = image.with_suffix(".mine").exists()
            lessons.samples += (
                labelled_samples(image) if has_label else _read_samples(image, prompt)
            )
        except SweepbotError as cause:
            error = SweepbotError(f"{image}: {cause} No profile was saved.")
            error.code = cause.code
            raise error from None
    with drafting(name) as draft:
        lessons.write(draft)
    return lessons


def labelled_samples(image: Path) -> Iterator[Sample]:
    frame, label = Frame(load_image(image)), load_label(image)
    if not (grids := grids_in(frame, Hints(size=(label.width, label.height)))):
        raise NoBoard(f"It shows no {label.width}x{label.height} grid, as its label says it does.")
    return samples_of(frame, grids[0], label)


def _read_samples(image: Path, prompt: Prompt) -> Iterator[Sample]:
    frame = Frame(load_image(image))
    if not (grids := grids_in(frame, Hints())):
        raise NoBoard("It shows no grid.")
    reader = BoardReader(grids[0], ())
    while True:
        try:
            return samples_of(frame, reader.grid, read_board(reader, frame, Hints())[1].position)
        except Unclear as refusal:
            reading = refusal.reading
            if not reading.doubtful or not (answer := ask_about_look(prompt, frame, reading)):
                raise Unclear("It cannot be read: put a .mine label beside it.", reading) from None
            reader.learn(frame, [answer[0]], answer[1])
