"""The page that runs the checks of `doctor`."""

from tkinter import ttk
from typing import TYPE_CHECKING, Any

from ...render.options import without_options
from ..messages import Failure, Finding, Start
from ..widgets import Offer, Offers, button, frame, label, panel, wrapping
from .page import Page

if TYPE_CHECKING:
    from ..shell import Shell


class CheckPage(Page):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        theme = self.theme
        self._icons = {
            True: theme.icon("passed", 22, "good"),
            False: theme.icon("failed", 22, "bad"),
        }
        self._findings: list[Finding] = []
        self._was_stopped = False
        header = self.make_header("Check this computer")
        header.pack(fill="x")
        stop_sign = {"image": theme.icon("stop", 16, "on_accent"), "compound": "left"}
        self._stop = button(header, "Stop", self.escape, "Accent.TButton", **stop_sign)
        self._verdict = wrapping(label(self))
        self._verdict.pack(fill="x", pady=theme.pad(10, 12))
        self._offers = Offers(self, theme)
        self._offers.pack(side="bottom", fill="x")
        self._list = panel(self, theme, 16, 10)
        self._list.pack(fill="both", expand=True)

    def start(self) -> None:
        self._findings, self._was_stopped = [], False
        for row in self._list.winfo_children():
            row.destroy()
        self.shell.show(self)
        self.shell.run(Start("check", self.shell.preferences), self)
        self.show_running(True, self._stop)
        self._offers.show()
        words = "A practice game will open. Leave the mouse and the keys alone for a moment."
        self._verdict.configure(text=words, font="body")

    def enter(self) -> None:
        self.focus_set()

    def escape(self) -> None:
        if self.shell.runner.is_running:
            self._was_stopped = True
            self.shell.runner.stop()
        else:
            self.go_home()

    def begin(self) -> None:
        pass  # the practice game opens above this window

    def hear(self, message: Any) -> None:
        if isinstance(message, Failure):
            message = Finding("the checks", False, message.sentence)
        if isinstance(message, Finding):
            self._findings.append(message)
            row, theme = frame(self._list), self.theme
            row.pack(fill="x", pady=theme.px(6))
            icon = ttk.Label(row, image=self._icons[message.passed], style="Card.TLabel")
            icon.pack(side="left", anchor="n", padx=theme.pad(0, 12), pady=theme.px(4))
            name = message.check.capitalize() + ("" if message.passed else " failed")
            label(row, name, "strong").pack(fill="x")
            wrapping(label(row, without_options(message.detail), "small", True)).pack(fill="x")

    def finish(self) -> None:
        if not all(finding.passed for finding in self._findings):
            verdict = "Something needs mending."
        else:
            verdict = "The checks were stopped." if self._was_stopped else "Everything works."
        self._verdict.configure(text=verdict, font="strong")
        self.show_running(False, self._stop)
        self._offers.show(Offer("Check again", self.start), accent=False, focus=True)
