"""Finds a proof for every cell that the solver has proved, the simplest first."""

from collections.abc import Iterator

from ...game.position import FLAG, Position
from ...game.rules import Cell
from ..analysis import Analysis
from . import comparing, contradiction
from .knowledge import Knowledge
from .mine_count import by_count
from .reason import NO_CELLS, Proof, Reason, effort
from .search import Search


class Prover:
    """Works in rounds, and only as far as it is asked to. Proved flags need no proof again."""

    def __init__(self, position: Position, analysis: Analysis) -> None:
        self._analysis = analysis
        total = None if analysis.total_source == "assumed" else position.total
        self._known = Knowledge(position, total)
        self._known.learn(NO_CELLS, analysis.mines.intersection(position.cells(FLAG)))
        self._search = Search()  # one budget for all the proofs
        self._rounds: list[list[Cell]] = []
        self._found: list[Reason] = []
        self._proofs: dict[Cell, list[int]] = {}  # as places in `_found`

    def rounds(self) -> Iterator[list[Cell]]:
        """The cells that each round proves. A round uses the simplest rule that proves any."""
        done = 0
        while done < len(self._rounds) or self._add_round():
            yield self._rounds[done]
            done += 1

    def proof(self, cell: Cell) -> Proof:
        """Empty for a proved flag, and for a cell that is not proved."""
        is_proved = cell in self._analysis.safe or cell in self._analysis.mines
        while is_proved and cell in self._known.undecided and self._add_round():
            pass
        return tuple(self._found[place] for place in self._proofs.get(cell, ()))

    def _add_round(self) -> bool:
        known, proofs = self._known, []
        for reason in map(known.grounded, self._simplest()):
            given = reason.known_safe | reason.known_mines
            before = sorted({place for cell in given for place in self._proofs.get(cell, ())})
            proofs.append([*before, len(self._found)])
            self._found.append(reason)
        cells = []
        for places in sorted(proofs, key=lambda p: effort(tuple(self._found[i] for i in p))):
            reason = self._found[places[-1]]
            new = sorted(reason.cells & known.undecided)
            self._proofs |= dict.fromkeys(new, places)
            known.learn(reason.safe, reason.mines)
            cells += new
        self._rounds += [cells] * bool(cells)
        return bool(cells)

    def _simplest(self) -> list[Reason]:
        known = self._known
        safe, mines = self._analysis.safe - known.safe, self._analysis.mines - known.mines
        if not safe and not mines:
            return []
        for rule in (
            comparing.one_number,
            comparing.one_inside_another,
            comparing.overlapping,
            comparing.several_inside_another,
        ):
            # Past its budget the solver may miss a proof, and the two must never disagree.
            if found := [r for r in rule(known) if r.safe <= safe and r.mines <= mines]:
                return found
        wanted = known, self._search, safe, mines
        counts = [r for r in by_count(*wanted) if r.safe <= safe and r.mines <= mines]
        # An area of several numbers is a puzzle in itself, so a contradiction may be plainer.
        found = (
            [reason for reason in counts if len(reason.areas) == len(reason.clues)]
            or [*counts, *contradiction.from_numbers(*wanted)]
            or [*contradiction.with_total(*wanted)]
            or [*contradiction.from_everything(known, safe, mines)]
        )
        # The larger ones may follow simply from these.
        fewest = min(len(reason.clues) for reason in found)
        return [reason for reason in found if len(reason.clues) == fewest]
