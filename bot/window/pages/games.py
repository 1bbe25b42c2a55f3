"""The page that lists the history's games, and forgets them."""

import tkinter as tk
from datetime import datetime
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...game.summary import Summary
from ..messages import Failure
from ..review_messages import Listed, ListGames
from ..system import CTRL
from ..table import Column, Table
from ..widgets import Command, Offer, Offers, Prose, button, frame, label, panel
from .page import Page

if TYPE_CHECKING:
    from ..shell import Shell

AT_A_TIME = 500  # games; Tk takes seconds to list a hundred thousand
_COLUMNS = {
    "When": Column(140),
    "Player": Column(70),
    "Board": Column(90),
    "Result": Column(76),
    "Guesses": Column(190),
    "Seconds": Column(76, is_figure=True),
    "3BV": Column(50, is_figure=True),
}
_PLAYERS = {"person": "You", "bot": "sweepbot", "both": "Both"}
_EMPTY = [
    "No games are kept.",
    "Play and Assist keep their games here, as moves with no pictures. To keep games that you play "
    "without help, set Assist to “Watches” on the first page.",
    "You can also open a replay that your Minesweeper has saved.",
]


class GamesPage(Page):
    SIZE, SMALLEST = (820, 600), (760, 400)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        theme = self.theme
        self._games: list[Summary] = []
        self._limit, self._count, self._is_asking = AT_A_TIME, 0, False
        header = self.make_header("My games")
        header.pack(fill="x", pady=theme.pad(0, 12))
        sources = frame(header)
        sources.pack(side="right")
        replay = button(sources, "Open a replay…", lambda: shell.review.open())
        replay.pack(side="left", padx=theme.pad(0, 8))
        button(sources, "Coach me", lambda: shell.coach.start(None), "Accent.TButton").pack()

        card = panel(self, theme, 12, 10)
        self._table, self._words = Table(card, theme, _COLUMNS), Prose(card, theme)
        tree = self._table.tree
        tree.bind("<Return>", lambda _: self._review())
        tree.bind(
            "<Double-1>", lambda event: self._review() if tree.identify_row(event.y) else None
        )
        for key in ("<Delete>", "<BackSpace>"):
            tree.bind(key, lambda _: self._ask_to_forget())
        self._offers = Offers(self, theme, across=4)
        foot = frame(self)
        self._line = label(foot, muted=True)
        self._line.pack(side="left")
        self._keeps = tk.BooleanVar(self, shell.preferences.keeps_history)
        switch = ttk.Checkbutton(foot, text="Keep new games ", variable=self._keeps)
        switch.configure(command=self._remember)
        switch.pack(side="right")
        self._offers.pack(side="bottom", fill="x")
        foot.pack(side="bottom", fill="x", pady=theme.pad(8, 0))
        card.pack(fill="both", expand=True)
        self._say(["Reading the history…"])

    def enter(self) -> None:
        self._list()

    def leave(self) -> None:
        self.shell.reviewer.cancel()

    def escape(self) -> None:
        self._settle() if self._is_asking else self.go_home()

    def shortcuts(self) -> dict[tuple[str, str], Command]:
        return {(CTRL, "o"): self.shell.review.open}

    def _list(self, forget: tuple[int, ...] = (), forget_all: bool = False) -> None:
        self.shell.reviewer.ask(ListGames(self._limit, forget, forget_all), self._show)
        self._settle()

    def _show(self, listed: Listed | Failure) -> None:
        if isinstance(listed, Failure):
            self._games, self._count = [], 0
            self._say(["The history cannot be used.", listed.sentence])
        else:
            self._fill(listed)
        self._settle()

    def _fill(self, listed: Listed) -> None:
        """The choice stays on its game, or else at its place."""
        table, game, place = self._table, self._chosen, self._table.chosen or 0
        self._games, self._count = listed.games, listed.count
        table.clear()
        for each in listed.games:
            table.add(_row(each))
        table.choose(listed.games.index(game) if game in listed.games else place)
        if listed.games:
            self._words.pack_forget()
            table.pack(fill="both", expand=True)
        else:
            self._say(_EMPTY)
        if listed.damage:
            self.shell.tell(listed.damage)

    def _say(self, sentences: list[str]) -> None:
        self._table.pack_forget()
        self._words.pack(fill="both", expand=True, padx=self.theme.px(8), pady=self.theme.px(8))
        self._words.show(sentences)

    def _settle(self) -> None:
        """Shows the usual buttons, in place of any question."""
        self._is_asking, offers, count = False, [], self._count
        if self._games:
            offers += [Offer("Review (Enter)", self._review)]
            offers += [Offer("Forget (Delete)", self._ask_to_forget)]
        if count:
            offers.append(Offer("Forget all", partial(self._ask_to_forget, everything=True)))
        line = f"{count:,} game{'s' * (count > 1)}." if count else ""
        if count > self._limit:
            line = f"The latest {self._limit:,} of {line}"
            offers.append(Offer("Show more", self._show_more))
        self._line.configure(text=line, font="body", style="Muted.TLabel")
        if [offer.text for offer in offers] != self._offers.texts:
            self._offers.show(*offers, accent=False)
        # It stays on a button that the person has gone to while the list was read.
        focus = self.focus_lastfor()
        if not (isinstance(focus, ttk.Button | ttk.Checkbutton) and focus.winfo_viewable()):
            (self._table.tree if self._games else self).focus_set()

    @property
    def _chosen(self) -> Summary | None:
        place = self._table.chosen
        return self._games[place] if place is not None and self._games else None

    def _review(self) -> None:
        if (game := self._chosen) and game.id:
            self.shell.review.start(game.id)

    def _show_more(self) -> None:
        self._limit += AT_A_TIME
        self._list()

    def _ask_to_forget(self, everything: bool = False) -> None:
        if everything:
            what, forget = "every game", partial(self._list, forget_all=True)
        elif (game := self._chosen) and game.id:
            what = f"the {game.board} game of {_when(game)}"
            forget = partial(self._list, (game.id,))
        else:
            return
        self._is_asking = True
        question = f"Forget {what}? That cannot be undone."
        self._line.configure(text=question, font="strong", style="TLabel")
        offers = Offer("No", self._settle), Offer("Yes, forget", forget)
        self._offers.show(*offers, focus=True, accent=False)

    def _remember(self) -> None:
        self.shell.remember(replace(self.shell.preferences, keeps_history=self._keeps.get()))


def _when(game: Summary) -> str:
    return f"{datetime.fromtimestamp(game.played_at):%Y-%m-%d %H:%M}" if game.played_at else ""


def _row(game: Summary) -> list[str]:
    kinds = ((kind.replace("_", " "), count) for kind, count in game.kinds.items())
    guesses = ", ".join(f"{count} {kind}" for kind, count in kinds if count and kind != "logical")
    start = _when(game), _PLAYERS[game.actor], game.board, game.result.title()
    return [*start, guesses or "None", f"{game.seconds:.2f}", str(game.three_bv or "")]
