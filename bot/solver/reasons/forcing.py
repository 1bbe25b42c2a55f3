"""Proves that a guess is forced: every undecided cell is a mine in one arrangement that fits the
whole board, and safe in another."""

from itertools import accumulate

from ...game.position import Position
from ..analysis import Analysis
from .knowledge import Knowledge, cells_of
from .reason import NO_CELLS, Cells
from .search import Search, TooTangled

MOST_ARRANGEMENTS = 255  # a few mines among very many cells take more than anyone would look at


def arrangements_that_force(position: Position, analysis: Analysis) -> tuple[Cells, ...]:
    """All the mines of each. Empty unless it is a proof, which takes the true mine total."""
    if analysis.safe or position.total is None or analysis.total_source == "assumed":
        return ()
    if not position.is_all_seen:  # an unseen cell may show the very number that settles it
        return ()
    known = Knowledge(position, position.total)
    known.learn(NO_CELLS, analysis.mines)
    left, clues = position.total - len(analysis.mines), known.clues.values()
    loose = sorted(known.undecided - cells_of(clues))
    never_safe = never_mine = frozenset(known.undecided)
    search = Search()
    found: list[Cells] = []
    while never_safe or never_mine:
        search.wish(never_safe, never_mine)
        try:
            ways = search.ways(clues)
        except TooTangled:
            return ()
        # The mines that the numbers leave over go first to the loose cells that gain most by one.
        gain = {cell: (cell in never_mine) - (cell in never_safe) for cell in loose}
        takers = sorted(loose, key=gain.__getitem__, reverse=True)
        gains = [0, *accumulate(map(gain.__getitem__, takers))]
        if not (counts := [count for count in ways if 0 <= left - count <= len(loose)]):
            return ()  # the position is impossible, which the solver had no budget to see
        _, count = max((ways[count].granted + gains[left - count], count) for count in counts)
        mines = ways[count].mines.union(takers[: left - count])
        is_news = never_mine & mines or never_safe - mines
        if not is_news or len(found) == MOST_ARRANGEMENTS:
            return ()
        never_safe, never_mine = never_safe & mines, never_mine - mines
        found.append(mines | analysis.mines)
    return tuple(found)
