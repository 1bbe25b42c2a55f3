"""Finds the game to play, brings it to the front, and makes sure that we may click on it."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

import numpy as np

from ..desktop.interface import Desktop, Window
from ..errors import ImpossiblePosition, NeedsAnswer, NoBoard, Refused, TooLarge
from ..frame import Box, Frame
from ..game.position import covering
from ..profiles.profile import Profile
from ..solver.analysis import check_possible
from ..vision.board import BoardReader
from ..vision.cells.rules import oddity
from ..vision.reader import Hints, Unclear, grids_in, is_verified, read_board
from ..vision.reading import Reading
from .evidence import NOT_SAVED, keep_picture
from .hand import Hand
from .options import Options
from .outcomes import Disturbed
from .person import Person, agrees
from .privacy import GamePicture, game_picture
from .table import Table, capture_window, parking_places

PATIENCE = 15.0  # seconds
TO_COME_FORWARD = 1.5  # for a window to be raised, unpause and redraw
OUTLINE_PIXELS, OUTLINE_COLOUR = 4, (255, 0, 255, 255)


class Search:
    def __init__(
        self,
        desktop: Desktop,
        hand: Hand,
        person: Person,
        profiles: Collection[Profile],
        options: Options,
        say: Callable[[str], None],
    ) -> None:
        self._desktop, self._hand, self._person = desktop, hand, person
        self._profiles, self._options, self._say = profiles, options, say
        self._raised: set[int] = set()
        self._failure: tuple[Refused | TooLarge, GamePicture | None] | None = None

    def find_table(self, clicks_at_once: bool) -> Table:
        """Raises Refused if no board can be read in time. No window is raised twice."""
        options = self._options
        hints = replace(options.hints, region=self._pick()) if options.pick else options.hints
        table = self._wait_for_table(hints)
        table.may_store |= options.consent or self._is_pointed_at
        if clicks_at_once and not (is_verified(table.first_reading) or options.consent):
            self._ask_consent(table)
            table.may_store = True
        self._hand.take_over()
        return table

    @property
    def _is_pointed_at(self) -> bool:
        return self._options.pick or self._options.hints.region is not None

    def _wait_for_table(self, hints: Hints) -> Table:
        for attempt, _ in enumerate(self._hand.polling(PATIENCE, every=0.3)):
            self._failure = None
            for window, narrowed in self._likely_windows(hints):
                if table := self._try_window(window, narrowed):
                    return table
            if attempt == 0:
                cause = f"{self._failure[0]} " if self._failure else ""
                self._say(f"{cause}Waiting up to {PATIENCE:.0f} s for a Minesweeper board.")
        if not self._failure:
            raise NoBoard(
                f"No Minesweeper board was found within {PATIENCE:.0f} s. "
                "If there is one, mark it with --pick and --size."
            )
        error, picture = self._failure
        if not isinstance(error, Unclear):
            raise type(error)(f"{error} Nothing was clicked.")
        where = keep_picture(picture, error.reading) if picture else NOT_SAVED
        raise Refused(f"{error} Nothing was clicked. {where}")

    def _try_window(self, window: int, hints: Hints) -> Table | None:
        is_new = window not in self._raised
        if is_new:
            self._raised.add(window)
            self._desktop.focus(window)
        for _ in self._hand.polling(TO_COME_FORWARD if is_new else 0, every=0.1):
            try:
                table = Table(self._desktop, window, self._profiles, hints)
                if table.profile.name or not self._options.known_only:
                    return table
            except (Refused, TooLarge) as refusal:
                if not (self._failure and isinstance(refusal, NoBoard)):
                    self._failure = refusal, self._picture_of(refusal, window, hints)
                if is_new and isinstance(refusal, Unclear):
                    self._leave(refusal.reading)
        return None

    def _picture_of(self, refusal: Exception, window: int, hints: Hints) -> GamePicture | None:
        """A grid that cannot be read proves nothing, so both skin and window must be a client's."""
        if not isinstance(refusal, Unclear) or not (box := self._desktop.window_box(window)):
            return None
        found = refusal.reading.client, hints.window_class
        is_known = any((profile.name, profile.window_class) == found for profile in self._profiles)
        capture = capture_window(self._desktop, window, box)
        return game_picture(
            capture, refusal.reading.grid, may_store=is_known or self._is_pointed_at
        )

    def _leave(self, reading: Reading) -> None:
        """Takes the pointer off a board, if its hovered cell is all that is wrong with it."""
        hovered = reading.grid.cell_at(self._desktop.pointer())
        if not hovered or reading.doubtful - {hovered}:
            return
        position = covering(reading.position, [hovered])
        with contextlib.suppress(Disturbed, ImpossiblePosition):
            check_possible(position)
            if not oddity(position):
                self._hand.take_over()
                self._hand.move(parking_places(reading.box)[0])

    def _likely_windows(self, hints: Hints) -> list[tuple[int, Hints]]:
        """Those with a board; else those of a known client, or with a grid that may be half hidden.

        A window's class is only a reason to look: the game may be paused, or behind the terminal.
        """
        desktop = self._desktop
        screen, windows = desktop.capture(desktop.screen), desktop.windows()
        sure: list[tuple[Window, Reading]] = []
        unsure: list[Window] = []
        for grid in grids_in(screen, hints):
            under = desktop.window_at(grid.box.centre)
            for window in (w for w in windows if w.id == under):
                reader = BoardReader(grid, self._profiles)
                if self._options.known_only and not reader.read_cells(screen).client:
                    continue
                unsure.append(window)
                with contextlib.suppress(Refused, TooLarge):
                    reading = read_board(reader, screen.crop(window.box), _in(window, hints))[1]
                    sure += [(window, reading)] * is_verified(reading)
        if sure:
            window, reading = self._choose(sure)
            is_shared = sum(other == window for other, _ in sure) > 1
            region = reading.box if is_shared else hints.region
            return [(window.id, _in(window, replace(hints, region=region)))]
        kinds = {profile.window_class for profile in self._profiles}
        region, focused = hints.region or screen.box, desktop.focused()
        known = [
            w for w in windows if w.kind in kinds and not w.owner and w.box.overlap(region).area
        ]
        unsure.sort(key=lambda window: window.id != focused)
        return [(window.id, _in(window, hints)) for window in dict.fromkeys(known + unsure)]

    def _choose(self, boards: list[tuple[Window, Reading]]) -> tuple[Window, Reading]:
        focused = self._desktop.focused()
        boards = [board for board in boards if board[0].id == focused] or boards
        if len(boards) == 1:
            return boards[0]
        for number, (window, reading) in enumerate(boards, 1):
            self._say(f"{number}: {_describe(reading, window)}")
        numbers = [str(number) for number in range(1, len(boards) + 1)]
        while (answer := self._person.ask(f"Which board, 1 to {len(boards)}? ")) is not None:
            if answer.strip() in numbers:
                return boards[int(answer) - 1]
        raise NeedsAnswer(
            "There are several boards: focus one, or choose with --region or --client."
        )

    def _pick(self) -> Box:
        corners = []
        for corner in ("top left", "bottom right"):
            if self._person.ask(f"Point at the board's {corner} corner, and press Enter. ") is None:
                raise NeedsAnswer("--pick needs a terminal; without one, give --region.")
            corners.append(self._desktop.pointer())
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        return Box(left, top, right - left, bottom - top)

    def _ask_consent(self, table: Table) -> None:
        reading = table.first_reading
        window = next((w for w in self._desktop.windows() if w.id == table.window), None)
        self._say(f"Found {_describe(reading, window)}, but cannot tell that it is Minesweeper.")
        with self._outlining(reading.box) as is_outlined:
            question = "It is outlined in pink. Click on it?" if is_outlined else "Click on it?"
            if not agrees(self._person.ask, question):
                raise NeedsAnswer("Nothing was clicked. If that grid is Minesweeper, add --yes.")
        self._desktop.focus(table.window)

    @contextlib.contextmanager
    def _outlining(self, board: Box) -> Iterator[bool]:
        """Yields whether the screen can show an outline."""
        box = board.grown(OUTLINE_PIXELS)
        outline = Frame(np.full((box.height, box.width, 4), OUTLINE_COLOUR, np.uint8), box[:2])
        outline.crop(board).pixels[:] = 0
        with self._desktop.overlay() as overlay:
            if overlay:
                overlay.show(outline)
            yield overlay is not None
            if overlay:
                overlay.hide()  # one that is only closed may fade slowly


def _in(window: Window, hints: Hints) -> Hints:
    return replace(hints, window_class=window.kind)


def _describe(reading: Reading, window: Window | None) -> str:
    title = f" in {window.title!r}" if window else ""
    return f"a {reading.position.size} grid at {reading.box.left},{reading.box.top}{title}"
