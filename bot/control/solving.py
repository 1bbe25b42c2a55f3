"""`read` and `solve`: from the content of a file to an answer, with no screen and no terminal."""

import contextlib
from collections.abc import Collection
from dataclasses import dataclass, replace

from ..errors import BadArgument, BadPosition, CutOff, ImpossiblePosition
from ..frame import Frame
from ..game.pasted import Interpretation, interpretations
from ..game.position import FLAG, WRONG_FLAG, Position
from ..game.record import TotalSource
from ..game.rules import Rule
from ..profiles.profile import Profile
from ..recordings.loading import position_text
from ..render.advice.cards import move_card, overview
from ..render.advice.pictures import draw_card
from ..render.picture import draw_reading
from ..render.saving import Destination, save_picture
from ..solver.analysis import Analysis, analyze_position, check_possible, with_users_move
from ..solver.ladder import BEST, SAFEST, Strategy
from ..solver.reasons.advice import Advice, Adviser
from ..vision.images import SUFFIXES, is_image, load_image, to_pillow
from ..vision.reader import Hints, Unclear, is_mostly_read, read_frame
from ..vision.reading import Reading


@dataclass(frozen=True)
class Solution:
    position: Position
    analysis: Analysis
    rule: Rule
    strategy: Strategy
    screenshot: tuple[Frame, Reading] | None

    def if_whole(self) -> Analysis | None:
        """For a cut position that could also be a whole board, its analysis as that."""
        reading = self.screenshot and self.screenshot[1]
        if not self.position.cut or (reading and reading.grid.view.cut):
            return None
        with contextlib.suppress(ImpossiblePosition, BadPosition):
            whole = replace(self.position, cut=frozenset())
            return analyze_position(whole, self.rule, strategy=SAFEST)
        return None

    def all_moves(self) -> list[Advice]:
        return Adviser(self.position, self.analysis, self.rule).all_moves()


def decode_screenshot(data: bytes) -> Frame:
    return Frame(load_image(data))


def decode_board(data: bytes, suffix: str = "") -> Frame | list[Interpretation]:
    """A screenshot, if the file's suffix or its content says so, and otherwise a typed board."""
    if suffix.lower() in SUFFIXES or is_image(data):
        return decode_screenshot(data)
    return interpretations(position_text(data))


def only_possible(typed: list[Interpretation], mines: int | None = None) -> Position:
    """The one way to read a typed board that a game could show. `mines` overrules its total."""
    if len(typed) == 1:
        return typed[0].position
    possible, faults = [], []
    for one in typed:
        try:
            check_possible(one.position if mines is None else replace(one.position, total=mines))
            possible.append(one)
        except ImpossiblePosition as fault:
            faults.append(fault)
    if not possible:
        lead = f"No reading of its symbols works. The nearest has {typed[0].words}."
        raise ImpossiblePosition(f"{lead} {faults[0]}", faults[0].cells)
    if len(possible) > 1:
        raise BadPosition(
            f"The board can be read with {possible[0].words}, or with {possible[1].words}. "
            "Type H for a covered cell and 0 for an empty one."
        )
    return possible[0].position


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

    hints = hints or Hints()
    try:
        reading = read_frame(frame, profiles, hints)
    except (Unclear, CutOff) as refusal:
        if isinstance(refusal, Unclear):
            draw(refusal.reading)
        if not hints.partial and (isinstance(refusal, CutOff) or is_mostly_read(refusal.reading)):
            refusal.args = (f"{refusal} For what can be read, add --partial.",)
        raise
    draw(reading)
    return reading


def rule_of(reading: Reading, profiles: Collection[Profile]) -> Rule:
    """The first-click rule of the client that was recognised, or else the usual one."""
    return next((p.rule for p in profiles if p.name == reading.client), Rule.CLASSIC)


def solve_board(
    board: Frame | Position | list[Interpretation],
    profiles: Collection[Profile],
    *,
    hints: Hints | None = None,
    mines: int | None = None,
    mines_left: int | None = None,
    rule: Rule | None = None,
    strategy: Strategy = BEST,
) -> Solution:
    """`mines` and `rule` overrule what the board, and its client if that is recognised, say.

    `mines_left` is the counter's number, which the flags have been taken from.
    """
    source: TotalSource
    hints = replace(hints or Hints(), partial=True)
    if isinstance(board, list):
        flags = board[0].position.count(FLAG + WRONG_FLAG)
        board = only_possible(board, mines if mines_left is None else mines_left + flags)
    if isinstance(board, Position):
        position, source, screenshot = _of_size(board, hints.size), "given", None
    else:
        reading = read_screenshot(board, profiles, hints)
        position, source, screenshot = reading.position, "counter", (board, reading)
        rule = rule or rule_of(reading, profiles)
    if mines_left is not None:
        if position.doubtful:
            raise BadArgument(
                f"The cell at {min(position.doubtful)} could not be read and may be a flag, "
                "so give the total with --mines instead."
            )
        mines = mines_left + position.count(FLAG + WRONG_FLAG)
    if mines is not None:
        position, source = replace(position, total=mines), "given"
    rule = rule or Rule.CLASSIC
    analysis = analyze_position(position, rule, source, strategy=strategy, at_leisure=True)
    analysis = with_users_move(analysis, position, strategy)
    return Solution(position, analysis, rule, strategy, screenshot)


def _of_size(position: Position, size: tuple[int, int] | None) -> Position:
    """The person's word for the size makes it a whole board."""
    if size and size != (position.width, position.height):
        raise BadPosition(f"It is a {position.size} position, not {size[0]}x{size[1]}.")
    return replace(position, cut=frozenset()) if size else position


def draw_solution(solution: Solution, move: Advice | None, picture: Destination) -> None:
    """The move and its proof, or with none, every cell's risk."""
    card = move_card(move) if move else overview(solution.position, solution.analysis, True)
    shot = solution.screenshot
    save_picture(draw_card(card, (shot[0], shot[1].grid) if shot else None).convert("RGB"), picture)
