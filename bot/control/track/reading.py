"""Whether a still picture can be the game that is being followed, or is the next one."""

from collections.abc import Collection, Mapping, Set
from dataclasses import replace

from ...errors import ImpossiblePosition, Refused
from ...frame import Frame
from ...game.position import COVERED, FLAG, MINE, NUMBERS, UNOPENED, WRONG_FLAG, Position, showing
from ...game.rules import Cell, neighbours
from ...game.transitions import (
    FEW_DOUBTS,
    MOST_MISREAD,
    beside_flags,
    follows,
    is_changed_by_flags,
    is_same_game,
    is_same_size,
    spread,
    with_known_numbers,
    without_false_zeros,
)
from ...solver.analysis import check_possible
from ...vision.board import BoardReader
from ...vision.cells.endings import is_cleared
from ...vision.cells.looks import board_pixels
from ...vision.changes import changed_cells
from ...vision.reader import check_room, may_be_part
from ...vision.reading import Reading
from ..window.game_window import Found, GameWindow
from .client import Client
from .game import TrackedGame
from .pending import OwnClicks, Person
from .results import DIGITS, shown_result, unchanged_cells, unveiled
from .watch import BoardWatch

MOST_COUNTER_READS = 6  # in a game; each costs as much as fifty frames
COVERED_UP = "Something is drawn over the board."


class GameReader:
    """For one game. It raises Refused, TooLarge or ImpossiblePosition for what cannot be that."""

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
        self._flags_at_reads = {game.position.count(FLAG)}

    def read(self, frame: Frame, watch: BoardWatch) -> Reading:
        """The board where it was."""
        reader, old, believed = self._window.reader, self._game.position, watch.believed
        numbers = old.count(NUMBERS)
        if sum(old[cell] in NUMBERS for cell in watch.changes) > max(2 * FEW_DOUBTS, numbers / 2):
            raise Refused(COVERED_UP)  # not worth the time that a reading of nonsense takes
        if not reader.skin:
            self._teach(frame, believed, watch.changes)
        opened = {*old.cells("0"), *self._clicks.released(), *self._openings(watch.changes)}
        reading = reader.read_cells(frame, opened=opened)
        doubts = reading.doubtful - old.doubtful
        reading = self._corrected(reading)
        old, new = self._game.position, reading.position
        if new.state == "lost":  # a client may then redraw any cell, but not as another digit
            is_in_place = all(new[c] == old[c] or new[c] not in DIGITS for c in old.cells(NUMBERS))
            is_sound = not doubts and (follows(old, new) or bool(reading.client and is_in_place))
        else:
            # A plain sheet over the board can pass for covered cells.
            changed = set(watch.changes)
            if doubts:  # even one in their colour, which takes away only their edges
                changed |= {*old.cells(COVERED)} - unchanged_cells(frame, believed, reading.grid)
            redrawn = sum(old[cell] == new[cell] == COVERED for cell in changed)
            is_sheet = redrawn > max(2 * FEW_DOUBTS, old.count(COVERED) / 4)
            is_sound = len(doubts) <= FEW_DOUBTS and follows(old, new) and not is_sheet
        if not is_sound:
            raise Refused(COVERED_UP)
        return self._checked(reader, frame, reading, believed)

    def read_found(self, found: Found, believed: Frame) -> Reading:
        """The board as a search has found it. That may also show an undo, or mend a misread."""
        game, reading = self._game, found.reading
        if is_same_size(game.position, reading.position):
            reading = self._corrected(reading)
        old, new = game.position, reading.position
        is_redrawn = is_same_size(old, new) and reading.client and new.result
        if not (self._is_our_game(new) or is_redrawn):
            raise Refused("The board no longer shows the game that was being played.")
        # In mid-game a counter may be a flag ahead of the board, so the first total stands.
        if not game.counted and not self._client.has_false_counter:
            game.counted = new.total
        is_in_place = reading.grid.is_like(self._window.grid)
        if not (is_same_game(old, new) or new.result) and self._is_veiled(found):
            raise Refused(COVERED_UP)
        same = unchanged_cells(found.frame, believed, self._window.grid) if is_in_place else set()
        kept = [new[cell] for cell in same if old[cell] == COVERED]
        if len(kept) > FEW_DOUBTS and COVERED not in kept and not new.result:
            raise Refused("The covered cells could not be told from the open ones.")
        return self._checked(found.reader, found.frame, reading, believed if is_in_place else None)

    def is_next_game(self, found: Found, believed: Frame) -> bool:
        """A game that is paused may hide its cells so that they all look covered."""
        game, window = self._game, self._window
        old, new = game.position, found.reading.position
        if new.result:
            return False
        if not is_same_size(old, new):
            # In play, a board of another size may be the part of ours that is still in sight.
            may_be_new = game.is_over or bool(found.reading.client or self._person)
            return new.state == "fresh" or (may_be_new and not self._is_part(found.reading))
        if new.state == "playing":
            if _is_partly_hidden(old, new):
                return False
            is_undone = old.state == "lost" and all(new[c] == COVERED for c in old.cells(MINE))
            is_covered_again = any(new[cell] in UNOPENED for cell in old.cells(NUMBERS))
            is_other = is_covered_again and (game.is_over or not self._is_our_game(new))
            return is_other or (is_undone and MINE in "".join(old.rows))
        if game.is_over:
            return True
        if old.state == "fresh" or not window.has_focus():
            return False
        if game.counted and old.count(FLAG) and new.total != game.counted:
            return False  # the counter still has the flags
        if not found.reading.grid.is_like(window.grid):
            return True
        covered = set(old.cells(COVERED))
        return 2 * len(covered & unchanged_cells(found.frame, believed, window.grid)) >= len(
            covered
        )

    @property
    def latest_opens(self) -> set[Cell]:
        """The cells that clicks have gone to since the last position, or were to go to."""
        game, frame = self._game, len(self._game.record.positions) - 1
        moves = [move for move in game.record.moves[-30:] if move.frame == frame]
        opens = self._clicks.opens.union(*(move.opens for move in moves))
        attempts = self._person.attempts(game.position) if self._person else []
        return opens.union(*(click.opens for click, _ in attempts))

    def _is_our_game(self, new: Position) -> bool:
        """What was believed since the last position may have come from a board on the move."""
        game = self._game
        return is_same_game(game.position, new) or is_same_game(game.reading.position, new)

    def _is_part(self, reading: Reading) -> bool:
        """Whether its digits are ours, in the same places on the screen."""
        old, new, grid = self._game.position, reading.position, self._window.grid
        places = {c: grid.cell_at(reading.grid.cell_box(c).centre) for c in new.cells(DIGITS)}
        kept = [new[c] == old[ours] for c, ours in places.items() if ours and old[ours] in NUMBERS]
        return len(kept) > FEW_DOUBTS and all(kept)

    def _is_veiled(self, found: Found) -> bool:
        """Beside the last position's picture, for a veil may itself have been believed."""
        seen, grid = self._game.recent[-1], found.reading.grid
        if not seen.reading.grid.is_like(grid):
            return False
        same = unchanged_cells(found.frame, seen.picture, grid)
        return same.isdisjoint(found.reading.position.cells(COVERED))

    def _openings(self, changes: Mapping[Cell, str]) -> set[Cell]:
        """New 0s that have spread from a click, to cells that no button can be holding down.

        Where only flags border them, the picture alone would leave them in doubt.
        """
        old, clicked, found = self._game.position, self.latest_opens, set()
        zeros = {cell for cell, symbol in changes.items() if symbol == "0" and old[cell] == COVERED}
        may_be_held = clicked | (self._person.hovered if self._person else set())
        for start in zeros & clicked:
            patch = spread(showing(old, zeros, "0"), [start], zeros)
            border = {cell for zero in patch for cell in old.around(zero, COVERED)}
            if patch - may_be_held and border <= changes.keys():
                found |= patch
        return found

    def _teach(self, frame: Frame, believed: Frame, changes: Mapping[Cell, str]) -> None:
        """What a left click changed was covered and is no longer; a right click makes a flag."""
        reader, game, grid = self._window.reader, self._game, self._window.grid
        old, unshown = game.position, self._clicks.unshown
        hovered = grid.cell_at(self._window.desktop.pointer())
        unnamed = [cell for cell, symbol in changes.items() if not symbol and cell != hovered]
        changed = [cell for cell in unnamed if old[cell] == COVERED]
        pictures = board_pixels(believed, grid), board_pixels(frame, grid)
        redrawn = set(changed_cells(grid, *pictures, rim=round(grid.pitch / 4)))
        # A large flag spills over its neighbours' edges. Beside a mine, an open cell has a digit.
        mines = game.analysis.mines if game.record.positions else frozenset()
        beside = (
            c for c in changed if c not in redrawn and not mines.isdisjoint(game.neighbours(c))
        )
        reader.learn(frame, list(beside), COVERED)
        cells = [cell for cell in changed if cell in unshown and (cell in redrawn or not mines)]
        # A banner changes the clicked cells too, but along with the numbers.
        if not cells or sum(old[cell] in NUMBERS for cell in redrawn) > len(cells):
            return
        reader.learn(believed, old.cells(COVERED) if old.state == "fresh" else cells, COVERED)
        opens = [cell for cell in cells if unshown[cell].click.action == "open"]
        if len(opens) == 1 and _is_opening(old, opens[0], redrawn):
            reader.learn(frame, redrawn.intersection(changed), NUMBERS)
            reader.learn(frame, opens, "0")
        elif self._client.is_verified:  # or else any odd cell would be made a mine
            reader.learn(frame, opens, NUMBERS + MINE + WRONG_FLAG)
        reader.learn(frame, [c for c in cells if unshown[c].click.action == "flag"], FLAG)

    def _corrected(self, reading: Reading) -> Reading:
        """Without cells that only look open, and numbers that flags have changed."""
        game, clicks, client = self._game, self._clicks, self._client
        old, new = game.position, reading.position
        if new.state == "lost":
            return reading
        touched = clicks.in_failed_chords(new)
        clicked = clicks.unshown.keys() - touched - clicks.released()
        if self._person:
            clicked |= {heard.cell for heard in self._person.clicks}
            touched |= self._person.hovered - clicks.unshown.keys()
        new = without_false_zeros(old, new, clicked, touched)
        may_change = not client.flags_change_numbers and (
            client.is_stranger or client.profile.no_flags
        )
        if may_change and is_changed_by_flags(old, new):
            client.flags_change_numbers = True
            tainted = beside_flags(old).intersection(old.cells(NUMBERS))
            game.doubt(tainted)
        if client.flags_change_numbers:
            new = with_known_numbers(game.position, new)
        return reading.showing(new)

    def _checked(
        self, reader: BoardReader, frame: Frame, reading: Reading, believed: Frame | None
    ) -> Reading:
        """With its total and its result."""
        game = self._game
        is_still_won = game.record.result == "won" and reading.state != "fresh"
        if not game.is_over:
            self._count_mines(reader, frame, reading)
        elif not (reading.position.result or is_still_won):
            raise Refused(COVERED_UP)
        reading = game.with_total(reading)
        if not reading.client:
            reading = reading.showing(self._with_result(reading.position))
        is_on = not reading.position.result
        opened = {cell for cell in reading.position.cells(NUMBERS) if game[cell] in UNOPENED}
        if (
            is_on
            and believed
            and unveiled(frame, believed, self._window.grid, game.position, opened)
        ):
            raise Refused(COVERED_UP)
        return reading if reading.state == "lost" else self._possible(reading)

    def _possible(self, reading: Reading) -> Reading:
        """In an unknown skin, the number that was taken for the counter may be another."""
        game = self._game
        try:
            game.analyse(reading.position)
        except ImpossiblePosition:
            is_doubted = game.source == "counter" and self._client.is_stranger
            if not is_doubted or may_be_part(reading.position):
                raise
            check_possible(replace(reading.position, total=None))
            game.counted, self._client.has_false_counter = None, True
            reading = game.with_total(reading)
        return reading

    def _count_mines(self, reader: BoardReader, frame: Frame, reading: Reading) -> None:
        """While the total is unknown, each new count of flags may show which number it is."""
        game, flags, tried = self._game, reading.position.count(FLAG), self._flags_at_reads
        is_known = game.source != "assumed" or self._client.has_false_counter
        if is_known or flags in tried or len(tried) > MOST_COUNTER_READS:
            return
        tried.add(flags)
        game.counted = reader.read_total(frame, reading)
        if not self._window.is_whole:
            check_room(game.with_total(reading), frame)

    def _with_result(self, position: Position) -> Position:
        game, opened = self._game, self.latest_opens
        is_won = game.record.result == "won" or (not game.is_over and game.stakes.is_cleared)
        # Mines can pass for flags, but a cell that was opened gets no flag.
        flagged = self._clicks.unshown.keys() - self._clicks.opens
        flagged |= (
            {h.cell for h in self._person.clicks if h.button != "primary"}
            if self._person
            else set()
        )
        new_flags = {cell for cell in position.cells(FLAG) if game[cell] == COVERED} - flagged
        is_all_shown = len(new_flags) > FEW_DOUBTS or is_cleared(position)
        if is_all_shown and opened & new_flags and not opened <= game.analysis.safe and not is_won:
            position = showing(position, new_flags, MINE)
        result = "won" if is_won and position.result else shown_result(position, opened)
        if result == "lost" and not game.is_over and not self._may_have_lost(position, opened):
            raise Refused(COVERED_UP)  # a banner's text can pass for mines
        if result == "won":
            position = showing(position, position.cells(MINE + WRONG_FLAG), FLAG)
        return replace(position, result=result)

    def _may_have_lost(self, position: Position, opened: Collection[Cell]) -> bool:
        game = self._game
        shown = {cell for cell in position.cells(MINE) if game[cell] == COVERED}
        mines = shown | game.analysis.mines
        # The tiles of an animated opening can pass for mines. A misread explains only one number.
        is_patch = any(_is_opening(game.position, cell, shown) for cell in opened)
        if (is_patch and len(shown) > FEW_DOUBTS) or _overfull_numbers(position, mines) > 1:
            return False
        if self._person or not self._clicks.was_left_alone:
            return True
        risked = [position[cell] for cell in opened if cell not in game.analysis.safe]
        # An animated flag can pass for a mine, and a client may not mark the fatal one.
        is_hit = any(position[cell] == MINE for cell in opened)
        return is_hit or (len(shown) > 1 and any(symbol not in DIGITS for symbol in risked))


def _overfull_numbers(position: Position, mines: Set[Cell]) -> int:
    """How many have more of these mines around them than they say."""
    return sum(
        len(mines & {*neighbours(cell, position.width, position.height)}) > int(position[cell])
        for cell in position.cells(DIGITS)
    )


def _is_partly_hidden(old: Position, new: Position) -> bool:
    """A plain banner can pass for covered cells, in a position that neither game nor undo gives."""
    if sum(len(new.around(zero, COVERED)) > 2 for zero in new.cells("0")) > FEW_DOUBTS:
        return True
    kept = [new[cell] == old[cell] for cell in old.cells(DIGITS) if new[cell] in NUMBERS]
    is_alike = len(kept) > 2 * FEW_DOUBTS and kept.count(False) <= MOST_MISREAD * len(kept)
    return is_alike and not follows(new, old)


def _is_opening(old: Position, click: Cell, changed: set[Cell]) -> bool:
    """Whether the cells that have changed are one patch around the click. Shown mines lie apart."""
    covered = set(old.cells(COVERED))
    if not set() < set(old.around(click, COVERED)) <= changed or not changed < covered:
        return False
    is_one_patch = spread(showing(old, changed, "0"), [click], changed) == changed
    return is_one_patch and len(changed) < 0.9 * len(covered)
