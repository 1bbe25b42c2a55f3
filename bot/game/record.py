"""One game, as it was seen and played. Everything that looks back on a game reads this."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .position import MINE, NUMBERS, UNOPENED, Position
from .rules import Cell, Rule
from .transitions import Action, spread

Actor = Literal["bot", "person"]
Button = Literal["left", "right", "chord"]
TotalSource = Literal["given", "counter", "assumed"]
Ending = Literal["won", "lost", "stopped"]


@dataclass(frozen=True)
class Header:
    client: str | None
    rule: Rule
    total: int | None
    total_source: TotalSource


@dataclass(frozen=True)
class Move:
    """One press of a button."""

    frame: int  # which of the record's positions it was decided on
    time: float  # seconds since the first move
    action: Action
    cell: Cell  # for a chord, the number
    guess: bool = False
    actor: Actor = "bot"
    seen: bool = True  # False if the person may have had more on the screen than that position
    around: tuple[Cell, ...] = ()  # what a chord opened; a mine that was seen comes last

    @property
    def opens(self) -> tuple[Cell, ...]:
        return (self.cell,) if self.action == "open" else self.around


class TimedClick(NamedTuple):
    """A click as the mouse made it, whatever came of it."""

    time: float  # in seconds
    button: Button
    cell: Cell


@dataclass
class GameRecord:
    """The positions carry their doubtful cells. A game that was cut short has no `result`."""

    header: Header
    positions: list[Position] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    result: Ending | None = None
    mines: frozenset[Cell] | None = None  # all of them, if they were told; see `known_mines`
    player: str | None = None  # the name in a replay file
    played_at: float | None = None  # the Unix time of its start
    wasted: list[TimedClick] = field(default_factory=list)  # changed nothing, and so are no moves
    is_aided: bool = False  # assist was giving advice

    @property
    def clicks(self) -> int:
        return len(self.moves) + len(self.wasted)

    @property
    def seconds(self) -> float:
        return round(self.moves[-1].time, 3) if self.moves else 0.0

    @property
    def actor(self) -> Actor | Literal["both"]:
        actors = {move.actor for move in self.moves}
        return "both" if len(actors) > 1 else next(iter(actors), "person")

    def opening_moves(self) -> list[tuple[int, Move, bool]]:
        """Each move that opened cells, with its number from 1 and whether it was fatal.

        A click that the client missed, and that was sent again, is there once.
        """
        found: list[tuple[int, Move, bool]] = []
        fatal, before = self.fatal_move(), None
        for number, move in enumerate(self.moves, 1):
            if move.opens:
                attempt = move.cell, move.action, self.positions[move.frame]
                first = found.pop()[0] if attempt == before else number
                found.append((first, move, move is fatal))
                before = attempt
        return found

    def revealed(self, move: Move) -> dict[Cell, str]:
        """The numbers and mines that a move laid open, as far as they were ever seen."""
        last = self.positions[-1]
        shown = set(self.positions[move.frame].cells(UNOPENED)) & set(last.cells(NUMBERS + MINE))
        return {cell: last[cell] for cell in spread(last, move.opens, shown)}

    def fatal_move(self) -> Move | None:
        """None unless the game was lost, by a move that was seen."""
        opens = [move for move in self.moves if move.opens] if self.result == "lost" else []
        for move in reversed(opens):
            if any(self.positions[-1][cell] == MINE for cell in move.opens):
                return move
        if opens and not opens[-1].guess and self.positions[-1].count(MINE):
            return None
        # The board may have been hidden before it showed the mine.
        unanswered = [move for move in opens[-2:] if not self._was_answered(move)]
        is_either = len({move.cell for move in unanswered if not move.seen}) > 1
        return opens[-1] if opens and opens[-1] in unanswered and not is_either else None

    def _was_answered(self, move: Move) -> bool:
        later = self.positions[move.frame :]
        return all(any(position[cell] in NUMBERS for position in later) for cell in move.opens)

    def first_click(self) -> str | None:
        """The symbol under the first click on a fresh board, if that is known."""
        first = next((move for move in self.moves if move.opens), None)
        if not first or not first.seen or self.positions[first.frame].state != "fresh":
            return None
        fatal = self.fatal_move()
        return MINE if fatal and fatal.cell == first.cell else self.revealed(first).get(first.cell)
