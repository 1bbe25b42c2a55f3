"""The page that steps through one game."""

from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING, Any

from ...replays import SUFFIXES
from ..board import BoardView
from ..drawing import Scene
from ..messages import Failure
from ..review_messages import Game, Progress, Review, Reviewed, Step
from ..table import Column, Table
from ..widgets import Offer, Offers, Prose, frame, label, panel, wrapping
from .lookback import LookBackPage

if TYPE_CHECKING:
    from ..shell import Shell

SIDE_PANEL, SMALLEST_CELL, PROSE_HEIGHT = 400, 13, 150
_FILES = [("Replays", " ".join(SUFFIXES)), ("All files", "*")]
_COLUMNS = {
    "No.": Column(44),
    "Move": Column(108),
    "Verdict": Column(110),
    "Risk": Column(50, is_figure=True),
    "Wait": Column(46, is_figure=True),
}


class ReviewPage(LookBackPage):
    SIZE, SMALLEST = (1120, 680), (860, 520)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, ("Open a replay…", self.open), "Save as a web page…")
        theme = self.theme
        self._steps: list[Step] = []
        left, side = frame(self), frame(self)
        left.grid(row=2, column=0, sticky="nsew")
        side.grid(row=2, column=1, sticky="ns", padx=theme.pad(14, 0))
        side.configure(width=theme.px(SIDE_PANEL))
        side.pack_propagate(False)

        words = panel(left, theme, 14, 12)
        words.configure(height=theme.px(PROSE_HEIGHT))
        words.pack_propagate(False)
        words.pack(side="bottom", fill="x", pady=theme.pad(8, 0))
        self._prose = Prose(words, theme)
        self._prose.pack(fill="both", expand=True)
        card = panel(left, theme, 4)
        card.pack(fill="both", expand=True)
        self._board = BoardView(card, theme, SMALLEST_CELL)
        self._board.pack(fill="both", expand=True)

        self._summary = wrapping(label(side, font="small", muted=True))
        self._summary.pack(fill="x", pady=theme.pad(0, 8))
        card = panel(side, theme, 10, 8)
        self._table = Table(card, theme, _COLUMNS)
        self._table.pack(fill="both", expand=True)
        self._offers = Offers(side, theme, across=2)
        self._offers.pack(side="bottom", fill="x")
        card.pack(fill="both", expand=True)
        self._table.tree.bind("<<TreeviewSelect>>", lambda _: self._show_step())
        for key, command in (
            ("<Left>", lambda _: self._table.choose((self._table.chosen or 0) - 1)),
            ("<Right>", lambda _: self._table.choose((self._table.chosen or 0) + 1)),
            ("g", lambda _: self._to_guess(1)),
            ("G", lambda _: self._to_guess(-1)),
        ):
            self._table.tree.bind(key, command)

    def enter(self) -> None:
        self._table.tree.focus_set()

    def open(self) -> None:
        if name := filedialog.askopenfilename(parent=self, title="Open a replay", filetypes=_FILES):
            self.start(Path(name))

    def start(self, game: Game) -> None:
        self._request, self._steps = Review(game), []
        self._name = game.name if isinstance(game, Path) else f"Game {game}"
        self.title.configure(text=self._name)
        self._table.clear()
        self._offers.show()
        self._summary.configure(text="")
        self._board.show(None)
        self._prose.show(["Judging each move…"])
        self.work_on(self._request, self._hear)

    def _hear(self, reply: Any) -> None:
        match reply:
            case Progress(steps=steps):
                self._steps += steps
                for step in steps:
                    self._table.add(step.columns, step.is_key)
            case Reviewed(title, summary, start):
                self.title.configure(text=f"{self._name}: {title}")
                self._summary.configure(text=summary)
                self.offer_page(self._request)
                if any(step.is_key for step in self._steps):
                    self._offers.show(
                        Offer("Previous guess", lambda: self._to_guess(-1)),
                        Offer("Next guess (G)", lambda: self._to_guess(1)),
                        accent=False,
                    )
                if self._table.chosen is None:  # or the person has begun to look
                    self._table.choose(start)
            case Failure(_, sentence):
                self._prose.show(["This game cannot be reviewed.", sentence])

    def _show_step(self) -> None:
        if (place := self._table.chosen) is not None:
            card = self._steps[place].card
            self._board.show(Scene(card.position, card.marks))
            self._prose.show(card.sentences)

    def _to_guess(self, way: int) -> None:
        """Or mistake. After the last comes the first."""
        here, count = self._table.chosen or 0, len(self._steps)
        places = ((here + way * far) % count for far in range(1, count + 1))
        self._table.choose(next((place for place in places if self._steps[place].is_key), here))
