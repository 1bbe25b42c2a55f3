"""Shows a run of games as it goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.text import Text

from ..control.outcomes import Listener, Outcome, Stopped
from ..game.position import FLAG, NUMBERS
from ..recordings.events import Header
from ..vision.reading import Reading
from . import lines
from .output import FAILED, INTERRUPTED, Output

BAR = 24
_STATUS = {"stop_key": INTERRUPTED, "corner": INTERRUPTED, "forced_guess": 0}


class Progress(Listener):
    """One line that changes in place. Never a board, which we might then find on the screen."""

    def __init__(self, output: Output, games: int | None) -> None:
        self._output, self._games = output, games
        self._outcomes: list[Outcome] = []
        self._live = Live(Text(), console=output.aside, transient=True, redirect_stdout=False)

    @contextmanager
    def showing(self) -> Iterator[None]:
        """Ends with the reason for any stop, and a summary."""
        try:
            yield
        except Stopped as stop:
            self._live.stop()
            if (status := _STATUS.get(stop.reason, FAILED)) == FAILED:
                self._output.fail(str(stop), stop.reason)
            else:
                self._output.say(str(stop))
            self._output.status = status
        finally:
            self._live.stop()
            self._summarise()

    def say(self, message: str) -> None:
        self._output.say(message)

    def began(self, header: Header) -> None:
        if not self._outcomes:
            self.say(f"Playing {header.client or 'a client that has no profile'}.")
        if self._output.aside.is_terminal:
            self._live.start()

    def saw(self, reading: Reading) -> None:
        position = reading.position
        done = position.count(NUMBERS) / max(
            1, position.width * position.height - (position.total or 0)
        )
        filled = min(BAR, round(BAR * done))
        out_of = f" of {self._games}" if self._games else ""
        line = Text(f"Game {len(self._outcomes) + 1}{out_of}  {position.size}  ")
        line.append("━" * filled, "cyan").append("─" * (BAR - filled), "dim")
        self._live.update(line.append(f" {done:.0%}  {position.count(FLAG)} flags"))

    def ended(self, outcome: Outcome) -> None:
        self._live.stop()
        if outcome.board.count("x") == 1 and outcome.guesses and not self._outcomes:
            self.say("The mine counter could not be read; --mines would save some guesses.")
        self._outcomes.append(outcome)
        result = "lost on a guess" if outcome.lost_on_guess else outcome.result
        line = Text(f"Game {len(self._outcomes)}: ")
        line.append(result, "bold green" if outcome.result == "won" else "bold")
        line.append(f"  {outcome.board}, {outcome.seconds:.2f} s, clicks: {outcome.clicks}")
        line.append(f", guesses: {outcome.guesses}")
        if outcome.three_bv and outcome.three_bv_per_second:
            line.append(f", 3BV: {outcome.three_bv}, 3BV/s: {outcome.three_bv_per_second:.1f}")
            line.append(f", clicks per 3BV: {outcome.clicks_per_three_bv:.2f}")
        self._output.result("game", lines.game(outcome), line)

    def _summarise(self) -> None:
        if finished := [outcome for outcome in self._outcomes if outcome.result != "stopped"]:
            times = [outcome.seconds for outcome in finished if outcome.result == "won"]
            best = f" Fastest win: {min(times):.2f} s." if times else ""
            self._output.show(f"Won {len(times)} of {len(finished)}.{best}")
