"""Where to start."""

from ...game.rules import Cell, Rule


def first_click(width: int, height: int, rule: Rule) -> Cell:
    if rule is Rule.OPENING:
        # A promised opening spreads further away from the edges.
        return min(3, (width - 1) // 2), min(3, (height - 1) // 2)
    # A corner is likeliest to be a 0. Windows moves a mine under the first click to the top left.
    return width - 1, height - 1
