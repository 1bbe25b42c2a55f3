"""Assist's side of the terminal."""

import contextlib
import sys
from collections.abc import Iterator

import typer

from ..control.assist.settings import KEY_NAMES, KEYS, Command
from ..recordings.events import Header
from ..render.advice.cards import Card
from ..render.advice.fields import advice_fields, judgement_fields
from ..render.advice.text import card_text
from ..solver.reasons.advice import Advice
from ..solver.reasons.judging import Judgement
from ..vision.reading import Reading
from .output import Output
from .progress import Progress


class Coaching(Progress):
    """Each card is printed below the last, so that earlier reasons can be scrolled back to."""

    def __init__(self, output: Output) -> None:
        super().__init__(output, games=None)

    def began(self, header: Header) -> None:
        self.say(f"\nWatching {header.client or 'a client that has no profile'}.")

    def saw(self, reading: Reading) -> None:
        """The cards show the board."""

    def show(self, card: Card, all_risks: bool = False) -> None:
        self._output.show("", *card_text(card, self._output.width, all_risks))

    def advised(self, advice: Advice) -> None:
        if self._output.as_json:
            self._output.result("advice", advice_fields(advice))

    def judged(self, judgement: Judgement) -> None:
        self._output.result("move", judgement_fields(judgement, is_fatal=True))


def parse_keys(changes: list[str]) -> dict[Command, str]:
    def refusal(message: str) -> typer.BadParameter:
        return typer.BadParameter(message, param_hint="--key")

    keys, names = dict(KEYS), {name.lower(): name for name in KEY_NAMES}
    for change in changes:
        command, _, key = change.replace(" ", "").lower().partition("=")
        if command not in list(Command):
            raise refusal(
                f"{change!r} does not start with one of {', '.join(Command)}, and then =."
            )
        if key not in names:
            others = ", ".join(KEY_NAMES[KEY_NAMES.index("Space") :])
            raise refusal(f"{key!r} is none of F1 to F12, a letter, a digit, {others}.")
        keys[Command(command)] = names[key]
    for key in keys.values():
        if len(sharing := [command for command in keys if keys[command] == key]) > 1:
            raise refusal(f"{key} cannot be the key for both {sharing[0]} and {sharing[1]}.")
    return keys


def typed_lines() -> Iterator[str]:
    if not sys.stdin:
        return
    # Unbuffered, or the thread that is left waiting here would hold a lock as Python exits.
    with (
        contextlib.suppress(OSError),
        open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal,
    ):
        yield from (line.decode(errors="replace") for line in terminal)
