"""The command that makes a profile, or adds to one: calibrate."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import BadProfile
from .output import Output
from .preparing import (
    AsJson,
    Pick,
    Region,
    Size,
    Yes,
    compile_solver,
    is_attended,
    parse_hints,
)


def calibrate(
    name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)],
    images: Annotated[
        list[Path] | None,
        typer.Argument(metavar="IMAGE", hidden=True),
    ] = None,
    skin: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Which skin to add to. A new name adds a skin."),
    ] = None,
    into: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write to this clone, instead of the user folder."),
    ] = None,
    region: Region = None,
    pick: Pick = False,
    size: Size = None,
    yes: Yes = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the profile, instead of adding to it.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Learn the client on the screen, or a skin from screenshots, and save its profile.

    NAME is what to call it. Given an IMAGE, or several, it learns from those instead of playing.
    A profile that exists is added to.
    """
    from ..control.calibrate.from_images import calibrate_from_images
    from ..control.options import Options
    from ..control.runs import Calibrate, run
    from ..desktop.systems import check_display
    from ..profiles.saving import Target, check_name
    from .terminal import Terminal

    for hint, what, text in (("NAME", "profile", name), ("--skin", "skin", skin)):
        try:
            if text is not None:
                check_name(text, what)
        except BadProfile as cause:
            raise typer.BadParameter(str(cause), param_hint=hint) from None
    target, hints = Target(name, skin, into, overwrite), parse_hints(region, size)
    with Output(as_json) as output:
        compile_solver(output)
        terminal = Terminal(output)
        if images:
            ask = terminal.ask if is_attended() else None
            terminal.send(calibrate_from_images(target, images, hints, ask))
            return
        check_display()
        with terminal.running():
            run(Calibrate(target, Options(hints=hints, pick=pick, consent=yes)), terminal)
