"""The monitors of macOS, whose captures come in each one's own colours."""

import io
from collections.abc import Iterable

import cv2
import numpy as np
import Quartz
from PIL import Image, ImageCms

from ...frame import Box, Frame
from ..monitors import Monitors
from .pool import pooled

MOST_MONITORS = 32


def displays() -> dict[int, Box]:
    """In points. mss swaps the sides of a turned one, though macOS has done so already."""
    _, numbers, _ = Quartz.CGGetActiveDisplayList(MOST_MONITORS, None, None)
    bounds = {number: Quartz.CGDisplayBounds(number) for number in numbers}
    return {
        number: Box(*map(int, (at.origin.x, at.origin.y, at.size.width, at.size.height)))
        for number, at in bounds.items()
    }


class MacMonitors(Monitors):
    """Captures are in sRGB, as on other systems, but an overlay's paint is left as it is."""

    def __init__(self) -> None:
        import mss.darwin

        mss.darwin.IMAGE_OPTIONS = 0  # or mss takes one pixel for each point of a Retina screen
        self.paint: dict[object, Iterable[Frame]] = {}  # what each overlay may be showing
        super().__init__()

    def _boxes(self) -> list[Box]:
        each = list(displays().values())
        if not each:  # all are asleep
            return super()._boxes()
        left, top = min(box.left for box in each), min(box.top for box in each)
        right, bottom = max(box.right for box in each), max(box.bottom for box in each)
        return [Box(left, top, right - left, bottom - top), *each]

    @pooled()
    def _measure(self) -> None:
        super()._measure()
        self._to_srgb = {self.in_pixels(box): _to_srgb(n) for n, box in displays().items()}

    @pooled()
    def _capture(self, box: Box) -> Frame:
        raw = super()._capture(box)
        frame = Frame(raw.pixels.copy(), raw.origin)
        for monitor, transform in self._to_srgb.items():
            if transform and (part := frame.crop(monitor).pixels).size:
                image = transform.apply(Image.fromarray(cv2.cvtColor(part, cv2.COLOR_BGR2RGB)))
                part[:] = np.asarray(image)[..., ::-1]
        for picture in (picture for recent in self.paint.values() for picture in recent):
            if (shared := picture.box.overlap(frame.box)).area:
                paint, seen = picture.crop(shared).pixels, raw.crop(shared).pixels
                is_paint = (paint[..., 3] > 0) & (paint[..., :3] == seen).all(axis=2)
                frame.crop(shared).pixels[is_paint] = seen[is_paint]
        return frame


def _to_srgb(display: int) -> ImageCms.ImageCmsTransform | None:
    """None for a display with no profile that we can read."""
    data = Quartz.CGColorSpaceCopyICCData(Quartz.CGDisplayCopyColorSpace(display))
    try:
        own = io.BytesIO(bytes(data or b""))
        return ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), "RGB", "RGB")
    except ImageCms.PyCMSError:
        return None
