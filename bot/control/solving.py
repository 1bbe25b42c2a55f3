"""`read` and `solve`: from the content of a file to an answer, with no screen and no terminal."""

import io
from collections.abc import Collection
from dataclasses import dataclass, replace

from ..frame import Frame
from ..game.position import Position
from ..game.rules import Rule
from ..profiles.profile import Profile
from ..recordings.loading import decode_position
from ..render.advice.cards import move_card, overview
from ..render.advice.pictures import draw_card
from ..render.picture import draw_reading
from ..render.saving import Destination, save_picture
from ..solver.analysis import Analysis, TotalSource, analyze_position
from ..solver.ladder import Strategy
from ..solver.reasons.advice import Advice, Adviser
from ..vision.images import SUFFIXES, is_image, load_image, to_pillow
from ..vision.reader import Hints, Unclear, read_frame
from ..vision.reading import Reading


@dataclass(frozen=True)
class Solution:
    position: Position
    analysis: Analysis
    rule: Rule
    strategy: Strategy
    screenshot: tuple[Frame, Reading] | None

    def all_moves(self) -> list[Advice]:
        return Adviser(self.position, self.analysis, self.rule).all_moves()


def decode_screenshot(data: bytes) -> Frame:
    return Frame(load_image(io.BytesIO(data)))


def decode_board(data: bytes, suffix: str = "") -> Frame | Position:
    """A screenshot, if the file's suffix or its content says so, and otherwise `.mine` text."""
    if suffix.lower() in SUFFIXES or is_image(data):
        return decode_screenshot(data)
    return decode_position(data)


def read_screenshot(
    frame: Frame,
    profiles: Collection[Profile],
    hints: Hints | None = None,
    picture: Destination | None = None,
) -> Reading:
    """Also draws the `picture` of what was read, even if that is then refused."""

    def draw(reading: Reading) -> None:
        if picture:
            save_picture(to_pillow(draw_reading(frame, reading)), picture)

    try:
        reading = read_frame(frame, profiles, hints)
    except Unclear as refusal:
        draw(refusal.reading)
        raise
    draw(reading)
    return reading


def solve_board(
    board: Frame | Position,
    profiles: Collection[Profile],
    *,
    mines: int | None = None,
    rule: Rule | None = None,
    strategy: Strategy = Strategy.BEST,
) -> Solution:
    """`mines` and `rule` overrule what the board, and its client if that is recognised, say."""
    source: TotalSource
    if isinstance(board, Position):
        position, source, screenshot = board, "given", None
    else:
        reading = read_screenshot(board, profiles)
        position, source, screenshot = reading.position, "counter", (board, reading)
        rule = rule or next((p.rule for p in profiles if p.name == reading.client), None)
    if mines is not None:
        position, source = replace(position, total=mines), "given"
    rule = rule or Rule.CLASSIC
    analysis = analyze_position(
        position, rule, source, position.doubtful, strategy=strategy, at_leisure=True
    )
    return Solution(position, analysis, rule, strategy, screenshot)


def draw_solution(solution: Solution, move: Advice | None, picture: Destination) -> None:
    """The move and its proof, or with none, every cell's risk."""
    card = move_card(move) if move else overview(solution.position, solution.analysis, True)
    shot = solution.screenshot
    save_picture(draw_card(card, (shot[0], shot[1].grid) if shot else None).convert("RGB"), picture)
