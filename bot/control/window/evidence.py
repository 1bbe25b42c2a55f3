"""Keeps the pictures behind a failure, unasked, so that it can become a test."""

import contextlib
import re
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from ...events import BoardSeen, Saved
from ...files import user_folder
from ...recordings.writing import save_frame
from ...render.picture import draw_reading
from ...vision.images import save_image
from ...vision.reading import Reading
from .privacy import GamePicture

MOST_FOLDERS = 20
SHEET = "learned.png"  # of a profile's templates
# Folders with any other name, or with any other file in them, are the person's to delete.
_OUR_FOLDER = re.compile(r"\d{4}-\d\d-\d\d-[a-z]+\.(\d+)")
_OUR_FILE = re.compile(r"(screen|reading|learned)\.png|game\.gif|\d{4}\.(png|mine)")


def keep_picture(
    picture: GamePicture, reading: Reading | None = None, occasion: str = "unreadable"
) -> Saved:
    """Saves a picture, and a copy with a reading drawn on it."""
    if not picture.may_store:
        return Saved()
    try:
        file = new_folder(occasion) / "screen.png"
        save_image(picture.frame.pixels, file)
        if reading:
            save_image(draw_reading(picture.frame, reading), file := file.with_name("reading.png"))
    except OSError as cause:
        return Saved(error=str(cause))
    return Saved(file)


def keep_last_frames(frames: Iterable[BoardSeen]) -> Saved:
    if not (kept := [seen for seen in frames if seen.may_store]):
        return Saved()
    try:
        folder = new_folder("explosion")
        for number, seen in enumerate(kept):
            save_frame(folder, number, seen.picture, seen.reading)
    except OSError as cause:
        return Saved(error=str(cause))
    return Saved(folder)


def new_folder(occasion: str) -> Path:
    """Makes room for it by deleting the oldest. Numbers give the order, since clocks get reset."""
    pictures = user_folder() / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    while True:
        names = (_OUR_FOLDER.fullmatch(entry.name) for entry in pictures.iterdir())
        earlier = sorted((int(name[1]), pictures / name[0]) for name in names if name)
        number = earlier[-1][0] + 1 if earlier else 1
        folder = pictures / f"{time.strftime('%Y-%m-%d')}-{occasion}.{number}"
        with contextlib.suppress(FileExistsError):  # a bot on another screen was quicker
            folder.mkdir(mode=0o700)
            break
    for old in [old for _, old in earlier if _holds_only_ours(old)][: 1 - MOST_FOLDERS]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _holds_only_ours(folder: Path) -> bool:
    try:
        return all(_OUR_FILE.fullmatch(file.name) for file in folder.iterdir())
    except OSError:
        return False
