"""What most commands need before they start."""

import gc
import re
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BadFile, BadStrategy, SweepbotError
from ..game.rules import LONGEST_SIDE, Level
from ..solver.ladder import LADDER, Strategy
from ..solver.user_function import UserFunction
from .output import Output, harmless, one_line

if TYPE_CHECKING:
    from ..profiles.profile import Profile
    from ..render.saving import Destination
    from ..vision.reader import Hints

AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]
Mines = Annotated[
    int | None, typer.Option(min=0, metavar="M", help="The mine total, instead of reading it.")
]
NoProfiles = Annotated[
    bool, typer.Option("--no-profiles", help="Ignore the profiles of known clients.")
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Also replace a file that sweepbot did not write.")
]
Region = Annotated[
    str | None,
    typer.Option(
        metavar="L,T,W,H", help="Where the board is, in pixels. With --size, its exact box."
    ),
]
Yes = Annotated[
    bool, typer.Option("--yes", help="Click on a blank grid in an unknown skin without asking.")
]
Pick = Annotated[bool, typer.Option("--pick", help="Point at two corners of the board.")]
Size = Annotated[str | None, typer.Option(metavar="WxH", help="The board's size in cells.")]
STRATEGIES = f"{', '.join(LADDER)}, or your own function as FILE.py:NAME or MODULE:NAME"
StrategyOption = Annotated[str, typer.Option(metavar="S", help=f"One of {STRATEGIES}.")]
Solvable = Annotated[
    bool, typer.Option("--solvable", help="Deal only boards that logic alone can clear.")
]


def parse_level(text: str) -> Level:
    try:
        return Level.parse(text)
    except SweepbotError as cause:
        raise typer.BadParameter(str(cause), param_hint="--level") from None


def is_strategy(text: str) -> bool:
    return text in LADDER or bool(re.fullmatch(r".+:[^\W\d]\w*", text))


def parse_strategy(text: str, option: str = "--strategy") -> Strategy:
    """This runs the user's module, if one is named."""
    if not is_strategy(text):
        raise typer.BadParameter(f"{text!r} is not one of {STRATEGIES}.", param_hint=option)
    try:
        return LADDER.get(text) or Strategy(text, function=UserFunction.named(text))
    except BadStrategy as cause:
        raise typer.BadParameter(str(cause), param_hint=option) from None


def page_destination(html: Path | None, overwrite: bool) -> "Destination | None":
    """Checked before the work, which may be long."""
    if not html:
        return None
    from ..render.saving import Destination

    if html.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("Its name must end in .html.", param_hint="--html")
    (destination := Destination(html, overwrite)).check()
    return destination


def write_page(output: Output, page: str, destination: "Destination") -> None:
    from ..render.saving import save_page

    save_page(page, destination)
    output.say(f"The page is in {one_line(destination.file)}")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise BadFile(f"{folder} cannot be used as a folder: {cause.strerror}.") from None


def parse_hints(region: str | None, size: str | None) -> "Hints":
    from ..frame import Box
    from ..vision.reader import Hints

    box = cells = None
    if region is not None:
        if not re.fullmatch(r"(-?\d+,){2}[1-9]\d*,[1-9]\d*", numbers := region.replace(" ", "")):
            message = f"{region!r} is not left,top,width,height in pixels."
            raise typer.BadParameter(message, param_hint="--region")
        box = Box(*map(int, numbers.split(",")))
    if size is not None:
        match = re.fullmatch(r"([1-9]\d{0,2})x([1-9]\d{0,2})", size.replace(" ", "").lower())
        if not match or max(map(int, match.groups())) > LONGEST_SIDE:
            message = f"{size!r} is not a size from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}."
            raise typer.BadParameter(message, param_hint="--size")
        cells = int(match[1]), int(match[2])
    return Hints(box, cells)


def usable_profiles(
    output: Output, none: bool = False, near: Path | None = None
) -> "dict[str, Profile]":
    from ..profiles.library import load_library

    if none:
        return {}
    library = load_library(near)
    for error in library.broken:
        output.say(str(error))
    return library.profiles


@cache
def compile_solver(output: Output) -> None:
    from ..solver.warming import warm_up

    warm_up(output.say)
    gc.freeze()  # a sweep over numba's objects would halt a game for some 40 ms


def is_attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def prompt(question: str) -> str | None:
    """The next line of standard input, or None at its end."""
    print(harmless(question), end="", file=sys.stderr, flush=True)
    if not sys.stdin:
        return None
    try:
        # Unbuffered, or a thread that is left waiting here would hold a lock as Python exits.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal:
            return terminal.readline().decode(errors="replace") or None
    except OSError:
        return None


def is_yes(answer: str | None) -> bool:
    return (answer or "").strip().lower() in ("y", "yes")
