"""Questions for the person at the terminal."""

import math
import queue
import threading
from collections.abc import Callable

from ..desktop.interface import Desktop
from .hand import Hand

Prompt = Callable[[str], str | None]  # None if nobody is there to answer


def nobody(question: str) -> None:
    return None


def agrees(prompt: Prompt, question: str) -> bool:
    return (prompt(f"{question} [y/N] ") or "").strip().lower() in ("y", "yes")


class Person:
    def __init__(self, desktop: Desktop, hand: Hand, prompt: Prompt) -> None:
        self._desktop, self._hand, self._prompt = desktop, hand, prompt
        self.terminal = desktop.focused()  # where the command was typed

    def ask(self, question: str) -> str | None:
        """The stop keys work while we wait. If we took the focus, we hand it back first."""
        if self._prompt is nobody:
            return None
        if self.terminal and self._desktop.focused() != self.terminal:
            self._desktop.focus(self.terminal)
        answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=lambda: answers.put(self._prompt(question)), daemon=True).start()
        for _ in self._hand.polling(math.inf, every=0.03):
            if not answers.empty():
                break
        self._hand.take_over()
        return answers.get()
