"""A screenshot as people really bring it."""

import io

import numpy as np
from PIL import Image


def _saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def _rescaled(image, by):
    return _saved(image.resize((round(image.width * by), round(image.height * by))), "PNG")


def _with_a_clear_margin(image):
    """As a window with its shadow is saved."""
    sheet = Image.new("RGBA", (image.width + 60, image.height + 60))
    sheet.paste(image, (30, 30))
    return _saved(sheet, "PNG")


def _at_night(image):
    return _saved(Image.fromarray((np.asarray(image) * (1, 0.85, 0.65)).astype(np.uint8)), "PNG")


DISGUISES = {
    "jpeg": lambda image: _saved(image, "JPEG", quality=85),
    "bmp": lambda image: _saved(image, "BMP"),
    "webp": lambda image: _saved(image, "WEBP", quality=85),
    "transparent": _with_a_clear_margin,
    "125%": lambda image: _rescaled(image, 1.25),
    "150%": lambda image: _rescaled(image, 1.5),
    "tinted": _at_night,
}
