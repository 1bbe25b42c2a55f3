"""The window of `sweepbot label`: one picture after another, to confirm, correct or skip."""

import signal
import tkinter as tk
from collections.abc import Callable, Sequence
from pathlib import Path
from tkinter import ttk
from typing import Any

from PIL import Image, ImageOps

from ..errors import BadFile, ImpossiblePosition, SweepbotError
from ..frame import Box
from ..game.minefile import SYMBOLS
from ..game.position import COVERED
from ..labels.cases import check_label
from ..labels.fixtures import Kept
from ..labels.labelling import Proposal
from ..render.terminal import counted
from ..vision.board import with_result
from ..vision.images import to_pillow
from . import placing, system
from .editor import BoardEditor
from .messages import Mark
from .preferences import Preferences, load_preferences
from .shapes import logo
from .theme import Theme, photo_data
from .widgets import Offer, Offers, Prose, label, panel

SIZE, SMALLEST, SIDE_PANEL, PREVIEW = (1240, 720), (1000, 600), 340, (308, 220)
PREVIEW_CELLS = 4  # around the board
SIGNAL_POLL_MS = 200  # Python hears Ctrl+C only when Tk calls it
_STATES = {"fresh": "new", "playing": "in play", "won": "won", "lost": "lost"}


class LabelWindow:
    """Each label is saved as it is confirmed, and each correction as it is made."""

    def __init__(
        self, root: tk.Tk, proposals: Sequence[Proposal], on_kept: Callable[[Path, Kept], None]
    ) -> None:
        self._root, self._proposals, self._on_kept = root, proposals, on_kept
        self._at = 0
        try:
            preferences = load_preferences()
        except BadFile:
            preferences = Preferences()
        self._theme = theme = Theme(root, preferences.colours)
        self._icon = tk.PhotoImage(data=photo_data(logo(64)))
        root.iconphoto(True, self._icon)

        page = ttk.Frame(root, padding=theme.pad(20, 14, 20, 16))
        page.pack(fill="both", expand=True)
        self._title = label(page, font="heading")
        self._title.pack(fill="x", pady=theme.pad(0, 12))
        self._make_side(page).pack(side="right", fill="y", padx=theme.pad(14, 0))
        self._editor = BoardEditor(page, theme, self._changed)
        self._editor.pack(fill="both", expand=True)
        root.bind("<Key>", self._key)
        root.bind(f"<{system.CTRL}-Key>", self._shortcut)
        root.bind(f"<{system.ALT}-Key>", self._shortcut)

    def run_until_closed(self) -> None:
        root, theme = self._root, self._theme
        area = placing.usable(system.monitors(root)[0], theme.px(placing.TASKBAR))
        width, height = theme.pad(*SIZE)
        middle = Box(area.centre[0] - width // 2, area.centre[1] - height // 2, width, height)
        root.geometry("{2}x{3}+{0}+{1}".format(*placing.inside(middle, area)))
        root.minsize(*map(min, theme.pad(*SMALLEST), area[2:]))
        root.protocol("WM_DELETE_WINDOW", root.quit)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: root.quit())
        root.deiconify()
        self._show(0)
        self._poll()
        try:
            root.mainloop()
        finally:
            root.destroy()

    def _poll(self) -> None:
        self._root.after(SIGNAL_POLL_MS, self._poll)

    def _make_side(self, page: ttk.Frame) -> ttk.Frame:
        theme = self._theme
        side = panel(page, theme, 16)
        side.configure(width=theme.px(SIDE_PANEL))
        side.pack_propagate(False)
        self._offers = Offers(side, theme, across=2)
        self._offers.pack(side="bottom", fill="x")
        self._offers.show(
            Offer("Confirm (Enter)", self._confirm),
            Offer("Skip (S)", lambda: self._show(self._at + 1)),
            Offer("Back (B)", self._back),
            Offer("Quit (Q)", self._root.quit),
        )
        self._preview = tk.PhotoImage(master=side)  # the board alone would not show the counter
        ttk.Label(side, image=self._preview, style="Card.TLabel").pack(side="bottom")
        self._prose = Prose(side, theme)
        self._prose.pack(fill="both", expand=True)
        return side

    def _show(self, number: int) -> None:
        if number == len(self._proposals):
            self._root.quit()
            return
        self._at, proposal, editor = number, self._proposals[number], self._editor
        source = proposal.source
        name = Path(*source.parts[-2:]) if source.stem.isdecimal() else source.name
        self._title.configure(text=f"Picture {number + 1} of {len(self._proposals)}: {name}")
        picture = to_pillow(proposal.picture.frame().pixels)
        grid, whole = proposal.picture.grid, Box(0, 0, *picture.size)
        near = grid.box.grown(round(PREVIEW_CELLS * grid.pitch)).overlap(whole)
        around = picture.crop((*near[:2], near.right, near.bottom))
        small = ImageOps.contain(around, self._theme.pad(*PREVIEW), Image.Resampling.LANCZOS)
        self._preview.configure(data=photo_data(small), width=small.width, height=small.height)
        editor.load(proposal.as_read, (picture, grid), proposal.corrected())
        editor.select_doubtful()
        self._changed()

    def _back(self) -> None:
        self._show(max(0, self._at - 1))

    def _changed(self) -> None:
        editor, position = self._editor, with_result(self._editor.position)
        named = position.cells(SYMBOLS.replace(COVERED, ""))
        marks = {cell: Mark("read", position[cell]) for cell in named}
        sentences = [
            "Is this right?",
            "Each badge shows what was read, and a cell with none is covered. "
            "V switches between the screenshot and the reading.",
            f"The game is {_STATES[position.state]}. "
            "Give the mine total only if the picture shows it.",
        ]
        if doubts := len(position.doubtful):
            sentences[0] = f"{counted(doubts, 'cell')} in doubt"
            sentences.insert(1, "Type what the chosen cell shows. N goes to the next.")
        can_confirm = True
        try:
            self._proposals[self._at].note_corrections(editor.position)
        except OSError as cause:
            sentences.append(f"Your corrections cannot be saved yet: {cause.strerror}.")
        try:
            check_label(position)
        except ImpossiblePosition as conflict:
            sentences = ["This cannot be saved.", str(conflict), "Correct it, or skip it."]
            marks |= {cell: Mark("conflict", position[cell]) for cell in conflict.cells}
            can_confirm = False
        self._offers.buttons[0].state(["!disabled" if can_confirm else "disabled"])
        editor.show_marks(marks)
        self._prose.show(sentences)

    def _confirm(self) -> None:
        proposal = self._proposals[self._at]
        if not self._editor.take_total():
            return
        try:
            self._on_kept(proposal.source, proposal.confirm(self._editor.position))
        except SweepbotError as error:
            self._prose.show(["It was not saved.", str(error)])
        else:
            self._show(self._at + 1)

    def _key(self, event: "tk.Event[Any]") -> None:
        editor, key = self._editor, system.letter_of(event).removeprefix("kp_")
        if key in ("return", "enter") and isinstance(event.widget, ttk.Button):
            event.widget.invoke()
        elif isinstance(event.widget, ttk.Entry):
            if key in ("return", "enter", "escape"):
                editor.view.canvas.focus_set()
        elif key == "v":
            editor.switch_view()
        elif key == "escape":
            editor.select(None)
        elif (place := {"return": 0, "enter": 0, "s": 1, "b": 2, "q": 3}.get(key)) is not None:
            self._offers.buttons[place].invoke()

    def _shortcut(self, event: "tk.Event[Any]") -> None:
        commands = {"z": self._editor.undo, "m": self._editor.focus_total}
        commands.get(system.letter_of(event), lambda: None)()
