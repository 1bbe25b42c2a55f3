"""The command that judges recorded games: review."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BadFile
from .output import Output
from .preparing import AsJson, compile_solver

if TYPE_CHECKING:
    from ..recordings.reviewing import Review


def review(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="What --record saved, or one game of it.")
    ],
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that steps through the moves.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Judge each move of a recording: logical, a forced guess, or a needless one."""
    from ..recordings.reviewing import games_in, review_game

    if html and html.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("Its name must end in .html.", param_hint="--html")
    with Output(as_json) as output:
        games, reviews = [], {}
        with output.about(folder):
            games = games_in(folder)
            compile_solver(output)
        for game in games:
            with output.about(game):
                reviews[game] = review_game(game)
                _report(output, game, reviews[game])
        if html and reviews:
            _write_page(folder, reviews, html)
            output.say(f"The page is in {html}")


def _report(output: Output, game: Path, review: "Review") -> None:
    from ..render.advice.fields import judgement_fields

    output.show(f"{game}:")
    for number, actor, judgement, survival, is_fatal in review.moves:
        fields = {"input": str(game), "move": number, "actor": actor, "survival": survival}
        fields |= judgement_fields(judgement, is_fatal)
        is_notable = is_fatal or judgement.kind != "logical"
        output.result("move", fields, *[f"  Move {number}: {fields['text']}"] * is_notable)
    output.show(f"  {_summary(review)}")


def _summary(review: "Review") -> str:
    from ..render.advice.verdicts import UNSEEN_LOSS, summary

    moves = review.moves
    text = summary([move.judgement for move in moves], review.result)
    is_unseen = review.result == "lost" and not (moves and moves[-1].is_fatal)
    return f"{text} {UNSEEN_LOSS}" if is_unseen else text


def _write_page(folder: Path, reviews: "dict[Path, Review]", file: Path) -> None:
    from ..render.advice.page import Slide, review_page
    from ..render.advice.verdicts import judgement_card

    names = {game: game.resolve().name for game in reviews}
    slides = (
        Slide(
            f"{names[game]}, move {move.number}",
            move.judgement.kind,
            judgement_card(move.judgement, move.is_fatal),
        )
        for game, review in reviews.items()
        for move in review.moves
    )
    summaries = [f"{names[game]}: {_summary(review)}" for game, review in reviews.items()]
    page = review_page(folder.resolve().name, summaries, slides)
    try:
        file.write_text(page, encoding="utf-8", errors="replace")
    except OSError as cause:
        raise BadFile(f"The page cannot be saved as {file}: {cause.strerror}.") from None
