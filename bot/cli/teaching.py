"""The command that makes a profile: calibrate."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import BadProfile, NeedsAnswer
from . import lines
from .output import Output
from .preparing import AsJson, Pick, Region, Size, Yes, compile_solver, parse_hints, terminal_prompt


def calibrate(
    name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)],
    images: Annotated[
        list[Path] | None,
        typer.Argument(metavar="IMAGE", hidden=True),
    ] = None,
    region: Region = None,
    pick: Pick = False,
    size: Size = None,
    yes: Yes = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a profile of that name without asking.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Learn the client on the screen, or a skin from screenshots, and save its profile.

    NAME is what to call it. Given an IMAGE, or several, it learns from those instead of playing.
    """
    from ..control import calibration, studying
    from ..control.lessons import SHEET
    from ..control.options import Options
    from ..control.person import agrees
    from ..desktop.systems import check_display, open_desktop
    from ..profiles.library import load_library
    from ..profiles.saving import profile_folder
    from .progress import Progress

    try:
        folder = profile_folder(name)
    except BadProfile as cause:
        raise typer.BadParameter(str(cause), param_hint="NAME") from None
    options, prompt = (
        Options(hints=parse_hints(region, size), pick=pick, consent=yes),
        terminal_prompt(),
    )
    with Output(as_json) as output:
        is_taken = folder.exists() or name in load_library().profiles
        if is_taken and not (overwrite or agrees(prompt, f"Replace the profile {name}?")):
            raise NeedsAnswer(
                f"There is a profile {name}: choose another name, or add --overwrite."
            )
        compile_solver(output)
        lessons = None
        if images:
            lessons = studying.study(name, images, prompt)
        else:
            check_display()
            progress = Progress(output, games=None)
            with progress.showing(), open_desktop() as desktop:
                lessons = calibration.calibrate(name, desktop, options, progress, prompt)
        if lessons:
            saved = f"Saved the profile {name}. See what it learned in {folder / SHEET}"
            output.result(
                "profile", lines.profile(name, folder, folder / SHEET), *lessons.summary(), saved
            )
