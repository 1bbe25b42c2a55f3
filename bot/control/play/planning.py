"""Orders the proved moves, so that few clicks are needed and the telling ones go first."""

import math
from collections import deque
from collections.abc import Iterator, Set
from typing import NamedTuple

from ...game.position import COVERED, FLAG, QUESTION, UNOPENED, Position
from ...game.rules import Cell
from ...game.transitions import Click
from ...solver.analysis import Analysis
from ..track.results import DIGITS
from ..track.tracker import Tracker


class Plan(NamedTuple):
    telling: deque[Click]  # their numbers may prove more
    spare: deque[Click]  # these fill the time that the client takes to draw


def no_plan() -> Plan:
    return Plan(deque(), deque())


def plan_game(
    tracker: Tracker, wants_flags: bool, may_chord: bool, keeps_last_flag: bool = False
) -> Plan:
    """Every proved move in the game's last position. A guess is never among them."""
    game, client, clicks = tracker.game, tracker.client, tracker.clicks
    position, analysis, stakes = game.reading.position, game.analysis, game.stakes
    if client.flags_change_numbers:
        marked = [c for c in position.cells(FLAG + QUESTION) if c not in clicks.overdue]
        if marked:
            return Plan(deque(Click("unflag", cell) for cell in marked), deque())
    has_flags = client.needs_flags if stakes.is_cleared else wants_flags and client.takes_flags
    flags = to_flag(position, analysis.mines - clicks.awaited.keys()) if has_flags else set()
    if position.total is not None:  # some clients refuse more flags than mines
        spent = position.count(FLAG) + sum(not sent.click.opens for sent in clicks.awaited.values())
        flags = set(sorted(flags)[: max(0, position.total - spent)])
    # Some clients take the last flag for a win. Kept for the end, it may go to a finished game, so
    # a stranger gets it first wherever the total, and two cells that no longer open, would tell.
    can_tell = position.total and len(analysis.safe - clicks.awaited.keys()) > 1
    may_flag_all = client.is_stranger and can_tell and not (client.wins_by_flags or keeps_last_flag)
    if flags and stakes.has_all_mines and not (stakes.is_cleared or may_flag_all):
        flags.remove(max(flags))
    safe = analysis.safe - clicks.awaited.keys()
    has_chord = may_chord and has_flags and bool(client.chord or client.chord_on_trial)
    # Clicks that did not show are tried again last, and plainly.
    late = safe & clicks.overdue.keys()
    # A chord where we have just clicked would be a double click, which may ignore the flags.
    numbers = {n for cell in safe for n in position.around(cell, DIGITS)} if has_chord else set()
    numbers -= {clicks.last.click.cell} if clicks.last else set()
    moves = plan(position, analysis, safe - late, flags, clicks.awaited.keys(), numbers)
    moves.spare.extend(_again(position, cell, client.opens_menu) for cell in sorted(late))
    return moves


def to_flag(position: Position, mines: Set[Cell]) -> set[Cell]:
    return {cell for cell in mines if position[cell] != FLAG}


def to_open(position: Position, cell: Cell) -> Click:
    """Some clients ignore a click on a question mark, too."""
    return Click("open" if position[cell] == COVERED else "unflag", cell)


def plan(
    position: Position,
    analysis: Analysis,
    safe: Set[Cell],
    flags: Set[Cell],
    sent: Set[Cell] = frozenset(),
    numbers: Set[Cell] = frozenset(),
) -> Plan:
    """For these proved cells, with clicks already `sent` to others. `numbers` may be chorded."""
    telling = deque(Click("unflag", cell) for cell in sorted(safe) if position[cell] != COVERED)
    covered, unflagged = {cell for cell in safe if position[cell] == COVERED}, set(flags)
    opens = list(_chords(position, analysis, numbers, covered, flags | sent))
    opens += [Click("open", cell) for cell in sorted(covered)]
    # An opening may make the later clicks needless.
    opens.sort(key=lambda click: -sum(_chance_of_zero(position, analysis, c) for c in click.opens))
    idle = []
    for click in opens:
        if not any(_borders_on_unproved(position, analysis, cell) for cell in click.opens):
            idle.append(click)
            continue
        if click.action == "chord":
            needed = unflagged.intersection(position.around(click.cell, COVERED))
            telling.extend(_flags(needed))
            unflagged -= needed
        telling.append(click)
    return Plan(telling, deque(_flags(unflagged) + idle))


def _again(position: Position, cell: Cell, opens_menu: bool) -> Click:
    return Click("open", cell) if opens_menu else to_open(position, cell)


def _chords(
    position: Position, analysis: Analysis, numbers: Set[Cell], safe: set[Cell], flagging: Set[Cell]
) -> Iterator[Click]:
    """Those that save a click, the widest first. Their cells are taken out of `safe`.

    A chord trusts the flags, so it is made only where each is, or will be, on a proved mine.
    """

    def is_ready(cell: Cell) -> bool:
        if cell in analysis.mines:
            return position[cell] == FLAG or (position[cell] == COVERED and cell in flagging)
        return cell in analysis.safe and position[cell] == COVERED

    reach = {n: position.around(n, UNOPENED) for n in sorted(numbers)}
    for number in sorted(reach, key=lambda number: -len(safe.intersection(reach[number]))):
        if len(safe.intersection(reach[number])) > 1 and all(map(is_ready, reach[number])):
            cells = tuple(cell for cell in reach[number] if cell in analysis.safe)
            safe.difference_update(cells)
            yield Click("chord", number, cells)


def _flags(cells: Set[Cell]) -> list[Click]:
    return [Click("flag", cell) for cell in sorted(cells)]


def _chance_of_zero(position: Position, analysis: Analysis, cell: Cell) -> float:
    """As if its neighbours were independent, which is near enough for an order."""
    return math.prod(1 - (analysis.p_mine[y][x] or 0) for x, y in position.around(cell, UNOPENED))


def _borders_on_unproved(position: Position, analysis: Analysis, cell: Cell) -> bool:
    around = position.around(cell, COVERED)
    return any(c not in analysis.safe and c not in analysis.mines for c in around)
