"""`demo`: the practice game in a process of its own, played through the screen and the mouse."""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from ..desktop.systems import check_display, open_desktop
from ..errors import BadFile, NoDesktop, NoScreen, OnWayland
from ..game.dealing import deal
from ..game.rules import Level, Rule
from ..profiles.profile import Profile
from ..solver.guessing.first_click import first_click
from ..solver.solvable import deal_solvable
from .assist.coach import Terminal
from .assist.session import assist
from .assist.settings import KEYS, Command, Settings
from .evidence import new_folder
from .options import Options
from .outcomes import Audience, Listener
from .recording import Filmer
from .session import play

LAST_LOOK = 2.5  # seconds for which a watching person sees the final board


class Boards(NamedTuple):
    """What the practice game deals."""

    level: Level
    rule: Rule
    seed: int  # of the first
    solvable: bool = False


def run_demo(boards: Boards, options: Options, profile: Profile, listener: Listener) -> None:
    filmer, is_unseen = Filmer(), False
    with ExitStack() as stack:
        try:
            _use_a_screen(stack, listener)
        except NoScreen:
            from ..desktop.x11.server import private_display

            os.environ["DISPLAY"], is_unseen = stack.enter_context(private_display()), True
            listener.say("There is no screen here, so the demo plays on a private one.")
            listener = Audience(listener, filmer)
        desktop = stack.enter_context(open_desktop())
        stack.enter_context(practice_game(boards))
        play(desktop, [profile], options, listener)
        desktop.sleep(0 if is_unseen else LAST_LOOK)
    if is_unseen:
        try:
            filmer.animation.save(file := new_folder("demo") / "game.gif")
            listener.say(f"Watch the game in {file}")
        except OSError as cause:
            listener.say(f"The animation could not be saved: {cause}.")
        except BadFile as cause:
            listener.say(str(cause))


def run_assisted_demo(
    boards: Boards,
    options: Options,
    profile: Profile,
    listener: Listener,
    terminal: Terminal,
    lines: Iterable[str],
) -> None:
    with ExitStack() as stack:
        _use_a_screen(stack, listener)
        desktop = stack.enter_context(open_desktop([KEYS[Command.STOP]]))
        settings = Settings(terminal=desktop.focused())  # the game takes the focus as it opens
        stack.enter_context(practice_game(boards))
        listener.say("Play by hand or by the keys below. F2 in the game deals the next board.")
        assist(desktop, [profile], options, listener, settings, terminal, lines)


def _use_a_screen(stack: ExitStack, listener: Listener) -> None:
    try:
        check_display()
    except OnWayland:
        from ..desktop.x11.nesting import nested_desktop

        listener.say("This desktop cannot be captured, so the demo plays in a nested X server.")
        stack.enter_context(nested_desktop())


@contextmanager
def practice_game(boards: Boards) -> Iterator[None]:
    """The game says one line when it is up, and ends with its standard input, as when we die."""
    level, rule, seed, solvable = boards
    dealer = deal_solvable if solvable else deal
    dealer(level, rule, first_click(level.width, level.height, rule), seed)  # it may not fit
    # -P: or a sweepbot.py in the current folder would be run instead.
    command = [sys.executable, "-P", "-m", "sweepbot.practice", str(level), rule, str(seed)]
    command += ["solvable"] * solvable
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
