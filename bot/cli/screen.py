"""The commands that hold the mouse: play and demo."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BadFile, SweepbotError
from ..game.rules import Level, Rule
from .output import Output
from .preparing import (
    AsJson,
    Mines,
    NoProfiles,
    Pick,
    Region,
    Size,
    Yes,
    compile_solver,
    parse_hints,
    terminal_prompt,
    usable_profiles,
)

if TYPE_CHECKING:
    from ..control.outcomes import Listener

DEMO_SEED = 27  # at each standard level, with an opening, its board needs no guess


def _finite(seconds: float) -> float:
    if not math.isfinite(seconds):
        raise typer.BadParameter(f"{seconds} is no number of seconds.")
    return seconds


Games = Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")]
Delay = Annotated[
    float, typer.Option(min=0, metavar="S", callback=_finite, help="Seconds between clicks.")
]
Record = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save each game's frames and moves there.")
]


def play(
    games: Games = 1,
    mines: Mines = None,
    rule: Annotated[
        Rule | None, typer.Option(help="The first-click rule, instead of the client's.")
    ] = None,
    client: Annotated[
        str | None, typer.Option(metavar="NAME", help="Look for this client only.")
    ] = None,
    no_profiles: NoProfiles = False,
    region: Region = None,
    pick: Pick = False,
    size: Size = None,
    no_flags: Annotated[
        bool, typer.Option("--no-flags", help="Flag only where the client needs it for a win.")
    ] = False,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Stop at the first forced guess.")
    ] = False,
    delay: Delay = 0.0,
    yes: Yes = False,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Play the Minesweeper that is on the screen."""
    from ..control import session
    from ..control.options import Options
    from ..desktop.systems import check_display, open_desktop
    from .progress import Progress

    if client is not None and no_profiles:
        raise typer.BadParameter("It cannot go with --no-profiles.", param_hint="--client")
    hints = parse_hints(region, size)
    options = Options(
        games,
        mines,
        rule,
        hints,
        pick=pick,
        consent=yes,
        delay=delay,
        flags=not no_flags,
        guess=not no_guess,
        known_only=client is not None,
    )
    with Output(as_json) as output:
        profiles = usable_profiles(output, no_profiles)
        if client is not None:
            if client not in profiles:
                known = ", ".join(sorted(profiles))
                raise typer.BadParameter(f"{client!r} is none of {known}.", param_hint="--client")
            profiles = {client: profiles[client]}
        check_display()
        progress = Progress(output, games)
        listener = _also_recording(progress, record)
        compile_solver(output)
        with progress.showing(), open_desktop() as desktop:
            if hints.region and not hints.region.overlap(desktop.screen).area:
                raise typer.BadParameter(f"{region} is off the screen.", param_hint="--region")
            session.play(desktop, profiles.values(), options, listener, terminal_prompt())


def demo(
    games: Games = 1,
    level: Annotated[
        str, typer.Option(metavar="L", help="beginner, intermediate, expert or WxHxM.")
    ] = "intermediate",
    rule: Annotated[Rule, typer.Option(help="The first-click rule.")] = Rule.OPENING,
    seed: Annotated[int, typer.Option(metavar="S", help="Of the first board.")] = DEMO_SEED,
    delay: Delay = 0.03,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Open the practice game, and play it by screen and mouse."""
    from ..control.demo import run_demo
    from ..control.options import Options
    from .progress import Progress

    try:
        board = Level.parse(level)
    except SweepbotError as cause:
        raise typer.BadParameter(str(cause), param_hint="--level") from None
    with Output(as_json) as output:
        profile = usable_profiles(output)["practice"]
        progress = Progress(output, games)
        listener = _also_recording(progress, record)
        compile_solver(output)
        with progress.showing():
            run_demo(
                board,
                rule,
                seed,
                Options(games, rule=rule, delay=delay, known_only=True),
                profile,
                listener,
            )


def _also_recording(listener: "Listener", folder: Path | None) -> "Listener":
    from ..control.outcomes import Audience
    from ..control.recording import Recorder

    if folder is None:
        return listener
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise BadFile(f"{folder} cannot be used as a folder: {cause.strerror}.") from None
    return Audience(listener, Recorder(folder, listener.say))
