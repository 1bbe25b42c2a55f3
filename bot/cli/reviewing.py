"""The command that judges recorded games: review."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import lines
from .output import Output, one_line
from .preparing import AsJson, Overwrite, compile_solver

if TYPE_CHECKING:
    from ..recordings.reviewing import Review


def review(
    folder: Annotated[Path, typer.Argument(metavar="DIR", hidden=True)],
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that steps through the moves.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Judge each move of a recording: logical, a forced guess, or a needless one.

    DIR is what --record saved, or one game of it.
    """
    from ..recordings.loading import load_recording
    from ..recordings.reviewing import games_in, review_game
    from ..render.saving import Destination, save_page

    if html and html.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("Its name must end in .html.", param_hint="--html")
    with Output(as_json) as output:
        if html:
            Destination(html, overwrite).check()
        games, reviews = [], {}
        with output.about(folder):
            games = games_in(folder)
            compile_solver(output)
        for game in games:
            with output.about(game):
                reviews[game] = review_game(load_recording(game))
                _report(output, game, reviews[game])
        if html and reviews:
            save_page(_page(output, folder, reviews), Destination(html, overwrite))
            output.say(f"The page is in {one_line(html)}")


def _report(output: Output, game: Path, review: "Review") -> None:
    output.show(f"{one_line(game)}:")
    for move in review.moves:
        fields = lines.reviewed_move(game, move)
        fields["text"] = output.fitted(str(fields["text"]))
        is_notable = move.is_fatal or move.judgement.kind != "logical"
        text = [f"  Move {move.number}: {fields['text']}"] if is_notable else []
        output.result("move", fields, *text)
    output.show(f"  {_summary(review)}")


def _summary(review: "Review") -> str:
    from ..render.advice.verdicts import UNSEEN_LOSS, summary

    moves = review.moves
    text = summary([move.judgement for move in moves], review.result)
    is_unseen = review.result == "lost" and not any(move.is_fatal for move in moves)
    return f"{text} {UNSEEN_LOSS}" if is_unseen else text


def _page(output: Output, folder: Path, reviews: "dict[Path, Review]") -> str:
    from ..render.advice.page import Slide, review_page
    from ..render.advice.verdicts import judgement_card

    names = {game: one_line(game.resolve().name) for game in reviews}
    slides = (
        Slide(
            f"{names[game]}, move {move.number}",
            move.judgement.kind,
            judgement_card(move.judgement, move.is_fatal).reworded(output.fitted),
        )
        for game, review in reviews.items()
        for move in review.moves
    )
    summaries = [f"{names[game]}: {_summary(review)}" for game, review in reviews.items()]
    return review_page(one_line(folder.resolve().name), summaries, slides)
