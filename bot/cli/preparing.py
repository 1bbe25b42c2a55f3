"""What most commands need before they start."""

from typing import TYPE_CHECKING, Annotated

import typer

from .output import Output

if TYPE_CHECKING:
    from ..profiles.profile import Profile

AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]
Mines = Annotated[
    int | None, typer.Option(min=0, metavar="M", help="The mine total, instead of reading it.")
]


def usable_profiles(output: Output) -> "dict[str, Profile]":
    from ..profiles.library import load_library

    library = load_library()
    for error in library.broken:
        output.say(str(error))
    return library.profiles


def compile_solver(output: Output) -> None:
    from ..solver.analysis import warm_up
    from ..solver.compiled import must_compile

    if must_compile():
        output.say("Compiling the solver. This happens once, and takes 10 to 30 seconds.")
    warm_up()
