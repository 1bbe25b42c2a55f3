"""Lets a person draw a box on a picture, or on the screen, by mouse or by keys."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from typing import Any

from PIL import Image, ImageEnhance

from ..frame import Box, Point
from .messages import Screen
from .palettes import DARK
from .theme import Theme, photo_data

SMALLEST_BOX = 8  # pixels; anything less was a click
SETTLE_MS = 250  # for the main window to come back and take the focus, which must be first
KEYS = "By keys: arrows move, Shift+arrows move finely, and Space sets each corner."
_STEPS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_SHIFT = 1


class BoxCanvas(tk.Canvas):
    """Calls `then` with each box that is drawn, in the picture's own pixels."""

    def __init__(self, parent: tk.Misc, theme: Theme, then: Callable[[Box], object]) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0, takefocus=True)
        self._theme, self._then = theme, then
        self._picture: Image.Image | None = None
        self._shown = Box(0, 0, 1, 1)  # where the picture lies on the canvas
        self._start: Point | None = None
        self._point: Point = 0, 0
        self._photo = tk.PhotoImage(master=self)
        self.configure(cursor="crosshair")
        self.bind("<Configure>", lambda _: self.show(self._picture))
        self.bind("<Button-1>", self._press)
        self.bind("<B1-Motion>", lambda event: self._move((event.x, event.y)))
        self.bind("<ButtonRelease-1>", self._release)
        self.bind("<Key>", self._key)

    def show(self, picture: Image.Image | None) -> None:
        self._picture, self._start = picture, None
        self.delete("picture", "box")
        if not picture:
            return
        width, height = self.winfo_width(), self.winfo_height()
        zoom = min(width / picture.width, height / picture.height, 2 * self._theme.scale)
        size = max(1, round(zoom * picture.width)), max(1, round(zoom * picture.height))
        self._shown = Box((width - size[0]) // 2, (height - size[1]) // 2, *size)
        self._point = self._shown.centre
        data = photo_data(picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2))
        self._photo.configure(data=data, width=size[0], height=size[1])
        self.tag_lower(
            self.create_image(*self._shown[:2], image=self._photo, anchor="nw", tags="picture")
        )

    def _press(self, event: "tk.Event[Any]") -> None:
        self.focus_set()
        self._start = self._inside((event.x, event.y))

    def _release(self, event: "tk.Event[Any]") -> None:
        self._move((event.x, event.y))
        self._finish()

    def _key(self, event: "tk.Event[Any]") -> None:
        if step := _STEPS.get(event.keysym):
            far = 1 if int(event.state) & _SHIFT else self._theme.px(16)
            self._move((self._point[0] + far * step[0], self._point[1] + far * step[1]))
        elif event.keysym == "space" and self._start:
            self._finish()
        elif event.keysym == "space":
            self._start = self._point
            self._move(self._point)

    def _inside(self, point: Point) -> Point:
        box = self._shown
        return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)

    def _move(self, point: Point) -> None:
        self._point = x, y = self._inside(point)
        self.delete("box")
        reach = self._theme.px(12)
        for colour, width in (("black", self._theme.px(4)), (DARK.accent, self._theme.px(2))):
            if self._start and self._start != self._point:
                self.create_rectangle(*self._start, x, y, outline=colour, width=width, tags="box")
            else:
                self.create_line(x - reach, y, x + reach, y, fill=colour, width=width, tags="box")
                self.create_line(x, y - reach, x, y + reach, fill=colour, width=width, tags="box")

    def _finish(self) -> None:
        start, self._start = self._start, None
        if not (start and self._picture):
            return
        (left, right), (top, bottom) = (
            sorted(
                round((point[n] - self._shown[n]) * self._picture.size[n] / self._shown[n + 2])
                for point in (start, self._point)
            )
            for n in (0, 1)
        )
        if min(right - left, bottom - top) >= SMALLEST_BOX:
            self._then(Box(left, top, right - left, bottom - top))


class Snipper(tk.Toplevel):
    """A still picture of the screen, laid over it. Calls `then` once, with a box or with None."""

    def __init__(
        self,
        root: tk.Tk,
        theme: Theme,
        screen: Screen,
        monitor: Box,
        then: Callable[[Box | None], object],
    ) -> None:
        super().__init__(root, class_=root.winfo_class())
        self._then, box = then, screen.units
        self.overrideredirect(True)
        self.geometry(f"{box.width}x{box.height}+{box.left}+{box.top}")
        self.attributes("-topmost", True)
        canvas = BoxCanvas(self, theme, self._end)
        canvas.pack(fill="both", expand=True)
        canvas.show(ImageEnhance.Brightness(screen.picture).enhance(0.75))
        middle, top = monitor.centre[0] - box.left, monitor.top - box.top + theme.px(24)
        text = f"Drag a box round the board. Esc cancels.\n{KEYS}"
        words = canvas.create_text(middle, top, text=text, anchor="n", justify="center")
        canvas.itemconfigure(words, fill=DARK.text, font="body")
        left, top, right, bottom = canvas.bbox(words)
        x, y = theme.pad(16, 10)
        canvas.create_rectangle(left - x, top - y, right + x, bottom + y, fill=DARK.window, width=0)
        canvas.tag_raise(words)
        for event in ("<Escape>", "<Button-2>", "<Button-3>"):
            canvas.bind(event, lambda _: self._end(None))
        self._timer = self.after(SETTLE_MS, self._take_keys, canvas)

    def _take_keys(self, canvas: BoxCanvas) -> None:
        """X11 gives no focus to a window that has no frame, so there it grabs the keyboard."""
        self.lift()
        canvas.focus_force()
        if self.tk.call("tk", "windowingsystem") == "x11":
            with contextlib.suppress(tk.TclError):  # another program has; the mouse still works
                self.grab_set_global()

    def _end(self, box: Box | None) -> None:
        self.after_cancel(self._timer)
        self.destroy()
        self._then(box)
