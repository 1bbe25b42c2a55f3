"""`demo`: the practice game in a process of its own, played through the screen and the mouse."""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from ..desktop.systems import check_display, open_desktop
from ..errors import NoDesktop
from ..game.dealing import deal
from ..game.rules import Level, Rule
from ..profiles.profile import Profile
from ..solver.guessing.first_click import first_click
from .assist.coach import Terminal
from .assist.session import assist
from .assist.settings import KEYS, Command, Settings
from .evidence import new_folder
from .options import Options
from .outcomes import Audience, Listener
from .recording import Filmer
from .session import play

LAST_LOOK = 2.5  # seconds for which a watching person sees the final board


def run_demo(
    level: Level, rule: Rule, seed: int, options: Options, profile: Profile, listener: Listener
) -> None:
    filmer = Filmer()
    with ExitStack() as stack:
        is_unseen = not _has_display()
        if is_unseen:
            from ..desktop.x11.server import private_display

            os.environ["DISPLAY"] = stack.enter_context(private_display())
            listener.say("There is no screen here, so the demo plays on a private one.")
            listener = Audience(listener, filmer)
        stack.enter_context(_practice_game(level, rule, seed))
        desktop = stack.enter_context(open_desktop())
        play(desktop, [profile], options, listener)
        desktop.sleep(0 if is_unseen else LAST_LOOK)
    if is_unseen:
        file = new_folder("demo") / "game.gif"
        filmer.animation.save(file)
        listener.say(f"Watch the game in {file}")


def run_assisted_demo(
    level: Level,
    rule: Rule,
    seed: int,
    options: Options,
    profile: Profile,
    listener: Listener,
    terminal: Terminal,
    lines: Iterable[str],
) -> None:
    with open_desktop([KEYS[Command.STOP]]) as desktop:
        typed_in = desktop.focused()  # the game takes the focus as it opens
        with _practice_game(level, rule, seed):
            listener.say("Play by hand or by the keys below. F2 in the game deals the next board.")
            settings = Settings(terminal=typed_in)
            assist(desktop, [profile], options, listener, settings, terminal, lines)


def _has_display() -> bool:
    try:
        check_display()
    except NoDesktop:
        if not sys.platform.startswith("linux"):
            raise
        return False
    return True


@contextmanager
def _practice_game(level: Level, rule: Rule, seed: int) -> Iterator[None]:
    """The game says one line when it is up, and ends with its standard input, as when we die."""
    deal(level, rule, first_click(level.width, level.height, rule), seed)  # it may not fit
    command = [sys.executable, "-m", "sweepbot.practice", str(level), rule, str(seed)]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, start_new_session=True
    ) as game:
        assert game.stdout and game.stderr
        if not game.stdout.readline():
            *_, cause = ["", *game.stderr.read().splitlines()]
            raise NoDesktop(f"The practice game did not start. {cause}")
        try:
            yield
        finally:
            game.terminate()
