"""A picture above all windows. It is cut to shape, not blended, so it needs no compositor.

The picture is the window's background, which the X server paints in the same step as it changes
the shape. So nothing flashes, and there are no events to answer.
"""

from typing import Any

import numpy as np
from Xlib import X, Xatom
from Xlib.protocol import rq

from ...frame import Frame, Pixels, Point

_BOUNDING, _INPUT = 0, 2  # kinds of shape
_LONGEST_REQUEST = 200_000  # bytes
_Request: Any = rq.Request


class _SetShape(_Request):  # type: ignore[misc]
    """ShapeMask. The one in python3-xlib refuses an input shape."""

    _request = rq.Struct(
        rq.Card8("opcode"),
        rq.Opcode(2),
        rq.RequestLength(),
        rq.Pad(1),  # the operation, where 0 is to replace the shape
        rq.Card8("kind"),
        rq.Pad(2),
        rq.Window("window"),
        rq.Pad(4),  # no offset
        rq.Pixmap("bitmap"),
    )


def can_overlay(display: Any) -> bool:
    """It takes shaped windows, and pixels that are laid out as ours are."""
    is_little_endian = display.display.info.image_byte_order == X.LSBFirst
    return all(
        [display.has_extension("SHAPE"), display.screen().root_depth == 24, is_little_endian]
    )


class X11Overlay:
    def __init__(self, display: Any) -> None:
        self._display = display
        root = display.screen().root
        self._depth, visual = _pixel_format(display)
        self._window = window = root.create_window(
            *(0, 0, 1, 1, 0, self._depth, X.InputOutput, visual),
            colormap=root.create_colormap(visual, X.AllocNone),
            border_pixel=0,
            override_redirect=True,  # so no window manager gives it the focus or a frame
        )
        window.set_wm_class("sweepbot-overlay", "sweepbot-overlay")
        # A shadow would darken the board. Some compositors go by these, and others by the depth.
        kind = display.get_atom("_NET_WM_WINDOW_TYPE_DND")
        window.change_property(display.get_atom("_NET_WM_WINDOW_TYPE"), Xatom.ATOM, 32, [kind])
        window.change_property(display.get_atom("_COMPTON_SHADOW"), Xatom.CARDINAL, 32, [0])
        self._shape(_INPUT, np.zeros((1, 1), bool))
        self.hide()

    def close(self) -> None:
        self._window.destroy()
        self._display.sync()

    def show(self, picture: Frame) -> None:
        is_painted = picture.pixels[..., 3] > 0
        if not is_painted.any():
            return self.hide()
        left, top, width, height = picture.box
        background = self._window.create_pixmap(width, height, self._depth)
        # Only the part with paint on it is sent: the rest is never seen.
        ys, xs = np.flatnonzero(is_painted.any(axis=1)), np.flatnonzero(is_painted.any(axis=0))
        part = picture.pixels[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
        _put(background, part, (int(xs[0]), int(ys[0])), part.shape[1], self._depth)
        self._window.change_attributes(background_pixmap=background)
        background.free()
        self._shape(_BOUNDING, is_painted)
        self._window.configure(x=left, y=top, width=width, height=height, stack_mode=X.Above)
        self._window.clear_area()
        self._window.map()
        self._display.sync()
        return None

    def move(self, origin: Point) -> None:
        self._window.configure(x=origin[0], y=origin[1], stack_mode=X.Above)
        self._display.sync()

    def hide(self) -> None:
        """By an empty shape, since compositors fade a window that is unmapped."""
        self._shape(_BOUNDING, np.zeros((1, 1), bool))
        self._display.sync()

    def _shape(self, kind: int, mask: Pixels) -> None:
        height, width = mask.shape
        bitmap = self._window.create_pixmap(width, height, 1)
        rows = np.packbits(np.pad(mask, ((0, 0), (0, -width % 32))), axis=1, bitorder="little")
        _put(bitmap, rows, (0, 0), width, 1)
        connection = self._display.display
        opcode = connection.get_extension_major("SHAPE")
        _SetShape(display=connection, opcode=opcode, kind=kind, window=self._window, bitmap=bitmap)
        bitmap.free()


def _pixel_format(display: Any) -> tuple[int, int]:
    """A depth and a visual: with alpha under a compositor, and else the screen's own."""
    screen = display.screen()
    if display.get_selection_owner(display.get_atom(f"_NET_WM_CM_S{display.get_default_screen()}")):
        for allowed in screen.allowed_depths:
            if allowed.depth == 32 and allowed.visuals:
                return 32, allowed.visuals[0].visual_id
    return screen.root_depth, screen.root_visual


def _put(pixmap: Any, rows: Pixels, origin: Point, width: int, depth: int) -> None:
    pen, step = pixmap.create_gc(), max(1, _LONGEST_REQUEST // rows[0].nbytes)
    for y in range(0, len(rows), step):
        band = rows[y : y + step]
        place = origin[0], origin[1] + y, width, len(band)
        pixmap.put_image(pen, *place, X.ZPixmap, depth, 0, band.tobytes())
    pen.free()
