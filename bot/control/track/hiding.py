"""A board that cannot be followed: since when, why, and whether that shows its game to be over."""

import math
from dataclasses import dataclass, field

from ...errors import CutOff, ImpossiblePosition
from ...events import WaitCause
from ...frame import Frame
from ...game.position import COVERED, FLAG, MINE, NUMBERS, Position
from ...game.rules import Cell
from ...game.transitions import FEW_DOUBTS, Click, changed_numbers
from ...vision.board import BoardReader
from ..window.game_window import GameWindow, Obstacle
from .game import TrackedGame
from .results import DIGITS, Stakes, Verdict, judge_hidden, unchanged_cells, unveiled, visible_cells

# In seconds.
REACTION = 2.0  # after a click has shown, for which a game may hide its board because of it
LONGEST_PAUSE = 8.0  # a board that a click has hidden for longer is taken to have ended
SEARCH_PAUSES = (0.1, 0.25, 0.5, 1, 2, 4)  # after each search that fails, since they are slow


@dataclass
class Hiding:
    since: float
    obstacle: Obstacle | None = None  # None if the game's own window shows something else
    refusal: Exception | None = None  # the reader's
    searches: int = 0
    is_by_game: bool | None = None  # it came just after a click, with no sign of the person
    verdict: Verdict | None = None  # should the game be over
    picture: Frame | None = None  # that the verdict was given on
    judged_at: float = 0.0
    _searched: list[object] = field(default_factory=list)

    def is_worth_a_search(self, fingerprint: object) -> bool:
        """The same picture gets one search with what has been learned, and one without."""
        self._searched = [*self._searched[-2:], fingerprint]
        return self._searched.count(fingerprint) < 3

    @property
    def cause(self) -> WaitCause:
        if self.obstacle:
            return "dialog" if self.obstacle == "dialog" else "other_window"
        return "refused" if isinstance(self.refusal, CutOff | ImpossiblePosition) else "hidden"

    @property
    def search_pause(self) -> float:
        return SEARCH_PAUSES[1 if self.obstacle else min(self.searches, len(SEARCH_PAUSES) - 1)]

    @property
    def ends_at(self) -> float:
        """When a verdict that is not sure will hold. What is behind a dialog will be seen."""
        return self.since + LONGEST_PAUSE if not self.obstacle else math.inf


def hidden_verdict(
    window: GameWindow, game: TrackedGame, clicks: list[Click], picture: Frame, believed: Frame
) -> Verdict | None:
    """On a game whose board was hidden before these clicks had shown."""
    position = game.position
    try:
        stakes = Stakes(position, game.analyse(position))
    except ImpossiblePosition:
        return None
    opened = {cell for click in clicks for cell in click.opens}
    is_spreading = not clicks and bool(game.record.moves and game.record.moves[-1].opens)
    if is_spreading:
        opened = {cell for zero in position.cells("0") for cell in position.around(zero, COVERED)}
    marked = {click.cell for click in clicks if not click.opens}
    if not opened and stakes.is_all_flagged(marked.symmetric_difference(position.cells(FLAG))):
        return Verdict("won", is_sure=stakes.is_cleared)  # some clients ask for no more
    board = unveiled(picture, believed, window.grid, position) or picture
    same = unchanged_cells(board, believed, window.grid)
    # A reader of its own, since a banner must teach ours nothing.
    new = BoardReader(window.grid, [window.profile]).read_cells(board).position
    verdict = judge_hidden(stakes, opened, visible_cells(position, new, same) if same else {})
    if verdict and is_spreading and opened:
        verdict = Verdict(verdict.result)
    if not verdict or verdict.is_sure:
        return verdict
    is_covered = board is not picture or not same or window.popup() is not None
    if not is_covered and _is_only_unreadable(position, new, opened):
        return None
    if position.total is None and position.state == "fresh":
        # Nothing has shown it to be Minesweeper, so it cannot be said to be lost.
        return Verdict(None) if same or window.popup() else None
    return verdict


def _is_only_unreadable(old: Position, new: Position, opened: set[Cell]) -> bool:
    """Whether the game seems to go on, with nothing drawn over it."""
    changed = changed_numbers(old, new)
    has_spread = not changed and new.count(DIGITS) > old.count(DIGITS) + 2
    if has_spread and all(new[cell] in NUMBERS or cell in new.doubtful for cell in opened):
        return True
    return len(changed) + len(new.doubtful - old.doubtful) + new.count(MINE) <= FEW_DOUBTS
