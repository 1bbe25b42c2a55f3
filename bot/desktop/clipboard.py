"""The picture on the clipboard."""

import io

from PIL import Image, ImageGrab

from ..errors import BadFile


def clipboard_image() -> bytes:
    """As a PNG file."""
    try:
        image = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise BadFile("Reading the clipboard needs xclip, or wl-clipboard on Wayland.") from None
    except (OSError, Image.DecompressionBombError):
        image = None
    if not isinstance(image, Image.Image):
        raise BadFile("There is no picture on the clipboard: snip the board first.")
    image.save(data := io.BytesIO(), "PNG", compress_level=1)
    return data.getvalue()
