"""The parts of the Python interface that join several folders. docs/python.md describes them."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from .arguments import one_of, whole_number
from .desktop.screenshot import capture_screen
from .game import game
from .game.position import NUMBERS, Position
from .game.record import Actor, Ending
from .game.rules import Cell, Level, Rule
from .game.transitions import Action, targets
from .recordings import loading
from .render.advice.fields import advice_fields
from .render.options import without_options
from .solver.analysis import analyze, with_mines
from .solver.reasons.advice import Adviser
from .vision.reader import read_picture
from .vision.reading import Reading


def read_screen(
    *,
    partial: bool = False,
    region: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
) -> Reading:
    """The board that is on the screen now. Nothing is clicked, and no window is raised."""
    return read_picture(capture_screen()[0], partial, region, size)


@dataclass(frozen=True)
class Explanation:
    action: str
    cell: Cell
    p_mine: float
    rule: str
    numbers: tuple[Cell, ...]
    text: str


def explain(
    position: Position,
    cell: Cell | None = None,
    *,
    mines: int | None = None,
    rule: Rule | str = Rule.CLASSIC,
) -> Explanation | None:
    """The next move, or the move at a cell, with its reason. None if there is no such move."""
    analysis = analyze(position, mines=mines, rule=rule)
    if cell is not None:
        cell = position.checked(cell)
    if position.state in ("won", "lost"):
        return None
    adviser = Adviser(with_mines(position, mines), analysis, Rule(rule))
    if cell is None:
        advice = adviser.next_move(flags=False)
    elif cell in analysis.safe | analysis.mines:
        advice = adviser.move_at(cell)
    else:
        advice = adviser.guess() if cell == analysis.guess else None
    if not advice:
        return None
    reason: Any = advice_fields(advice)["reason"]
    facts = reason["rule"], tuple(reason["numbers"]), without_options(reason["text"])
    return Explanation(advice.action, advice.cell, advice.p_mine, *facts)


class Game:
    """A seeded game, dealt at the first click as `bench` deals it. Each move gives the position."""

    def __init__(
        self, level: str = "beginner", *, seed: int = 0, rule: Rule | str = Rule.CLASSIC
    ) -> None:
        seed = whole_number(seed, "The seed")
        self._game = game.Game(Level.parse(str(level)), one_of(Rule, rule), seed)
        self._game.has_question_marks = False

    @property
    def position(self) -> Position:
        return self._game.position

    def open(self, cell: Cell) -> Position:
        self._game.open(self.position.checked(cell))
        return self.position

    def flag(self, cell: Cell) -> Position:
        """Places a flag, or takes it away."""
        self._game.mark(self.position.checked(cell))
        return self.position

    def chord(self, cell: Cell) -> Position:
        """Opens the other neighbours of a number that has as many flags around it."""
        cell = self.position.checked(cell)
        click = targets(self.position, cell) if self.position[cell] in NUMBERS else None
        for other in click.opens if click else ():
            self._game.open(other)
        return self.position


@dataclass(frozen=True)
class Step:
    position: Position  # that the move was decided on
    action: Action
    cell: Cell
    time: float
    guess: bool
    actor: Actor


@dataclass(frozen=True)
class Recording:
    steps: tuple[Step, ...]
    end: Position | None  # the last that was seen
    result: Ending | None


def load_recording(folder: str | PathLike[str]) -> Recording:
    """One game that `--record` saved."""
    record = loading.load_recording(Path(folder))
    positions = record.positions
    steps = tuple(
        Step(positions[move.frame], move.action, move.cell, move.time, move.guess, move.actor)
        for move in (record.moves if positions else ())
    )
    return Recording(steps, positions[-1] if positions else None, record.result)
