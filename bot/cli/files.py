"""The commands that need no screen: read, solve and clients."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import RenderableType

from ..errors import BadFile
from ..game.rules import Rule
from . import lines
from .output import Output, one_line
from .preparing import (
    AsJson,
    Mines,
    NoProfiles,
    Overwrite,
    Region,
    Size,
    StrategyOption,
    compile_solver,
    parse_hints,
    parse_strategy,
    usable_profiles,
)

if TYPE_CHECKING:
    from ..control.solving import Solution
    from ..render.saving import Destination
    from ..solver.reasons.advice import Advice

CLIPBOARD = Path("clipboard")


def read(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE", hidden=True)],
    no_profiles: NoProfiles = False,
    region: Region = None,
    size: Size = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Also read a board that is cut or partly hidden.")
    ] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a picture of how each cell was read.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Print the position in each screenshot.

    An IMAGE may be -, for standard input.
    """
    from ..control.solving import decode_screenshot, read_screenshot

    hints = replace(parse_hints(region, size), partial=partial)
    with Output(as_json) as output:
        destination = _picture_destination(picture, overwrite, images)
        profiles = usable_profiles(output, no_profiles).values()
        for image in images:
            with output.about(image):
                frame = decode_screenshot(_bytes_of(image))
                compile_solver(output)  # only now, so that a bad file is refused at once
                reading = read_screenshot(frame, profiles, hints, destination)
                if reading.unused_profile:
                    output.say(f"{one_line(image)}: {reading.unused_profile}")
                title = [f"# {one_line(image)}"] if len(images) > 1 else []
                output.result(
                    "reading", lines.reading(image, reading), *title, str(reading.position)
                )


def solve(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", hidden=True)] = None,
    clipboard: Annotated[
        bool, typer.Option("--clipboard", help="Take a screenshot from the clipboard.")
    ] = False,
    mines: Mines = None,
    mines_left: Annotated[
        int | None,
        typer.Option(metavar="N", help="The number on the mine counter, instead of the total."),
    ] = None,
    region: Region = None,
    size: Size = None,
    rule: Annotated[
        Rule | None, typer.Option(help="The first-click rule, instead of the client's or classic.")
    ] = None,
    strategy: StrategyOption = "best",
    explain: Annotated[
        bool, typer.Option("--explain", help="Give the reason for each move.")
    ] = False,
    picture: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT", help="Save a picture of the risks, or of the next move with --explain."
        ),
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Show the safe cells, the mines and every risk in a position or a screenshot.

    A FILE is a .mine file, a screenshot, or - for standard input.
    """
    from ..control.solving import decode_board, draw_solution, solve_board
    from ..desktop.clipboard import clipboard_board

    if not files and not clipboard:
        raise typer.BadParameter("Give a file, or --clipboard.")
    solver = parse_strategy(strategy)
    if explain and (solver.function or not solver.counts):
        lack = "gives no reasons" if solver.function else "does not count arrangements"
        message = f"{strategy} {lack}, and so cannot explain a guess."
        raise typer.BadParameter(message, param_hint="--strategy")
    if None not in (mines, mines_left):
        raise typer.BadParameter(
            "Give either --mines-left or --mines, not both.", param_hint="--mines-left"
        )
    hints = parse_hints(region, size)
    inputs = [*(files or ()), *[CLIPBOARD] * clipboard]
    with Output(as_json) as output:
        destination = _picture_destination(picture, overwrite, inputs)
        profiles = usable_profiles(output).values()
        for file in inputs:
            with output.about(file):
                data = clipboard_board() if file is CLIPBOARD else _bytes_of(file)
                board = decode_board(data, file.suffix)
                compile_solver(output)
                solution = solve_board(
                    board,
                    profiles,
                    hints=hints,
                    mines=mines,
                    mines_left=mines_left,
                    rule=rule,
                    strategy=solver,
                )
                moves = solution.all_moves() if explain else None
                if as_json:
                    output.result("analysis", lines.analysis(file, solution, moves))
                else:
                    output.show(*_solution_text(file, solution, moves or [], output.width))
                if destination:
                    draw_solution(solution, moves[0] if moves else None, destination)


def _solution_text(
    file: Path, solution: "Solution", moves: "list[Advice]", room: int
) -> list[RenderableType]:
    from ..render.advice.explanation import explanation_text
    from ..render.terminal import board_text, if_whole_text, unseen_sentences, verdict_text

    position, analysis = solution.position, solution.analysis
    return [
        f"{one_line(file)}: {position.size}",
        board_text(position, analysis, room),
        verdict_text(position, analysis, solution.strategy.counts),
        *unseen_sentences(position),
        *([if_whole_text(position, analysis, whole)] if (whole := solution.if_whole()) else []),
        *explanation_text(moves, room),
    ]


def clients(as_json: AsJson = False) -> None:
    """List the clients that sweepbot has a profile for."""
    with Output(as_json) as output:
        for name, profile in sorted(usable_profiles(output).items()):
            skins = ", ".join(skin.name for skin in profile.skins)
            line = one_line(f"{name:17} first click: {profile.rule:9}skins: {skins}")
            output.result("client", lines.client(profile), line)


def _picture_destination(
    picture: Path | None, overwrite: bool, inputs: list[Path]
) -> "Destination | None":
    """Checked before the work begins, so that a refusal comes at once."""
    from ..render.saving import Destination
    from ..vision.images import SUFFIXES

    if picture is None:
        return None
    if len(inputs) > 1 or os.path.realpath(picture) == os.path.realpath(inputs[0]):
        raise typer.BadParameter(
            "It needs exactly one input file, and a name other than that file's.",
            param_hint="--picture",
        )
    if picture.suffix.lower() not in SUFFIXES:
        message = f"Its name must end in one of {', '.join(SUFFIXES)}."
        raise typer.BadParameter(message, param_hint="--picture")
    (destination := Destination(picture, overwrite)).check()
    return destination


def _bytes_of(file: Path) -> bytes:
    from ..files import read_bytes, read_stream

    if file != Path("-"):
        return read_bytes(file)
    if not sys.stdin:
        raise BadFile("Standard input is closed.")
    return read_stream(sys.stdin.buffer)
