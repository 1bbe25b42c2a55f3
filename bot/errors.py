"""Failures that a person can act on: one sentence, and a stable word for programs."""

from collections.abc import Iterable


class SweepbotError(Exception):
    """The message names the cause; `code` is listed in docs/commands.md."""

    code = "error"


class BadArgument(SweepbotError, ValueError):
    code = "wrong_arguments"


class BadFile(SweepbotError):
    code = "bad_file"


class BadHistory(SweepbotError):
    code = "bad_history"


class NoSuchGame(SweepbotError):
    code = "no_such_game"


class BadPosition(SweepbotError, ValueError):
    code = "bad_position"


class BadProfile(SweepbotError):
    code = "bad_profile"


class BadStrategy(SweepbotError):
    code = "bad_strategy"


class TooLarge(SweepbotError, ValueError):
    code = "too_large"


class ImpossiblePosition(SweepbotError, ValueError):
    """No arrangement of mines fits. `cells` are the numbers in conflict, as (x, y)."""

    code = "impossible"

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class Refused(SweepbotError):
    """The reader cannot tell what a picture shows."""

    code = "unreadable"


class NoBoard(Refused):
    code = "no_board"


class CutOff(Refused):
    code = "cut_off"


class LostWorker(SweepbotError):
    code = "lost_worker"


class NoDesktop(SweepbotError):
    code = "no_desktop"


class NoScreen(NoDesktop):
    """There is none at all, so a private one may stand in."""


class OnWayland(NoDesktop):
    def __init__(self) -> None:
        super().__init__(
            "This desktop does not let sweepbot see other windows, as on Wayland: "
            "start your game with `sweepbot nest -- COMMAND`."
        )


class NeedsAnswer(SweepbotError):
    """The person said no, or is not there to be asked."""

    code = "needs_answer"
