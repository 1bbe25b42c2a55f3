"""Image files."""

import contextlib
import io
import struct
import warnings
from os import PathLike
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from ..errors import BadArgument, BadFile, TooLarge
from ..files import write_file
from ..frame import Pixels

MOST_PIXELS = 100_000_000
FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
SUFFIXES = tuple(FORMATS)
# What Pillow raises for a damaged file.
DAMAGE = OSError, SyntaxError, ValueError, TypeError, EOFError, struct.error

_BYTES = bytes | bytearray | memoryview
ImageSource = str | PathLike[str] | BinaryIO | bytes | Image.Image | NDArray[np.uint8]


def load_image(source: ImageSource) -> Pixels:
    """An image, or its first frame, as a viewer shows it. Its size is checked before decoding."""
    _check_kind(source)
    try:
        with warnings.catch_warnings(action="ignore"), _opened(source) as image:
            if image.width * image.height <= MOST_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return cv2.cvtColor(np.asarray(_in_srgb(image)), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        raise BadFile("The file is not an image.") from None
    except DAMAGE as cause:
        reason = getattr(cause, "strerror", None) or str(cause)
        if "MAX_TEXT" in reason:
            reason = "it holds too much text or other metadata, so save a copy without that"
        raise BadFile(f"The image cannot be read: {reason}.") from None
    raise TooLarge(f"The image is past the limit of {MOST_PIXELS // 10**6} megapixels.")


def _check_kind(source: object) -> None:
    if isinstance(source, np.ndarray):
        if source.dtype != np.uint8 or source.shape[2:] not in ((3,), (4,)) or not source.size:
            raise BadArgument(
                "An array must be rows x columns x RGB, as uint8, "
                f"not {source.shape} as {source.dtype}."
            )
    elif not isinstance(source, str | PathLike | _BYTES | Image.Image) and not hasattr(
        source, "read"
    ):
        raise BadArgument(
            "An image must be a path, a binary file, bytes, a Pillow image or an RGB array, "
            f"not a {type(source).__name__}."
        )


def _opened(source: ImageSource) -> Image.Image:
    """The caller's own image is neither turned nor closed."""
    if isinstance(source, np.ndarray):
        return Image.fromarray(source)
    if isinstance(source, Image.Image):
        return source.copy()
    return Image.open(io.BytesIO(source) if isinstance(source, _BYTES) else source)


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray(cv2.convertScaleAbs(np.asarray(image, np.uint16), alpha=1 / 257))
    if image.mode not in ("RGB", "CMYK"):
        image = image.convert("L" if image.mode in ("1", "L", "LA") else "RGB")
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError):  # a viewer ignores a broken profile too
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")


def is_image(data: bytes) -> bool:
    """By its content, as for standard input, which has no name to go by."""
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.open(io.BytesIO(data), formats=list(FORMATS.values()))
    except OSError:
        return False
    except (Image.DecompressionBombError, *DAMAGE):
        pass  # `load_image` will name the fault
    return True


def to_pillow(pixels: Pixels) -> Image.Image:
    return Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))


def encode_image(pixels: Pixels) -> bytes:
    """As a PNG that does not name sweepbot: a screenshot must never pass for a drawing of ours."""
    to_pillow(pixels).save(data := io.BytesIO(), "PNG", compress_level=3)
    return data.getvalue()


def save_image(pixels: Pixels, file: PathLike[str]) -> None:
    write_file(file, encode_image(pixels))
