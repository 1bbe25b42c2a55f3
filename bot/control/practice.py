"""The practice game, in a process of its own."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import NoDesktop
from ..game.dealing import deal
from ..game.rules import Level, Rule
from ..solver.guessing.first_click import first_click
from ..solver.solvable import deal_solvable

LAST_LOOK = 2.5  # seconds for which a watching person sees the final board


class Boards(NamedTuple):
    """What the practice game deals."""

    level: Level
    rule: Rule
    seed: int  # of the first
    solvable: bool = False


@contextmanager
def practice_game(boards: Boards) -> Iterator[None]:
    """The game says one line when it is up, and ends with its standard input, as when we die."""
    level, rule, seed, solvable = boards
    dealer = deal_solvable if solvable else deal
    dealer(level, rule, first_click(level.width, level.height, rule), seed)  # it may not fit
    # -P: or a sweepbot.py in the current folder would be run instead.
    command = [sys.executable, "-P", "-m", "sweepbot.practice", str(level), rule, str(seed)]
    if solvable:
        command.append("solvable")
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, start_new_session=True
    ) as game:
        assert game.stdout and game.stderr
        if not game.stdout.readline():
            *_, cause = ["", *game.stderr.read().splitlines()]
            raise NoDesktop(f"The practice game did not start. {cause}")
        game.stdout.close()  # unread results would fill the pipe
        try:
            yield
        finally:
            game.terminate()
