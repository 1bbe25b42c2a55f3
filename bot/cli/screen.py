"""The commands that hold the mouse: play, assist and demo."""

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BadArgument
from ..game.rules import Rule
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
    parse_strategy,
    usable_profiles,
)

if TYPE_CHECKING:
    from ..control.runs import Job
    from ..events import Command
    from ..profiles.profile import Profile

DEMO_SEED = 27  # at each standard level, with an opening, its board needs no guess


def _finite(seconds: float) -> float:
    if not math.isfinite(seconds):
        raise typer.BadParameter(f"{seconds} is not a number of seconds.")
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
NoHistory = Annotated[
    bool, typer.Option("--no-history", help="Keep none of these games in the history.")
]
NoFlags = Annotated[
    bool, typer.Option("--no-flags", help="Flag only where the client needs it for a win.")
]


def play(
    games: Games = 1,
    mines: Mines = None,
    rule: OtherRule = None,
    strategy: StrategyOption = "best",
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
    no_history: NoHistory = False,
    as_json: AsJson = False,
) -> None:
    """Play the Minesweeper that is on the screen."""
    from ..control.options import Options
    from ..control.runs import Play

    options = Options(
        games,
        mines,
        rule,
        parse_hints(region, size),
        pick=pick,
        consent=yes,
        delay=delay,
        flags=not no_flags,
        guess=not no_guess,
        strategy=parse_strategy(strategy),
        known_only=client is not None,
    )
    with Output(as_json) as output:
        profiles = _chosen_profiles(output, client, no_profiles)
        _run(output, Play(options, record, profiles, not no_history), record, games)


def assist(
    hints: Annotated[
        bool, typer.Option("--hints", help="Never click, and tell more at each press of the key.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Only keep your games: show and click nothing.")
    ] = False,
    key: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT=KEY",
            help="Another key for step, proved, onward, view, ask or stop: step=F2.",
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
    no_history: NoHistory = False,
    as_json: AsJson = False,
) -> None:
    """Show the next move in your own game, and why. F8 or Enter plays it."""
    from ..control.assist.settings import Settings
    from ..control.options import Options
    from ..control.runs import Assist, Watch

    if watch and hints:
        raise typer.BadParameter("It cannot be used with --hints.", param_hint="--watch")
    settings = Settings(hints, not no_overlay, _parse_keys(key or []))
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
        job = (Watch if watch else Assist)(options, settings, record, profiles, not no_history)
        _run(output, job, record)


def demo(
    games: Games = 1,
    level: Annotated[
        str, typer.Option(metavar="L", help="beginner, intermediate, expert or WxHxM.")
    ] = "intermediate",
    rule: Annotated[Rule, typer.Option(help="The first-click rule.")] = Rule.OPENING,
    solvable: Solvable = False,
    seed: Annotated[
        int, typer.Option(metavar="S", help="The seed of the first board.")
    ] = DEMO_SEED,
    delay: Delay = 0.03,
    assisted: Annotated[
        bool, typer.Option("--assist", help="Play it yourself, with advice as from `assist`.")
    ] = False,
    record: Record = None,
    no_history: NoHistory = False,
    as_json: AsJson = False,
) -> None:
    """Open the practice game, and play it by screen and mouse."""
    from ..control.options import Options
    from ..control.practice import Boards
    from ..control.runs import Assist, Demo, Play

    boards = Boards(parse_level(level), rule, seed, solvable)
    job = Assist() if assisted else Play(Options(games, delay=delay))
    job = replace(job, record=record, keeps_history=not no_history)
    with Output(as_json) as output:
        _run(output, Demo(boards, job), record, games)


def _run(output: Output, job: "Job", record: Path | None, games: int | None = None) -> None:
    from ..control.runs import Demo, run
    from ..desktop.systems import check_display
    from .terminal import Terminal

    if not isinstance(job, Demo):  # which can do without a screen
        check_display()
    if record:
        make_folder(record)
    compile_solver(output)
    terminal = Terminal(output, games)
    try:
        with terminal.running():
            run(job, terminal)
    except BadArgument as cause:
        raise typer.BadParameter(str(cause), param_hint="--region") from None


def _chosen_profiles(output: Output, client: str | None, none: bool) -> "tuple[Profile, ...]":
    if client is not None and none:
        raise typer.BadParameter("It cannot be used with --no-profiles.", param_hint="--client")
    profiles = usable_profiles(output, none)
    if client is not None and client not in profiles:
        known = ", ".join(sorted(profiles))
        raise typer.BadParameter(f"{client!r} is not one of {known}.", param_hint="--client")
    return tuple(profile for name, profile in profiles.items() if client in (None, name))


def _parse_keys(changes: list[str]) -> "dict[Command, str]":
    from ..control.assist.settings import KEY_NAMES, keys_with
    from ..events import Command

    def refusal(message: str) -> typer.BadParameter:
        return typer.BadParameter(message, param_hint="--key")

    chosen, names = {}, {name.lower(): name for name in KEY_NAMES}
    for change in changes:
        command, _, key = change.replace(" ", "").lower().partition("=")
        if command not in list(Command):
            raise refusal(
                f"{change!r} does not start with one of {', '.join(Command)}, and then =."
            )
        if key not in names:
            others = ", ".join(KEY_NAMES[KEY_NAMES.index("Space") :])
            raise refusal(f"{key!r} is not one of F1 to F12, a letter, a digit, {others}.")
        chosen[Command(command)] = names[key]
    keys = keys_with(chosen)
    for key in keys.values():
        if len(sharing := [command for command in keys if keys[command] == key]) > 1:
            raise refusal(f"{key} cannot be the key for both {sharing[0]} and {sharing[1]}.")
    return keys
