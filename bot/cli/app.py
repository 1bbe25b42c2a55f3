"""The `sweepbot` command."""

import sys

import typer

from . import benching, desktops, experimenting, files, reviewing, screen, teaching
from .output import WRONG_ARGUMENTS, Output

app = typer.Typer(
    help="Plays the Minesweeper on your screen.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    screen.play,
    screen.assist,
    screen.demo,
    files.read,
    files.solve,
    reviewing.review,
    files.check,
    teaching.calibrate,
    benching.bench,
    experimenting.experiment,
    files.clients,
    desktops.doctor,
):
    app.command()(command)
app.command(cls=desktops.Nest)(desktops.nest)


def main() -> None:
    try:
        sys.exit(app(prog_name="sweepbot", standalone_mode=False))
    except Exception as error:
        # Only its exit status tells a usage error: typer does not export their common class.
        if getattr(error, "exit_code", None) != WRONG_ARGUMENTS:
            raise
        if message := error.format_message():  # type: ignore[attr-defined]
            Output("--json" in sys.argv).fail(message, "wrong_arguments")
        sys.exit(WRONG_ARGUMENTS)
