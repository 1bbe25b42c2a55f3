"""What calibration has learned so far, and how it becomes a profile."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..frame import Pixels
from ..game.rules import Cell
from ..profiles.profile import NAME_OF_SYMBOL, NEW_GAME_CONTROL, Profile
from ..profiles.saving import Draft
from ..render.saving import Destination, save_picture
from ..render.sheet import draw_sheet
from ..vision.cells.cutting import Sample, more_templates
from ..vision.images import save_image
from ..vision.reading import Reading
from .evidence import keep_picture
from .person import Prompt
from .privacy import GamePicture

SHEET = "learned.png"


@dataclass
class Lessons:
    profile: Profile
    samples: list[Sample] = field(default_factory=list)
    controls: list[Pixels] = field(default_factory=list)

    def write(self, draft: Draft) -> Profile:
        written = draft.write(self.profile)
        pictures = defaultdict(list)
        for symbol, cell in more_templates(written.skins[0], [], self.samples):
            pictures[NAME_OF_SYMBOL[symbol]].append(cell)
        if self.controls:
            pictures[NEW_GAME_CONTROL] = self.controls
        for name, cells in pictures.items():
            for number, cell in enumerate(cells, 1):
                save_image(cell, draft.skin_folder / f"{name}.{number}.png")
        sheet = draw_sheet(dict(sorted(pictures.items())), self.summary())
        save_picture(sheet, Destination(draft.folder / SHEET))
        return written

    def summary(self) -> list[str]:
        profile = self.profile
        return [
            f"First click: {profile.rule}",
            f"Counter: {profile.counter.shows if profile.counter else 'looked for in each game'}",
            f"New game: {' or '.join(profile.new_game) or 'left to you'}",
            f"A picture is final after {1000 * profile.pace.settle:.0f} ms",
        ]


def ask_about_look(ask: Prompt, picture: GamePicture, reading: Reading) -> tuple[Cell, str] | None:
    """A doubtful cell, and what the person says that it shows. None if they cannot be asked."""
    cell = min(reading.doubtful)
    where = keep_picture(picture, reading, "question")
    question = (
        f"{where}\nWhat is the crossed cell in column {cell[0] + 1}, row {cell[1] + 1}? "
        "0 to 8, H for covered, F for a flag, ? for a question mark, * for a mine: "
    )
    while (answer := ask(question)) is not None:
        if (symbol := answer.strip().upper()) in NAME_OF_SYMBOL:
            return cell, symbol
    return None
