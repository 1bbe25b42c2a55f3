"""Coin flips that no later move can settle. Waiting cannot improve them, and their number may
help elsewhere, so they are taken at once."""

import numpy as np

from ..compiled import IntRows, Ints, ints, kernel, kernel_loop, kernel_part
from ..constraints import MINE, UNKNOWN, Constraints
from .traps import PAIR


@kernel
def forced_flip(constraints: Constraints) -> Ints:
    """The cells of a 50/50, or none: a chain of pairs with one mine each, in which every cell that
    could be opened outside sees as many mines whichever way the chain falls."""
    around, _, needs, room, _, known = constraints
    side, chain = ints(len(known), 0), np.empty(len(known), np.int64)
    for c in range(len(needs)):
        if room[c] == 2 and needs[c] == 1:
            for first in around[c]:
                if known[first] == UNKNOWN and not side[first]:
                    length = _follow_chain(constraints, first, side, chain)
                    if _is_unseen(constraints, chain[:length], side):
                        return chain[:length]
                    for cell in chain[:length]:
                        side[cell] = 2  # done with
    return chain[:0]


@kernel_loop
def _follow_chain(constraints: Constraints, first: int, side: Ints, chain: Ints) -> int:
    """Lists the chain, and gives its cells the sides 1 and -1 by turns. Returns its length."""
    around, _, needs, room, _, known = constraints
    chain[0], side[first], done, length = first, 1, 0, 1
    while done < length:
        for c in around[chain[done]]:
            if room[c] == 2 and needs[c] == 1:
                for cell in around[c]:
                    if known[cell] == UNKNOWN and not side[cell]:
                        chain[length], side[cell] = cell, -side[chain[done]]
                        length += 1
        done += 1
    return length


@kernel_loop
def _is_unseen(constraints: Constraints, chain: Ints, side: Ints) -> bool:
    around, known = constraints.members, constraints.known
    in_all = 0
    for cell in chain:
        in_all += side[cell]
        for watcher in around[cell]:
            if abs(side[watcher]) != 1 and known[watcher] != MINE:
                seen = 0
                for other in around[watcher]:
                    seen += side[other] if abs(side[other]) == 1 else 0
                if seen:
                    return False
    return in_all == 0


@kernel_part
def pseudo_flip(constraints: Constraints, traps: IntRows) -> Ints:
    """A walled pair with at most one mine, or none. It is safe or a 50/50, so opening one of its
    cells loses nothing that could have been saved."""
    around, _, needs, room, _, known = constraints
    for row in range(len(traps)):
        trap = traps[row]
        is_walled = trap[8] == PAIR
        for k in range(PAIR, 8):
            is_walled &= known[trap[k]] == MINE or trap[k] == len(known) - 1
        if is_walled:
            for c in around[trap[0]]:
                if room[c] and needs[c] == 1:
                    return traps[row, :PAIR]
    return around[0, :0]
