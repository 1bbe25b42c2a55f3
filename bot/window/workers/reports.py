"""A review and the coach's report, as the window shows them or saves them as pages."""

import webbrowser
from pathlib import Path

from ...coaching.reviewing import review_game
from ...coaching.turns import Turn
from ...control import coaching
from ...errors import BadFile, SweepbotError
from ...game.record import GameRecord
from ...recordings.sources import Source, find_games, persons_games
from ...render.advice.words import chance
from ...render.coaching import left_out, report_sections
from ...render.options import without_options
from ...render.pages.review import GameSteps, review_page
from ...render.reviewing import (
    GRADE_NAMES,
    KEY_GRADES,
    Weight,
    end_position,
    key_move,
    review_summary,
    step_of,
)
from ...render.saving import Destination, save_page
from ...render.terminal import counted
from ...solver.warming import warm_up
from ..messages import Card, Note
from ..review_messages import Coach, Coached, Review, Reviewed, SavePage, Section, Step
from .cards import plain
from .progress import Reporter

MOST_SKIPPED = 10  # that are named


def review(request: Review, reporter: Reporter) -> Reviewed:
    record, weights = _load(request, reporter), list[Weight]()

    def add(turn: Turn) -> None:
        number, grade, skill, card, weight = step_of(turn)
        move = f"{turn.move.action.title()} {turn.move.cell}"
        risk = chance(weight.risk) if weight.risk else ""
        columns = str(number), move, skill or GRADE_NAMES[grade], risk, f"{turn.seconds:.1f}"
        weights.append(weight)
        reporter.advance(1, Step(columns, plain(card), grade in KEY_GRADES or turn.is_fatal))

    verdicts = review_game(record, on_turn=add)
    summary, end = review_summary(verdicts), end_position(record)
    reporter.advance(0, Step(("", "The end"), Card(end, ["The end.", summary]), False))
    reporter.flush()
    start = len(weights) if verdicts.is_loss_unseen else key_move(weights)
    return Reviewed(f"{end.size}, {record.seconds:.2f} s", summary, start)


def coach(request: Coach, reporter: Reporter) -> Coached:
    found, skipped = _coaching(request, reporter)
    sections = [Section(*part) for part in report_sections(found.report)] if found.games else []
    if more := len(skipped[MOST_SKIPPED:]):
        skipped[MOST_SKIPPED:] = [f"{counted(more, 'more file')} could not be used."]
    if notes := [*left_out(found.bots, found.repeats), *skipped]:
        sections.append(Section("Not counted", notes, []))
    return Coached(len(found.games), sections)


def save(request: SavePage, reporter: Reporter) -> Note:
    if request.file.suffix.lower() not in (".html", ".htm"):
        raise BadFile("The page's name must end in .html.")
    (destination := Destination(request.file)).check()
    if isinstance(subject := request.subject, Review):
        page = _review_page(subject, reporter)
    else:
        page = _coaching(subject, reporter)[0].page()
    save_page(page, destination)
    is_open = webbrowser.open(request.file.resolve().as_uri())
    return Note(f"The page is in {request.file}" + ". Open it in a browser." * (not is_open))


def _load(request: Review, reporter: Reporter) -> GameRecord:
    source, *_ = find_games([str(request.game)])
    record = source.load()
    if not record.positions:
        raise BadFile("That game has no position to show.")
    reporter.total = len(record.moves)
    warm_up()
    return record


def _review_page(request: Review, reporter: Reporter) -> str:
    steps = GameSteps(record := _load(request, reporter))

    def add(turn: Turn) -> None:
        steps.add(turn)
        reporter.advance(1)

    return review_page([(str(request.game), steps.data(review_game(record, on_turn=add)))])


def _coaching(request: Coach, reporter: Reporter) -> tuple[coaching.Coaching, list[str]]:
    """With a sentence for each game that could not be used."""
    skipped: list[str] = []

    def skip(game: Source, error: SweepbotError) -> None:
        skipped.append(f"{Path(game.name).name}: {without_options(str(error))}")

    games = find_games([request.folder]) if request.folder else persons_games()
    reporter.total = len(games)
    warm_up()
    return coaching.coach(games, reporter.advance, skip), skipped
