"""Everything that lasts from one game to the next."""

from collections.abc import Collection

from ..desktop.interface import Button, Desktop
from ..game.rules import Cell, Rule
from ..profiles.profile import Profile
from ..vision.reader import is_verified
from ..vision.reading import Reading
from .endings import Referee
from .first_clicks import infer_rule
from .hand import Hand
from .options import Options
from .outcomes import Listener
from .person import Person, Prompt
from .privacy import Capture
from .search import Search
from .watching import Watcher


class Seat:
    """Making one finds the game on the screen."""

    def __init__(
        self,
        desktop: Desktop,
        profiles: Collection[Profile],
        options: Options,
        listener: Listener,
        prompt: Prompt,
        clicks_at_once: bool = True,
    ) -> None:
        listener.say(f"To stop: {', '.join(desktop.stop_keys)}, or the pointer in a screen corner.")
        self.desktop, self.options, self.listener = desktop, options, listener
        self.hand = Hand(desktop, listener.say)
        self.person = Person(desktop, self.hand, prompt)
        search = Search(desktop, self.hand, self.person, profiles, options, listener.say)
        self.table = search.find_table(clicks_at_once)
        self.watcher = Watcher(self.table, self.hand, listener.say)
        self.referee = Referee()
        self.is_verified = is_verified(self.table.first_reading)
        self.first_clicks: list[str] = []  # the symbol that each one showed

    def click(self, cell: Cell, button: Button) -> None:
        table = self.table
        self.hand.click(table.window, table.box, table.reader.grid.cell_box(cell).centre, button)

    def report(self, frame: Capture, reading: Reading) -> None:
        """Tells the listener of a frame that shows the game."""
        self.table.may_store |= self.is_verified
        picture = self.table.picture(frame)
        self.table.recent.append((picture, reading))
        self.listener.saw(reading)
        self.listener.pictured(picture, reading)

    @property
    def rule(self) -> Rule:
        profile = self.table.profile
        return self.options.rule or (
            profile.rule if profile.name else infer_rule(self.first_clicks)
        )
