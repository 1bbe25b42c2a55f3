"""Finds the game to play, brings it to the front, and makes sure that we may click on it."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from ...desktop.interface import Desktop, Window
from ...errors import ImpossiblePosition, NeedsAnswer, NoBoard, Refused, TooLarge
from ...events import AskConsent, AskToPoint, AskWhichBoard, FoundGrid, Notice, Saved
from ...frame import Box, Frame
from ...game.position import covering
from ...profiles.profile import Profile
from ...render.messages import grid_words, where_saved
from ...solver.analysis import check_possible
from ...vision.board import BoardReader
from ...vision.cells.rules import oddity
from ...vision.reader import Hints, Unclear, grids_in, is_verified, read_board
from ...vision.reading import Reading
from ..channel import Channel
from ..options import Options
from .evidence import keep_picture
from .game_window import Found, GameWindow, parking_places
from .inputs import Inputs
from .privacy import GamePicture, capture_window, game_picture

OWN_WINDOW_CLASS = "sweepbot"  # our window shows a board too
PATIENCE = 15.0  # seconds
TO_COME_FORWARD = 1.5  # for a window to be raised, unpause and redraw
OUTLINE_PIXELS, OUTLINE_COLOUR = 4, (255, 0, 255, 255)


class Finder:
    def __init__(
        self, desktop: Desktop, channel: Channel, profiles: Collection[Profile], options: Options
    ) -> None:
        self._desktop, self._channel = desktop, channel
        self._profiles, self._options = profiles, options
        self._raised: set[int] = set()
        self._failure: tuple[Refused | TooLarge, GamePicture | None] | None = None

    def find(self) -> tuple[GameWindow, Found]:
        """Raises Refused if no board can be read in time. No window is raised twice."""
        options = self._options
        hints = replace(options.hints, region=self._pick()) if options.pick else options.hints
        window, found = self._wait_for_board(hints)
        window.adopt(found)
        if why := found.reading.unused_profile:
            self._channel.send(Notice("unused_profile", why))
        window.may_store |= options.consent or self._is_pointed_at
        return window, found

    def get_consent(self, window: GameWindow, reading: Reading) -> None:
        """Raises NeedsAnswer unless the grid may be clicked on."""
        if is_verified(reading) or self._options.consent:
            return
        grid = _described(reading, next((w for w in self._windows() if w.id == window.id), None))
        with self._outlining(reading.box) as is_outlined:
            if not self._channel.ask(AskConsent(grid, is_outlined)):
                raise NeedsAnswer(
                    f"Nothing was clicked. If {grid_words(grid)} is Minesweeper, add --yes."
                )
        self._desktop.focus(window.id)
        window.may_store = True

    @property
    def _is_pointed_at(self) -> bool:
        return self._options.pick or self._options.hints.region is not None

    def _windows(self) -> list[Window]:
        """Ours shows a board too. Windows and macOS have no classes, so its title must tell."""
        own, windows = self._options.own_pid, self._desktop.windows()
        others = [w for w in windows if not (own and w.pid == own)]
        return [w for w in others if OWN_WINDOW_CLASS not in (w.kind, w.title)]

    def _wait_for_board(self, hints: Hints) -> tuple[GameWindow, Found]:
        for _ in self._channel.polling(PATIENCE, every=0.3):
            self._failure = None
            for window, narrowed in self._likely_windows(hints):
                if found := self._try_window(window, narrowed):
                    return found
            self._channel.wait_for("no_board", str(self._failure[0]) if self._failure else "")
        if not self._failure:
            raise NoBoard(
                f"No Minesweeper board was found within {PATIENCE:.0f} s. "
                "If there is one, mark it with --pick and --size."
            )
        error, picture = self._failure
        if not isinstance(error, Unclear):
            raise type(error)(f"{error} Nothing was clicked.")
        saved = keep_picture(picture, error.reading) if picture else Saved()
        raise Refused(f"{error} Nothing was clicked. {where_saved(saved)}")

    def _try_window(self, window: int, hints: Hints) -> tuple[GameWindow, Found] | None:
        is_new = window not in self._raised
        if is_new:
            self._raised.add(window)
            self._desktop.focus(window)
        for _ in self._channel.polling(TO_COME_FORWARD if is_new else 0, every=0.1):
            game = GameWindow(self._desktop, window, self._profiles, hints)
            try:
                found = game.search()
                if found.reader.profile.name or not self._options.known_only:
                    return game, found
                if why := found.reading.unused_profile:
                    self._failure = NoBoard(why), None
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
        with contextlib.suppress(ImpossiblePosition):
            check_possible(position)
            if not oddity(position):
                Inputs(self._desktop, self._channel, gives_way=False).move(
                    parking_places(reading.box)[0]
                )

    def _likely_windows(self, hints: Hints) -> list[tuple[int, Hints]]:
        """Those with a board; else those of a known client, or with a grid that may be half hidden.

        A window's class is only a reason to look: the game may be paused, or behind the terminal.
        """
        desktop = self._desktop
        screen, windows = desktop.capture(desktop.screen), self._windows()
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
                    if is_verified(reading):
                        sure.append((window, reading))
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
        grids = tuple(_described(reading, window) for window, reading in boards)
        if isinstance(answer := self._channel.ask(AskWhichBoard(grids)), int):
            return boards[answer]
        raise NeedsAnswer(
            "There are several boards: focus one, or choose with --region. "
            "You can also name one with --client."
        )

    def _pick(self) -> Box:
        corners = []
        for question in (AskToPoint("top left"), AskToPoint("bottom right")):
            if not self._channel.ask(question):
                raise NeedsAnswer("--pick needs a terminal; without one, give --region.")
            corners.append(self._desktop.pointer())
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        return Box(left, top, right - left, bottom - top)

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


def _described(reading: Reading, window: Window | None) -> FoundGrid:
    return FoundGrid(reading.position.size, reading.box, window.title if window else "")
