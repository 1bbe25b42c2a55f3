"""The worker that compiles the solver, and then reads and solves whatever it is asked to."""

import contextlib
from functools import lru_cache
from pathlib import Path

from ...control.solving import (
    Solution,
    decode_board,
    only_possible,
    read_screenshot,
    rule_of,
    solve_board,
)
from ...control.window.privacy import only_the_game
from ...desktop.clipboard import clipboard_board
from ...errors import ImpossiblePosition, NoBoard, Refused, TooLarge
from ...files import read_bytes
from ...frame import Frame
from ...game.position import Position
from ...game.rules import Rule
from ...labels.fixtures import Fixtures, Picture
from ...profiles.library import load_library
from ...render.advice.cards import move_card
from ...solver.analysis import analyze_position
from ...solver.reasons.advice import Adviser
from ...solver.warming import warm_up
from ...vision.images import load_image, to_pillow
from ...vision.reader import Hints, Unclear
from ...vision.reading import Reading
from ..children import Channel, Closed, failure_of
from ..messages import (
    Answer,
    Capture,
    Card,
    Compiling,
    Failure,
    FindMove,
    Keep,
    Mark,
    Note,
    Read,
    Request,
    Screen,
    Seen,
    Solve,
)
from .cards import board_card, cell_card, if_whole_sentence, plain
from .screen import capture_screen


def serve(channel: Channel) -> None:
    def say(sentence: str) -> None:
        if not sentence.startswith("Compiling the solver"):  # the progress bar says that
            channel.send(Note(sentence))

    warm_up(say, lambda share: channel.send(Compiling(min(share, 0.99))))
    channel.send(Compiling(1.0))
    for error in load_library().broken:
        say(str(error))
    while not isinstance(request := channel.inbox.get(), Closed):
        channel.send((reply_to(request),))


def reply_to(request: Request) -> Seen | Answer | Card | Screen | Note | Failure | None:
    try:
        match request:
            case Read():
                return _read(request)
            case Solve():
                return _solve(request)
            case FindMove():
                return _find_move(request)
            case Keep():
                return _keep(request)
            case Capture():
                return capture_screen()
        return None
    except Exception as error:
        return failure_of(error)


def _read(request: Read) -> Seen:
    source, region = request.source, request.region
    if source is None:
        board = decode_board(clipboard_board())
    elif isinstance(source, Path):
        board = decode_board(read_bytes(source), source.suffix)
    else:
        board = Frame(load_image(source))
    if isinstance(board, list):
        return Seen(None, only_possible(board))
    seen = _read_frame(board, Hints(region, request.size, partial=True))
    if region and seen.refusal and seen.refusal.code == NoBoard.code:
        # The middle of the board may lie outside a box that was drawn round a part of it.
        return _read_frame(Frame(board.crop(region).pixels), Hints(partial=True))
    return seen


def _read_frame(frame: Frame, hints: Hints) -> Seen:
    picture, profiles = to_pillow(frame.pixels), load_library().profiles.values()
    try:
        reading, refusal = read_screenshot(frame, profiles, hints), None
    except Unclear as error:
        reading, refusal = error.reading, failure_of(error)
    except (Refused, TooLarge) as error:
        return Seen(picture, refusal=failure_of(error))
    return Seen(picture, reading.position, reading.grid, rule_of(reading, profiles), refusal)


@lru_cache(maxsize=4)
def _solved(position: Position, rule: Rule) -> tuple[Solution, Adviser]:
    solution = solve_board(position, (), rule=rule)
    return solution, Adviser(position, solution.analysis, rule)


def _solve(request: Solve) -> Answer:
    try:
        solution, adviser = _solved(request.position, request.rule)
    except ImpossiblePosition as conflict:
        sentences = [
            "Something here is wrong.",
            str(conflict),
            "Compare the board with your game, and correct a cell, the mine total or a cut side.",
        ]
        marks = dict.fromkeys(conflict.cells, Mark("conflict"))
        return Answer(Card(request.position, sentences, marks), is_possible=False)
    if request.cell:
        return Answer(cell_card(solution, adviser, request.cell))
    return Answer(board_card(solution, adviser), if_whole=if_whole_sentence(solution))


def _keep(request: Keep) -> Note:
    """Only the game is kept, since a snip is a picture of the whole screen."""
    grid, position = request.grid, request.position
    fixtures = Fixtures(request.folder, load_library(near=request.folder).profiles.values())
    reading = Reading(position, grid, None, 1.0)
    game = only_the_game(Frame(load_image(request.picture)), reading, fixtures.profiles)
    picture = Picture.cut(position.state, game, grid)
    kept = fixtures.keep(picture, fixtures.try_label(picture, position, "person"))
    return Note(f"Saved {kept.image} and its label, for `sweepbot check`.")


def _find_move(request: FindMove) -> Card | None:
    position, rule = request.position, request.rule
    with contextlib.suppress(ImpossiblePosition):  # as a board that is half drawn can be
        if position.state in ("fresh", "playing"):
            adviser = Adviser(position, analysis := analyze_position(position, rule), rule)
            if request.cell and request.cell in analysis.safe | analysis.mines:
                return plain(move_card(adviser.move_at(request.cell)))
            advice = adviser.next_move(request.flags)
            if advice and request.cell in (None, advice.cell):
                return plain(move_card(advice))
    return None
