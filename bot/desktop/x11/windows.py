"""Top-level windows on X11. Any of them may vanish between two requests."""

import contextlib
from dataclasses import replace
from typing import Any

from Xlib import X, error
from Xlib.protocol import event, request

from ...frame import Box, Point
from ..interface import Window
from ..monitors import Monitors

_FROM_A_PAGER = 2  # window managers honour such a request without guessing at its intent
_LONGEST_TEXT = 2**20  # in units of four bytes
_MENU_TYPES = ("MENU", "POPUP_MENU", "DROPDOWN_MENU", "COMBO")
_PASSING_TYPES = ("TOOLTIP", "NOTIFICATION", "DND")


class X11Windows:
    """A window's id is that of the root's child: its frame, if a window manager gave it one."""

    _monitors: Monitors

    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self._last_focus: tuple[int | None, int | None] = None, None  # a window, and its top

    def windows(self) -> list[Window]:
        found, programs = [], {}
        for top in reversed(self._root.query_tree().children):
            with contextlib.suppress(error.XError):
                if box := self.window_box(top.id):
                    client = self._client_in(top)
                    is_pop_up = not client and bool(top.get_attributes().override_redirect)
                    found.append(self._describe(top, client or top, box, is_pop_up))
                    if not is_pop_up:
                        programs[top.id] = self._program_of((client or top).id)
        # A window that has been framed meanwhile is shown, but no longer under that id.
        tops = {top.id for top in self._root.query_tree().children}
        return [self._with_owner(w, programs) if w.is_menu else w for w in found if w.id in tops]

    def boxes_above(self, window: int) -> list[Box]:
        stack = [top.id for top in self._root.query_tree().children]
        if window not in stack:
            return [self._monitors.screen]
        ask = {"display": self._display.display, "defer": True}  # the questions travel together
        questions = [
            (
                request.GetWindowAttributes(window=top, **ask),
                request.GetGeometry(drawable=top, **ask),
            )
            for top in stack[stack.index(window) + 1 :]
            if not self._is_our_own(top)
        ]
        boxes = []
        for attributes, place in questions:
            with contextlib.suppress(error.XError):
                attributes.reply()
                place.reply()
                if _is_shown(attributes):
                    edge = place.border_width
                    boxes.append(
                        Box(place.x + edge, place.y + edge, place.width, place.height).grown(edge)
                    )
        return boxes

    def window_box(self, window: int) -> Box | None:
        top = self._display.create_resource_object("window", window)
        with contextlib.suppress(error.XError):
            if _is_shown(top.get_attributes()):
                place = top.get_geometry()
                return Box(place.x, place.y, place.width, place.height)
        return None

    def content_box(self, window: int) -> Box | None:
        with contextlib.suppress(error.XError):
            client = self._client_of(window)
            corner, size = self._root.translate_coords(client, 0, 0), client.get_geometry()
            return Box(corner.x, corner.y, size.width, size.height)
        return None

    def exists(self, window: int) -> bool:
        return any(top.id == window for top in self._root.query_tree().children)

    def window_at(self, point: Point) -> int | None:
        child = self._root.translate_coords(self._root, *point).child
        return int(child.id) if child else None

    def focused(self) -> int | None:
        return self._top_in_focus(self._display.get_input_focus().focus)

    def focus(self, window: int) -> None:
        with contextlib.suppress(error.XError):
            top = self._display.create_resource_object("window", window)
            if client := self._client_in(top):
                request = event.ClientMessage(
                    window=client,
                    client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
                    data=(32, [_FROM_A_PAGER, X.CurrentTime, 0, 0, 0]),
                )
                self._root.send_event(
                    request, X.SubstructureRedirectMask | X.SubstructureNotifyMask
                )
            else:
                top.configure(stack_mode=X.Above)
                top.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
            self._display.sync()

    def _is_our_own(self, window: int) -> bool:
        return bool(self._program_of(window) == self._display.display.info.resource_id_base)

    def _program_of(self, window: int) -> int:
        """The ids of one connection start alike."""
        return int(window & ~self._display.display.info.resource_id_mask)

    def _top_in_focus(self, window: Any, likely: int | None = None) -> int | None:
        """The last answer serves only if it is the `likely` one: frames come and go."""
        if window == X.PointerRoot:  # no window manager: keys go to where the pointer is
            window = self._root.query_pointer().child
        name = getattr(window, "id", None)
        if likely is None or self._last_focus != (name, likely):
            self._last_focus = name, self._top_of(window)
        return self._last_focus[1]

    def _describe(self, top: Any, client: Any, box: Box, is_pop_up: bool) -> Window:
        title = self._text(client, "_NET_WM_NAME") or self._text(client, "WM_NAME")
        kind = self._text(client, "WM_CLASS").partition("\0")[0].lower()
        types = self._numbers(client, "_NET_WM_WINDOW_TYPE")
        is_menu = is_pop_up and self._has_type(types, _MENU_TYPES)
        owner = None
        if is_menu or not (is_pop_up or self._has_type(types, _PASSING_TYPES)):
            for parent in self._numbers(client, "WM_TRANSIENT_FOR"):
                owner = self._top_of(self._display.create_resource_object("window", parent))
        pid = next(iter(self._numbers(client, "_NET_WM_PID")), None)
        return Window(top.id, box, title, kind, owner, is_menu, pid)

    def _with_owner(self, menu: Window, programs: dict[int, int]) -> Window:
        """Chromium's menus name no owner, and a submenu names another menu. Such a menu belongs to
        the window of its program that has the focus, or else to the topmost."""
        if menu.owner in programs:
            return menu
        own = [top for top, program in programs.items() if program == self._program_of(menu.id)]
        focused = self.focused()
        return replace(menu, owner=focused if focused in own else next(iter(own), None))

    def _has_type(self, types: list[int], names: tuple[str, ...]) -> bool:
        return any(self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{name}") in types for name in names)

    def _numbers(self, window: Any, name: str) -> list[int]:
        found = window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 16)
        return list(found.value) if found and found.format == 32 else []

    def _client_of(self, window: int) -> Any:
        top = self._display.create_resource_object("window", window)
        with contextlib.suppress(error.XError):
            return self._client_in(top) or top
        return top

    def _client_in(self, window: Any, depth: int = 2) -> Any:
        """The program's own window inside a window manager's frame."""
        if window.get_property(self._display.get_atom("WM_STATE"), X.AnyPropertyType, 0, 0):
            return window
        children = window.query_tree().children if depth else []
        return next(filter(None, (self._client_in(c, depth - 1) for c in reversed(children))), None)

    def _top_of(self, window: Any) -> int | None:
        with contextlib.suppress(error.XError):
            while not isinstance(window, int):  # Xlib gives a number for "no window"
                parent = window.query_tree().parent
                if parent == self._root:
                    return int(window.id)
                window = parent
        return None

    def _text(self, window: Any, name: str) -> str:
        """In one request: Xlib decodes each part apart, and leaves what is not UTF-8 as bytes."""
        atom = self._display.get_atom(name)
        found = window.get_property(atom, X.AnyPropertyType, 0, _LONGEST_TEXT)
        value = found.value if found else ""
        return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _is_shown(attributes: Any) -> bool:
    return bool(attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput)
