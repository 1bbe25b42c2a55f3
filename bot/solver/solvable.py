"""Boards that logic alone can clear from their first click."""

from ..errors import BadPosition
from ..game.dealing import deal_places, splitmix64
from ..game.rules import Cell, Level, Rule
from .ladder import SAFEST
from .minefield import Minefield
from .strategies import prove

MOST_CELLS_DEALT = 10_000_000  # 20,000 Expert boards, of which about 1,000 would do


def deal_solvable(level: Level, rule: Rule, first_click: Cell, seed: int) -> list[Cell]:
    """The first such board among those that the seed leads to, so all are equally likely."""
    attempts = min(MOST_CELLS_DEALT // (level.width * level.height), 20_000)
    for attempt in splitmix64(seed, attempts).tolist():
        field = Minefield(level, mines := deal_places(level, rule, first_click, attempt))
        if field.guess(field.board.place_of(first_click)):
            while field.open_proved(prove(field.board, SAFEST).known, True):
                pass
            if not field.left:
                return [field.board.cell_at(mine) for mine in mines]
    raise BadPosition(f"{level} is too dense: none of {attempts:,} boards could be won by logic.")
