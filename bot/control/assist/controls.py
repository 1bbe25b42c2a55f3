"""The person's commands: hot keys, and lines typed in the terminal."""

import queue
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...desktop.interface import Desktop
from ..outcomes import Stopped
from .settings import Command, Settings

_TYPED = {
    Command.STEP: "",
    Command.PROVED: "a",
    Command.ONWARD: "g",
    Command.VIEW: "v",
    Command.STOP: "q",
}
_MEANINGS = {
    Command.STEP: "play the move",
    Command.PROVED: "play all the moves that are proved now",
    Command.ONWARD: "play on up to the next guess",
    Command.VIEW: "change the view: the move, all proved cells, risks, off",
    Command.STOP: "stop",
}
_HINT_MEANINGS = {
    Command.STEP: "a hint; each press tells more",
    **{command: _MEANINGS[command] for command in (Command.VIEW, Command.STOP)},
}


class Order(NamedTuple):
    command: Command
    is_typed: bool  # in the terminal


class Controls:
    def __init__(
        self, desktop: Desktop, settings: Settings, lines: Iterable[str], say: Callable[[str], None]
    ) -> None:
        self._desktop, self._say = desktop, say
        self._meanings = _HINT_MEANINGS if settings.hints_only else _MEANINGS
        self._commands = {settings.keys[command]: command for command in self._meanings}
        self._typed: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=[lines], daemon=True).start()

    @contextmanager
    def listening(self, windows: Collection[int]) -> Iterator[None]:
        stop_keys = self._desktop.stop_keys
        wanted = [key for key, command in self._commands.items() if command is not Command.STOP]
        with self._desktop.hot_keys(wanted, windows) as taken:
            for key, command in self._commands.items():
                typed = f"{_TYPED[command]} Enter".strip()
                if key in (*taken, *stop_keys):
                    self._say(f"  {f'{key}, or {typed} here:':24}{self._meanings[command]}")
                else:
                    self._say(f"  {f'{typed} here:':24}{self._meanings[command]}")
                    self._say(f"  ({key} is not free; choose another with --key {command}=KEY)")
            yield

    def orders(self) -> list[Order]:
        """Those since the last call. Raises Stopped for an order to stop."""
        presses = self._desktop.hot_key_presses()
        # Enter is a hot key only while we have borrowed the terminal's focus.
        orders = [Order(self._commands.get(key, Command.STEP), key == "Enter") for key in presses]
        while not self._typed.empty():
            word = self._typed.get().strip().lower()
            command = next((c for c in self._meanings if word in (_TYPED[c], c)), None)
            if command is Command.STOP:
                raise Stopped("stop_key", "Stopped.")
            if command:
                orders.append(Order(command, True))
            else:
                letters = ", ".join(filter(None, map(_TYPED.get, self._meanings)))
                self._say(f"{word!r} is no command: press Enter alone, or after one of {letters}.")
        return orders

    def _read(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._typed.put(line)
