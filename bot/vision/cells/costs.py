"""How unlikely an explanation of a board is, by its marks, its tiles and the play that it shows.

A cost is a negative natural logarithm: 3 is one in twenty, and 7 is one in a thousand. An
explanation is an array with the index of a symbol for each kind of cell.
"""

from collections.abc import Collection, Mapping
from functools import cache

import numpy as np

from ...frame import Pixels
from ...game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG
from ...game.rules import Side
from ...solver import constraints
from .kinds import Kinds, missing_ink, picture_distances, tile_distances
from .namer import MARKS
from .rules import Findings, count_around, count_beside, examine, held_down, patches_of

NO_SYMBOL = " "
SYMBOLS = NUMBERS + COVERED + FLAG + MINE + NO_SYMBOL
ZERO, CLOSED, FLAGGED, SHOWN_MINE, UNREAD = map(SYMBOLS.index, "0" + SYMBOLS[len(NUMBERS) :])

# That a client draws a symbol with each mark.
DRAWN_AS: dict[str, dict[str, float]] = {
    **{digit: {digit: 0, "picture": 10} for digit in NUMBERS[2:]},
    "1": {"1": 0, "block": 7, "picture": 9},
    "0": {"blank": 0, "0": 0, "dot": 2, "block": 6, "picture": 7, "letter": 7},
    COVERED: {"blank": 0, "question": 0, "block": 1, "letter": 1.5, "cross": 1.5, "dot": 2}
    | {"picture": 3.5, "mine": 6, "flag letter": 6, "0": 7},
    FLAG: {"flag": 0, "flag letter": 0.5, "picture": 2.5, "cross": 4, "mine": 4, "block": 5}
    | {"letter": 6, "question": 6, "dot": 6, "blank": 6},
    MINE: {"mine": 0, "cross": 2.5, "picture": 3, "letter": 4, "dot": 4, "block": 6}
    | {"flag letter": 6, "flag": 8, "blank": 8},
}
ANY_MARK = 13.0  # that the network takes a symbol for a mark that it is not
CLEAR_DIGIT = 7.0  # the rules never overrule a digit that leads by this much
ODD_CELL = 10.0  # that something over a cell passes for a mark; more if the network is sure of that
FIRST_LOOK, SECOND_LOOK = 4.0, 7.0  # that a new look is a new symbol, or one that has another
OTHER_SHAPE = 7.0  # that a digit lacks the strokes which it has elsewhere on the board
OWN_TILE, ALIKE_TILES = 1.2, 2.5  # that flags have a tile with less than that likeness
RENAMED = 4.0  # that a look had another name earlier in the game
FAULT = 14.0  # that the numbers are impossible in some place, for no reason that can be seen
HELD = 4.0  # that cells are held down
ONLY_AS_A_PART = 4.0  # that a board which fills the picture is cut exactly along its lines
STOPPED = 1.5  # that an opening has stopped at an unopened cell
NO_OPENINGS = 15.0  # that a client leaves the cells around a 0 to the player
LEFT_CLOSED = 0.6  # that a cell beside a digit, which could be a 0, is covered instead
WRONG_MARK = 2.0  # that a flag stands on a safe cell
STRAY_MARK = 1.0  # that it stands far from any number, or that a cell bears an unusual drawing
ON_A_MINE = 1.2  # that a drawing which is no flag stands on a proved mine
MOST_FOR_PLACES = 6.0  # that these three add up to: people and clients are not random
MOST_MINES = 0.45  # as a share of the cells


def is_digit(symbols: Pixels) -> Pixels:
    digits: Pixels = (symbols > ZERO) & (symbols < CLOSED)
    return digits


class Costs:
    def __init__(
        self,
        kinds: Kinds,
        allowed: Mapping[int, str],
        earlier: Mapping[int, str],
        cut: Collection[Side],
    ) -> None:
        self._kinds, self._cut, self._each = kinds, cut, np.arange(len(kinds.looks))
        self._is_blank, self._is_letter = kinds.has("blank"), kinds.has("letter")
        self._is_drawn = ~kinds.has("blank", "question")
        self._is_undrawn_zero = ~kinds.has("0")
        self.marks = _mark_costs(kinds, allowed, earlier)  # of each symbol for each kind
        self.novelty = SECOND_LOOK * -np.expm1(-picture_distances(kinds.pictures) / 20)
        # How much a likeness of two tiles says. It falls off slowly, since noise varies so much.
        self.tile_likeness = 2.2 * np.log1p(40 / (tile_distances(*[kinds.pictures] * 2) + 2))
        # One cell with another's tile may be that one under a pointer, which is common.
        may_be_pointed_at = (kinds.counts == 1)[:, None] & (self.tile_likeness > ALIKE_TILES)
        self._second_look = self.novelty.clip(max=np.where(may_be_pointed_at, FIRST_LOOK, np.inf))
        # A kind is compared with commoner ones only, or a few wrong ones would bear each other out.
        self._is_commoner = self._each[:, None] > self._each
        digits = is_digit(self.marks.argmin(axis=1))
        self._is_compared = self._is_commoner | (self._is_blank[:, None] & kinds.has("flag"))
        self._beside_digits = kinds.sums(count_around(kinds.has(*NUMBERS[1:])[kinds.layout]) > 0)
        self._is_compared |= digits & ~digits[:, None]
        self._other_shape = OTHER_SHAPE * (missing_ink(kinds.pictures) / 0.25 - 0.4).clip(0, 1)
        # The same mark, and nearly the same look.
        self.is_akin = (kinds.marks[:, None] == kinds.marks) & (self.novelty < 0.7 * SECOND_LOOK)
        # Plain tiles that a gradient or a shadow joins up, step by step.
        steps = np.outer(self._is_blank, self._is_blank) & (self.novelty < 0.85 * SECOND_LOOK)
        self._shades_into = np.linalg.matrix_power(steps.astype(float), 16) > 0
        self._once_paid = np.minimum(
            self.marks, _mark_costs(kinds, allowed, earlier, is_habit=True)
        )
        self._examined: dict[bytes, tuple[float, Findings]] = {}

    def total(self, chosen: Pixels, enough: float = np.inf) -> float:
        """It may stop counting once the cost is past `enough`."""
        cost = 0.0
        parts = (
            self._looks,
            self._tiles,
            self._openings,
            self._numbers,
            self._flags,
            self._shown_mines,
        )
        for part in parts:
            if cost >= enough:
                break
            cost += part(chosen)
        return cost

    def worth_trying(self, chosen: Pixels) -> Pixels:
        """For each kind, the other symbols that its mark does not rule out."""
        is_possible: Pixels = self.marks < ANY_MARK - 1
        is_possible[:, UNREAD] = np.isfinite(self.marks[:, UNREAD])
        is_possible[:, UNREAD] &= (self._kinds.counts <= 2) | ~self._kinds.has(*NUMBERS, "blank")
        is_possible[self._each, chosen] = False
        return is_possible

    def _looks(self, chosen: Pixels) -> float:
        """A symbol has its usual mark, and one look. An unusual mark is paid for once."""
        has_same = self._is_commoner & (chosen[:, None] == chosen) & (chosen != UNREAD)
        is_rare_digit = is_digit(chosen) & (self._kinds.counts <= 2)
        novelty = self._second_look + is_rare_digit[:, None] * self._other_shape
        novelty = np.where(has_same, novelty, np.inf).min(axis=1)
        # Letters on covered cells are meant to differ.
        novelty[np.flatnonzero(self._is_letter & (chosen == CLOSED))[1:]] = np.inf
        novelty[np.isinf(novelty)] = FIRST_LOOK
        is_paid = (has_same & self.is_akin).any(axis=1)
        marks = np.where(is_paid[:, None], self._once_paid, self.marks)[self._each, chosen]
        return float(marks.sum() + novelty.sum())

    def _tiles(self, chosen: Pixels) -> float:
        """Open cells have one tile, and unopened ones another."""
        is_open, is_closed = chosen < CLOSED, (chosen == CLOSED) | (chosen == FLAGGED)
        is_mine = chosen == SHOWN_MINE
        is_open |= is_mine & (self._kinds.counts[is_mine].sum() == 1)  # the one that was opened
        like_open, like_closed = (
            np.where(self._is_compared & family, self.tile_likeness, 0).max(axis=1)
            for family in (is_open, is_closed)
        )
        own, other = np.where(is_open, (like_open, like_closed), (like_closed, like_open))
        misfit = np.where(
            self._is_blank,
            other - np.maximum(own, 1),
            (other - own) * np.where(is_mine, 1, (own > 0) / 2),
        )
        # Most clients draw a flag on the covered tile.
        is_moved = (chosen == FLAGGED) & (like_closed > 0) & (like_closed < ALIKE_TILES)
        return float(misfit.clip(0)[is_open | is_closed].sum() + OWN_TILE * is_moved.any())

    def _openings(self, chosen: Pixels) -> float:
        """An opening goes on until it meets digits, and only an opening leaves a line of them."""
        layout = self._kinds.layout
        symbols = chosen[layout]
        zeros, digits = (symbols == ZERO) & self._is_undrawn_zero[layout], is_digit(symbols)
        patches, is_small = patches_of(zeros)
        stops = count_beside((symbols >= CLOSED) & (symbols != UNREAD))[zeros]
        stopped = STOPPED * np.bincount(patches[zeros], stops, len(is_small))
        stopped = np.where(is_small, stopped.clip(max=HELD), stopped).sum().clip(max=NO_OPENINGS)
        could_be_zero = (self.marks[:, ZERO] < CLEAR_DIGIT) & (chosen != ZERO)
        left_closed = self._beside_digits[could_be_zero].sum()
        is_endless = zeros.any() and not digits.any()
        return float(stopped + LEFT_CLOSED * left_closed + FAULT * is_endless)

    def _numbers(self, chosen: Pixels) -> float:
        return self._examine(chosen)[0]

    def _flags(self, chosen: Pixels) -> float:
        """Flags and shown mines stand on mines, and any other drawing stands anywhere."""
        kinds, known = self._kinds, self._examine(chosen)[1].known
        safe, proved = (kinds.sums(known == v) for v in (constraints.SAFE, constraints.MINE))
        far = kinds.sums(count_around(is_digit(chosen[kinds.layout])) == 0)
        astray = WRONG_MARK * safe + STRAY_MARK * far
        # A player may set any number of wrong flags, but that makes no flag of another picture.
        may_be_wrong = kinds.has("flag") | (safe + far <= np.maximum(5, kinds.counts / 2))
        as_flag = astray.clip(max=np.where(may_be_wrong, MOST_FOR_PLACES, np.inf))
        as_mine = (2 * WRONG_MARK * safe).clip(max=2 * MOST_FOR_PLACES)
        cost = as_flag[chosen == FLAGGED].sum() + as_mine[chosen == SHOWN_MINE].sum()
        cost += FAULT * (kinds.counts[chosen == SHOWN_MINE].sum() > MOST_MINES * kinds.layout.size)

        # Covered cells that stand out seldom do so by chance, least of all on mines.
        drawn, plain = (chosen == CLOSED) & self._is_drawn, (chosen == CLOSED) & self._is_blank
        coloured = plain & ~self._shades_into[plain.argmax()]
        has_plain = kinds.counts[plain].sum() > kinds.counts[drawn].sum()
        for marked in (drawn, coloured):
            if count := kinds.counts[marked].sum():
                on_mines = (
                    ON_A_MINE * (proved[marked].sum() - (marked is coloured)) - astray[marked].sum()
                )
                cost += min(STRAY_MARK * has_plain * (count - 1), MOST_FOR_PLACES)
                cost += np.clip(on_mines, 0, MOST_FOR_PLACES)
        return float(cost)

    def _shown_mines(self, chosen: Pixels) -> float:
        """A lost game shows one mine or all of them, also those that are far from any number."""
        symbols = chosen[self._kinds.layout]
        if (mines := symbols == SHOWN_MINE).sum() <= 1:
            return 2.0 if mines.any() else 0.0
        inner = (slice(1, -1),) * 2 if self._cut else ...
        is_lacking = is_digit(symbols) & (symbols > count_around(symbols >= FLAGGED))
        too_many = np.sum(is_digit(symbols) & (symbols < count_around(mines)))
        is_far = count_around(is_digit(symbols)) == 0
        unexplored = 0 if mines[is_far].any() else (is_far & (symbols == CLOSED)).sum()
        return float(
            1
            + WRONG_MARK * too_many
            + 4 * (is_lacking[inner].sum() > 2 + mines.sum() / 10)
            + min(0.15 * unexplored, 6)
        )

    def _examine(self, chosen: Pixels) -> tuple[float, Findings]:
        """Held cells are looked for only where the numbers are otherwise impossible."""
        if (key := np.minimum(chosen, CLOSED).tobytes()) in self._examined:
            return self._examined[key]
        layout = self._kinds.layout
        numbers = np.where(chosen < CLOSED, chosen, -1)[layout]
        cost, findings = 0.0, examine(numbers, self._cut)
        if 0 < findings.faults <= 2:
            held = held_down(
                np.array([*NUMBERS, COVERED])[numbers], self._is_blank[layout], self._cut
            )
            if 0 < held.sum() <= 9:
                cost, numbers = HELD, np.where(held, -1, numbers)
                findings = examine(numbers, self._cut)
        if self._cut and not findings.faults and examine(numbers).faults:
            cost += ONLY_AS_A_PART
        self._examined[key] = cost + FAULT * findings.faults, findings
        return self._examined[key]


def _mark_costs(
    kinds: Kinds, allowed: Mapping[int, str], earlier: Mapping[int, str], is_habit: bool = False
) -> Pixels:
    """Of each symbol for each kind, by its mark. A habit makes the likeliest mark a usual one."""
    chances = kinds.chances @ _drawn_as()
    if is_habit:
        is_listed = _drawn_as()[kinds.chances.argmax(axis=1)] > np.exp(1 - ANY_MARK)
        chances = np.maximum(chances, is_listed * kinds.chances.max(axis=1, keepdims=True))
    costs: Pixels = -np.log(chances)
    best = costs.min(axis=1, keepdims=True)
    costs[kinds.has(*NUMBERS[1:])[:, None] & (costs > best + CLEAR_DIGIT)] = np.inf
    # What lies over a board seldom repeats.
    sureness = -np.log(1 - kinds.chances.max(axis=1).clip(max=0.999))
    costs[:, UNREAD] = ODD_CELL + sureness + 2 * np.log(kinds.counts)
    costs[kinds.has("hidden")] = np.where(_among(NO_SYMBOL), 0, np.inf)
    for kind, looks in enumerate(kinds.looks):
        if symbols := allowed.get(looks[0]):
            own = costs[kind].clip(max=ANY_MARK)
            is_allowed = _among(symbols if len(symbols) == 1 else symbols + NO_SYMBOL)
            is_allowed &= np.isfinite(costs[kind]) | (len(symbols) == 1) | _among(NO_SYMBOL)
            costs[kind] = np.where(is_allowed, own - own[is_allowed].min(), np.inf)
        elif symbols := "".join(earlier.get(look, "") for look in looks):
            costs[kind] += RENAMED * ~_among(symbols)
    return costs


@cache
def _drawn_as() -> Pixels:
    """How likely each mark is for each symbol. A partly hidden cell may be any of them."""
    tables = [DRAWN_AS.get(symbol, {}) | {"hidden": 2} for symbol in SYMBOLS]
    return np.exp([[-table.get(mark, ANY_MARK) for table in tables] for mark in MARKS])


def _among(symbols: str) -> Pixels:
    plain = symbols.replace(QUESTION, COVERED).replace(WRONG_FLAG, MINE)
    return np.array([symbol in plain for symbol in SYMBOLS])
