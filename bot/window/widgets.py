"""The few widgets that ttk lacks."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from tkinter import ttk
from typing import Any, NamedTuple

from ..game.rules import LONGEST_SIDE
from ..render.advice.groups import GROUPS
from ..render.advice.sentences import parts_of
from .drawing import INK
from .palettes import Palette
from .review_messages import Section
from .theme import Theme

Command = Callable[[], object]
LONGEST_BESIDE = 23  # letters on a button that shares its row


def on_card(parent: tk.Misc, style: str) -> str:
    """The style for a widget in that parent, whose background it must match."""
    is_card = isinstance(parent, ttk.Frame) and parent["style"] in ("Panel.TFrame", "Card.TFrame")
    return f"Card.{style}" if is_card else style


def frame(parent: tk.Misc) -> ttk.Frame:
    return ttk.Frame(parent, style=on_card(parent, "TFrame"))


def panel(parent: tk.Misc, theme: Theme, *padding: int) -> ttk.Frame:
    return ttk.Frame(parent, style="Panel.TFrame", padding=theme.pad(*padding))


def label(parent: tk.Misc, text: str = "", font: str = "body", muted: bool = False) -> ttk.Label:
    style = on_card(parent, "Muted.TLabel" if muted else "TLabel")
    return ttk.Label(parent, text=text, font=font, style=style)


def wrapping(widget: ttk.Label) -> ttk.Label:
    """Makes a label wrap at whatever width it is given."""
    widget.configure(width=1, wraplength=2000)
    widget.bind("<Configure>", lambda event: widget.configure(wraplength=max(50, event.width)))
    return widget


def button(
    parent: tk.Misc, text: str, command: Command, style: str = "TButton", **options: Any
) -> ttk.Button:
    return ttk.Button(parent, text=text, command=command, style=on_card(parent, style), **options)


def choices(
    parent: tk.Misc, theme: Theme, variable: tk.StringVar, texts: Mapping[str, str]
) -> ttk.Frame:
    """Radio buttons in a row."""
    row = frame(parent)
    for value, text in texts.items():
        style = on_card(row, "Choice.Toolbutton")
        choice = ttk.Radiobutton(row, text=text, value=value, variable=variable, style=style)
        choice.pack(side="left", padx=theme.pad(4, 0))
    return row


class Offer(NamedTuple):
    text: str
    command: Command


class Offers(ttk.Frame):
    """Buttons that change with the situation. The first is the likeliest."""

    def __init__(self, parent: tk.Misc, theme: Theme, across: int = 1) -> None:
        super().__init__(parent, style=on_card(parent, "TFrame"))
        self._theme, self._across = theme, across
        self.buttons: list[ttk.Button] = []

    @property
    def texts(self) -> list[str]:
        return [str(each["text"]) for each in self.buttons]

    def show(self, *offers: Offer, focus: bool = False, accent: bool = True) -> None:
        for old in self.buttons:
            old.destroy()
        self.buttons, gap = [], self._theme.px(8)
        is_wordy = any(len(offer.text) > LONGEST_BESIDE for offer in offers)
        across = 1 if is_wordy else min(self._across, len(offers))
        for column in range(self._across):
            is_used = column < across
            self.columnconfigure(column, weight=int(is_used), uniform="offers" * is_used)
        for number, (text, command) in enumerate(offers):
            row, column = divmod(number, across)
            style = "Accent.TButton" if accent and not number else "TButton"
            self.buttons.append(new := button(self, text, command, style))
            span = across - column if number == len(offers) - 1 else 1
            new.grid(row=row, column=column, columnspan=span, sticky="nsew")
            new.grid(padx=(gap if column else 0, 0), pady=(gap, 0))
        self.configure(height=1)  # a frame that is emptied would keep its size
        if focus and offers:
            self.buttons[0].focus_set()


class Action(ttk.Frame):
    """A large button with an icon, a sentence and a shortcut."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, icon: str, texts: Sequence[str], command: Command
    ) -> None:
        super().__init__(parent, style="Action.TFrame", padding=theme.pad(16, 8), takefocus=True)
        name, sentence, shortcut = texts
        self._command = command
        plain, muted = "Action.TLabel", "Action.Muted.TLabel"
        self._parts: list[ttk.Widget] = [
            picture := ttk.Label(self, image=theme.icon(icon, 28, "accent"), style=plain),
            title := ttk.Label(self, text=name, font="action", style=plain),
            key := ttk.Label(self, text=shortcut, font="small", style=muted),
            detail := wrapping(ttk.Label(self, text=sentence, font="small", style=muted)),
            self,
        ]
        picture.grid(row=0, column=0, rowspan=2, padx=theme.pad(0, 14))
        title.grid(row=0, column=1, sticky="w")
        key.grid(row=0, column=2)
        detail.grid(row=1, column=1, columnspan=2, sticky="ew")
        self.columnconfigure(1, weight=1)
        for part in self._parts:
            part.bind("<Enter>", lambda _: self._hover("active"))
            part.bind("<Leave>", lambda _: self._hover("!active"))
            part.bind("<ButtonRelease-1>", self._release)
        for key_name in ("<space>", "<Return>"):
            self.bind(key_name, lambda _: command())

    def _hover(self, state: str) -> None:
        for part in self._parts:
            part.state([state])

    def _release(self, event: "tk.Event[Any]") -> None:
        if self.winfo_containing(event.x_root, event.y_root) in self._parts:
            self._command()


class Scrollbar(ttk.Scrollbar):
    """Shows only while it is needed. It must have been placed with `grid`."""

    def set(self, first: float | str, last: float | str) -> None:
        if float(first) <= 0 and float(last) >= 1:
            self.grid_remove()
        else:
            self.grid()
        super().set(first, last)


class Prose(ttk.Frame):
    """A headline and paragraphs on a card. They scroll if they must, and can be copied."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, style="Card.TFrame")
        self._text = text = tk.Text(self, width=1, height=1, wrap="word", font="body", cursor="")
        text.configure(borderwidth=0, highlightthickness=0, padx=0, pady=0, state="disabled")
        text.configure(spacing2=theme.px(3), spacing3=theme.px(9), takefocus=self._can_scroll)
        text.tag_configure("headline", font="heading", spacing3=theme.px(7))
        text.tag_configure("section", font="heading", spacing1=theme.px(14), spacing3=theme.px(7))
        stops = [part for n in range(5) for part in (theme.px(230 + 90 * n), "right")]
        for name in ("row", "headings"):
            text.tag_configure(name, tabs=stops, spacing3=theme.px(5))
        for number, style in enumerate(GROUPS):
            text.tag_configure(f"group{number}", background=style.colour, foreground=INK)
        bar = Scrollbar(self, command=text.yview)
        text.configure(yscrollcommand=bar.set)
        text.grid(row=0, column=0, sticky="nsew")
        bar.grid(row=0, column=1, sticky="ns", padx=theme.pad(4, 0))
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        for key, lines in (("<Up>", -1), ("<Down>", 1)):
            text.bind(key, lambda _, by=lines: self._scroll(by))  # type: ignore[misc]
        theme.follow(self._recolour)
        self.sentences: Sequence[str] = ()

    def show(self, sentences: Sequence[str]) -> None:
        if sentences == self.sentences:
            return
        self.sentences = sentences
        self._text.configure(state="normal")
        self._text.delete("1.0", "end")
        for number, sentence in enumerate(sentences):
            self._text.insert("end", "\n" * (number > 0))
            for part in parts_of(sentence):
                self._text.insert(
                    "end", part.unbroken, f"group{part.group}" if number else "headline"
                )
        self._text.configure(state="disabled")

    def show_sections(self, sections: Sequence[Section]) -> None:
        self.sentences, text = (), self._text
        text.configure(state="normal")
        text.delete("1.0", "end")
        for number, (title, paragraphs, rows) in enumerate(sections):
            text.insert("end", f"{title}\n", "section" if number else "headline")
            text.insert("end", "".join(f"{paragraph}\n" for paragraph in paragraphs))
            for place, row in enumerate(rows):
                text.insert("end", "\t".join(row) + "\n", "row" if place else "headings")
        text.configure(state="disabled")

    def take_focus(self) -> None:
        self._text.focus_set()

    @property
    def wanted_height(self) -> int:
        """Of all its text, at the width that it has."""
        return int(self.tk.call(self._text, "count", "-update", "-ypixels", "1.0", "end"))

    def _can_scroll(self, _: str) -> bool:
        """Tk asks this even of a hidden widget, at which Tab would then stick."""
        return bool(self._text.winfo_viewable()) and self._text.yview() != (0.0, 1.0)

    def _scroll(self, lines: int) -> str:
        self._text.yview_scroll(lines, "units")
        return "break"

    def _recolour(self, p: Palette) -> None:
        self._text.configure(background=p.card, foreground=p.text)
        self._text.tag_configure("headings", foreground=p.muted)
        self._text.configure(selectbackground=p.accent, selectforeground=p.on_accent)


class SizeForm(ttk.Frame):
    """Asks for a board's columns and rows."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, then: Callable[[tuple[int, int]], object]
    ) -> None:
        super().__init__(parent, style=on_card(parent, "TFrame"))
        self._then, self._fields = then, []
        for column, name in enumerate(("Columns", "Rows")):
            label(self, name, "small", muted=True).grid(row=0, column=column, sticky="w")
            field = ttk.Entry(self, width=4, font="body", style=on_card(self, "TEntry"))
            field.grid(row=1, column=column, sticky="nsew", padx=theme.pad(0, 8))
            field.bind("<Return>", lambda _: self._submit())
            self.columnconfigure(column, weight=1)
            self._fields.append(field)
        button(self, "Read it", self._submit, "Accent.TButton").grid(row=1, column=2)

    def focus_first(self) -> None:
        self._fields[0].focus_set()

    def _submit(self) -> None:
        texts = [field.get().strip() for field in self._fields]
        for field, text in zip(self._fields, texts, strict=True):
            is_valid = text.isdecimal() and len(text) < 4 and 1 <= int(text) <= LONGEST_SIDE
            field.state(["!invalid" if is_valid else "invalid"])
            if not is_valid:
                field.focus_set()
                field.selection_range(0, "end")
                return
        self._then((int(texts[0]), int(texts[1])))
