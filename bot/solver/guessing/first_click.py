"""Where to start."""

from ...game.rules import Cell, Rule

SMALL = 200  # cells; at 16x16 the two starts win as often as each other


def first_click(width: int, height: int, rule: Rule) -> Cell:
    if rule is Rule.OPENING:
        # A promised opening spreads further away from the edges, and leaves more to do behind it.
        inset = 2 if width * height <= SMALL else 3
        return min(inset, (width - 1) // 2), min(inset, (height - 1) // 2)
    # A corner is likeliest to be a 0. Windows moves a mine under the first click to the top left.
    return width - 1, height - 1
