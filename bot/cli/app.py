"""The `sweepbot` command."""

import sys
from typing import Annotated

import typer

from . import (
    benching,
    calibrating,
    desktops,
    experimenting,
    files,
    history,
    labelling,
    regretting,
    reviewing,
    screen,
    window,
)
from .command import Command
from .output import WRONG_ARGUMENTS, Output, StandardOutput

app = typer.Typer(
    help="Plays the Minesweeper on your screen.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the rich help shows Python's types, such as <bool>
)
for command in (
    window.window,
    screen.play,
    screen.assist,
    screen.demo,
    files.read,
    files.solve,
    history.history,
    reviewing.review,
    reviewing.coach,
    history.export,
    labelling.label,
    labelling.check,
    calibrating.calibrate,
    benching.bench,
    regretting.regret,
    experimenting.experiment,
    files.clients,
    desktops.doctor,
    desktops.nest,
):
    summary = (command.__doc__ or "").partition("\n")[0]  # or the list of commands cuts it short
    kind = desktops.Nest if command is desktops.nest else Command
    app.command(cls=kind, short_help=summary)(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"sweepbot {version('sweepbot')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    if stream := sys.stdout:
        sys.stdout = StandardOutput(stream.buffer, stream.encoding, "backslashreplace")
    try:
        sys.exit(app(prog_name="sweepbot", standalone_mode=False))
    except Exception as error:
        # Only its exit status tells a usage error: typer does not export their common class.
        if getattr(error, "exit_code", None) != WRONG_ARGUMENTS:
            raise
        if message := error.format_message():  # type: ignore[attr-defined]
            Output("--json" in sys.argv).fail(message.replace("\n\t", " "), "wrong_arguments")
        sys.exit(WRONG_ARGUMENTS)
