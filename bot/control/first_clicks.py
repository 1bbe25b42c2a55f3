"""Infers a client's first-click rule from what its first clicks showed."""

from ..game.position import NUMBERS
from ..game.rules import Rule

# A corner is a 0 in two Beginner games out of three by chance, so it takes a run to be sure. Being
# wrong costs little: the next number at the first click puts it right.
ZEROS_IN_A_ROW = 8


def infer_rule(shown: list[str]) -> Rule:
    """`shown` has the symbol under each first click."""
    if any(symbol not in NUMBERS for symbol in shown):
        return Rule.UNSAFE
    return Rule.OPENING if set(shown) == {"0"} and len(shown) >= ZEROS_IN_A_ROW else Rule.CLASSIC
