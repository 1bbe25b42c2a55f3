"""The games of one run, and the sentences that add them up."""

from ..game.position import NUMBERS, Position
from .messages import Result


class Tally:
    def __init__(self) -> None:
        self._results: list[Result] = []
        self._wins: list[float] = []  # their seconds

    def add(self, result: Result) -> None:
        self._results.append(result)
        if result.is_won:
            self._wins.append(result.seconds)

    @property
    def last_kept(self) -> int | None:
        """The last game's id in the history."""
        return self._results[-1].id if self._results else None

    def line(self) -> str:
        parts = [f"Won {len(self._wins)}", f"Lost {len(self._results) - len(self._wins)}"]
        if self._wins:
            parts.append(f"Fastest win {min(self._wins):.1f} s")
        return "   ·   ".join(parts)

    def heading(self, games: int, position: Position) -> list[str]:
        """For a game that is being played."""
        number = min(games, len(self._results) + 1)
        return [
            f"Game {number} of {games}" if games > 1 else "Under way",
            progress_sentence(position),
        ]

    def ending(self) -> list[str]:
        if not self._results:
            return ["Finished."]
        if len(self._results) > 1:
            return [f"Won {len(self._wins)} of {len(self._results)} games."]
        return self._results[0].sentences


def progress_sentence(position: Position) -> str:
    size, opened = f"{position.width} by {position.height}", position.count(NUMBERS)
    if position.total is None:
        return f"The board is {size}, and its mine counter could not be read."
    done = 100 * opened // max(1, opened, position.width * position.height - position.total)
    return f"The board is {size} with {position.total} mines, and {done}% cleared."
