"""The page that solves a screenshot."""

import tkinter as tk
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk
from typing import TYPE_CHECKING

from ...frame import Box
from ..boxing import KEYS, BoxCanvas
from ..drawing import mark_sprite
from ..editor import BoardEditor
from ..messages import Answer, Failure, Keep, Mark, Read, Seen, Solve
from ..system import ALT, CTRL, shortcut_label
from ..widgets import Command, Offer, Offers, Prose, SizeForm, button, frame, label, panel, wrapping
from .page import Page

if TYPE_CHECKING:
    from ..shell import Shell

SIDE_PANEL = 290
_FILES = [
    ("Screenshots and positions", ".png .jpg .jpeg .webp .gif .bmp .tif .tiff .mine"),
    ("All files", "*"),
]
_LEGEND = {"Safe": Mark("safe"), "Mine": Mark("mine"), "Risk in %": Mark("risk", p_mine=0.2)}
_MARK_IT = "If the board is in the picture, drag a box exactly round its cells."
_RETAKE = "Or zoom the game in, uncover all of its board, and take another screenshot."


class ScreenshotPage(Page):
    SIZE, SMALLEST = (1040, 660), (960, 500)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        theme = self.theme
        self._seen: Seen | None = None
        self._is_refused = False  # what was read is then not answered until the person says so
        self._region = Box(0, 0, 0, 0)
        self.rowconfigure(1, weight=1)
        self.columnconfigure(0, weight=1)
        self._sources = {"v": ("Paste", self.paste), "o": ("Open…", self.open)}
        self._sources["n"] = "Snip the screen", self.snip
        header = self.make_header("Solve a screenshot")
        header.grid(row=0, column=0, columnspan=2, sticky="ew", pady=theme.pad(0, 12))
        self._source_row = frame(header)
        for text, command in self._sources.values():
            button(self._source_row, text, command).pack(side="left", padx=theme.pad(8, 0))

        self._empty = self._make_empty()
        self.editor = BoardEditor(self, theme, self._solve)
        self._picture = panel(self, theme, 10)
        self._canvas = BoxCanvas(self._picture, theme, self._ask_size)
        self._canvas.pack(fill="both", expand=True)
        theme.follow(lambda palette: self._canvas.configure(background=palette.card))
        self._side = self._make_side()
        self._body: ttk.Frame = self._empty
        self._show_body(self._empty)

    def enter(self) -> None:
        targets: dict[tk.Misc, tk.Misc] = {self.editor: self.editor.view.canvas}
        targets |= {self._empty: self._paste, self._picture: self._canvas}
        targets[self._body].focus_set()

    def escape(self) -> None:
        if self._body is self.editor and self.editor.selected:
            self.editor.select(None)
        else:
            self.go_home()

    def shortcuts(self) -> dict[tuple[str, str], Command]:
        if self._body is not self.editor:
            return {}
        editor = self.editor
        return {(CTRL, "z"): editor.undo, (ALT, "m"): editor.focus_total, (CTRL, "s"): self._save}

    def paste(self) -> None:
        self.read(Read(None))

    def open(self) -> None:
        title = "Open a screenshot"
        if name := filedialog.askopenfilename(parent=self, title=title, filetypes=_FILES):
            self.read(Read(Path(name)))

    def snip(self) -> None:
        self.shell.snip(lambda screen, box: self.read(Read(screen.picture, box)))

    def read(self, request: Read) -> None:
        self.shell.show(self)
        self.shell.tell("")
        self.title.configure(text="Reading the screenshot…")
        self.shell.solver.ask(request, self._show_seen)

    def _make_empty(self) -> ttk.Frame:
        theme = self.theme
        card = panel(self, theme, 20)
        middle = frame(card)
        middle.pack(expand=True)
        ttk.Label(middle, image=theme.icon("solve", 64, "accent"), style="Card.TLabel").pack()
        label(middle, "Give it a picture of your game", "heading").pack(pady=theme.pad(16, 6))
        words = "It may show the whole screen, or just a part of the board."
        label(middle, words, muted=True).pack()
        row = frame(middle)
        row.pack(pady=theme.pad(24, 0))
        for column, (key, (text, command)) in enumerate(self._sources.items()):
            source = button(row, text, command, "TButton" if column else "Accent.TButton")
            source.grid(row=0, column=column, sticky="nsew", padx=theme.px(5))
            shortcut = label(row, shortcut_label(CTRL, key), "small", muted=True)
            shortcut.grid(row=1, column=column, pady=theme.pad(6, 0))
            row.columnconfigure(column, uniform="sources")
            if not column:
                self._paste = source
        return card

    def _make_side(self) -> ttk.Frame:
        theme = self.theme
        side = panel(self, theme, 16)
        side.configure(width=theme.px(SIDE_PANEL))
        side.grid_propagate(False)
        side.rowconfigure(0, weight=1)
        side.columnconfigure(0, weight=1)
        self.prose = Prose(side, theme)
        self.prose.grid(row=0, column=0, sticky="nsew")
        self._size_form = SizeForm(side, theme, self._read_box)
        self._offers = Offers(side, theme)
        self._offers.grid(row=2, column=0, sticky="ew")
        self._legend = frame(side)
        words = wrapping(label(self._legend, "Click any cell for its reason.", "small", muted=True))
        words.pack(side="bottom", fill="x", pady=theme.pad(8, 0))
        for text, mark in _LEGEND.items():
            picture = theme.picture(partial(lambda m, _: mark_sprite(m, theme.px(22)), mark))
            entry = label(self._legend, f" {text}", "small")
            entry.configure(image=picture, compound="left")
            entry.pack(side="left", padx=theme.pad(0, 14))
        return side

    def _show_body(self, body: ttk.Frame) -> None:
        self._body.grid_remove()
        self._body = body
        body.grid(row=1, column=0, sticky="nsew")
        if body is not self._empty:
            self._source_row.pack(side="right")
            self._side.grid(row=1, column=1, sticky="ns", padx=self.theme.pad(14, 0))

    def _say(self, sentences: list[str], *offers: Offer, has_legend: bool = False) -> None:
        if any(offer.instate(["focus"]) for offer in self._offers.buttons):
            self.enter()  # since that button is about to go
        self.prose.show(sentences)
        self._offers.show(*offers, accent=self._is_refused)
        self._size_form.grid_remove()
        if has_legend:
            self._legend.grid(row=3, column=0, sticky="ew", pady=self.theme.pad(14, 0))
        else:
            self._legend.grid_remove()

    def _show_seen(self, seen: Seen | Failure) -> None:
        self.title.configure(text="Solve a screenshot")
        if isinstance(seen, Failure):  # the last board stays, with its corrections
            self.shell.tell(seen.sentence)
            return
        self._seen, self._is_refused = seen, seen.refusal is not None
        self.shell.solver.forget(Solve)
        if seen.position:
            self._show_body(self.editor)
            screenshot = (seen.picture, seen.grid) if seen.picture and seen.grid else None
            self.editor.load(seen.position, screenshot)
            self._say(["Solving…"])
            self._solve()
        elif seen.refusal:
            lead = [] if seen.refusal.code == "no_board" else ["The board could not be read."]
            self._show_picture(*lead, seen.refusal.sentence, _MARK_IT, _RETAKE)

    def _show_picture(self, *sentences: str) -> None:
        assert self._seen
        self.shell.solver.forget(Solve)
        self._show_body(self._picture)
        self._canvas.show(self._seen.picture)
        self._canvas.focus_set()
        back = [Offer("Back to the board", self._show_editor)] if self._seen.position else []
        self._say([*sentences, KEYS], *back)

    def _show_editor(self) -> None:
        self._show_body(self.editor)
        self.enter()
        self._solve()

    def _ask_size(self, region: Box) -> None:
        self._region = region
        self._say(["How many cells are in the box?", "If the box is not exact, drag it again."])
        self._size_form.grid(row=1, column=0, sticky="ew")
        self._size_form.focus_first()

    def _read_box(self, size: tuple[int, int]) -> None:
        assert self._seen and self._seen.picture
        self.read(Read(self._seen.picture, self._region, size))

    def _save(self) -> None:
        """As a fixture for `sweepbot check`."""
        seen, title = self._seen, "Save the picture and its label in a folder"
        if not (seen and seen.picture and seen.grid and self.editor.take_total()):
            return
        if name := filedialog.askdirectory(parent=self, title=title, mustexist=False):
            request = Keep(seen.picture, seen.grid, self.editor.position, Path(name))
            self.shell.solver.ask(request, lambda reply: self.shell.tell(reply.sentence))

    def _solve(self) -> None:
        seen, editor = self._seen, self.editor
        if seen and seen.refusal and self._is_refused:
            self._say(
                [
                    "Please check what was read.",
                    seen.refusal.sentence,
                    "Choose “As read” under the board to compare, and correct the cells that are "
                    "wrong. Then solve it.",
                    _RETAKE,
                ],
                Offer("Solve it as it stands", self._accept),
                *self._doubt_offers(),
                Offer(
                    "Mark the board myself", lambda: self._show_picture("Where is it?", _MARK_IT)
                ),
            )
        elif seen:
            request = Solve(editor.position, seen.rule, editor.selected)
            self.shell.solver.ask(request, self._show_answer)

    def _accept(self) -> None:
        self._is_refused = False
        self.editor.view.canvas.focus_set()
        self.editor.select(None)

    def _doubt_offers(self) -> list[Offer]:
        if not self.editor.position.doubtful:
            return []
        return [Offer("Next unread cell (N)", self.editor.select_doubtful)]

    def _show_answer(self, answer: Answer | Failure) -> None:
        editor, grid = self.editor, self._seen and self._seen.grid
        if isinstance(answer, Failure):
            self._say(["It could not be solved.", answer.sentence], Offer("Try again", self._solve))
            return
        sentences, offers = list(answer.card.sentences), self._doubt_offers()
        if editor.corrections.is_total_in_doubt:
            sentences.append("You have changed a flag, so check the mine total too.")
        if answer.if_whole and not (grid and grid.view.cut):
            sentences.append(answer.if_whole)
            offers.append(Offer("It is the whole board", editor.set_whole))
        if editor.selected and answer.is_possible:
            offers.append(Offer("Show the whole answer (Esc)", lambda: editor.select(None)))
        if grid and answer.is_possible:
            offers.append(Offer(f"Save as a test ({shortcut_label(CTRL, 's')})", self._save))
        editor.show_marks(answer.card.marks)
        self._say(sentences, *offers, has_legend=answer.is_possible and bool(answer.card.marks))
