"""The commands about the desktop itself: doctor and nest."""

import contextlib
import sys
import time
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from . import lines
from .output import FAILED, Output
from .preparing import AsJson, compile_solver, is_attended, prompt, usable_profiles


def doctor(as_json: AsJson = False) -> None:
    """Check that sweepbot can see and click on this desktop, and say what to fix."""
    from rich.text import Text

    from ..control.doctor import examine
    from .terminal import Terminal

    with Output(as_json) as output:
        profile = usable_profiles(output)["practice"]
        compile_solver(output)
        output.say("A practice game will open. Leave the mouse and the keys alone for a moment.")
        terminal = Terminal(output)
        with terminal.running():
            for finding in examine(profile, terminal):
                mark = ("ok    ", "green") if finding.passed else ("FAILS ", "red")
                line = Text().append(*mark)
                line.append(f"{finding.check:11}{finding.detail}")
                output.result("check", lines.finding(finding), line)
                output.status = output.status or FAILED * (not finding.passed)


class Nest(TyperCommand):
    """Keeps what follows `--` for the game, and leaves other options to `play` or `assist`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        ctx.meta["game"] = args[split + 1 :]
        ctx.allow_extra_args = ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args[:split])

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", "-- COMMAND..."]


def nest(
    context: typer.Context,
    assisted: Annotated[bool, typer.Option("--assist", help="Advise instead of playing.")] = False,
) -> None:
    """Start a game in a nested X server, and play it there: the way to play on Wayland.

    It takes the options of `play`, or with --assist those of `assist`.
    """
    if not (game := context.meta["game"]):
        raise typer.BadParameter("Put the game's command after --, as in: nest -- gnome-mines")
    if sys.platform in ("win32", "darwin"):
        raise typer.BadParameter("Only Linux needs `nest`: use `play` or `assist` here.")
    from ..desktop.x11.nesting import nested_desktop, running

    commands: Any = context.find_root().command
    command = commands.get_command(context, name := "assist" if assisted else "play")
    options = command.make_context(name, context.args, context.parent)
    with Output(options.params["as_json"]) as output:
        compile_solver(output)
        with nested_desktop(), running(game):
            try:
                command.invoke(options)
            except typer.Exit as end:
                output.status = end.exit_code
            if not output.status:
                _linger()


def _linger() -> None:
    """The last board stays until the person has seen it."""
    from ..control.practice import LAST_LOOK

    with contextlib.suppress(KeyboardInterrupt):
        if not is_attended() or prompt("Press Enter to close the game. ") is None:
            time.sleep(LAST_LOOK)
