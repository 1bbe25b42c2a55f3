"""A board on which a person can choose a cell, and correct a cell, the total or a cut side."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk
from typing import Any

from PIL import Image

from ..errors import BadPosition
from ..game.minefile import SYMBOLS
from ..game.position import COVERED, FLAG, MINE, NUMBERS, Position
from ..game.rules import SIDES, Cell
from ..vision.grid import Grid
from .board import BoardView
from .corrections import Corrections
from .drawing import Scene, tile
from .messages import Mark
from .palettes import Palette
from .theme import Draw, Theme
from .widgets import button, choices, frame, label, panel

SMALLEST_CELL, TILE = 18, 22
TYPING_PAUSE_MS = 500  # after which a total counts as typed
_STEPS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_COVERING_KEYS = ("space", "Delete", "BackSpace")
_HOW = "Click a cell, or use the arrow keys. Type 0 to 8, F for a flag, or Space for covered."


class BoardEditor(ttk.Frame):
    """Calls `on_change` whenever its `position` or its `selected` cell has changed."""

    def __init__(self, parent: tk.Misc, theme: Theme, on_change: Callable[[], None]) -> None:
        super().__init__(parent)
        self._theme, self._on_change = theme, on_change
        self.corrections = Corrections(Position((COVERED,)))
        self.selected: Cell | None = None
        self._marks: Mapping[Cell, Mark] = {}
        self._screenshot: tuple[Image.Image, Grid] | None = None
        self._typing: str | None = None

        card = panel(self, theme, 6)
        card.pack(fill="both", expand=True)
        self.view = BoardView(card, theme, SMALLEST_CELL)
        self.view.pack(fill="both", expand=True)
        canvas = self.view.canvas
        canvas.configure(takefocus=True)
        canvas.bind("<Button-1>", self._click)
        canvas.bind("<Key>", self._key)
        canvas.bind("<<TraverseIn>>", lambda _: self.select(self.selected or self._first_cell()))
        self._make_cell_row().pack(fill="x", pady=theme.pad(10, 0))
        self._make_board_row().pack(fill="x", pady=theme.pad(8, 0))
        self._hint = label(self, _HOW, "small", muted=True)
        self._hint.pack(fill="x", pady=theme.pad(8, 0))

    @property
    def position(self) -> Position:
        return self.corrections.position

    def load(
        self,
        position: Position,
        screenshot: tuple[Image.Image, Grid] | None,
        corrected: Position | None = None,
    ) -> None:
        self.corrections, self._screenshot = Corrections(position), screenshot
        self.corrections.change(corrected or position)
        self.selected, self._marks = None, {}
        if screenshot:
            self._views.pack(side="right")
        else:
            self._views.pack_forget()
        self._refresh()
        self.view.canvas.focus_set()

    def show_marks(self, marks: Mapping[Cell, Mark]) -> None:
        self._marks = marks
        self._draw()

    def select(self, cell: Cell | None) -> None:
        self.selected = cell
        self._draw()
        self._on_change()

    def select_doubtful(self) -> None:
        """The next cell that could not be read, row by row."""
        if cells := sorted(self.position.doubtful, key=lambda cell: cell[::-1]):
            later = (c for c in cells if self.selected and c[::-1] > self.selected[::-1])
            self.view.canvas.focus_set()
            self.select(next(later, cells[0]))

    def set_whole(self) -> None:
        self._correct(self.corrections.set_cut, frozenset())

    def switch_view(self) -> None:
        self._view_name.set("tiles" if self._view_name.get() == "screenshot" else "screenshot")

    def focus_total(self) -> None:
        self.total.focus_set()
        self.total.selection_range(0, "end")

    def take_total(self) -> bool:
        """False if what is typed there cannot be one."""
        try:
            self._correct(self.corrections.set_total, self.total.get())
        except BadPosition as error:
            self.total.state(["invalid"])
            self._hint.configure(text=str(error), style="Bad.TLabel")
            return False
        return True

    def undo(self) -> None:
        self._correct(self.corrections.undo)

    def _make_cell_row(self) -> ttk.Frame:
        row, theme = frame(self), self._theme
        label(row, "Cell shows").pack(side="left", padx=theme.pad(0, 8))
        self._tiles = []
        for symbol in NUMBERS + COVERED + FLAG + MINE:
            draw = partial(tile, symbol, theme.px(TILE))
            picture = theme.picture(draw), "disabled", theme.picture(partial(_faded, draw))
            command = partial(self._set_cell, symbol)
            # The keys do the same, so Tab need not stop at each.
            choice = button(row, symbol, command, "Tile.TButton", image=picture, takefocus=False)
            choice.pack(side="left", padx=theme.pad(0, 2))
            self._tiles.append(choice)
        self._view_name = tk.StringVar(self, "screenshot")
        self._view_name.trace_add("write", lambda *_: self._draw())
        names = {"screenshot": "Screenshot", "tiles": "As read"}
        self._views = choices(row, theme, self._view_name, names)
        return row

    def _make_board_row(self) -> ttk.Frame:
        row, theme = frame(self), self._theme
        total = label(row, "Mines in all")
        total.pack(side="left", padx=theme.pad(0, 8))
        self.total = ttk.Entry(row, width=5, font="body")
        self.total.pack(side="left")
        self.total.bind("<KeyRelease>", lambda _: self._take_total_soon())
        for event in ("<Return>", "<FocusOut>"):
            self.total.bind(event, lambda _: self.take_total())
        label(row, "Cut off at").pack(side="left", padx=theme.pad(20, 4))
        self._cut = {side: tk.BooleanVar(self) for side in SIDES}
        for side, variable in self._cut.items():
            choice = ttk.Checkbutton(row, text=side.title(), style="Choice.Toolbutton")
            choice.configure(variable=variable, command=self._take_cut)
            choice.pack(side="left", padx=theme.pad(4, 0))
        self._undo = button(row, "Undo", self.undo)
        self._undo.pack(side="right")
        return row

    def _click(self, event: "tk.Event[Any]") -> None:
        self.view.canvas.focus_set()
        self.select(self.view.cell_at((event.x, event.y)))

    def _key(self, event: "tk.Event[Any]") -> None:
        if step := _STEPS.get(event.keysym):
            cell = self.selected and (self.selected[0] + step[0], self.selected[1] + step[1])
            if (cell := cell or self._first_cell()) in self.position:
                self.select(cell)
        elif event.keysym in _COVERING_KEYS:
            self._set_cell(COVERED)
        elif (typed := event.char.upper()) == "N":
            self.select_doubtful()
        elif typed and typed in SYMBOLS:
            self._set_cell(typed)

    def _first_cell(self) -> Cell:
        """The one that a person most likely wants to ask about."""
        moves = [cell for cell, mark in self._marks.items() if mark.is_move or mark.shape == "safe"]
        return min(moves or self.position.doubtful or [(0, 0)], key=lambda cell: cell[::-1])

    def _set_cell(self, symbol: str) -> None:
        if self.selected:
            self._correct(self.corrections.set_cell, self.selected, symbol)

    def _take_cut(self) -> None:
        sides = frozenset(side for side, variable in self._cut.items() if variable.get())
        self._correct(self.corrections.set_cut, sides)

    def _take_total_soon(self) -> None:
        if self._typing:
            self.after_cancel(self._typing)
        self._typing = self.after(TYPING_PAUSE_MS, self.take_total)

    def _correct(self, change: Callable[..., None], *arguments: object) -> None:
        before = self.position
        change(*arguments)
        if self.position != before:
            self._marks = {}  # they were proved of another position
            self._on_change()
        self._refresh()

    def _refresh(self) -> None:
        position = self.position
        if self.total.get().strip() != (
            total := "" if position.total is None else str(position.total)
        ):
            self.total.delete(0, "end")
            self.total.insert(0, total)
        self.total.state(["!invalid"])
        self._hint.configure(text=_HOW, style="Muted.TLabel")
        for side, variable in self._cut.items():
            variable.set(side in position.cut)
        self._undo.state(["!disabled" if self.corrections.can_undo else "disabled"])
        self._draw()

    def _draw(self) -> None:
        screenshot = self._screenshot if self._view_name.get() == "screenshot" else None
        corrected = self.corrections.cells
        self.view.show(Scene(self.position, self._marks, screenshot, corrected, self.selected))
        for choice in self._tiles:
            choice.state(["!disabled" if self.selected else "disabled"])


def _faded(draw: Draw, palette: Palette) -> Image.Image:
    """Or Tk would stipple it."""
    picture = draw(palette)
    return Image.blend(picture, Image.new("RGB", picture.size, palette.window), 0.55)
