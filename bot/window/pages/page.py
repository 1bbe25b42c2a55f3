"""What every page has."""

from tkinter import ttk
from typing import TYPE_CHECKING

from ..widgets import Command, button, frame, label

if TYPE_CHECKING:
    from ..shell import Shell


class Page(ttk.Frame):
    SIZE, SMALLEST = (420, 660), (400, 560)  # at 100%, with the title bar
    KEEPS_SIZE = True  # that the person gave it

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell.root, padding=shell.theme.pad(20, 14, 20, 16))
        self.shell, self.theme = shell, shell.theme

    def wanted_size(self) -> tuple[int, int]:
        return self.theme.px(self.SIZE[0]), self.theme.px(self.SIZE[1])

    def enter(self) -> None:
        """The page has been shown, and should give the focus to something on it."""

    def leave(self) -> None:
        """Another page is about to be shown."""

    def escape(self) -> None:
        self.go_home()

    def go_home(self) -> None:
        self.shell.show(self.shell.home)

    def shortcuts(self) -> dict[tuple[str, str], Command]:
        """By modifier and letter, besides those that work on every page."""
        return {}

    def make_header(self, title: str) -> ttk.Frame:
        """A row with the way back and a title, and room on the right."""
        row, theme = frame(self), self.theme
        arrow = theme.icon("back", 18, "text")
        self.back = button(row, "Back", self.go_home, "Quiet.TButton", image=arrow)
        self.back.pack(side="left", padx=theme.pad(0, 6))
        self.title = label(row, title, "heading")
        self.title.pack(side="left")
        return row

    def show_running(self, is_running: bool, stop: ttk.Button) -> None:
        """During a run, Stop takes the place of the way back."""
        if is_running:
            self.back.pack_forget()
            stop.pack(side="right")
        else:
            stop.pack_forget()
            self.back.pack(side="left", padx=self.theme.pad(0, 6), before=self.title)
