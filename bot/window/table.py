"""A list in columns, on a card."""

import tkinter as tk
from collections.abc import Mapping, Sequence
from tkinter import ttk
from typing import NamedTuple

from .palettes import Palette
from .theme import Theme
from .widgets import Scrollbar


class Column(NamedTuple):
    width: int  # at 100%
    is_figure: bool = False  # and so on the right, and no wider in a wider window


class Table(ttk.Frame):
    """Its rows are known by their places. The arrows, Page Up and Down, Home and End choose one."""

    def __init__(self, parent: tk.Misc, theme: Theme, columns: Mapping[str, Column]) -> None:
        super().__init__(parent, style="Card.TFrame")
        self.tree = tree = ttk.Treeview(self, columns=list(columns), show="headings", height=1)
        tree.configure(selectmode="browse")
        for name, (width, is_figure) in columns.items():
            tree.heading(name, text=name, anchor="e" if is_figure else "w")
            tree.column(name, width=theme.px(width), anchor="e" if is_figure else "w")
            tree.column(name, stretch=not is_figure)
        bar = Scrollbar(self, command=tree.yview, takefocus=False)
        tree.configure(yscrollcommand=bar.set)
        tree.grid(row=0, column=0, sticky="nsew")
        bar.grid(row=0, column=1, sticky="ns", padx=theme.pad(4, 0))
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self.count = 0
        tree.bind("<Home>", lambda _: self.choose(0))
        tree.bind("<End>", lambda _: self.choose(self.count))
        for key, pages in (("<Prior>", -1), ("<Next>", 1)):
            tree.bind(key, lambda _, by=pages: self._turn_page(by))  # type: ignore[misc]
        tree.bind("<Configure>", lambda _: self.after_idle(self._keep_in_view))
        theme.follow(self._recolour)

    @property
    def chosen(self) -> int | None:
        return next(map(int, self.tree.selection()), None)

    def clear(self) -> None:
        self.tree.delete(*self.tree.get_children())
        self.count = 0

    def add(self, values: Sequence[str], is_marked: bool = False) -> None:
        self.tree.insert("", "end", str(self.count), values=list(values), tags="marked" * is_marked)
        self.count += 1

    def choose(self, place: int) -> None:
        """Or the nearest that there is."""
        if self.count:
            row = str(max(0, min(place, self.count - 1)))
            self.tree.selection_set(row)
            self.tree.focus(row)
            self.tree.see(row)

    def _keep_in_view(self) -> None:
        if (place := self.chosen) is not None:
            self.tree.see(str(place))

    def _turn_page(self, by: int) -> str:
        first, last = self.tree.yview()
        self.choose((self.chosen or 0) + by * max(1, int((last - first) * self.count) - 1))
        return "break"

    def _recolour(self, palette: Palette) -> None:
        self.tree.tag_configure("marked", foreground=palette.bad)
