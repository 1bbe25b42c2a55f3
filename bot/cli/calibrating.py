"""The command that makes a profile: calibrate."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import BadProfile, NeedsAnswer
from .output import Output
from .preparing import (
    AsJson,
    Pick,
    Region,
    Size,
    Yes,
    compile_solver,
    is_attended,
    is_yes,
    parse_hints,
    prompt,
)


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
    from ..control.calibrate.from_images import calibrate_from_images
    from ..control.options import Options
    from ..control.runs import Calibrate, run
    from ..desktop.systems import check_display
    from ..profiles.saving import is_taken
    from .terminal import Terminal

    try:
        must_ask = is_taken(name) and not overwrite
    except BadProfile as cause:
        raise typer.BadParameter(str(cause), param_hint="NAME") from None
    options = Options(hints=parse_hints(region, size), pick=pick, consent=yes)
    with Output(as_json) as output:
        if must_ask and not (
            is_attended() and is_yes(prompt(f"Replace the profile {name}? [y/N] "))
        ):
            raise NeedsAnswer(
                f"There is a profile {name}: choose another name, or add --overwrite."
            )
        compile_solver(output)
        terminal = Terminal(output)
        if images:
            output.lacking_options |= {"--region", "--size"}  # these apply only to the screen
            terminal.send(
                calibrate_from_images(name, images, terminal.ask if is_attended() else None)
            )
            return
        check_display()
        with terminal.running():
            run(Calibrate(name, options), terminal)
