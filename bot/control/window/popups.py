"""Closes a menu or a dialog that the game has just opened, in whatever language."""

from ...desktop.interface import Window
from ...profiles.profile import Profile
from ..channel import Channel
from .game_window import GameWindow
from .inputs import Inputs

MOST_TRIES = 2
PATIENCE = 1.5  # seconds for a window to take the focus, or to go
READY = 0.05  # and for one that has the focus to listen to keys


class Popups:
    """Esc saves nothing and agrees to nothing. A profile may name other keys for a dialog."""

    def __init__(self, channel: Channel, inputs: Inputs, window: GameWindow) -> None:
        self._channel, self._inputs, self._window = channel, inputs, window
        self._desktop = window.desktop
        self._stubborn: set[int] = set()  # left to the person

    def close_menu(self) -> None:
        """A menu takes the keys, though the game may keep the focus."""
        menu = self._window.popup()
        if self._inputs.press(self._window.id, "esc") or (
            menu and self._inputs.press(menu.id, "esc")
        ):
            self._wait_until_gone(menu)

    def close_dialog(self, profile: Profile) -> bool:
        """Whether there was one, and it has gone. The game gets the focus back."""
        window, desktop = self._window, self._desktop
        if not (dialog := window.popup()) or dialog.is_menu or dialog.id in self._stubborn:
            return False
        named = profile.dialog_titled(dialog.title)
        for _ in range(MOST_TRIES):
            self._focus(dialog.id)
            for key in named.keys if named else ("esc",):
                desktop.sleep(max(READY, profile.pace.settle))
                self._inputs.press(dialog.id, key)
            if self._wait_until_gone(dialog):
                if not window.popup() and desktop.exists(window.id):
                    self._focus(window.id)
                return True
        self._stubborn.add(dialog.id)
        return False

    def _focus(self, window: int) -> None:
        """Where the focus follows the mouse, a new window does not get it by itself."""
        for looks, _ in enumerate(self._channel.polling(PATIENCE, every=0.02)):
            if self._desktop.focused() == window or not self._desktop.window_box(window):
                return
            if looks == 5:
                self._desktop.focus(window)

    def _wait_until_gone(self, popup: Window | None) -> bool:
        looks = self._channel.polling(PATIENCE)
        return not popup or any(not self._desktop.window_box(popup.id) for _ in looks)
