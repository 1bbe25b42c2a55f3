"""The terminal's end of a live run: it prints events, and passes on what is typed, and signals."""

import contextlib
import queue
import signal
import threading
from collections.abc import Iterator

from rich.live import Live
from rich.text import Text

from .. import events
from ..desktop.systems import key_label
from ..errors import BadProfile
from ..events import Answer, Cancel, Command, Event, GameEnded, Message, Order, Question
from ..game.position import FLAG, NUMBERS, Position
from ..profiles.profile import NAME_OF_SYMBOL
from ..profiles.saving import is_taken
from ..render.advice.fields import advice_fields, judgement_fields
from ..render.advice.text import card_text
from ..render.advice.verdicts import card_of
from ..render.messages import COMMANDS, HINT_COMMAND, grid_words, result_words, sentence
from . import lines
from .output import FAILED, INTERRUPTED, Output
from .preparing import is_attended, is_yes, prompt

BAR = 24
_STATUS = {"stop_key": INTERRUPTED, "corner": INTERRUPTED, "forced_guess": 0}
_TYPED = {
    Command.STEP: "",
    Command.PROVED: "a",
    Command.ONWARD: "g",
    Command.VIEW: "v",
    Command.ASK: "?",
    Command.STOP: "q",
}


class Terminal:
    """Play has one line that changes in place. Never a board, which we might find on the screen.

    Assist prints each card below the last, so that earlier reasons can be scrolled back to.
    """

    def __init__(self, output: Output, games: int | None = None) -> None:
        self._output, self._games = output, games
        self.is_attended = is_attended()
        self._messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._ended: list[GameEnded] = []
        self._is_assisting = self._has_begun = False
        self._live = Live(Text(), console=output.aside, transient=True, redirect_stdout=False)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """A signal only asks the run to stop, so that none strikes while a button is down."""
        names = {signal.SIGINT: "Ctrl+C", signal.SIGTERM: "SIGTERM"}
        with contextlib.ExitStack() as stack:
            for number, name in names.items():
                handler = signal.signal(number, lambda *_, by=name: self._messages.put(Cancel(by)))
                stack.callback(signal.signal, number, handler)
            stack.callback(self._summarise)
            stack.callback(self._live.stop)
            yield

    def receive(self) -> Message | None:
        return None if self._messages.empty() else self._messages.get()

    def send(self, event: Event) -> None:
        output = self._output
        match event:
            case events.Moved():
                pass
            case events.BoardSeen(reading):
                if self._live.is_started:
                    self._live.update(self._progress(reading.position))
            case events.GameBegan(header):
                self._begin(header.client or "a client that has no profile")
            case events.GameEnded():
                self._end(event)
            case events.Displayed(view=view):
                is_risks = view is events.View.RISK
                card = card_of(event).reworded(output.fitted)
                output.show("", *card_text(card, output.width, is_risks))
            case events.Advised(advice) if output.as_json:
                output.result("advice", advice_fields(advice))
            case events.Judged(judgement):
                output.result("move", judgement_fields(judgement, is_fatal=True))
            case events.KeysTaken():
                self._take_orders(event)
            case events.Notice("only_watching"):
                self._is_assisting = True
                output.say(sentence(event) or "")
            case events.Started(keys):
                output.say(sentence(events.Started((*map(key_label, keys), "Ctrl+C"))) or "")
            case events.ProfileSaved(name, folder, sheet, summary):
                said = *summary, sentence(event) or ""
                output.result("profile", lines.profile(name, folder, sheet), *said)
            case events.Stopped():
                self._stop(event)
            case _ if isinstance(event, Question):
                self._live.stop()
                threading.Thread(target=self._answer, args=[event], daemon=True).start()
            case _:
                if text := sentence(event):
                    output.say(output.fitted(text))

    def ask(self, question: Question) -> bool | int | str | None:
        """Waits for a line that is an answer. None at the end of the input."""
        text = sentence(question)
        match question:
            case events.AskConsent():
                return is_yes(prompt(f"{text} [y/N] "))
            case events.AskToPoint():
                return prompt(f"{text} ") is not None
            case events.AskWhichBoard(grids):
                for number, grid in enumerate(grids, 1):
                    self._output.say(f"{number}: {grid_words(grid)}")
                numbers = [str(number) for number in range(1, len(grids) + 1)]
                chosen = _one_of(f"Which board, 1 to {len(grids)}? ", numbers)
                return None if chosen is None else int(chosen) - 1
            case events.AskSymbol():
                symbols = "0 to 8, H for covered, F for a flag, ? for a question mark, * for a mine"
                return _one_of(f"{text} {symbols}: ", list(NAME_OF_SYMBOL))
        self._output.say(text or "")
        while name := (prompt("Type a name for it, or just Enter to keep nothing: ") or "").strip():
            try:
                if not is_taken(name):
                    return name
                self._output.say(f"There is a profile {name} already.")
            except BadProfile as cause:
                self._output.say(str(cause))
        return None

    def _answer(self, question: Question) -> None:
        self._messages.put(Answer(self.ask(question)))

    def _begin(self, client: str) -> None:
        if self._is_assisting:
            self._output.say(f"\nWatching {client}.")
            return
        if not self._has_begun:
            self._output.say(f"Playing {client}.")
        self._has_begun = True
        if self._output.aside.is_terminal:
            self._live.start()

    def _progress(self, position: Position) -> Text:
        safe = position.width * position.height - (position.total or 0)
        done = position.count(NUMBERS) / max(1, safe)
        filled, out_of = min(BAR, round(BAR * done)), f" of {self._games}" if self._games else ""
        line = Text(f"Game {len(self._ended) + 1}{out_of}  {position.size}  ")
        line.append("━" * filled, "cyan").append("─" * (BAR - filled), "dim")
        return line.append(f" {done:.0%}  {position.count(FLAG)} flags")

    def _end(self, ended: GameEnded) -> None:
        self._live.stop()
        if ended.stop_reason == "abandoned" and not self._is_assisting:
            self._output.say("A new game was started, so sweepbot plays that one instead.")
            return
        if text := sentence(ended):
            self._output.say(text)
        if ended.board.count("x") == 1 and ended.guesses and not self._ended:
            text = "The mine counter could not be read: give the total with --mines to guess less."
            self._output.say(self._output.fitted(text))
        self._ended.append(ended)
        line = Text(f"Game {len(self._ended)}: ")
        line.append(result_words(ended), "bold green" if ended.result == "won" else "bold")
        line.append(f"  {ended.board}, {ended.seconds:.2f} s, clicks: {ended.clicks}")
        line.append(f", guesses: {ended.guesses}")
        if ended.three_bv and ended.three_bv_per_second:
            line.append(f", 3BV: {ended.three_bv}, 3BV/s: {ended.three_bv_per_second:.1f}")
            line.append(f", clicks per 3BV: {ended.clicks_per_three_bv:.2f}")
        if ended.id:
            line.append(f", id: {ended.id}")
        self._output.result("game", lines.game(ended), line)

    def _stop(self, stop: events.Stopped) -> None:
        self._live.stop()
        text, status = sentence(stop) or "", _STATUS.get(stop.reason, FAILED)
        if status == FAILED:
            self._output.fail(text, stop.reason)
        else:
            self._output.say(text)
        self._output.status = status

    def _summarise(self) -> None:
        if finished := [ended for ended in self._ended if ended.result != "stopped"]:
            times = [ended.seconds for ended in finished if ended.result == "won"]
            best = f" Fastest win: {min(times):.2f} s." if times else ""
            self._output.show(f"Won {len(times)} of {len(finished)}.{best}")

    def _take_orders(self, taken: events.KeysTaken) -> None:
        self._is_assisting, say = True, self._output.say
        for command, name in taken.keys.items():
            key = key_label(name)
            is_hint = taken.hints_only and command is Command.STEP
            meaning = HINT_COMMAND if is_hint else COMMANDS[command]
            typed = f"{_TYPED[command]} Enter".strip()
            if command in taken.not_free:
                say(f"  {f'{typed} here:':24}{meaning}")
                text = f"Another program uses {key}: choose a key with --key {command}=KEY."
                say(f"  {self._output.fitted(text)}")
            else:
                say(f"  {f'{key}, or {typed} here:':24}{meaning}")
        threading.Thread(target=self._read_orders, args=[list(taken.keys)], daemon=True).start()

    def _read_orders(self, commands: list[Command]) -> None:
        while (line := prompt("")) is not None:
            word = line.strip().lower()
            if command := next((c for c in commands if word in (_TYPED[c], c)), None):
                self._messages.put(Order(command))
            else:
                letters = ", ".join(filter(None, map(_TYPED.get, commands)))
                self._output.say(
                    f"{word!r} is not a command: press Enter alone, or after one of {letters}."
                )


def _one_of(question: str, choices: list[str]) -> str | None:
    while (line := prompt(question)) is not None:
        if line.strip().upper() in choices:
            return line.strip().upper()
    return None
