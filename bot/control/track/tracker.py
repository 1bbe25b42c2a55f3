"""Looks at the screen, and says what state the game is in. It never waits, and sends no input.

A change that our own clicks explain is believed as soon as two looks agree on it. Any other is
judged once the picture holds still: it is read in its place, and if that makes no sense the board
is searched for. Until that succeeds the game is hidden, and still the same game.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from ...desktop.interface import Input
from ...errors import ImpossiblePosition, Refused, TooLarge
from ...frame import Box, Frame
from ...game.position import FLAG, MINE, NUMBERS, Position
from ...game.rules import Cell
from ...game.transitions import FEW_DOUBTS, is_spreading, retrace
from ...vision.cells.rules import oddity
from ...vision.reader import is_verified
from ...vision.reading import Reading
from ..channel import Channel
from ..options import Options
from ..window.game_window import Found, GameWindow, Obstacle
from ..window.overlay import OverlayMask
from ..window.privacy import Capture
from .client import Client
from .ending import Ending, Hiding
from .game import TrackedGame
from .pending import OwnClicks, Person, Sent
from .reading import GameReader
from .stillness import SECOND_LOOK, Stillness
from .watch import BoardWatch

_NONSENSE = (Refused, TooLarge, ImpossiblePosition)

Phase = Literal["drawing", "settled", "hidden", "ended", "new_game"]


class Tracker:
    """In the phase `new_game` it goes no further until `begin_game` is called."""

    def __init__(
        self,
        channel: Channel,
        window: GameWindow,
        found: Found,
        options: Options,
        mask: OverlayMask | None = None,
        overheard: list[Input] | None = None,
    ) -> None:
        """With `overheard` the person plays too, and their moves are worked out."""
        self.window, self._desktop = window, window.desktop
        self._channel, self._options = channel, options
        self.mask = mask or OverlayMask(self._desktop)
        self.client = Client(window.profile, options.rule, self._desktop.has_plain_middle_click)
        self.person = None if overheard is None else Person(window, overheard)
        self.persons_changes = 0  # to the board
        self.readings = 0  # of still pictures that showed the game
        self._next = found
        self._start(found)
        self.phase: Phase = "new_game"
        if result := found.reading.position.result:
            self.game.end(result)
            self.phase = "ended"

    def begin_game(self) -> None:
        """Raises ImpossiblePosition if the board cannot have the total that was given."""
        window, found = self.window, self._next
        window.adopt(found)
        if window.profile.name not in ("", self.client.profile.name):
            self.client.use(window.profile)
        self.client.saw_new_game()
        self.persons_changes += 1
        self._start(found)
        self.phase = "drawing"
        if self.person:
            self.person.clicks.clear()
        is_hovered = found.reading.box.contains(self._desktop.pointer())
        if found.reading.state == "fresh" and not is_hovered:
            self.game.start_mark = found.reader.marked_cell(found.frame)
        try:
            self._add(found.frame, self.game.reading)
        except ImpossiblePosition:
            self.game.end(None)  # the next board may do
            self.phase = "ended"
            raise
        self.client.keep(found.reader.confirm(found.frame, found.reading.position))
        self.phase = self._at_rest(self._desktop.now())

    def poll(self) -> Phase:
        if self.phase == "new_game":
            return self.phase
        now = self._desktop.now()
        if self.person:
            for heard in self.person.listen(is_in_view=not (self.hiding or self.has_strayed())):
                self.game.heard.append(heard.as_click())
                self._saw_click(heard.cell)
            if self.person.is_holding:
                self.unsettle()
                return self.phase
        if self.person or self.phase != "drawing":
            self._follow_window()
        self.look()
        if self.stillness.take_turn(now):
            self.phase = self._judge(now)
        return self.phase

    def look(self, cells: Box | None = None) -> None:
        """Looks at these cells or at all, and believes what our clicks explain."""
        watch, clicks, game, person = self.watch, self.clicks, self.game, self.person
        now, is_own = self._desktop.now(), not (self.mask.is_fading or self.hiding or game.is_over)
        has_changed = watch.look(cells, person.hovered if person else ())
        self.stillness.saw(now, has_changed, is_own)
        if has_changed:
            self.phase = "drawing" if self.phase == "settled" else self.phase
        is_ours = self.phase == "drawing" and clicks.touched and not (person and person.clicks)
        is_plain = not (self.client.flags_change_numbers and game.position.count(FLAG))
        may_believe = is_ours and is_plain and watch.steady and not self.has_strayed()
        final = clicks.explained(watch.changes, watch.steady, game) if may_believe else {}
        # Under a veil, a fresh board can look like nothing but 0s.
        if final and (game.reading.state != "fresh" or set(final.values()) != {"0"}):
            game.believe(final)
            watch.believe(final)
            clicks.show(final, game, now)
            self.stillness.stirred = now

    def has_strayed(self) -> bool:
        """Whether the picture may no longer be our game, as after a scroll or a new game."""
        game, last = self.game, self.clicks.last
        hovered = last and last.click.cell
        is_restless = self.stillness.is_restless(self._desktop.now())
        return any(
            symbol == MINE
            or (game[cell] in NUMBERS and (symbol or not (cell == hovered or is_restless)))
            for cell, symbol in self.watch.changes.items()
        )

    def think(self) -> bool:
        """Puts what is believed of a board that is being drawn on record, unless it is nonsense."""
        game, board = self.game, self.watch.believed.crop(self.window.grid.box)
        picture = Frame(board.pixels.copy(), board.origin)
        try:
            game.add(game.reading.showing(game.position), picture, self.window.may_store)
        except ImpossiblePosition:
            return False
        return True

    def sent(self, sent: Sent) -> None:
        self.clicks.add(sent, self.game)
        self.game.note(sent.click, "bot", sent.time)
        self._saw_click(sent.click.cell)

    def unsettle(self) -> None:
        """For a cause that the picture may not show yet, such as a move of the pointer."""
        self.stillness.saw_input(self._desktop.now())
        self.phase = "drawing" if self.phase == "settled" else self.phase

    @property
    def is_busy(self) -> bool:
        """Whether something is going on that is worth a close watch."""
        is_stirred = self.stillness.is_stirred(self._desktop.now())
        return self.phase == "drawing" or is_stirred

    def has_opened_menu(self) -> bool:
        """Whether our last right click has; true once. A page may draw a menu of its own."""
        hiding, last, client = self.hiding, self.clicks.last_mark, self.client
        if not (hiding and last and self.clicks.was_left_alone) or last.has_menu:
            return False
        is_in_page = not (hiding.obstacle or client.has_shown_flag) and _may_be_menu(
            self.watch.changes, last.click.cell, self.game.position
        )
        is_menu = hiding.obstacle == "menu" or is_in_page
        last.has_menu = is_menu and hiding.since < last.time + 1
        client.opens_menu |= last.has_menu
        return last.has_menu

    def interrupt(self) -> None:
        """The person has been at the game, so whatever comes next may be their doing."""
        if self.clicks.was_left_alone or not self.hiding:
            self.unsettle()
        self.clicks.was_left_alone = False

    def _start(self, found: Found) -> None:
        reading = found.reading
        if self.client.has_false_counter:
            reading = reading.showing(replace(reading.position, total=None))
        self.game = TrackedGame(self._channel, self._options, self.client.rule, reading)
        self.clicks = OwnClicks(self.client)
        self.watch = BoardWatch(self.window, self.mask, found.frame, self.game.__getitem__)
        self.stillness = Stillness(self.client, self._desktop.now())
        self.hiding: Hiding | None = None
        self._covers = set(found.frame.covers)
        self._senseless: float | None = None  # the time of the last change that made no sense
        self.client.is_verified |= is_verified(found.reading)
        self._reader = GameReader(self.window, self.client, self.game, self.clicks, self.person)
        self.ending = Ending(self.window, self.client, self.game, self.clicks, self.person)
        self._is_misplaced = False  # the board must be searched for, whatever its old place shows

    def _saw_click(self, cell: Cell) -> None:
        # Paint could hide a small change, such as a flag that becomes a question mark.
        if self.mask.has_paint and self.game[cell] not in NUMBERS:
            self.mask.lift([self.window.grid.cell_box(cell)])
        self.ending.saw_click()
        self.unsettle()

    def _follow_window(self) -> None:
        """A fresh board has no numbers to show that it has grown or moved, so its rim must."""
        if self._is_misplaced:
            return
        is_fresh = self.game.reading.state == "fresh"
        box = self._desktop.window_box(self.window.id)
        if box != self.window.box and box and (shift := self.window.follow(box)):
            self.mask.shift(shift)
            self.watch.shift()
            self.unsettle()
        elif box != self.window.box or (is_fresh and self.watch.has_new_rim()):
            self._is_misplaced = True
            self.unsettle()

    def _judge(self, now: float) -> Phase:
        self._follow_window()
        game, is_final = self.game, self.stillness.is_final(now)
        if obstacle := self.window.obstacle():
            return self._hide(now, obstacle=obstacle)
        if self.mask.is_fading:
            return self._judge_at(now)
        if self._is_misplaced or not self.window.holds_board():
            return self._search(now)
        second_look = self.stillness.changed + SECOND_LOOK
        if not (read := self._read()):
            return self._search(now) if is_final or game.is_over else self._judge_at(second_look)
        frame, reading = read
        known, self._covers = self._covers, set(frame.covers)
        if any(cover.overlap(reading.box).area for cover in self._covers - known):
            return self._judge_at(now + SECOND_LOOK)  # a window came just as the picture was taken
        old, new = game.position, reading.position
        is_unsure = is_spreading(old, new) or not new.doubtful <= old.doubtful
        if new.result:  # in an unknown skin, a frame of an animation can pass for a mine
            is_unsure = not reading.client and 0 < new.count(MINE) <= FEW_DOUBTS
        if is_unsure and not is_final:
            return self._judge_at(second_look)
        self._accept(frame, reading, now)
        self.watch.believe_all()
        return self._at_rest(now)

    def _read(self) -> tuple[Capture, Reading] | None:
        """None if the picture, as it has last changed, makes no sense in its place."""
        if self._senseless != self.stillness.changed:
            try:
                return (frame := self.watch.capture()), self._reader.read(frame, self.watch)
            except _NONSENSE:
                self._senseless = self.stillness.changed
                self.window.reader.forget_guesses()
        return None

    def _judge_at(self, due: float) -> Phase:
        self.stillness.due = min(due, self.stillness.due)
        return self.phase

    def _search(self, now: float) -> Phase:
        self.mask.withdraw()
        if self.mask.is_fading:
            return self._judge_at(now)
        window, believed, hiding = self.window, self.watch.believed, self.hiding
        if hiding and hiding.refusal and not hiding.is_worth_a_search(window.fingerprint()):
            return self._hide(now, refusal=hiding.refusal)
        try:
            # What has been learned of the looks helps, unless that is what is wrong.
            found = window.search_afresh() if hiding and hiding.searches % 2 else window.search()
            if self._reader.is_next_game(found, believed):
                return self._before_next_game(found, now)
            reading = self._reader.read_found(found, believed)
        except _NONSENSE as refusal:
            window.reader.forget_guesses()
            return self._hide(now, refusal=refusal)
        has_moved = not self._is_misplaced and not reading.grid.is_like(window.grid)
        window.adopt(found)
        self._accept(found.frame, reading, now)
        if has_moved:
            self.ending.judge_moved(self.stillness.stirred)
        self.watch = BoardWatch(window, self.mask, found.frame, self.game.__getitem__)
        self._is_misplaced = False
        return self._at_rest(now)

    def _before_next_game(self, found: Found, now: float) -> Phase:
        if self.game.is_over:
            self._next = found
            return "new_game"
        self.ending.give_up("abandoned", self.hiding)
        self._judge_at(now)
        return "ended"

    def _accept(self, frame: Capture, reading: Reading, now: float) -> None:
        game, clicks, client = self.game, self.clicks, self.client
        believed, old, new = game.position, game.reading.position, reading.position
        self.hiding = None
        self.readings += 1
        doubts = new.doubtful - believed.doubtful
        if new.rows == old.rows and not self._reader.latest_opens:
            self.ending.idle_doubts |= {cell for cell in doubts if not new.around(cell, "0")}
        client.pace.saw_settled()
        if self.person and not game.is_over:
            self._note_persons_moves(self.person, old, new, now)
        client.is_verified |= is_verified(reading) or _has_opened(old, new)
        is_late = game.is_over and (old.result or game.record.result not in (new.result, "won"))
        if new != old and game.record.positions and not is_late:
            self._add(frame, reading)
        else:
            game.forget_news()
        client.keep(self.window.reader.confirm(frame, new))
        shown = [c for c in clicks.unshown if believed[c] != new[c] or c in doubts]
        clicks.show(shown, game, now)
        clicks.expire(now, game)

    def _note_persons_moves(self, person: Person, old: Position, new: Position, now: float) -> None:
        times = {heard.cell: heard.time for heard in person.clicks}
        cells = [heard.cell for heard in person.clicks]
        moves = retrace(old, new, cells, self.clicks.touched.difference(cells))
        for click, was_seen in moves:
            self.game.note(click, "person", times.get(click.cell, now), was_seen)
        self.persons_changes += bool(moves) or (old.rows != new.rows and not self.clicks.touched)
        person.keep_unshown(old, new)

    def _add(self, frame: Capture, reading: Reading) -> None:
        window, game = self.window, self.game
        window.may_store |= self.client.is_verified
        picture = window.picture(frame)
        game.add(reading, picture.frame, picture.may_store)

    def _at_rest(self, now: float) -> Phase:
        game, clicks, person = self.game, self.clicks, self.person
        if not game.is_over and not self.ending.judge_board(self.watch):
            self._judge_at(now + SECOND_LOOK)
        if game.is_over:
            return "ended"
        times = [clicks.due_at(sent) for sent in clicks.awaited.values()]
        if person and person.answer_by > now:
            times.append(person.answer_by)
        if times:
            self._judge_at(min(times))
            return "drawing"
        clicks.touched = set(clicks.overdue)
        self.ending.saw_rest(now)
        return "settled"

    def _hide(
        self, now: float, obstacle: Obstacle | None = None, refusal: Exception | None = None
    ) -> Phase:
        self.mask.withdraw()
        hiding = self.hiding = self.hiding or Hiding(self.stillness.stirred)
        hiding.obstacle, hiding.refusal = obstacle, refusal
        self._judge_at(now + hiding.search_pause)
        hiding.searches += not obstacle
        if obstacle in (None, "dialog") and not self.game.is_over:
            self.ending.judge_hidden(hiding, self.watch, self.stillness.changed, now)
        if self.game.is_over:
            return "ended"
        self._judge_at(hiding.ends_at)
        return "hidden"


def _may_be_menu(changed: Collection[Cell], click: Cell, position: Position) -> bool:
    """A menu is small, and has a corner at the pointer. A pause may come at the same moment."""
    if not FEW_DOUBTS < len(changed) < position.width * position.height / 2:
        return False
    lines = zip(zip(*changed, strict=True), click, strict=True)
    return all(min(abs(min(line) - at), abs(max(line) - at)) <= 1 for line, at in lines)


def _has_opened(old: Position, new: Position) -> bool:
    """A first click that opens as Minesweeper does is proof enough."""
    is_first = old.state == "fresh" and new.state == "playing"
    return is_first and not oddity(new) and not is_spreading(old, new)
