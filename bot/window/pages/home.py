"""The first page: the things to do, and the options."""

import tkinter as tk
from tkinter import ttk
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from ...desktop.interface import STOP_KEYS
from ...desktop.systems import key_label
from ..preferences import MOST_GAMES
from ..shapes import logo
from ..system import ALT, shortcut_label
from ..widgets import Action, button, choices, frame, label, panel
from .page import Page

if TYPE_CHECKING:
    from ..shell import Shell

_PLAYS = f"Plays the game on your screen. {key_label(STOP_KEYS[0])} stops it."
_SWITCHES = {
    "flags": "Flag the mines",
    "stop_at_guess": "Stop playing at a guess",
}


class HomePage(Page):
    SMALLEST = 400, 630

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        theme = self.theme
        self.configure(padding=theme.pad(20, 14, 20, 0))
        self._values: dict[str, Any] = {
            name: (tk.BooleanVar if isinstance(value, bool) else tk.StringVar)(self, value)
            for name, value in asdict(shell.preferences).items()
            if name in ("games", "speed", "colours", *_SWITCHES)
        }
        wishes = shell.preferences
        help = "watch" if wishes.watch_only else "hints" if wishes.hints_only else "advice"
        self._values["help"] = tk.StringVar(self, help)
        for variable in self._values.values():
            variable.trace_add("write", lambda *_: self._remember())

        title = frame(self)
        title.pack(fill="x", pady=theme.pad(4, 6))
        ttk.Label(title, image=theme.picture(lambda _: logo(theme.px(40)))).pack(side="left")
        label(title, "sweepbot", "title").pack(anchor="w", padx=theme.pad(12, 0))
        words = "Open any Minesweeper, then choose."
        label(title, words, "small", muted=True).pack(anchor="w", padx=theme.pad(12, 0))

        self._actions = [
            Action(self, theme, icon, (name, sentence, shortcut_label(ALT, icon[0])), command)
            for icon, name, sentence, command in (
                ("play", "Play", _PLAYS, shell.play),
                ("assist", "Assist", "Shows your next move, and why.", shell.assist),
                (
                    "solve",
                    "Solve a screenshot",
                    "Finds the safe cells, the mines and the risks.",
                    lambda: shell.show(shell.screenshot),
                ),
                (
                    "games",
                    "My games",
                    "Reviews your games, and coaches you.",
                    lambda: shell.show(shell.games),
                ),
            )
        ]
        for action in self._actions:
            action.pack(fill="x", pady=theme.pad(6, 0))
        self._make_options().pack(fill="x", pady=theme.pad(10, 0))
        links = frame(self)
        links.pack(fill="x", expand=True)
        link = "Link.Quiet.TButton"
        button(links, "Try it on a practice game", shell.practise, link).pack(side="left")
        button(links, "Check this computer", lambda: shell.check.start(), link).pack(side="right")

    def enter(self) -> None:
        self.focus_set()  # no ring is shown until Tab is pressed

    def escape(self) -> None:
        pass

    def _make_options(self) -> ttk.Frame:
        theme, values = self.theme, self._values
        card = panel(self, theme, 16, 8)
        card.columnconfigure(0, weight=1)
        games = ttk.Spinbox(card, from_=1, to=MOST_GAMES, width=4, textvariable=values["games"])
        games.configure(font="body", style="Card.TSpinbox")
        games.bind("<FocusOut>", lambda _: values["games"].set(self.shell.preferences.games))
        speeds = {"slow": "Slow", "medium": "Medium", "fastest": "Fastest"}
        rows: list[tuple[str, ttk.Widget]] = [
            ("Games to play", games),
            ("Speed", choices(card, theme, values["speed"], speeds)),
        ]
        for name, text in _SWITCHES.items():
            switch = ttk.Checkbutton(card, text=text, variable=values[name])
            switch.configure(style="Card.TCheckbutton")
            rows.append(("", switch))
        helps = {"advice": "Advises", "hints": "Hints", "watch": "Watches"}
        rows.append(("Assist", choices(card, theme, values["help"], helps)))
        colours = {"system": "System", "light": "Light", "dark": "Dark"}
        rows.append(("Colours", choices(card, theme, values["colours"], colours)))
        for row, (text, control) in enumerate(rows):
            card.rowconfigure(row, minsize=theme.px(34))
            if text:
                label(card, text).grid(row=row, column=0, sticky="w")
                control.grid(row=row, column=1, sticky="e")
            else:
                control.grid(row=row, column=0, columnspan=2, sticky="ew")
        return card

    def _remember(self) -> None:
        values = {name: variable.get() for name, variable in self._values.items()}
        typed = values["games"].strip()
        is_number = typed.isdecimal() and len(typed) < 10
        games = min(max(1, int(typed)), MOST_GAMES) if is_number else self.shell.preferences.games
        values["games"] = games
        help = values.pop("help")
        values |= {"hints_only": help == "hints", "watch_only": help == "watch"}
        self.shell.remember(replace(self.shell.preferences, **values))
