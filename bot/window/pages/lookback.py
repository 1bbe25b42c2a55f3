"""What the review's page and the coach's share: work with a progress bar, and a page to save."""

from collections.abc import Callable
from pathlib import Path
from tkinter import filedialog, ttk
from typing import TYPE_CHECKING, Any

from ..messages import Failure, Note
from ..review_messages import Coach, Progress, Request, Review, SavePage
from ..system import CTRL
from ..widgets import Command, button, frame
from .page import Page

if TYPE_CHECKING:
    from ..shell import Shell


class LookBackPage(Page):
    """It leaves row 2 for its content."""

    def __init__(self, shell: "Shell", other: tuple[str, Command], save: str) -> None:
        """`other` opens other games, and `save` is the text of the button for the page."""
        super().__init__(shell)
        theme = self.theme
        self._open_other = other[1]
        self._subject: Review | Coach | None = None  # once it can be saved
        self._wanted: Request | None = None
        self.columnconfigure(0, weight=1)
        self.rowconfigure(1, minsize=theme.px(12))
        self.rowconfigure(2, weight=1)
        header = self.make_header("")
        header.grid(row=0, column=0, columnspan=2, sticky="ew")
        self.back.configure(command=self.escape)
        buttons = frame(header)
        buttons.pack(side="right", before=self.title)
        button(buttons, *other).pack(side="left", padx=theme.pad(8, 8))
        self._save = button(buttons, save, self.save)
        self._save.pack(side="left")
        self._bar = ttk.Progressbar(self, maximum=1.0)

    def escape(self) -> None:
        self.shell.show(self.shell.games)

    def leave(self) -> None:
        self._wanted = None
        self.shell.reviewer.cancel()

    def shortcuts(self) -> dict[tuple[str, str], Command]:
        return {(CTRL, "o"): self._open_other, (CTRL, "s"): self.save}

    def work_on(self, subject: Review | Coach, hear: Callable[[Any], None]) -> None:
        self.shell.show(self)
        self.shell.tell("")
        self.offer_page(None)
        self._ask(subject, hear)

    def offer_page(self, subject: Review | Coach | None) -> None:
        self._subject = subject
        self._save.state(["!disabled" if subject else "disabled"])

    def save(self) -> None:
        def tell(reply: object) -> None:
            if isinstance(reply, Note | Failure):
                self.shell.tell(reply.sentence)

        if not (subject := self._subject):
            return
        name = filedialog.asksaveasfilename(
            parent=self,
            title="Save the page",
            initialfile="review.html" if isinstance(subject, Review) else "coach.html",
            defaultextension=".html",
            filetypes=[("Web pages", ".html")],
        )
        if name:
            self._ask(SavePage(subject, Path(name)), tell)

    def _ask(self, request: Request, hear: Callable[[Any], None]) -> None:
        def follow(reply: object) -> None:
            if isinstance(reply, Progress):
                self._bar.configure(value=max(0.03, reply.done / (reply.total or 1)))
            else:
                self._bar.grid_remove()
            hear(reply)

        def begin(_: object) -> None:
            if self._wanted is request:
                self.shell.reviewer.ask(request, follow)

        self.shell.reviewer.cancel()
        self._wanted = request
        self._bar.configure(value=0.03)
        self._bar.grid(row=1, column=0, columnspan=2, sticky="ew")
        self.shell.solver.when_free(begin)  # or both workers would compile the solver
