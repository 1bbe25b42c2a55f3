"""The picture, or the typed board, on the clipboard."""

import io
from contextlib import suppress
from pathlib import Path

import pyperclip
from PIL import Image, ImageGrab

from ..errors import BadFile


def clipboard_board() -> bytes:
    """A picture, or failing that, text of several lines. Either is as the bytes of a file."""
    try:
        return clipboard_image()
    except BadFile:
        with suppress(pyperclip.PyperclipException, UnicodeError):
            if len((text := str(pyperclip.paste())).strip().splitlines()) > 1:
                return text.encode()
        raise


def clipboard_image() -> bytes:
    """As the bytes of a picture file."""
    try:
        image = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise BadFile("Reading the clipboard needs xclip, or wl-clipboard on Wayland.") from None
    except (OSError, Image.DecompressionBombError):
        image = None
    if isinstance(image, list):  # the names of files that were copied in Explorer
        return _first_picture(image)
    if not isinstance(image, Image.Image):
        raise BadFile("There is no picture on the clipboard: snip the board first.")
    image.save(data := io.BytesIO(), "PNG", compress_level=1)
    return data.getvalue()


def _first_picture(names: list[str]) -> bytes:
    for name in names:
        with suppress(OSError, Image.DecompressionBombError), Image.open(name):
            return Path(name).read_bytes()
    raise BadFile("None of the files on the clipboard is a picture that can be read.")
