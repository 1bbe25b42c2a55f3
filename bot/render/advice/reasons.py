"""A proof in plain sentences."""

from collections.abc import Callable

from ...game.position import Position
from ...solver.reasons.knowledge import cells_of
from ...solver.reasons.reason import Area, Case, Cells, Clash, Clue, Proof, Reason
from ..terminal import counted
from .words import Names, being, capital, listed, places

MOST_TOLD = 4  # reasons of one proof; any more are summed up


def told(proof: Proof) -> Proof:
    """The reasons that get sentences: the last, and the hardest of those that it rests on."""
    if len(proof) <= MOST_TOLD:
        return proof
    hard = [reason for reason in proof[:-1] if reason.rule not in ("has_all", "needs_all")]
    return (*hard[1 - MOST_TOLD :], proof[-1])


def proof_sentences(proof: Proof, position: Position, names: Names) -> list[str]:
    """A paragraph for each reason."""
    shown, sentences = told(proof), []
    if skipped := [reason for reason in proof if reason not in shown]:
        settled = names.marked("other marked", sorted(set().union(*(r.cells for r in skipped))))
        sentences.append(f"{counted(len(skipped), 'earlier step')} settled {settled}.")
    for reason in shown:
        teller = _Teller(reason, position, names, is_last=reason is proof[-1])
        sentences.append(teller.paragraph())
    return sentences


def dotted(reason: Reason) -> Cells:
    """The cells that a reason's sentences call dotted."""
    if reason.rule in ("subset", "subsets"):
        return cells_of(reason.clues[:-1])
    if reason.rule == "overlap":
        return reason.clues[0].cells & reason.clues[1].cells
    return cells_of(reason.clues if reason.rule == "count" else ())


class _Teller:
    def __init__(self, reason: Reason, position: Position, names: Names, is_last: bool) -> None:
        self._reason, self._position, self._names = reason, position, names
        # Only the last reason's cells are dotted.
        self._has_dots = is_last and names.has_board

    def paragraph(self) -> str:
        reason = self._reason
        tell: Callable[[], list[str]] = getattr(self, f"_{reason.rule}")
        if reason.rule in ("has_all", "needs_all"):
            return " ".join(map(capital, tell()))
        title = [f"{reason.pattern} pattern."] if reason.pattern else []
        return " ".join(map(capital, [*title, *self._subtraction(), *tell()]))

    def _has_all(self) -> list[str]:
        (clue,), names = self._reason.clues, self._names
        shown = self._shown(clue)
        mines = {0: "no mine", 1: "its mine"}.get(shown, f"its {shown} mines")
        verb = "already touches" if shown else "touches"
        return [f"{names.number(clue.number)} {verb} {mines}, so {self._so(clue.cells, False)}."]

    def _needs_all(self) -> list[str]:
        (clue,) = self._reason.clues
        noun = "more mine" if clue.needs < self._shown(clue) else "mine"
        room = f"only {counted(clue.needs, 'cell')} left"
        number, so = self._names.number(clue.number), self._so(clue.cells, True)
        return [f"{number} needs {counted(clue.needs, noun)} and has {room}, so {so}."]

    def _subset(self) -> list[str]:
        (*inners, outer), reason, names = self._reason.clues, self._reason, self._names
        inside = counted(sum(clue.needs for clue in inners), "mine")
        who = listed([names.number(clue.number) for clue in inners])
        where = self._dots()
        verb = "share no cell, so they have" if inners[1:] else "has"
        first = (
            f"{who} {verb} {inside} among {where}, which all touch {names.number(outer.number)}."
        )
        name = names.cell(outer.number)
        if reason.safe:
            return [first, f"that is all that {name} needs, so {self._so(reason.safe, False)}."]
        more = len(reason.mines)
        rest = f"{name} needs {more} more and has only {counted(more, 'other cell')}"
        return [first, f"{rest}, so {self._so(reason.mines, True)}."]

    _subsets = _subset

    def _overlap(self) -> list[str]:
        (low, high), reason, names = self._reason.clues, self._reason, self._names
        both = f"{names.number(low.number)} and {names.number(high.number)}"
        a, b, most = names.cell(low.number), names.cell(high.number), counted(low.needs, "mine")
        others = counted(len(reason.mines), "other cell")
        return [
            f"{both} share {self._dots()}, where {a} allows at most {most}.",
            f"{b} needs {high.needs} and has only {others}, so {self._so(reason.mines, True)}.",
            f"the shared cells hold at least {most} for {b}, which is all that {a} needs, "
            f"so {self._so(reason.safe, False)}.",
        ]

    def _pattern(self) -> list[str]:
        reason, names = self._reason, self._names
        ones, twos = (
            names.cells(clue.number for clue in reason.clues if clue.needs == n) for n in (1, 2)
        )
        is_short = len(reason.clues) == 3
        need = f"{twos} needs 2 mines in its" if is_short else f"{twos} each need 2 mines in their"
        return [
            f"{need} 3 cells, but {ones} each allow only 1 in the two cells at their end.",
            f"so the cells opposite {ones if is_short else twos} are mines.",
            f"that gives {ones} all their mines, so {self._so(reason.safe, False)}.",
        ]

    def _count(self) -> list[str]:
        reason, left = self._reason, self._reason.mines_left or 0
        start = f"{counted(left, 'mine')} {'is' if left == 1 else 'are'} left"
        if not reason.areas:
            if reason.safe:
                return ["all the mines are found, so every other covered cell is safe."]
            return [f"{start}, and only as many covered cells, so all of them are mines."]
        parts = listed([self._area(area) for area in reason.areas])
        where = self._dots()
        if reason.safe:
            end = f"so all that are left lie in {where}, and every other covered cell is safe."
        else:
            rest = counted(len(reason.mines), "other covered cell")
            end = f"that leaves {len(reason.mines)} outside {where}, for {rest}: all mines."
        return [f"{start}.", f"{parts}{', in separate cells' * (len(reason.areas) > 1)}.", end]

    def _area(self, area: Area) -> str:
        if len(area.clues) == 1:
            (clue,) = area.clues
            more = " more" * (clue.needs < self._shown(clue))
            return f"{self._names.number(clue.number)} needs {area.mines}{more}"
        bound = "need at least" if self._reason.safe else "allow at most"
        return f"{self._names.cells(c.number for c in area.clues)} together {bound} {area.mines}"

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
            story = [f"if {cell} were {wrong}, then no placing of mines would satisfy {numbers}."]
        return [*start, *story, f"so {cell} {being(1, not is_safe)}."]

    def _case(self, case: Case, opening: str) -> list[str]:
        names = self._names

        def who(number: tuple[int, int] | None) -> str:
            return names.number(number) if number else "the mine count"

        supposed = f"{opening} {names.cell(case.cell)} were {'a mine' if case.is_mine else 'safe'}"
        events = []
        for number, cells, are_mines in case.steps:
            what = ("mines" if len(cells) > 1 else "a mine") if are_mines else "safe"
            events.append(f"{who(number)} would make {names.cells(cells)} {what}")
        if case.clash:
            return [f"{supposed}, then {', then '.join([*events, self._clash(case.clash)])}."]
        first, second = case.cases
        events.append(f"{names.cell(first.cell)} could be neither a mine nor safe")
        return [
            f"{supposed}, then {', then '.join(events)}.",
            *self._case(first, "for if"),
            *self._case(second, "and if"),
        ]

    def _clash(self, clash: Clash) -> str:
        if clash.number:
            fault = "have too many mines" if clash.has_too_many else "be short of mines"
            return f"{self._names.number(clash.number)} would {fault}"
        if not clash.apart:
            return f"the board would have too {'many' if clash.has_too_many else 'few'} mines"
        who = listed([self._names.number(number) for number in clash.apart])
        fault = "need more mines than" if clash.has_too_many else "leave no room for the mines that"
        return f"{who}{', in separate cells,' * (len(clash.apart) > 1)} would {fault} are left"

    def _subtraction(self) -> list[str]:
        if self._reason.rule in ("count", "contradiction"):
            return []
        return [
            f"{self._names.number(clue.number)} already has {counted(known, 'mine')}, "
            f"so it needs {clue.needs or 'no'} more."
            for clue in self._reason.clues
            if (known := self._shown(clue) - clue.needs)
        ]

    def _so(self, cells: Cells, are_mines: bool) -> str:
        """The conclusion. Only the last reason's cells are ringed or crossed."""
        if self._names.has_board and not self._has_dots:
            named = self._names.cells(cells)
        else:
            named = self._names.marked("crossed" if are_mines else "ringed", cells)
        return f"{named} {being(len(cells), are_mines)}"

    def _dots(self) -> str:
        return "the dotted cells" if self._has_dots else places(sorted(dotted(self._reason)))

    def _shown(self, clue: Clue) -> int:
        return int(self._position[clue.number])
