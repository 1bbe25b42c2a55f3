"""What the bot needs from a desktop. Points and boxes are in the pixels of a capture."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from ..frame import Box, Frame, Point

Button = Literal["primary", "secondary", "middle"]
STOP_KEYS = ("F9", "Esc")


@dataclass(frozen=True)
class Window:
    """A top-level window, with its frame."""

    id: int
    box: Box
    title: str = ""
    kind: str = ""  # the window class, in lower case
    owner: int | None = None  # the window that this is a dialog or menu of; a tooltip has none
    is_menu: bool = False
    pid: int | None = None  # of its program, where the system tells it


@dataclass(frozen=True)
class Input:
    """A key such as "ctrl+n", or a click if that is None; and where the pointer was."""

    key: str | None
    point: Point
    button: Button | None = None  # of a click, whichever hand the mouse is set for
    time: float = 0.0  # when it was heard, on the desktop's clock


class Survey(NamedTuple):
    """All that is checked before a click."""

    pointer: Point
    under_pointer: int | None
    focused: int | None
    box: Box | None  # of the window that was asked about
    is_window_coming: bool = False  # one has just been made, and may be shown at any moment


class Overlay(Protocol):
    """A picture above all windows, which lets clicks through and never takes the focus.

    A capture may include it, with its exact colours, but is not changed by it anywhere else.
    """

    def show(self, picture: Frame) -> None:
        """Replaces the last picture. A fourth channel is 255 where there is paint, and else 0."""

    def move(self, origin: Point) -> None: ...

    def hide(self) -> None: ...


class Desktop(Protocol):
    @property
    def screen(self) -> Box:
        """All monitors together, as they are now."""

    @property
    def stop_keys(self) -> tuple[str, ...]:
        """The names of the keys that `stop_request` reports."""

    @property
    def has_plain_middle_click(self) -> bool:
        """False where a middle click may start a browser's autoscroll."""

    def stop_request(self) -> str | None:
        """The stop key that the person has pressed, if any. An Esc of ours does not count."""

    def hot_keys(
        self, keys: Collection[str], windows: Collection[int]
    ) -> AbstractContextManager[list[str]]:
        """Takes keys such as "F8" from these windows, or from all where the system cannot choose.

        Yields those that could be had.
        """

    def hot_key_presses(self) -> list[str]:
        """Those since the last call. A key that is held counts once."""

    def overlay(self) -> AbstractContextManager[Overlay | None]:
        """None on a screen that can have none."""

    def capture(self, box: Box) -> Frame:
        """The part of a box that is on the screen."""

    def pointer(self) -> Point: ...

    def survey(self, window: int) -> Survey:
        """As nearly at one instant as the system allows."""

    def is_button_down(self) -> bool:
        """In the person's hand."""

    def is_corner(self, point: Point) -> bool: ...

    def move(self, point: Point) -> None:
        """Waits until that cannot spoil the last click."""

    def click(self, point: Point, button: Button, hold: float = 0.0) -> None:
        """Where the pointer already is: it is not moved. The button is down for `hold` seconds."""

    def press(self, key: str) -> None:
        """A key or chord, such as "ctrl+n", for whichever window has the focus, in any layout."""

    def overhearing(self, keys: bool = True) -> AbstractContextManager[list[Input]]:
        """A list that grows by each click, and perhaps each key press, until the block ends."""

    def windows(self) -> list[Window]:
        """The visible windows, from the top down."""

    def boxes_above(self, window: int) -> list[Box]:
        """Of all that is shown above a window, bar our overlay. The screen, if that one is gone."""

    def window_box(self, window: int) -> Box | None:
        """None while the window is hidden, and once it is closed."""

    def content_box(self, window: int) -> Box | None:
        """The same, without the frame."""

    def exists(self, window: int) -> bool: ...

    def window_at(self, point: Point) -> int | None:
        """The window that a click there would reach."""

    def focused(self) -> int | None: ...

    def focus(self, window: int) -> None:
        """Asks for a window to be raised and focused. The system may refuse."""

    def now(self) -> float:
        """Seconds on a clock that never goes back."""

    def sleep(self, seconds: float) -> None: ...
