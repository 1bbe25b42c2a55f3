"""A widget that shows a board as large as it can, and scrolls one that is too large."""

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Any

from ..frame import Box, Point
from ..game.rules import Cell
from .drawing import Scene, draw_board
from .palettes import Palette
from .theme import Theme, photo_data
from .widgets import Scrollbar

MARGIN, LARGEST_CELL = 20, 52


class BoardView(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, smallest_cell: int) -> None:
        super().__init__(parent, style="Card.TFrame")
        self._theme, self.smallest_cell = theme, smallest_cell  # at 100%
        self.scene: Scene | None = None
        self._cells, self._side, self._corner = Box(0, 0, 0, 0), 1, (0, 0)
        self._wanted: Cell | None = None  # to be brought into view
        self._is_due = False
        self.canvas = canvas = tk.Canvas(self, width=1, height=1, highlightthickness=0)
        self._photo = tk.PhotoImage(master=self)
        self._item = canvas.create_image(0, 0, anchor="nw")
        self._bars = (
            Scrollbar(self, orient="horizontal", command=partial(self._scroll, 0), takefocus=False),
            Scrollbar(self, orient="vertical", command=partial(self._scroll, 1), takefocus=False),
        )
        canvas.grid(row=0, column=0, sticky="nsew")
        for bar, row, sticky in zip(self._bars, (1, 0), ("ew", "ns"), strict=True):
            bar.grid(row=row, column=1 - row, sticky=sticky)
            bar.grid_remove()
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        canvas.bind("<Configure>", lambda _: self._draw_soon())
        for wheel in ("MouseWheel", "Button-4", "Button-5"):
            canvas.bind(f"<{wheel}>", partial(self._wheel, 1))
            canvas.bind(f"<Shift-{wheel}>", partial(self._wheel, 0))
        theme.follow(self._recolour)

    def show(self, scene: Scene | None) -> None:
        before, self.scene = self.scene, scene
        if scene and _interest(scene) != (before and _interest(before)):
            self._wanted = _interest(scene)
        self._draw_soon()

    def cell_at(self, point: Point) -> Cell | None:
        x, y = ((point[n] - self._corner[n]) // self._side + self._cells[n] for n in (0, 1))
        return (x, y) if self.scene and self._cells.contains((x, y)) else None

    def cell_box(self, cell: Cell) -> Box:
        """On the canvas."""
        x, y = (self._corner[n] + (cell[n] - self._cells[n]) * self._side for n in (0, 1))
        return Box(x, y, self._side, self._side)

    def _recolour(self, palette: Palette) -> None:
        self.canvas.configure(background=palette.card)
        self._draw_soon()

    def _draw_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self.after_idle(self._draw)

    def _draw(self) -> None:
        self._is_due, scene, margin = False, self.scene, self._theme.px(MARGIN)
        room = self.canvas.winfo_width() - 2 * margin, self.canvas.winfo_height() - 2 * margin
        smallest = self._theme.px(self.smallest_cell)
        if not scene or min(room) < smallest:
            self.canvas.itemconfigure(self._item, image="")
            return
        size = scene.position.width, scene.position.height
        fitting = min(room[0] // size[0], room[1] // size[1], self._theme.px(LARGEST_CELL))
        self._side = side = max(smallest, fitting)
        shown, first = [min(size[n], room[n] // side) for n in (0, 1)], list(self._cells[:2])
        for n in (0, 1):
            if self._wanted:
                at, beyond = self._wanted[n], shown[n] // 4
                first[n] = min(max(first[n], at + beyond + 1 - shown[n]), at - beyond)
            first[n] = max(0, min(first[n], size[n] - shown[n]))
            self._bars[n].set(first[n] / size[n], (first[n] + shown[n]) / size[n])
        self._cells, self._wanted = Box(*first, *shown), None
        left, top = ((room[n] - shown[n] * side) // 2 for n in (0, 1))
        self._corner = left + margin, top + margin
        picture = draw_board(scene, self._cells, side, margin, self._theme.palette)
        self._photo.configure(data=photo_data(picture), width=picture.width, height=picture.height)
        self.canvas.itemconfigure(self._item, image=self._photo)
        self.canvas.coords(self._item, left, top)

    def _scroll(self, axis: int, how: str, amount: str, unit: str = "units") -> None:
        if not self.scene:
            return
        if how == "moveto":
            length = self.scene.position.height if axis else self.scene.position.width
            by = round(float(amount) * length) - self._cells[axis]
        else:
            by = int(amount) * (self._cells[axis + 2] if unit == "pages" else 1)
        self._cells = self._cells.moved((0, by) if axis else (by, 0))
        self._draw()

    def _wheel(self, axis: int, event: "tk.Event[Any]") -> None:
        self._scroll(axis, "scroll", "-3" if event.num == 4 or event.delta > 0 else "3")


def _interest(scene: Scene) -> Cell | None:
    """The cell that should be in view."""
    moves = (cell for cell, mark in scene.marks.items() if mark.is_move)
    safe = (cell for cell, mark in scene.marks.items() if mark.shape == "safe")
    return scene.selected or next(moves, None) or min(safe, default=None)
