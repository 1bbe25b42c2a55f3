"""The commands that hold the mouse: play, assist and demo."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..game.rules import Rule
from ..solver.ladder import Strategy
from .output import Output
from .preparing import (
    AsJson,
    Mines,
    NoProfiles,
    Pick,
    Region,
    Size,
    Solvable,
    StrategyOption,
    Yes,
    compile_solver,
    make_folder,
    parse_hints,
    parse_level,
    terminal_prompt,
    usable_profiles,
)

if TYPE_CHECKING:
    from ..control.outcomes import Listener
    from ..desktop.interface import Desktop
    from ..frame import Box
    from ..profiles.profile import Profile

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
OtherRule = Annotated[
    Rule | None, typer.Option(help="The first-click rule, instead of the client's.")
]
Client = Annotated[str | None, typer.Option(metavar="NAME", help="Look for this client only.")]
NoFlags = Annotated[
    bool, typer.Option("--no-flags", help="Flag only where the client needs it for a win.")
]


def play(
    games: Games = 1,
    mines: Mines = None,
    rule: OtherRule = None,
    strategy: StrategyOption = Strategy.BEST,
    client: Client = None,
    no_profiles: NoProfiles = False,
    region: Region = None,
    pick: Pick = False,
    size: Size = None,
    no_flags: NoFlags = False,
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
        strategy=strategy,
        known_only=client is not None,
    )
    with Output(as_json) as output:
        profiles = _chosen_profiles(output, client, no_profiles)
        check_display()
        progress = Progress(output, games)
        listener = _also_recording(progress, record)
        compile_solver(output)
        with progress.showing(), open_desktop() as desktop:
            _check_on_screen(hints.region, desktop)
            session.play(desktop, profiles, options, listener, terminal_prompt())


def assist(
    hints: Annotated[
        bool, typer.Option("--hints", help="Never click, and tell more at each press of the key.")
    ] = False,
    key: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT=KEY", help="Another key for step, proved, onward, view or stop: step=F2."
        ),
    ] = None,
    no_overlay: Annotated[
        bool, typer.Option("--no-overlay", help="Show the advice in the terminal only.")
    ] = False,
    no_flags: NoFlags = False,
    mines: Mines = None,
    rule: OtherRule = None,
    client: Client = None,
    no_profiles: NoProfiles = False,
    region: Region = None,
    pick: Pick = False,
    size: Size = None,
    yes: Yes = False,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Show the next move in your own game, and why. F8 or Enter plays it."""
    from ..control.assist import session
    from ..control.assist.settings import Command, Settings
    from ..control.options import Options
    from ..desktop.systems import check_display, open_desktop
    from .coaching import Coaching, parse_keys, typed_lines

    settings = Settings(hints, not no_overlay, parse_keys(key or []))
    options = Options(
        mines=mines,
        rule=rule,
        hints=parse_hints(region, size),
        pick=pick,
        consent=yes,
        flags=not (no_flags or hints),
        known_only=client is not None,
    )
    with Output(as_json) as output:
        profiles = _chosen_profiles(output, client, no_profiles)
        check_display()
        coaching = Coaching(output)
        listener = _also_recording(coaching, record)
        compile_solver(output)
        with coaching.showing(), open_desktop([settings.keys[Command.STOP]]) as desktop:
            _check_on_screen(options.hints.region, desktop)
            person = coaching, typed_lines(), terminal_prompt()
            session.assist(desktop, profiles, options, listener, settings, *person)


def demo(
    games: Games = 1,
    level: Annotated[
        str, typer.Option(metavar="L", help="beginner, intermediate, expert or WxHxM.")
    ] = "intermediate",
    rule: Annotated[Rule, typer.Option(help="The first-click rule.")] = Rule.OPENING,
    solvable: Solvable = False,
    seed: Annotated[int, typer.Option(metavar="S", help="Of the first board.")] = DEMO_SEED,
    delay: Delay = 0.03,
    assisted: Annotated[
        bool, typer.Option("--assist", help="Play it yourself, with advice as from `assist`.")
    ] = False,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Open the practice game, and play it by screen and mouse."""
    from ..control.demo import Boards, run_assisted_demo, run_demo
    from ..control.options import Options
    from .coaching import Coaching, typed_lines
    from .progress import Progress

    boards = Boards(parse_level(level), rule, seed, solvable)
    with Output(as_json) as output:
        profile = usable_profiles(output)["practice"]
        progress = Coaching(output) if assisted else Progress(output, games)
        listener = _also_recording(progress, record)
        demo = boards, Options(games, rule=rule, delay=delay, known_only=True), profile
        compile_solver(output)
        with progress.showing():
            if isinstance(progress, Coaching):
                run_assisted_demo(*demo, listener, progress, typed_lines())
            else:
                run_demo(*demo, listener)


def _chosen_profiles(output: Output, client: str | None, none: bool) -> "list[Profile]":
    if client is not None and none:
        raise typer.BadParameter("It cannot go with --no-profiles.", param_hint="--client")
    profiles = usable_profiles(output, none)
    if client is not None and client not in profiles:
        known = ", ".join(sorted(profiles))
        raise typer.BadParameter(f"{client!r} is none of {known}.", param_hint="--client")
    return [profile for name, profile in profiles.items() if client in (None, name)]


def _check_on_screen(region: "Box | None", desktop: "Desktop") -> None:
    if region and not region.overlap(desktop.screen).area:
        message = f"{','.join(map(str, region))} is off the screen."
        raise typer.BadParameter(message, param_hint="--region")


def _also_recording(listener: "Listener", folder: Path | None) -> "Listener":
    from ..control.outcomes import Audience
    from ..control.recording import Recorder

    if folder is None:
        return listener
    make_folder(folder)
    return Audience(listener, Recorder(folder, listener.say))
