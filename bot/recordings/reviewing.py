"""Judges each cell that was opened in a recording. A flag risks nothing, so it is passed over."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile, SweepbotError
from ..game.position import NUMBERS, UNOPENED
from ..solver.analysis import analyze_position
from ..solver.reasons.advice import Adviser
from ..solver.reasons.judging import Judgement, judge
from .events import EVENTS_FILE, Header
from .loading import decode_position, load_recording, read_bytes


class Reviewed(NamedTuple):
    number: int  # among all the moves of the recording, from 1
    actor: str
    judgement: Judgement
    survival: float  # the chance of coming through every guess up to and with this one
    is_fatal: bool = False


class Review(NamedTuple):
    moves: list[Reviewed]
    result: str | None


def games_in(folder: Path) -> list[Path]:
    """The folder of one game, or those that `--record` has made in it."""
    if not folder.is_dir():
        raise BadFile("There is no such folder.")
    found = [*folder.glob(EVENTS_FILE)] or sorted(folder.glob(f"*/{EVENTS_FILE}"))
    if not found:
        raise BadFile(f"It holds no recording: there is no {EVENTS_FILE} in it or just below it.")
    return [file.parent for file in found]


def review_game(folder: Path) -> Review:
    recording = load_recording(folder)
    opens = [(n, *made) for n, made in enumerate(recording.moves, 1) if made[1].action == "open"]
    moves: list[Reviewed] = []
    survival = 1.0
    for frame, batch in groupby(opens, key=lambda made: made[1]):
        adviser = _adviser(folder / f"{frame:04}.mine", recording.header)
        for number, _, move in batch:
            if move.cell not in adviser.position.cells(UNOPENED):
                raise BadFile(f"Move {number} opens {move.cell}, no covered cell of its frame.")
            # A cell that we could not read may have been the clue that the player went by.
            judgement = judge(adviser, move.cell, move.seen and not adviser.position.doubtful)
            if moves and moves[-1].judgement == judgement:
                continue  # a click that was lost, and sent again
            survival *= 1 - (judgement.p_mine or 0)
            moves.append(Reviewed(number, move.actor, judgement, survival))
    # A loss that was not seen leaves no move of its own.
    if recording.result == "lost" and moves and not _was_survived(folder, opens[-1][1], moves[-1]):
        moves[-1] = moves[-1]._replace(is_fatal=True)
    return Review(moves, recording.result)


def _adviser(file: Path, header: Header) -> Adviser:
    try:
        position = decode_position(read_bytes(file))
        if position.total is None and header.total_source != "assumed":
            position = replace(position, total=header.total)
        return Adviser(position, analyze_position(position, header.rule), header.rule)
    except SweepbotError as cause:
        raise type(cause)(f"{file.name}: {cause}") from None


def _was_survived(folder: Path, frame: int, move: Reviewed) -> bool:
    """Whether the next frame shows a number there."""
    try:
        after = decode_position(read_bytes(folder / f"{frame + 1:04}.mine"))
    except SweepbotError:
        return False
    return move.judgement.cell in after.cells(NUMBERS)
