"""The commands that look back on games: review and coach."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import lines
from .output import Output, one_line
from .preparing import AsJson, Overwrite, compile_solver, page_destination, write_page

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..coaching.reviewing import Review, Reviewed
    from ..control.coaching import Coaching
    from ..game.record import GameRecord
    from ..recordings.sources import Source

NO_PAGE = "There is no game to show, so no page was written."
NO_GAMES = (
    "There is no game of yours to look at. Play some with `sweepbot assist --watch`, "
    "or give replay files or a folder of them."
)


def review(
    games: Annotated[list[str], typer.Argument(metavar="GAME", hidden=True)],
    summary: Annotated[
        bool, typer.Option("--summary", help="Give one line for each game, instead of its moves.")
    ] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that steps through the moves.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Judge each move of a game: logical, a forced guess, or a needless one.

    GAME is an id from `sweepbot history`, `last`, a recording, a replay file, or a folder of them.
    """
    from ..recordings.sources import find_games

    with Output(as_json) as output:
        destination, pages = page_destination(html, overwrite), []
        for game in find_games(games):
            with output.about(game.name):
                record = game.load()
                compile_solver(output)
                if page := _review(output, game, record, summary, destination is not None):
                    pages.append((game.name, page))
        if destination and pages:
            from ..render.pages.review import review_page

            write_page(output, review_page(pages), destination)
        elif destination:
            output.say(NO_PAGE)


def _review(
    output: Output, game: "Source", record: "GameRecord", is_brief: bool, wants_page: bool
) -> dict[str, object] | None:
    from ..coaching.reviewing import review_game
    from ..render.pages.review import GameSteps
    from ..render.reviewing import review_summary

    def tell(move: "Reviewed") -> None:
        if output.as_json or move.is_fatal or move.judgement.kind != "logical":
            fields = lines.reviewed_move(game.name, move)
            fields["text"] = output.fitted(str(fields["text"]))
            output.result("move", fields, f"  Move {move.number}: {fields['text']}")

    steps = GameSteps(record) if wants_page and record.positions else None
    if not is_brief:
        output.show(f"{one_line(game.name)}:")
    verdicts = review_game(record, None if is_brief else tell, steps.add if steps else None)
    if is_brief:
        _summarise(output, game, record, verdicts)
    else:
        output.show(f"  {review_summary(verdicts)}")
    return steps.data(verdicts) if steps else None


def _summarise(output: Output, game: "Source", record: "GameRecord", verdicts: "Review") -> None:
    from ..game.summary import summarise
    from ..render.reviewing import review_summary
    from ..render.terminal import counted

    found = summarise(record, (move.judgement.kind for move in verdicts.moves), game.id)
    effort = f"3BV {found.three_bv}" if found.three_bv else ""
    figures = [found.board, f"{found.seconds:.2f} s", effort, counted(found.clicks, "click")]
    text = f"{one_line(game.name)}: {', '.join(filter(None, figures))}. {review_summary(verdicts)}"
    output.result("summary", {"input": game.name, **lines.summary(found)}, text)


def coach(
    games: Annotated[list[str] | None, typer.Argument(metavar="GAME", hidden=True)] = None,
    latest: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use only the last N of the games.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page with plots and puzzles.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Add up your games, and say what would win or save you the most.

    GAME is as for `review`. With none, it takes your games in the history.
    """
    from ..control import coaching
    from ..recordings.sources import find_games, persons_games

    with Output(as_json) as output:
        destination = page_destination(html, overwrite)
        sources = (find_games(games) if games else persons_games())[-(latest or 0) :]
        if sources:
            compile_solver(output)
        with output.progress("Studying", len(sources), "games") as advance:
            found = coaching.coach(
                sources,
                advance,
                lambda game, error: output.fail(str(error), error.code, input=game.name),
            )
        output.result("coach", lines.coach(found), *_coach_text(found, output.width))
        if destination and found.games:
            write_page(output, found.page(), destination)
        elif destination:
            output.say(NO_PAGE)


def _coach_text(found: "Coaching", width: int) -> "Iterator[RenderableType]":
    from textwrap import fill

    from rich.table import Table
    from rich.text import Text

    from ..render.coaching import left_out, report_sections

    for title, paragraphs, rows in report_sections(found.report) if found.games else []:
        yield Text(title, "bold")
        if rows:
            table = Table(*rows[0], box=None, padding=(0, 0, 0, 2), header_style="dim")
            for column in table.columns[1:]:
                column.justify = "right"
            for row in rows[1:]:
                table.add_row(*row)
            yield table
        for text in paragraphs:
            hanging = " " * (5 if text[1] == "." else 2)  # under a numbered item's text
            yield fill(text, min(width, 100), initial_indent="  ", subsequent_indent=hanging)
        yield ""
    yield from left_out(found.bots, found.repeats)
    if not found.games:
        yield NO_GAMES
