"""The commands for games that are over: history and export."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import lines
from .output import Output, one_line
from .preparing import AsJson, Overwrite

if TYPE_CHECKING:
    from ..game.summary import Summary
    from ..history.store import History

LISTED = 20  # games, for a person who has asked for no other number
_ROW = "{:>6}  {:16}  {:6}  {:11}  {:7}  {:>8}  {:>4}  {:>6}  {}"
_HEADING = _ROW.format("id", "when", "by", "board", "result", "seconds", "3BV", "clicks", "guesses")


def history(
    games: Annotated[list[str] | None, typer.Argument(metavar="[GAME]...", hidden=True)] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=f"List the latest N games; {LISTED} by default, all in JSON."
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List or forget every game.")] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Forget each GAME, which is an id or `last`.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the games that play and assist have kept, or forget them."""
    from ..history.store import History

    if forget and bool(games) == everything:
        raise typer.BadParameter("Give either the games' ids or --all.", param_hint="--forget")
    if games and not forget:
        raise typer.BadParameter("Only --forget takes games. To see one, use `sweepbot review`.")
    if limit and (forget or everything):
        raise typer.BadParameter("It cannot be used with --all or --forget.", param_hint="--limit")
    with Output(as_json) as output, History() as kept:
        if forget:
            _forget(output, kept, games)
        else:
            _list(output, kept, limit or (None if everything or as_json else LISTED))


def _list(output: Output, kept: "History", limit: int | None) -> None:
    if not (count := kept.count()):
        output.say("The history is empty: `play` and `assist` keep their games in it.")
        return
    if not output.as_json:
        print(_HEADING)
    for game in kept.summaries(limit, lambda error: output.fail(str(error), error.code)):
        if output.as_json:
            output.result("summary", lines.summary(game))
        else:
            print(_row(game))  # rich would take a minute for 100,000
    if not output.as_json and limit and count > limit:
        output.say(f"These are the latest {limit:,} of {count:,} games: --all lists every one.")


def _row(game: "Summary") -> str:
    when = f"{datetime.fromtimestamp(game.played_at):%Y-%m-%d %H:%M}" if game.played_at else ""
    guesses = ", ".join(
        f"{count} {kind.replace('_', ' ')}"
        for kind, count in game.kinds.items()
        if count and kind != "logical"
    )
    by = "you" if game.actor == "person" else game.actor
    figures = f"{game.seconds:.2f}", game.three_bv or "-", game.clicks, guesses or "none"
    return one_line(_ROW.format(game.id, when, by, game.board, game.result, *figures))


def _forget(output: Output, kept: "History", games: list[str] | None) -> None:
    ids = set()
    for game in games or ():
        with output.about(game):
            ids.add(kept.find(game)[0])
    count = kept.forget(ids) if games else kept.forget_all()
    output.say(f"Forgot {count:,} game{'' if count == 1 else 's'}.")


def export(
    game: Annotated[str, typer.Argument(metavar="GAME", hidden=True)],
    out: Annotated[Path, typer.Argument(metavar="OUT", hidden=True)],
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Save a game as an animated .gif or an .evf replay, or its board as .mbf.

    GAME is an id from the history, `last`, a recording's folder or a replay file. The suffix of OUT
    chooses the format.
    """
    from ..control.exporting import FORMATS, export_game
    from ..errors import BadFile
    from ..recordings.sources import find_games
    from ..render.saving import Destination

    if out.suffix.lower() not in FORMATS:
        raise typer.BadParameter("Its name must end in .gif, .evf or .mbf.", param_hint="OUT")
    with Output(as_json) as output, output.about(game):
        source, *others = find_games([game])
        if others:
            raise BadFile(
                f"The folder holds {len(others) + 1} games: "
                f"name one, such as {one_line(source.name)}"
            )
        export_game(source.load(), Destination(out, overwrite))
        output.result("export", lines.export(game, out), f"Saved {one_line(out)}")
