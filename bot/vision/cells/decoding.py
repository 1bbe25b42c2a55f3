"""Picks the likeliest explanation of a whole board: a symbol for each kind of cell."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from ...frame import Pixels
from ...game.position import COVERED, FLAG, MINE, QUESTION, WRONG_FLAG
from ...game.rules import Side
from .costs import CLOSED, FLAGGED, SHOWN_MINE, SYMBOLS, UNREAD, ZERO, Costs, is_digit
from .kinds import Kinds
from .rules import count_around, held_down, short_of_room

NEGLIGIBLE = 9.0  # an explanation that costs this much more than the best is no rival
MOST_ROUNDS = 5
PLAIN_NUMBER = 0.2  # the most that the mark of a number which is seen only once may cost
PLAIN = 2.5  # a mark that costs no more as either may be covered or a 0
OVERRULED = 3.0  # a digit that the rules rename at a higher cost than this is in doubt
SAME_TILE = 5.0  # as a likeness


class Decoded(NamedTuple):
    symbols: list[str]  # of each kind
    chances: Pixels  # that each is right


def decode(
    kinds: Kinds, allowed: Mapping[int, str], earlier: Mapping[int, str], cut: Collection[Side]
) -> Decoded:
    """Some looks may be `allowed` only some symbols, or have had a name `earlier`.

    It changes one kind or one family of kinds at a time, for as long as that lowers the cost. The
    changes that then raise it only a little are the doubts.
    """
    costs = Costs(kinds, allowed, earlier, cut)
    best, lowest = costs.marks.argmin(axis=1), np.inf
    for guess in _first_guesses(kinds, costs, cut):
        if (cost := costs.total(guess, lowest)) < lowest:
            best, lowest = guess, cost
    for _ in range(MOST_ROUNDS):
        start, rivals = best, []
        for changed, symbol in _changes(costs, best):
            rival = np.where(changed, symbol, best)
            if (cost := costs.total(rival, lowest + NEGLIGIBLE)) < lowest - 1e-6:
                best, lowest = rival, cost
            rivals.append((rival, cost))
        if best is start:
            break
    odds = np.zeros(costs.marks.shape)
    for rival, cost in rivals:
        if cost < lowest + NEGLIGIBLE:
            differing = np.flatnonzero(_differences(kinds, best, rival, cut))
            np.maximum.at(odds, (differing, rival[differing]), np.exp(min(0, lowest - cost)))
    chances = np.where(best == UNREAD, 0, 1 / (1 + odds.sum(axis=1)))
    is_told = np.array([len(allowed.get(looks[0], "")) == 1 for looks in kinds.looks])
    chances[_are_unfounded(kinds, costs, best) & ~is_told] /= 2
    return Decoded(_with_variants(kinds, best, allowed), chances)


def _are_unfounded(kinds: Kinds, costs: Costs, chosen: Pixels) -> Pixels:
    """The kinds whose symbol may have won only because no explanation fits well."""
    own = costs.marks[np.arange(len(chosen)), chosen]
    is_overruled = is_digit(costs.marks.argmin(axis=1)) & (
        own > costs.marks.min(axis=1) + OVERRULED
    )
    # A stroke or a falling tile can suggest a number, and the rules then pick one that fits.
    is_same = chosen[:, None] == chosen
    has_model = (costs.is_akin & is_same & (kinds.counts > 2)).any(axis=1)
    is_odd_clue = (chosen < CLOSED) & (kinds.counts <= 2) & (own > PLAIN_NUMBER) & ~has_model
    is_odd_clue &= (
        kinds.sums(count_around(chosen[kinds.layout] >= CLOSED)) > 0
    )  # or it proves nothing
    # With no 0 to compare them with, covered cells that look like the open ones may be 0s.
    is_like_open = costs.tile_likeness[:, is_digit(chosen)].max(axis=1, initial=0) > SAME_TILE
    may_be_zeros = kinds.has("blank") & (chosen == CLOSED) & is_like_open & (kinds.counts > 2)
    unfounded: Pixels = is_overruled | is_odd_clue | (may_be_zeros & (ZERO not in chosen))
    return unfounded


def _first_guesses(kinds: Kinds, costs: Costs, cut: Collection[Side]) -> Iterator[Pixels]:
    """By the marks alone, with different ways to divide the plain tiles into covered and 0."""
    chosen = costs.marks.argmin(axis=1)
    is_plain: Pixels = costs.marks[:, [ZERO, CLOSED]].max(axis=1) < PLAIN
    chosen[is_plain] = CLOSED
    yield chosen
    symbols = chosen[kinds.layout]
    numbers = np.where(symbols < CLOSED, symbols, -1)
    if not is_digit(symbols).any():
        return
    # A patch of them is covered if a number needs it for a mine.
    plain = is_plain[kinds.layout].view(np.uint8)
    count, patches = cv2.connectedComponents(plain, connectivity=4)
    needed = np.zeros(patches.shape, bool)
    for cells in (patches == patch for patch in range(1, count)):
        short = short_of_room(np.where(cells, 0, numbers), cut)
        needed |= cells & short[count_around(cells) > 0].any()
    yield np.where(is_plain & (kinds.sums(needed) < kinds.counts / 6), ZERO, chosen)
    # Or those are 0s whose tiles are most like the digits'.
    likeness = costs.tile_likeness[:, is_digit(chosen)].max(axis=1)
    for least in np.unique(likeness[is_plain].round(1)):
        yield np.where(is_plain & (likeness.round(1) >= least), ZERO, chosen)


def _changes(costs: Costs, chosen: Pixels) -> Iterator[tuple[Pixels, int]]:
    """Kinds, and another symbol for them: each by itself, and with the rarer ones like it."""
    each = np.arange(len(chosen))
    may_lead = costs.is_akin & (chosen[:, None] == chosen) & (each[:, None] > each)
    nearest = np.where(may_lead, costs.novelty, np.inf).argmin(axis=1)
    leaders = np.where(may_lead.any(axis=1), nearest, each)
    families = np.eye(len(chosen), dtype=bool)
    for kind in reversed(each):
        families[leaders[kind]] |= families[kind]
    for kind, symbol in np.argwhere(costs.worth_trying(chosen)).tolist():
        yield each == kind, symbol
        if families[kind].sum() > 1:
            yield families[kind], symbol
    for marked, other in ((FLAGGED, SHOWN_MINE), (SHOWN_MINE, FLAGGED)):
        if np.sum(chosen == marked) > 1:
            yield chosen == marked, other


def _differences(kinds: Kinds, chosen: Pixels, rival: Pixels, cut: Collection[Side]) -> Pixels:
    """The kinds that two explanations disagree on in a way that matters."""
    differing: Pixels = (chosen != rival) & ~((chosen == CLOSED) & (rival == UNREAD))
    if SHOWN_MINE in chosen and SHOWN_MINE in rival:  # besides digits, lost games show anything
        differing &= is_digit(chosen) | is_digit(rival)
    elif (differing & ((chosen == ZERO) | (rival == ZERO))).any():
        blank = kinds.has("blank")[kinds.layout]
        ours, theirs = (np.array(list(SYMBOLS))[s[kinds.layout]] for s in (chosen, rival))
        for board in (ours, theirs):
            board[held_down(board, blank, cut)] = COVERED
        differing &= kinds.sums(ours != theirs) > 0
    return differing


def _with_variants(kinds: Kinds, chosen: Pixels, allowed: Mapping[int, str]) -> list[str]:
    """Question marks and wrong flags change no deduction, so their marks alone tell them."""
    symbols = [SYMBOLS[symbol] for symbol in chosen]
    drawn = list(zip(symbols, kinds.marks.tolist(), strict=True))
    usual = next((mark for symbol, mark in drawn if symbol == COVERED), None)
    for kind, (symbol, mark) in enumerate(drawn):
        if len(only := allowed.get(kinds.looks[kind][0], "")) == 1:
            symbols[kind] = only
        elif symbol == COVERED and mark == "question" != usual:
            symbols[kind] = QUESTION
        elif symbol in COVERED + FLAG and mark == "cross" != usual and MINE in symbols:
            symbols[kind] = WRONG_FLAG
    return symbols
