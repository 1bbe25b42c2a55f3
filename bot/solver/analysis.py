"""What can be known about a position, and the move to make when nothing can."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..arguments import one_of, whole_number
from ..errors import BadArgument, ImpossiblePosition
from ..game.position import COVERED, Position, State, extended
from ..game.record import TotalSource
from ..game.rules import Cell, Rule, assumed_total
from . import conflicts
from .board import Board
from .compiled import Bools, Floats
from .constraints import MINE, NONE, SAFE, UNKNOWN
from .counting.census import BUDGET, Contradiction
from .counting.tally import WrongTotal, write_count
from .guessing.choice import Basis, Choice
from .guessing.first_click import first_click
from .guessing.flips import forced_flip
from .guessing.safest import safest_place
from .ladder import BEST, LADDER, SAFEST, Strategy
from .strategies import Proofs, guess, prove, win_chance

NEAREST_TO_PROOF = 1e-12  # 0 and 1 are kept for proved cells


@dataclass(frozen=True)
class Analysis:
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    p_mine: tuple[tuple[float | None, ...], ...]  # rows, with None for open cells
    guess: Cell | None  # None once the game is over, and unless a user's, while a safe cell exists
    total_source: TotalSource
    exact: bool
    arrangements: str | None
    win_chance: float | None = None  # with perfect play, where that could be worked out
    guess_basis: Basis | None = None
    coin_flip: frozenset[Cell] = frozenset()  # a 50/50 that no later move can settle
    state: State = "playing"
    # Proved too, but doubtful or beyond a cut side, and so never advised.
    unseen_safe: frozenset[Cell] = frozenset()
    unseen_mines: frozenset[Cell] = frozenset()


def analyze(
    position: Position,
    *,
    mines: int | None = None,
    rule: Rule | str = Rule.CLASSIC,
    strategy: str = "best",
) -> Analysis:
    """Every proved cell, every probability, and the best guess. Flags count as covered cells.

    Raises ImpossiblePosition if no arrangement of mines fits.
    """
    if not isinstance(position, Position):
        raise BadArgument(
            "The position must be a Position, as from Position.parse(text) or "
            f"read_image(file).position, not a {type(position).__name__}."
        )
    if not isinstance(strategy, str) or strategy not in LADDER:
        raise BadArgument(f"The strategy must be one of {', '.join(LADDER)}, not {strategy!r}.")
    position, rule = with_mines(position, mines), one_of(Rule, rule)
    return analyze_position(position, rule, strategy=LADDER[strategy], at_leisure=True)


def with_users_move(analysis: Analysis, position: Position, strategy: Strategy) -> Analysis:
    """A user's function chooses every move after the first click. That changes no proof."""
    if (
        not strategy.function
        or position.state != "playing"
        or not (analysis.safe or analysis.guess)
    ):
        return analysis
    cell = strategy.function.move(position, has_safe_cell=bool(analysis.safe))
    return replace(analysis, guess=cell, guess_basis=cell and "user")


def with_mines(position: Position, mines: int | None) -> Position:
    if mines is None:
        return position
    return replace(position, total=whole_number(mines, "The mine total"))


def analyze_position(
    position: Position,
    rule: Rule,
    source: TotalSource = "given",
    budget: int = BUDGET,
    strategy: Strategy = BEST,
    at_leisure: bool = False,
) -> Analysis:
    """`analyze`, for a total that came from `source`.

    Only `at_leisure` is an endgame searched for its `win_chance` while there is a move to make.
    """
    if position.is_all_seen:
        return _analyze_whole(position, rule, source, (), budget, strategy, at_leisure)
    check_possible(position)
    whole, (left, top) = extended(position)

    def moved(cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset((x - left, y - top) for x, y in cells)

    covered = moved(whole.cells(COVERED))
    unseen = position.doubtful | covered.difference(position.cells(COVERED))
    avoid = {(x + left, y + top) for x, y in unseen}
    found = _analyze_whole(whole, rule, source, avoid, budget, strategy, at_leisure)
    safe, mines, rows = moved(found.safe), moved(found.mines), found.p_mine[top:]
    return replace(
        found,
        safe=safe - unseen,
        mines=mines - unseen,
        p_mine=tuple(row[left:][: position.width] for row in rows[: position.height]),
        guess=found.guess and (found.guess[0] - left, found.guess[1] - top),
        # Whatever a doubtful cell shows, the player can see it.
        win_chance=None,
        coin_flip=frozenset(),
        unseen_safe=safe & unseen,
        unseen_mines=mines & unseen,
    )


def _analyze_whole(
    position: Position,
    rule: Rule,
    source: TotalSource,
    avoid: Collection[Cell],
    budget: int,
    strategy: Strategy,
    at_leisure: bool,
) -> Analysis:
    if position.total is None:
        source = "assumed"
    trusted = source != "assumed"
    board, proofs = _proved(position, strategy, trusted, budget)
    p_mine = _risks(board, proofs)
    safe, mines = (_cells(board, proofs.known == verdict) for verdict in (SAFE, MINE))
    counted = proofs.tally if trusted and proofs.tally and proofs.tally.census.is_whole else None

    choice = chance = None
    is_on = position.state in ("fresh", "playing")
    start = first_click(position.width, position.height, rule)
    if position.state == "fresh" and not safe and start not in mines and start not in avoid:
        choice = Choice(board.place_of(start), "start")
    elif is_on and not safe.difference(avoid):
        choice = _choose(board.copy(), proofs, p_mine, strategy, trusted, avoid)
    if counted and choice and choice.basis != "start":
        chance = choice.win_chance
    elif counted and at_leisure and is_on:
        promised = rule.mine_free(start, position.width, position.height) if choice else set()
        chance = win_chance(board.copy(), strategy, promised, choice and choice.place)

    shown = np.where(board.numbers == NONE, p_mine, np.array(None))[:-1].reshape(-1, position.width)
    return Analysis(
        safe,
        mines,
        tuple(map(tuple, shown.tolist())),
        board.cell_at(choice.place) if choice else None,
        source,
        counted is not None,
        write_count(counted) if counted else None,
        chance,
        choice.basis if choice else None,
        frozenset(map(board.cell_at, forced_flip(board.constraints) if counted else ())),
        position.state,
    )


def check_possible(position: Position) -> None:
    """Raises ImpossiblePosition if no arrangement of mines fits."""
    whole = extended(position)[0]
    try:
        _proved(whole, SAFEST, whole.total is not None, BUDGET)
    except ImpossiblePosition:
        if position.cut:  # so that it names the cells as the person sees them
            raise conflicts.conflicting_numbers(position) from None
        raise


def _proved(
    position: Position, strategy: Strategy, trusted: bool, budget: int
) -> tuple[Board, Proofs]:
    if (total := position.total) is None:
        total = assumed_total(position.width, position.height)
    board = Board.of(position, total)
    try:
        if not strategy.counts:  # too weak to notice every impossible position
            prove(board.copy(), SAFEST, trusted, budget)
        return board, prove(board, strategy, trusted, budget)
    except Contradiction:
        raise conflicts.conflicting_numbers(position) from None
    except WrongTotal as wrong:
        raise conflicts.conflicting_total(total, wrong.possible) from None


def _risks(board: Board, proofs: Proofs) -> Floats:
    """A strategy that does not count gives all unproved cells the same risk."""
    unproved = proofs.known == UNKNOWN
    left = board.level.mines - np.count_nonzero(proofs.known == MINE)
    risks = proofs.tally.p_mine if proofs.tally else left / (int(unproved.sum()) or 1)
    return np.where(unproved, np.clip(risks, NEAREST_TO_PROOF, 1 - NEAREST_TO_PROOF), proofs.known)


def _choose(
    board: Board,
    proofs: Proofs,
    p_mine: Floats,
    strategy: Strategy,
    trusted: bool,
    avoid: Collection[Cell],
) -> Choice | None:
    risks = np.where(proofs.known == UNKNOWN, p_mine, np.nan)
    if proofs.tally and proofs.tally.census.is_whole and not trusted:
        board = board._replace(level=board.level._replace(mines=proofs.tally.total))
        proofs = prove(board, strategy)
    # A strategy is asked only where it would have to guess in a game of its own.
    if UNKNOWN in proofs.known and not _cells(board, proofs.known == SAFE):
        choice = guess(board, proofs, strategy)
        if board.cell_at(choice.place) not in avoid:
            return choice
    risks[[board.place_of(cell) for cell in avoid]] = np.nan
    place = safest_place(risks, board.level.width, board.level.height)
    return None if place == NONE else Choice(place, "safest")


def _cells(board: Board, chosen: Bools) -> frozenset[Cell]:
    """The covered ones."""
    y, x = np.divmod(np.flatnonzero(chosen & (board.numbers == NONE)), board.level.width)
    return frozenset(zip(x.tolist(), y.tolist(), strict=True))
