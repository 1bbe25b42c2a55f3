"""The page that says what a player's games add up to."""

from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING, Any

from ..messages import Failure
from ..review_messages import Coach, Coached, Progress, Section
from ..widgets import Prose, panel
from .lookback import LookBackPage

if TYPE_CHECKING:
    from ..shell import Shell

_NO_GAMES = Section(
    "There is no game of yours to look at.",
    [
        "Set Assist to “Watches” on the first page and play some, or choose a folder of the "
        "replays that your Minesweeper has saved."
    ],
    [],
)


class CoachPage(LookBackPage):
    SIZE, SMALLEST = (820, 680), (760, 400)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, ("Use a folder of replays…", self.open), "Plots and puzzles…")
        card = panel(self, self.theme, 20, 16)
        card.grid(row=2, column=0, sticky="nsew")
        self._prose = Prose(card, self.theme)
        self._prose.pack(fill="both", expand=True)

    def enter(self) -> None:
        self._prose.take_focus()

    def open(self) -> None:
        if name := filedialog.askdirectory(parent=self, title="Choose a folder", mustexist=True):
            self.start(Path(name))

    def start(self, folder: Path | None) -> None:
        self._request = Coach(folder)
        self.title.configure(text=f"Coach: {folder.name}" if folder else "Coach")
        self._prose.show(["Studying your games…"])
        self.work_on(self._request, self._hear)

    def _hear(self, reply: Any) -> None:
        match reply:
            case Progress(done, total):
                self._prose.show(["Studying your games…", f"{done:,} of {total:,} are done."])
            case Coached(games, sections):
                self._prose.show_sections(sections if games else [_NO_GAMES, *sections])
                self.offer_page(self._request if games else None)
            case Failure(_, sentence):
                self._prose.show(["Your games cannot be added up.", sentence])
