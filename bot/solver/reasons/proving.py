"""Finds a proof for every cell that the solver has proved, the simplest first."""

from collections.abc import Iterator

from ...game.position import FLAG, Position
from ...game.rules import Cell
from ..analysis import Analysis
from . import comparing, contradiction
from .knowledge import Knowledge
from .mine_count import by_count
from .reason import NO_CELLS, Inference, Reason, difficulty
from .search import Search


class Prover:
    """Works in rounds, and only as far as it is asked to. Proved flags need no proof again.

    With `skips_plain`, nor does what single numbers prove at once. The key steps are the same.
    """

    def __init__(self, position: Position, analysis: Analysis, skips_plain: bool = False) -> None:
        total = None if analysis.total_source == "assumed" else position.total
        self._known = Knowledge(position, total, skips_plain)
        self._known.learn(NO_CELLS, analysis.mines.intersection(position.cells(FLAG)))
        self.given_safe = list(self._known.safe)
        self._search = Search()  # one budget for all the proofs
        self._rounds: list[list[Cell]] = []
        self._inferences: dict[Cell, Inference] = {}
        self._steps: list[tuple[int, int]] = []  # each inference's hard and plain steps
        # What the solver has proved, and no reason has yet.
        self._safe = {*analysis.safe, *analysis.unseen_safe} - self._known.safe
        self._mines = {*analysis.mines, *analysis.unseen_mines} - self._known.mines

    def rounds(self) -> Iterator[list[Cell]]:
        """The cells that each round proves. A round uses the simplest rule that proves any."""
        done = 0
        while done < len(self._rounds) or self._add_round():
            yield self._rounds[done]
            done += 1

    def inference(self, cell: Cell) -> Inference | None:
        """None for a proved flag, and for a cell that is not proved."""
        while (cell in self._safe or cell in self._mines) and self._add_round():
            pass
        return self._inferences.get(cell)

    def _add_round(self) -> bool:
        known, cells = self._known, []
        found = [self._link(known.grounded(reason)) for reason in self._simplest()]
        for inference in sorted(found, key=self._simplicity):
            reason = inference.reason
            new = sorted(reason.cells & known.undecided)
            self._inferences |= dict.fromkeys(new, inference)
            known.learn(reason.safe, reason.mines)
            self._safe -= reason.safe
            self._mines -= reason.mines
            cells += new
        if cells:
            self._rounds.append(cells)
        return bool(cells)

    def _link(self, reason: Reason) -> Inference:
        """A step is counted once for each use, which saves walking the whole proof."""
        given = map(self._inferences.get, reason.known_safe | reason.known_mines)
        before = {inference.number: inference for inference in given if inference}
        is_hard = difficulty(reason) > 0
        steps = [(is_hard, not is_hard), *(self._steps[number] for number in before)]
        self._steps.append((sum(hard for hard, _ in steps), sum(plain for _, plain in steps)))
        keys = [reason if is_hard else None, *(earlier.key_step for earlier in before.values())]
        rests_on = tuple(before[number] for number in sorted(before))
        return Inference(reason, len(self._steps) - 1, rests_on, max(keys, key=_hardness))

    def _simplicity(self, inference: Inference) -> tuple[object, ...]:
        """The plain steps come last, so that skipping them changes no key step."""
        (hard, plain), key_step = self._steps[inference.number], inference.key_step
        return difficulty(key_step), hard, _hardness(key_step), plain

    def _simplest(self) -> list[Reason]:
        known, safe, mines = self._known, self._safe, self._mines
        if not safe and not mines:
            return []
        for rule in (comparing.one_number, comparing.at_a_glance, comparing.several_numbers):
            # Past its budget the solver may miss a proof, and the two must never disagree.
            if found := [r for r in rule(known) if r.safe <= safe and r.mines <= mines]:
                return found
        wanted = known, self._search, frozenset(safe), frozenset(mines)
        counts = [r for r in by_count(*wanted) if r.safe <= safe and r.mines <= mines]
        # An area of several numbers is a puzzle in itself, so a contradiction may be plainer.
        found = (
            [reason for reason in counts if len(reason.areas) == len(reason.clues)]
            or [*counts, *contradiction.from_numbers(*wanted)]
            or [*contradiction.with_total(*wanted)]
            or [*contradiction.from_everything(known, frozenset(safe), frozenset(mines))]
        )
        # The larger ones may follow simply from these.
        fewest = min(len(reason.clues) for reason in found)
        return [reason for reason in found if len(reason.clues) == fewest]


def _hardness(step: Reason | None) -> tuple[int, int, list[Cell]]:
    return (difficulty(step), len(step.clues), step.numbers) if step else (0, 0, [])
