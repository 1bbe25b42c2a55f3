"""What a player must know to see a move, in the words that players use."""

from ...game.position import Position
from .knowledge import Knowledge
from .reason import Cells, Reason, RuleName

PLAIN = "one number"
_UNNAMED: dict[RuleName, str] = {
    "subset": "subset",
    "subsets": "subset",
    "overlap": "overlap",
    "overlaps": "overlap",
    "count": "mine count",
    "contradiction": "contradiction",
}


def plain_cells(position: Position) -> tuple[Cells, Cells]:
    """The safe cells and the mines that single numbers prove, which takes no analysis."""
    known = Knowledge(position, None, plain=True)
    return frozenset(known.safe), frozenset(known.mines)


def skill_of(key_step: Reason | None) -> str:
    """A pattern's name, or else the kind of argument."""
    if not key_step:
        return PLAIN
    return key_step.pattern or _UNNAMED.get(key_step.rule, PLAIN)
