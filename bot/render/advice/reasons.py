"""A proof in plain sentences."""

from collections.abc import Callable

from ...game.position import Position
from ...game.rules import Cell
from ...solver.reasons.knowledge import cells_of
from ...solver.reasons.reason import (
    NO_CELLS,
    Case,
    Cells,
    Clash,
    Clue,
    Group,
    Proof,
    Reason,
    difficulty,
)
from ..terminal import counted
from .groups import GROUPS
from .sentences import capital, joined, say
from .words import Names, being, listed

MOST_TOLD = 4  # reasons of one proof; any more are summed up


def told(proof: Proof) -> Proof:
    """The reasons that get sentences: the last, and the hardest of those that it rests on."""
    if len(proof) <= MOST_TOLD:
        return proof
    hard = [reason for reason in proof[:-1] if difficulty(reason)]
    return (*hard[1 - MOST_TOLD :], proof[-1])


def proof_sentences(proof: Proof, position: Position, names: Names) -> list[str]:
    """A paragraph for each reason."""
    shown, sentences = told(proof), []
    decided = NO_CELLS.union(*(r.cells | r.known_safe | r.known_mines for r in shown))
    for reason in reversed(shown):  # the last has the first choice of colours
        names.colour(_groups(reason), decided)
    if skipped := [reason for reason in proof if reason not in shown]:
        settled = names.marked("other marked", NO_CELLS.union(*(r.cells for r in skipped)))
        sentences.append(say("{} settled {}.", counted(len(skipped), "earlier step"), settled))
    for reason in shown:
        teller = _Teller(reason, position, names, is_last=reason is proof[-1])
        sentences.append(teller.paragraph())
    return sentences


def title_of(named: Reason) -> str:
    """Such as "1-2-1 pattern" or "2-2-2 corner"."""
    name = named.pattern or ""
    return name if name.endswith("corner") else f"{name} pattern"


def _groups(reason: Reason) -> tuple[Group, ...]:
    """More than there are colours for are spoken of as one."""
    if len(groups := reason.groups) <= len(GROUPS):
        return groups
    return (Group(reason.clues, cells_of(reason.clues), sum(group.mines for group in groups)),)


class _Teller:
    def __init__(self, reason: Reason, position: Position, names: Names, is_last: bool) -> None:
        self._reason, self._position, self._names = reason, position, names
        self._is_last = is_last

    def paragraph(self) -> str:
        reason, subtraction = self._reason, self._subtraction()
        tell: Callable[[], list[str]] = getattr(self, f"_{reason.rule}")
        first, *rest = tell()
        if reason.pattern:
            first = say("that makes a {}: {}" if subtraction else "{}: {}", title_of(reason), first)
        return joined(map(capital, [*subtraction, first, *rest]))

    def _has_all(self) -> list[str]:
        (clue,) = self._reason.clues
        shown, number = self._shown(clue), self._names.number(clue.number)
        mines = {0: "no mine", 1: "its mine"}.get(shown, f"its {shown} mines")
        verb = "already touches" if shown else "touches"
        return [say("{} {} {}, so {}.", number, verb, mines, self._so(safe=True))]

    def _needs_all(self) -> list[str]:
        (clue,) = self._reason.clues
        needs = counted(clue.needs, "more mine" if clue.needs < self._shown(clue) else "mine")
        number, room = self._names.number(clue.number), counted(clue.needs, "cell")
        so = self._so(mines=True)
        return [say("{} needs {} and has only {} left, so {}.", number, needs, room, so)]

    def _subset(self) -> list[str]:
        reason, names = self._reason, self._names
        inside = self._bounds("has")
        outer = reason.clues[-1].number
        first = say("{}, which all touch {}.", inside, names.number(outer))
        if reason.safe:
            end = say("that is all that {} needs, so {}.", names.cell(outer), self._so(safe=True))
            return [first, end]
        more, so = len(reason.mines), self._so(mines=True)
        rest = f"needs {more} more and has only {counted(more, 'other cell')}"
        return [first, say("{} {}, so {}.", names.cell(outer), rest, so)]

    _subsets = _subset

    def _overlap(self) -> list[str]:
        """The groups can hold so few mines that the last number needs all its other cells."""
        reason, names = self._reason, self._names
        *arms, centre = reason.clues
        bounds, number = say("{}.", self._bounds("allows at most")), names.number(centre.number)
        who, safe = names.cells(arm.number for arm in arms), self._so(safe=True)
        if not reason.mines:
            end = "{} needs {} and has no other cell, so {} get all their mines there, and {}."
            return [bounds, say(end, number, centre.needs, who, safe)]
        need = f"needs {centre.needs} and has only {counted(len(reason.mines), 'other cell')}"
        rest = "mine satisfies" if centre.needs == len(reason.mines) + 1 else "mines satisfy"
        end = "{} {}, so {}; its other {} {}, so {}."
        return [bounds, say(end, number, need, self._so(mines=True), rest, who, safe)]

    def _overlaps(self) -> list[str]:
        reason = self._reason
        *arms, centre = reason.clues
        if cells_of(arms).isdisjoint(reason.mines):
            return self._overlap()
        others = {len(arm.cells - centre.cells) for arm in arms}
        why = "their other cells are too few for the rest"
        if len(others) == 1:
            why = f"each has only {counted(others.pop(), 'other cell')}"
        first = say("{}, since {}.", self._bounds("needs at least"), why)
        number, so = self._names.number(centre.number), self._so(safe=True, mines=True)
        return [first, say("that is all that {} allows, so {}.", number, so)]

    def _pattern(self) -> list[str]:
        reason, names = self._reason, self._names
        for number in reason.numbers:  # lettered along the row
            names.cell(number)
        ones, twos = (
            names.cells(clue.number for clue in reason.clues if clue.needs == n) for n in (1, 2)
        )
        is_short = len(reason.clues) == 3
        need = "needs 2 mines in its" if is_short else "each need 2 mines in their"
        limit = "each allow only 1 in the two cells at their end"
        mines = self._so(mines=True)
        if _are_opposite(reason.mines, reason.numbers[::2] if is_short else reason.numbers[1:3]):
            mines = say("the cells opposite {} are mines", ones if is_short else twos)
        return [
            say("{} {} 3 cells, but {} {}.", twos, need, ones, limit),
            say("so {}; that satisfies {}, so {}.", mines, ones, self._so(safe=True)),
        ]

    def _count(self) -> list[str]:
        reason, left = self._reason, self._reason.mines_left or 0
        start = f"{counted(left, 'mine')} {'is' if left == 1 else 'are'} left"
        if not reason.areas:
            if reason.safe:
                return ["all the mines are found, so every other covered cell is safe."]
            return [f"{start}, and only as many covered cells, so all of them are mines."]
        if reason.safe:
            end = "that takes all that are left, so every other covered cell is safe."
        else:
            rest = counted(len(reason.mines), "other covered cell")
            end = f"that leaves {len(reason.mines)} for the {rest}, so {self._all_mines()}."
        if (groups := _groups(reason)) == reason.areas:
            areas = [say("{} among {}", self._area(g), self._names.group(g)) for g in groups]
            return [f"{start}.", say("{}.", listed(areas, ", and ")), end]
        areas = [self._area(area) for area in reason.areas]
        where = self._names.group(groups[0])
        return [f"{start}.", say("{}, in separate cells among {}.", listed(areas), where), end]

    def _all_mines(self) -> str:
        return "it is a mine" if len(self._reason.mines) == 1 else "they are all mines"

    def _area(self, area: Group) -> str:
        if len(area.clues) == 1:
            (clue,) = area.clues
            more = " more" * (clue.needs < self._shown(clue))
            return say("{} needs {}{}", self._names.number(clue.number), area.mines, more)
        bound = "need at least" if self._reason.safe else "allow at most"
        who = self._names.cells(clue.number for clue in area.clues)
        return say("{} together {} {}", who, bound, area.mines)

    def _contradiction(self) -> list[str]:
        reason, names = self._reason, self._names
        is_safe, left = bool(reason.safe), reason.mines_left
        start = [] if left is None else [f"mines left: {left}."]
        if len(reason.cells) > 1:
            return [*start, "every arrangement of mines that fits the board agrees on this cell."]
        cell = names.cells(reason.cells)
        if reason.refutation:
            story = self._case(reason.refutation, "if")
        else:
            numbers = listed([*map(names.cell, reason.numbers), *["the mine count"] * len(start)])
            wrong = "a mine" if is_safe else "safe"
            story = [
                say(
                    "if {} were {}, then no placing of mines would satisfy {}.",
                    cell,
                    wrong,
                    numbers,
                )
            ]
        return [*start, *story, say("so {} {}.", cell, being(1, not is_safe))]

    def _case(self, case: Case, opening: str) -> list[str]:
        names, events = self._names, []
        state = "a mine" if case.is_mine else "safe"
        supposed = say("{} {} were {}", opening, names.cell(case.cell), state)
        for number, cells, are_mines in case.steps:
            who = names.number(number) if number else "the mine count"
            what = ("mines" if len(cells) > 1 else "a mine") if are_mines else "safe"
            events.append(say("{} would make {} {}", who, names.cells(cells), what))
        if case.clash:
            return [say("{}.", joined([supposed, *events, self._clash(case.clash)], ", then "))]
        first, second = case.cases
        events.append(say("{} could be neither a mine nor safe", names.cell(first.cell)))
        return [
            say("{}.", joined([supposed, *events], ", then ")),
            *self._case(first, "for if"),
            *self._case(second, "and if"),
        ]

    def _clash(self, clash: Clash) -> str:
        if clash.number:
            fault = "have too many mines" if clash.has_too_many else "be short of mines"
            return say("{} would {}", self._names.number(clash.number), fault)
        if not clash.apart:
            return f"the board would have too {'many' if clash.has_too_many else 'few'} mines"
        who = listed([self._names.number(number) for number in clash.apart])
        fault = "need more mines than" if clash.has_too_many else "leave no room for the mines that"
        apart = ", in separate cells," * (len(clash.apart) > 1)
        return say("{}{} would {} are left", who, apart, fault)

    def _subtraction(self) -> list[str]:
        """What the numbers of a comparison count as, less the mines that are known."""
        reason, names = self._reason, self._names
        reduced = [clue for clue in reason.clues if clue.needs < self._shown(clue)]
        if not reduced or not difficulty(reason) or reason.rule in ("count", "contradiction"):
            return []
        first, *others = reduced
        number, has = names.number(first.number), counted(self._shown(first) - first.needs, "mine")
        sentence = say("{} already has {}, so it needs {} more", number, has, first.needs)
        if others:
            needs = [say("{} needs {} more", names.number(c.number), c.needs) for c in others]
            sentence = say("{}; likewise {}", sentence, listed(needs))
        return [say("{}.", sentence)]

    def _bounds(self, verb: str) -> str:
        """Such as "the 1 at A has 1 mine among the yellow dots, and the 2 at B has 2 among ..."."""
        names, bounds = self._names, list[str]()
        for group in self._reason.groups:
            (clue,) = group.clues
            number, more = names.number(clue.number), "more " * (clue.needs < self._shown(clue))
            mines = (
                f"{group.mines} {more}".strip() if bounds else counted(group.mines, f"{more}mine")
            )
            bounds.append(say("{} {} {} among {}", number, verb, mines, names.group(group)))
        return listed(bounds, ", and ")

    def _so(self, safe: bool = False, mines: bool = False) -> str:
        """That side of the conclusion, or both."""
        reason = self._reason
        sides = (safe and reason.safe, False), (mines and reason.mines, True)
        return listed([self._are(cells, are_mines) for cells, are_mines in sides if cells])

    def _are(self, cells: Cells, are_mines: bool) -> str:
        """Only the last reason's cells are ringed or crossed."""
        if self._names.has_board and not self._is_last:
            named = self._names.cells(cells)
        else:
            named = self._names.marked("crossed" if are_mines else "ringed", cells)
        return say("{} {}", named, being(len(cells), are_mines))

    def _shown(self, clue: Clue) -> int:
        return int(self._position[clue.number])


def _are_opposite(mines: Cells, numbers: list[Cell]) -> bool:
    """Whether one step across a straight wall leads from these numbers to the mines."""
    steps = (0, 1), (0, -1), (1, 0), (-1, 0)
    return any({(x + dx, y + dy) for x, y in numbers} == mines for dx, dy in steps)
