"""Saves pictures, pages and replays. Only a file that names sweepbot as its maker is replaced."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, PngImagePlugin

from ..errors import BadFile
from ..files import write_file
from ..replays.evf import is_our_evf
from ..vision.images import DAMAGE, FORMATS

SOFTWARE = "sweepbot"
GENERATOR = b'<meta name="generator" content="sweepbot">'  # a line near the top of a page


@dataclass(frozen=True)
class Destination:
    file: Path
    overwrite: bool = False  # also a file that sweepbot did not write

    def check(self) -> None:
        """Raises BadFile if saving would destroy something of the person's."""
        file = self.file
        try:
            is_free = self.overwrite or not file.is_file() or not file.stat().st_size
            if not is_free and not _is_our_page_or_replay(file) and not _is_our_picture(file):
                raise BadFile(
                    f"{file} exists, and sweepbot may not have written it: "
                    "choose another name, or add --overwrite."
                )
        except OSError as cause:
            raise self._failure(cause) from None

    def write(self, data: bytes) -> None:
        self.check()
        try:
            write_file(self.file, data)
        except OSError as cause:
            raise self._failure(cause) from None

    def _failure(self, cause: OSError) -> BadFile:
        return BadFile(f"{self.file} cannot be saved: {cause.strerror}.")


def save_page(page: str, destination: Destination) -> None:
    destination.write(page.encode())


def save_picture(image: Image.Image, destination: Destination, **options: Any) -> None:
    """In the format that the file's suffix names. The options are Pillow's."""
    kind = FORMATS[destination.file.suffix.lower()]
    try:
        image.save(data := io.BytesIO(), kind, **_metadata(kind), **options)
    except DAMAGE as cause:  # each format has a largest size
        raise BadFile(f"The picture cannot be saved as {kind}: {cause}.") from None
    destination.write(data.getvalue())


def _metadata(kind: str) -> dict[str, Any]:
    """BMP has no place for any."""
    if kind == "PNG":
        (text := PngImagePlugin.PngInfo()).add_text("Software", SOFTWARE)
        return {"pnginfo": text, "compress_level": 3}
    if kind == "GIF":
        return {"comment": SOFTWARE}
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = SOFTWARE
    return {"exif": exif}


def _is_our_picture(file: Path) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            if image.format == "PNG":
                return image.info.get("Software") == SOFTWARE
            if image.format == "GIF":
                return image.info.get("comment") == SOFTWARE.encode()
            return image.getexif().get(ExifTags.Base.Software) == SOFTWARE
    except (Image.DecompressionBombError, *DAMAGE):
        return False


def _is_our_page_or_replay(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(200)
    return GENERATOR in start.splitlines() or is_our_evf(start)
