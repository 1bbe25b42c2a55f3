"""Image files."""

import warnings
from os import PathLike
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from ..errors import BadFile, TooLarge
from ..frame import Pixels

MOST_PIXELS = 100_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")

ImageFile = str | PathLike[str] | BinaryIO


def load_image(file: ImageFile) -> Pixels:
    """An image's pixels. Its size is checked before it is decoded."""
    too_large = TooLarge(f"The image is past the limit of {MOST_PIXELS // 10**6} megapixels.")
    quietly = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    try:
        with quietly, Image.open(file) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return cv2.cvtColor(np.asarray(image.convert("RGBA")), cv2.COLOR_RGBA2BGR)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadFile("The file is not an image.") from None
    except (OSError, SyntaxError) as cause:  # Pillow calls a damaged PNG a syntax error
        reason = getattr(cause, "strerror", None) or cause
        raise BadFile(f"The image cannot be read: {reason}.") from None


def to_pillow(pixels: Pixels) -> Image.Image:
    return Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))


def save_image(pixels: Pixels, file: PathLike[str]) -> None:
    to_pillow(pixels).save(file, compress_level=3)


def save_picture(pixels: Pixels, file: PathLike[str]) -> None:
    """`save_image`, to a place that the person has named."""
    try:
        save_image(pixels, file)
    except (OSError, ValueError) as cause:
        raise BadFile(f"The picture cannot be saved as {file}: {cause}.") from None


def is_image(data: bytes) -> bool:
    """By its first bytes, as for standard input, which has no name to go by."""
    return (
        data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF"))
        or data[:2] + data[6:10] == b"BM\0\0\0\0"
    )
