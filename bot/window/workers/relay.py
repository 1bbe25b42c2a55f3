"""The link of a run that the window has started: it turns events into the window's messages."""

import itertools
import time
from collections.abc import Callable, Sequence

from ... import events
from ...desktop.systems import key_label
from ...frame import Box
from ...game.rules import Cell, Rule
from ...profiles.saving import is_taken
from ...render.advice.sentences import capital
from ...render.advice.verdicts import card_of
from ...render.messages import result_words, sentence
from ...render.options import without_options
from ...render.terminal import counted
from ..children import Channel
from ..messages import Halted, Keys, Note, Order, Question, Reply, Result, Sighted, Wait
from .cards import plain
from .screen import in_units

SECONDS_BETWEEN_BOARDS = 0.08


class Relay:
    """Play sees hundreds of boards a second. Only the latest is kept, and sent now and then."""

    is_attended = True

    def __init__(self, channel: Channel, now: Callable[[], float] = time.monotonic) -> None:
        self._channel, self._now = channel, now
        self._rule = Rule.CLASSIC
        self._stop_keys: tuple[str, ...] = ()
        self._seen: events.BoardSeen | None = None
        self._move: Cell | None = None
        self._is_sent, self._next_time = True, 0.0

    def send(self, event: events.Event) -> None:
        if isinstance(event, events.BoardSeen):
            self._seen, self._move, self._is_sent = event, None, False
            self._send_board_if_due()
        elif isinstance(event, events.Moved):
            self._move, self._is_sent = event.move.cell, False
            self._send_board_if_due()
        else:
            self._send_board()
            if message := self._message_for(event):
                self._channel.send(message)

    def receive(self) -> events.Message | None:
        """A run calls this all the time, so a board that was held back leaves from here."""
        self._send_board_if_due()
        if self._channel.inbox.empty():
            return None
        match self._channel.inbox.get():
            case Reply(value):
                return events.Answer(value)
            case Order(command) if command != events.Command.STOP:
                return events.Order(events.Command(command))
        return events.Cancel()  # also when the window has gone

    def close(self) -> None:
        self._send_board()

    def _send_board_if_due(self) -> None:
        if not self._is_sent and self._now() >= self._next_time:
            self._send_board()

    def _send_board(self) -> None:
        if (seen := self._seen) and not self._is_sent:
            self._is_sent, self._next_time = True, self._now() + SECONDS_BETWEEN_BOARDS
            game = in_units(seen.picture.box)
            self._channel.send(Sighted(seen.reading.position, self._rule, game, self._move))

    def _message_for(self, event: events.Event) -> object:
        words = without_options(sentence(event) or "")
        match event:
            case events.Started(keys):
                self._stop_keys = tuple(map(key_label, keys))
                return Keys(self._stop_keys)
            case events.KeysTaken(keys, not_free):
                free = {str(c): key_label(key) for c, key in keys.items() if c not in not_free}
                return Keys(self._stop_keys, free)
            case events.GameBegan(header):
                self._rule = header.rule
                return None
            case events.Waiting(cause, refusal):
                return Wait(cause, without_options(refusal) if cause == "no_board" else words)
            case events.Displayed():
                return plain(card_of(event))
            case events.GameEnded(result="won" | "lost"):
                return _result(event)
            case events.Stopped(cause):
                return Halted(cause, words)
            case _ if isinstance(event, events.Question):
                return _question(event, words)
        return Note(words) if words else None


def _result(game: events.GameEnded) -> Result:
    guesses = {0: "no guess", 1: "1 guess"}.get(game.guesses, f"{game.guesses} guesses")
    effort = f"It took {game.seconds:.1f} s, {counted(game.clicks, 'click')} and {guesses}."
    sentences = [f"{capital(result_words(game))}.", effort]
    return Result(game.result == "won", game.seconds, sentences, game.id)


def _question(question: events.Question, words: str) -> Question:
    match question:
        case events.AskConsent(grid, is_outlined):
            sentences = [
                "Is this Minesweeper?",
                f"sweepbot found a blank grid that it does not know: {_named(grid)}."
                + " It is outlined in pink." * is_outlined,
                "Nothing is clicked unless you say so.",
            ]
            answers = [("Yes, play it", Reply(True)), ("No", Reply(False))]
            return Question(sentences, answers, [in_units(grid.box)])
        case events.AskWhichBoard(grids):
            places = _places([grid.box for grid in grids]).items()
            answers = [(f"{place}: {_named(grids[n])}", Reply(n)) for n, place in places]
            sentences = ["Which board?", f"There are {len(grids)} boards on the screen."]
            return Question(sentences, answers, [in_units(grid.box) for grid in grids])
        case events.AskProfileName():
            names = (f"my-game-{number}" for number in itertools.count(1))
            name = next(name for name in names if not is_taken(name))
            sentences = ["Remember this game?", words, "It then need not ask you again."]
            return Question(sentences, [("Remember it", Reply(name)), ("Not now", Reply(None))])
    return Question([words], [("Skip", Reply(None))])  # only `calibrate` and `--pick` ask these


def _named(grid: events.FoundGrid) -> str:
    title = grid.title if len(grid.title) <= 24 else f"{grid.title[:23]}…"
    return f"{grid.size} in “{title}”" if title else grid.size


def _places(boxes: Sequence[Box]) -> dict[int, str]:
    """Each box's index and its place in words, along the way that they are most spread out."""
    xs, ys = zip(*(box.centre for box in boxes), strict=True)
    is_across = max(xs) - min(xs) >= max(ys) - min(ys)
    first, last = ("left", "right") if is_across else ("top", "bottom")
    order = sorted(range(len(boxes)), key=(xs if is_across else ys).__getitem__)
    between = [f"No. {rank} from the {first}" for rank in range(2, len(boxes))]
    return dict(zip(order, [first.title(), *between, last.title()], strict=True))
