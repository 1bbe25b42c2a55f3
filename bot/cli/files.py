"""The commands that need no screen: read, solve, check and clients."""

import io
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from ..game.rules import Rule
from ..solver.ladder import Strategy
from .output import FAILED, Output
from .preparing import (
    AsJson,
    Mines,
    NoProfiles,
    Region,
    Size,
    StrategyOption,
    compile_solver,
    parse_hints,
    usable_profiles,
)

CLIPBOARD = Path("clipboard")


def read(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Screenshots, or -.")],
    no_profiles: NoProfiles = False,
    region: Region = None,
    size: Size = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Draw the grid, names and doubts there.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the position in each screenshot."""
    from ..frame import Frame
    from ..render.picture import draw_reading
    from ..vision.images import load_image, save_picture
    from ..vision.reader import Unclear, read_frame

    _check_picture(picture, images)
    hints = parse_hints(region, size)
    with Output(as_json) as output:
        profiles = usable_profiles(output, no_profiles).values()
        for image in images:
            with output.about(image):
                frame = Frame(load_image(io.BytesIO(_bytes_of(image))))
                compile_solver(output)  # only now, so that a bad file is refused at once
                try:
                    reading = read_frame(frame, profiles, hints)
                except Unclear as refusal:
                    if picture:
                        save_picture(draw_reading(frame, refusal.reading), picture)
                    raise
                fields = {
                    "input": str(image),
                    "position": str(reading.position),
                    "state": reading.state,
                    "box": reading.box,
                    "client": reading.client,
                    "confidence": round(reading.confidence, 3),
                }
                title = [f"# {image}"] if len(images) > 1 else []
                output.result("reading", fields, *title, str(reading.position))
                if picture:
                    save_picture(draw_reading(frame, reading), picture)


def solve(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help=".mine files, screenshots, or -.")
    ] = None,
    clipboard: Annotated[
        bool, typer.Option("--clipboard", help="Take a screenshot from the clipboard.")
    ] = False,
    mines: Mines = None,
    rule: Annotated[Rule, typer.Option(help="The first-click rule.")] = Rule.CLASSIC,
    strategy: StrategyOption = Strategy.BEST,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why, or prove that a guess is forced.")
    ] = False,
    picture: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Draw the risks there, or with --explain the next move."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the safe cells, the mines and every risk in a position or a screenshot."""
    from ..desktop.clipboard import clipboard_image
    from ..frame import Frame
    from ..recordings.loading import decode_position
    from ..render.terminal import board_text, verdict_text
    from ..solver.analysis import TotalSource, analyze_position
    from ..solver.reasons.advice import Adviser
    from ..vision.images import SUFFIXES, is_image, load_image
    from ..vision.reader import read_frame
    from . import explaining

    if not files and not clipboard:
        raise typer.BadParameter("Give a file, or --clipboard.")
    if explain and not strategy.counts:
        message = f"{strategy} does not count arrangements, and so cannot explain a guess."
        raise typer.BadParameter(message, param_hint="--strategy")
    inputs = [*(files or ()), *[CLIPBOARD] * clipboard]
    _check_picture(picture, inputs)
    with Output(as_json) as output:
        profiles = usable_profiles(output).values()
        for file in inputs:
            with output.about(file):
                data = clipboard_image() if file is CLIPBOARD else _bytes_of(file)
                source: TotalSource = "given"
                screenshot = None
                if file.suffix.lower() in SUFFIXES or is_image(data):
                    frame = Frame(load_image(io.BytesIO(data)))
                    compile_solver(output)
                    reading = read_frame(frame, profiles)
                    position, source = reading.position, "counter"
                    screenshot = frame, reading.grid
                else:
                    position = decode_position(data)
                    compile_solver(output)
                if mines is not None:
                    position, source = replace(position, total=mines), "given"
                analysis = analyze_position(
                    position, rule, source, strategy=strategy, at_leisure=True
                )
                fields = {"input": str(file), **vars(analysis)}
                fields |= {
                    key: sorted(vars(analysis)[key]) for key in ("safe", "mines", "coin_flip")
                }
                text = [
                    board_text(position, analysis, output.width),
                    Text(verdict_text(position, analysis, strategy.counts)),
                ]
                adviser, moves = Adviser(position, analysis, rule), []
                if explain:
                    moves = explaining.all_advice(adviser)
                    fields |= explaining.explanation_fields(moves) if as_json else {}
                    text += explaining.explanation_text(moves, output.width)
                output.result("analysis", fields, f"{file}: {position.size}", *text)
                if picture:
                    explaining.draw(adviser, moves, screenshot, picture)


def check(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Screenshots beside their .mine labels.")
    ],
    no_profiles: NoProfiles = False,
    as_json: AsJson = False,
) -> None:
    """Score the reader on labelled screenshots, such as a --record folder."""
    from ..recordings.checking import check_image, labelled_images
    from ..vision.reader import read_frame

    with Output(as_json) as output:
        profiles = usable_profiles(output, no_profiles).values()
        compile_solver(output)
        images, outcomes = [], Counter[str]()
        for folder in folders:
            with output.about(folder):
                images += labelled_images(folder)
        for image in images:
            with output.about(image):
                verdict = check_image(image, lambda frame: read_frame(frame, profiles))
                outcomes[verdict.outcome] += 1
                line = f"{verdict.outcome:8}{image}" + (verdict.detail and f": {verdict.detail}")
                output.result("check", {"input": str(image), **vars(verdict)}, line)
        if images:
            output.show(", ".join(f"{outcomes[o]} {o}" for o in ("exact", "refused", "misread")))
        if outcomes["misread"]:
            output.status = FAILED


def clients(as_json: AsJson = False) -> None:
    """List the clients that sweepbot has a profile for."""
    with Output(as_json) as output:
        for name, profile in sorted(usable_profiles(output).items()):
            skins = [skin.folder.name for skin in profile.skins]
            line = f"{name:18}first click: {profile.rule:9}skins: {', '.join(skins)}"
            output.result("client", {"client": name, "rule": profile.rule, "skins": skins}, line)


def _check_picture(picture: Path | None, inputs: list[Path]) -> None:
    if picture and (len(inputs) > 1 or picture.resolve() == inputs[0].resolve()):
        raise typer.BadParameter("It takes one input, and a new name.", param_hint="--picture")


def _bytes_of(file: Path) -> bytes:
    from ..recordings.loading import read_bytes, read_stream

    return read_stream(sys.stdin.buffer) if file == Path("-") else read_bytes(file)
