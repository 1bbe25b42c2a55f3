"""Keeps the pictures behind a failure, unasked, so that it can become a test."""

import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from ..frame import Frame, Pixels
from ..profiles.library import user_folder
from ..recordings.writing import save_frame
from ..vision.images import save_image
from ..vision.reading import Reading


def keep_picture(frame: Frame, marked: Pixels | None = None, occasion: str = "unreadable") -> str:
    """Saves a frame, and a copy with our marks on it. Returns a sentence that says where."""
    try:
        file = new_folder(occasion) / "screen.png"
        save_image(frame.pixels, file)
        if marked is not None:
            save_image(marked, file := file.with_name("reading.png"))
    except (OSError, ValueError) as cause:
        return f"The picture could not be saved: {cause}."
    return f"The picture is in {file}"


def keep_last_frames(frames: Iterable[tuple[Frame, Reading]]) -> str:
    """Returns a sentence that says where they are."""
    try:
        folder = new_folder("explosion")
        for number, (frame, reading) in enumerate(frames):
            save_frame(folder, number, frame, reading)
    except OSError as cause:
        return f"The last frames could not be saved: {cause}."
    return f"The last frames are in {folder}"


def new_folder(occasion: str) -> Path:
    pictures = user_folder() / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=f"{time.strftime('%Y-%m-%d')}-{occasion}-", dir=pictures))
