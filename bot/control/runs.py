"""The ways into live play, for the command line and the window alike."""

import os
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..desktop.interface import STOP_KEYS
from ..desktop.systems import check_display, open_desktop
from ..errors import BadArgument, BadFile, NoScreen, OnWayland
from ..events import Command, Link, Notice, Saved
from ..profiles.library import load_library
from ..profiles.profile import Profile
from ..profiles.saving import Target
from .assist.session import assist
from .assist.settings import Settings
from .assist.watching import watch
from .calibrate.from_play import calibrate
from .keeping import Keeper
from .options import Options
from .play.session import play
from .practice import LAST_LOOK, Boards, practice_game
from .recording import Filmer, Recorder
from .window.evidence import new_folder


@dataclass(frozen=True)
class Play:
    options: Options = field(default_factory=Options)
    record: Path | None = None  # a folder for the recordings
    profiles: tuple[Profile, ...] | None = None  # all that can be loaded, if None
    keeps_history: bool = True


@dataclass(frozen=True)
class Assist:
    options: Options = field(default_factory=Options)
    settings: Settings = field(default_factory=Settings)
    record: Path | None = None
    profiles: tuple[Profile, ...] | None = None
    keeps_history: bool = True


@dataclass(frozen=True)
class Watch(Assist):
    """Only follows the person's games. Of the settings, it uses the stop key."""


@dataclass(frozen=True)
class Demo:
    """Opens the practice game, and runs a job on it."""

    boards: Boards
    job: Play | Assist


@dataclass(frozen=True)
class Calibrate:
    target: Target
    options: Options = field(default_factory=Options)


Job = Play | Assist | Demo | Calibrate


def run(job: Job, link: Link) -> None:
    """Returns when the run is over. Raises a SweepbotError if it cannot begin."""
    if isinstance(job, Demo):
        _run_demo(job, link)
    elif isinstance(job, Calibrate):
        with open_desktop() as desktop:
            calibrate(desktop, job.target, job.options, link)
    else:
        _run_on_screen(job, link)


def _run_on_screen(job: Play | Assist, link: Link, boards: Boards | None = None) -> None:
    options, is_watched = job.options, not isinstance(link, Filmer)
    profiles = load_library().profiles.values() if job.profiles is None else job.profiles
    if job.record:
        options, link = replace(options, keeps_frames=True), Recorder(link, job.record)
    if job.keeps_history:
        is_aided = isinstance(job, Assist) and not isinstance(job, Watch)
        link = Keeper(link, is_from_play=isinstance(job, Play), is_aided=is_aided)
    stop_keys = [job.settings.keys[Command.STOP]] if isinstance(job, Assist) else STOP_KEYS
    with ExitStack() as stack:
        desktop = stack.enter_context(open_desktop(stop_keys))
        if (region := options.hints.region) and not region.overlap(desktop.screen).area:
            raise BadArgument(f"{','.join(map(str, region))} is off the screen.")
        home = desktop.focused()  # the practice game takes the focus as it opens
        if boards:
            stack.enter_context(practice_game(boards))
        if isinstance(job, Watch):
            watch(desktop, profiles, options, link)
        elif isinstance(job, Assist):
            assist(desktop, profiles, options, replace(job.settings, home=home), link)
        else:
            play(desktop, profiles, options, link)
            desktop.sleep(LAST_LOOK if boards and is_watched else 0)


def _run_demo(demo: Demo, link: Link) -> None:
    options = replace(demo.job.options, rule=demo.boards.rule, known_only=True)
    job = replace(demo.job, options=options, profiles=(load_library().profiles["practice"],))
    try:
        check_display()
    except OnWayland:
        from ..desktop.x11.nesting import nested_desktop

        link.send(Notice("nested_screen"))
        with nested_desktop():
            return _run_watched(demo.boards, job, link)
    except NoScreen:
        if isinstance(job, Assist):
            raise
        return _run_unseen(demo.boards, job, link)
    return _run_watched(demo.boards, job, link)


def _run_watched(boards: Boards, job: Play | Assist, link: Link) -> None:
    if isinstance(job, Assist):
        link.send(Notice("practice_assisted"))
    _run_on_screen(job, link, boards)


def _run_unseen(boards: Boards, job: Play, link: Link) -> None:
    from ..desktop.x11.server import private_display

    link.send(Notice("private_screen"))
    filmer = Filmer(link)
    with private_display() as display:
        os.environ["DISPLAY"] = display
        _run_on_screen(
            replace(job, options=replace(job.options, keeps_frames=True)), filmer, boards
        )
    try:
        filmer.animation.save(file := new_folder("demo") / "game.gif")
        link.send(Notice("animation", saved=Saved(file)))
    except (OSError, BadFile) as cause:
        link.send(Notice("animation", saved=Saved(error=str(cause).rstrip("."))))
