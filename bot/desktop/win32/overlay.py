"""A layered window, which Windows paints by itself from the last picture that it was given."""

from ctypes import byref
from ctypes.wintypes import POINT, SIZE

import numpy as np

from ...frame import Frame, Point
from .api import gdi, user

TITLE = "sweepbot overlay"
# Topmost, click-through, kept off the task bar, layered, and never activated.
EXTENDED_STYLE = 0x8 | 0x20 | 0x80 | 0x80000 | 0x8000000
WS_POPUP, HWND_TOPMOST, ULW_ALPHA = 0x80000000, -1, 2
KEEP_SIZE_AND_FOCUS, SHOW = 0x1 | 0x10, 0x40
BY_EACH_PIXELS_ALPHA = bytes([0, 0, 255, 1])  # a BLENDFUNCTION


class Win32Overlay:
    def __init__(self) -> None:
        self._window = user.CreateWindowExW(
            EXTENDED_STYLE, "STATIC", TITLE, WS_POPUP, 0, 0, 1, 1, *[None] * 4
        )

    def close(self) -> None:
        user.DestroyWindow(self._window)

    def show(self, picture: Frame) -> None:
        left, top, width, height = picture.box
        # Colours count as already multiplied by their alpha.
        pixels = picture.pixels * (picture.pixels[..., 3:] > 0)
        canvas = gdi.CreateCompatibleDC(None)
        bitmap = gdi.CreateBitmap(width, height, 1, 32, pixels.tobytes())
        gdi.SelectObject(canvas, bitmap)
        place, size, start = byref(POINT(left, top)), byref(SIZE(width, height)), byref(POINT())
        user.UpdateLayeredWindow(
            self._window, None, place, size, canvas, start, 0, BY_EACH_PIXELS_ALPHA, ULW_ALPHA
        )
        gdi.DeleteDC(canvas)
        gdi.DeleteObject(bitmap)
        self.move(picture.origin)

    def move(self, origin: Point) -> None:
        user.SetWindowPos(self._window, HWND_TOPMOST, *origin, 0, 0, KEEP_SIZE_AND_FOCUS | SHOW)

    def hide(self) -> None:
        """By an empty picture, since Windows may fade a window that is hidden."""
        self.show(Frame(np.zeros((1, 1, 4), np.uint8)))
