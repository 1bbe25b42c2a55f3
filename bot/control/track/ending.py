"""Decides when a game is over and how: by its board, or by how that was hidden."""

import math
from dataclasses import dataclass, field

from ...errors import CutOff, ImpossiblePosition
from ...events import StopReason, WaitCause
from ...frame import Frame
from ...game.position import COVERED, FLAG, MINE, NUMBERS, UNOPENED, Position, Result
from ...game.rules import Cell
from ...game.transitions import FEW_DOUBTS, Click, changed_numbers
from ...vision.board import BoardReader
from ..window.game_window import GameWindow, Obstacle
from .client import Client
from .game import TrackedGame
from .pending import OwnClicks, Person
from .results import DIGITS, Stakes, Verdict, judge_hidden, unchanged_cells, unveiled, visible_cells
from .watch import BoardWatch

# In seconds.
REACTION = 2.0  # after a click has shown, for which a game may hide its board because of it
LONGEST_PAUSE = 8.0  # a board that a click has hidden for longer is taken to have ended
SEARCH_PAUSES = (0.1, 0.25, 0.5, 1, 2, 4)  # after each search that fails, since they are slow


@dataclass
class Hiding:
    """For as long as the board cannot be followed."""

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
        is_pending = self.verdict and self.is_by_game and not self.obstacle
        return self.since + LONGEST_PAUSE if is_pending else math.inf


class Ending:
    """For one game."""

    def __init__(
        self,
        window: GameWindow,
        client: Client,
        game: TrackedGame,
        clicks: OwnClicks,
        person: Person | None,
    ) -> None:
        self._window, self._client, self._game = window, client, game
        self._clicks, self._person = clicks, person
        self._reacts_until = -math.inf
        self._hovered_zeros: set[Cell] = set()  # seen only under the person's pointer so far
        self.idle_doubts: set[Cell] = set()  # came with no move, as by a tint, and so are not open

    def saw_click(self) -> None:
        self._reacts_until = math.inf

    def saw_rest(self, now: float) -> None:
        self._reacts_until = min(self._reacts_until, now + REACTION)

    def end(self, result: Result | None, reason: StopReason | None = None) -> None:
        game, client = self._game, self._client
        if game.is_over:
            return
        game.end(result, None if result else reason)
        client.wins_by_flags |= result == "won" and self.may_be_won_by_flags()
        is_clients_word = (
            reason != "abandoned" and client.needs_flags and self._clicks.was_left_alone
        )
        if result == "won" and is_clients_word:
            flagged = {move.cell for move in game.record.moves if move.action == "flag"}
            unflagged = game.analysis.mines.difference(
                flagged, game.record.positions[0].cells(FLAG)
            )
            client.has_won_without_flags |= bool(unflagged)
        if shown := game.record.first_click():
            client.first_clicks.append(shown)

    def may_be_won_by_flags(self, click: Click | None = None) -> bool:
        """Whether this click flags the last mine; or one has, and no other has shown since."""
        game, clicks = self._game, self._clicks
        has_total = game.reading.position.total is not None
        if not (self._client.is_stranger and has_total and game.stakes.has_all_mines):
            return False
        flags = {*game.position.cells(FLAG), *(clicks.unshown.keys() - clicks.opens)}
        if click and click.action == "flag":
            return game.stakes.is_all_flagged(flags | {click.cell})
        is_last = clicks.last_mark is not None and clicks.last_mark in (
            clicks.last,
            clicks.last_shown,
        )
        return is_last and game.stakes.is_all_flagged(flags)

    def judge_board(self, watch: BoardWatch) -> bool:
        """On a still picture. False if the result hangs on a cell that may only look open."""
        game, position = self._game, self._game.reading.position
        flagged_at = self._clicks.last_mark.time if self._clicks.last_mark else math.inf
        ignored = [
            cell
            for cell, sent in self._clicks.overdue.items()
            if sent.click.action == "open"
            and sent.time > flagged_at
            and watch.name_of(cell) == COVERED
        ]
        self._note_hovered_zeros()
        if position.result != "lost" and game.stakes.is_cleared and self._hovered_zeros:
            return False
        if position.result or (len(ignored) > 1 and self.may_be_won_by_flags()):
            self.end(position.result or "won")
        elif game.stakes.is_cleared and self.idle_doubts.isdisjoint(game.analysis.unseen_safe):
            is_flagged = game.analysis.mines.issubset(position.cells(FLAG))
            if is_flagged or not self._client.needs_flags:
                self.end("won")
        return True

    def judge_moved(self, since: float) -> None:
        """A cleared board that has made room for a panel asks for no more flags."""
        is_by_game = self._clicks.was_left_alone and since < self._reacts_until
        if is_by_game and not self._game.is_over and self._game.stakes.is_cleared:
            self.end("won")

    def judge_hidden(self, hiding: Hiding, watch: BoardWatch, changed: float, now: float) -> None:
        """For a board that its own window or dialog hides, and has last `changed` then."""
        window, client, person = self._window, self._client, self._person
        popup = window.popup()
        named = popup and client.profile.dialog_titled(popup.title)
        if named and named.after != "either":
            return self._end_hidden(hiding, named.after)
        if hiding.since > self._reacts_until or not window.holds_board():
            return None
        if any(watch.name_of(cell) == COVERED for cell in self._hovered_zeros):
            return None  # it never was a 0, so the game has not come as far as it seemed
        if hiding.is_by_game is None:
            is_alone = self._clicks.was_left_alone and not (person and person.has_clicked_elsewhere)
            hiding.is_by_game = is_alone and (window.has_focus() or popup is not None)
        if not hiding.picture or changed > hiding.judged_at:
            hiding.picture, hiding.judged_at = watch.capture(), now
            clicks = [sent.click for sent in self._clicks.unshown.values()]
            clicks += [click for click, _ in self._persons_attempts(hiding)]
            hiding.verdict = _verdict(window, self._game, clicks, hiding.picture, watch.believed)
        if not (verdict := hiding.verdict) or not (verdict.is_sure or hiding.is_by_game):
            return None
        alike = None if verdict.is_sure else client.endings.result_like(hiding.picture, window.grid)
        is_known = alike is not None and verdict.result in (None, alike)
        is_flagged = verdict.result == "won" and self.may_be_won_by_flags()
        if verdict.is_sure or is_known or is_flagged or now >= hiding.ends_at:
            self._end_hidden(hiding, verdict.result or alike)
        return None

    def give_up(self, reason: StopReason, hiding: Hiding | None = None) -> None:
        """If another game has been dealt, this one was over. One that lacked only flags is won."""
        game = self._game
        if game.is_over or not game.record.positions:
            return
        if hiding and hiding.verdict and hiding.is_by_game:
            self._end_hidden(hiding, hiding.verdict.result)
        self.end("won" if reason == "abandoned" and game.stakes.is_cleared else None, reason)

    def _note_hovered_zeros(self) -> None:
        """Flags that no move has set are the client's word that the game is won."""
        record, trail = self._game.record, set(self._person.trail if self._person else ())
        if record.moves and record.moves[-1].actor == "bot":  # for which we moved the pointer away
            trail &= {self._window.grid.cell_at(self._window.desktop.pointer())}
        old, new = record.positions[-2:][0], record.positions[-1]
        zeros = {c for c in trail if new[c] == "0" and (old[c] != "0" or c in self._hovered_zeros)}
        if zeros:
            flagged = {move.cell for move in record.moves if move.action == "flag"}
            if set(new.cells(FLAG)).difference(old.cells(FLAG), flagged):
                zeros.clear()
        self._hovered_zeros = zeros

    def _persons_attempts(self, hiding: Hiding) -> list[tuple[Click, float]]:
        person = self._person
        is_prompt = person and hiding.since <= person.answer_by
        return person.attempts(self._game.position) if person and is_prompt else []

    def _end_hidden(self, hiding: Hiding, result: Result | None) -> None:
        attempts = self._persons_attempts(hiding)
        for click, time in attempts:
            self._game.note(click, "person", time, was_seen=len(attempts) == 1)
        if result and hiding.picture:
            self._client.endings.add(result, hiding.picture, self._window.grid)
        self.end(result, "unclear_result")


def _verdict(
    window: GameWindow, game: TrackedGame, clicks: list[Click], picture: Frame, believed: Frame
) -> Verdict | None:
    """On a game whose board was hidden before these clicks had shown."""
    position = game.position
    try:
        stakes = Stakes(position, game.analyse(position))
    except ImpossiblePosition:
        return None
    opened = {cell for click in clicks for cell in click.opens if position[cell] not in NUMBERS}
    is_spreading = not clicks and bool(game.record.moves and game.record.moves[-1].opens)
    if is_spreading:
        opened = {cell for zero in position.cells("0") for cell in position.around(zero, COVERED)}
    marked = {click.cell for click in clicks if not click.opens}
    board = unveiled(picture, believed, window.grid, position) or picture
    same = unchanged_cells(board, believed, window.grid)
    # A reader of its own, since a banner must teach ours nothing.
    new = BoardReader(window.grid, [window.profile]).read_cells(board).position
    changed = set(position.cells(NUMBERS + UNOPENED)) - same
    is_blank = {look[cell] for cell in changed for look in (position, new)} <= {"0", COVERED}
    if is_blank and len(changed) <= FEW_DOUBTS and not window.popup():
        return None  # at most a cell is held down or hovered, since a true 0 would make sense
    if not opened and stakes.is_all_flagged(marked.symmetric_difference(position.cells(FLAG))):
        return Verdict("won", is_sure=stakes.is_cleared)  # some clients ask for no more
    visible = visible_cells(position, new, same) if same else {}
    for cell in [cell for cell, symbol in visible.items() if symbol == FLAG]:
        if window.reader.quick_symbol(board.crop(window.grid.cell_box(cell)).pixels) != FLAG:
            del visible[cell]  # a dim mine can pass for a flag, so it must be one that we know
    if not position.count(FLAG) and any(visible.get(cell) == MINE for cell in marked):
        return Verdict("lost")  # in some clients either button opens a cell
    verdict = judge_hidden(stakes, opened, visible)
    if verdict and is_spreading and opened:
        verdict = Verdict(verdict.result)
    if not verdict or verdict.is_sure:
        return verdict
    is_covered = board is not picture or not same or window.popup() is not None
    # A win that changes only safe cells looks no different from a game that goes on.
    is_unmarked = verdict.result == "won" and same >= {*position.cells(NUMBERS), *stakes.mines}
    if not is_covered and (is_unmarked or _is_only_unreadable(position, new, opened)):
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
