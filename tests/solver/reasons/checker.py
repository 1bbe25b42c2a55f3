"""An independent judge of advice. It imports nothing from sweepbot, and sees only text and JSON.

It re-proves a reason by listing every way to fill the cited numbers, one number after another.
"""

from itertools import combinations, pairwise
from math import dist


class Rejected(AssertionError):
    pass


def require(condition, complaint):
    if not condition:
        raise Rejected(complaint)


def as_cells(pairs):
    return {tuple(pair) for pair in pairs}


class Board:
    def __init__(self, text):
        size, *rows = text.split("\n")
        self.total = int(size.split("x")[2]) if size.count("x") == 2 else None
        shown = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.numbers = {cell: int(symbol) for cell, symbol in shown.items() if symbol.isdigit()}
        self.covered = shown.keys() - self.numbers.keys()
        self.flags = {cell for cell in self.covered if shown[cell] == "F"}

    def beside(self, cell):
        return {(cell[0] + i, cell[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} & self.covered

    def counts(self, numbers, given):
        """How many mines the numbers can have in their cells that are not given."""
        return {count for _, count, _ in self._fill(numbers, given, {}, True)[0]}

    def _fill(self, numbers, given, claimed, uses_total):
        waiting = {number: self.beside(number) - given.keys() for number in numbers}
        seen = set()
        # The mines that later numbers can still see, the mines so far, and if a claim is broken.
        fillings = {(frozenset(), 0, False)}
        while waiting:
            number = min(waiting, key=lambda n: (not waiting[n] & seen, len(waiting[n] - seen), n))
            cells = waiting.pop(number)
            needed = self.numbers[number] - sum(given.get(c, 0) for c in self.beside(number))
            new, later = sorted(cells - seen), set().union(*waiting.values())
            seen |= cells
            fillings = {
                (
                    frozenset((mines | set(more)) & later),
                    (count + len(more)) * uses_total,
                    is_broken or any(claimed[c] != (c in more) for c in new if c in claimed),
                )
                for mines, count, is_broken in fillings
                if (short := needed - len(mines & cells)) >= 0
                for more in combinations(new, short)
            }
        return fillings, seen

    def follows(self, numbers, given, claimed, uses_total):
        """Whether every filling that fits the numbers and the given cells has the claimed ones.

        Both map cells to whether they are mines. It is false if no filling fits.
        """
        fillings, seen = self._fill(numbers, given, claimed, uses_total)
        apart = [claimed[cell] for cell in claimed.keys() - seen]
        if not uses_total:
            return bool(fillings) and not apart and not any(broken for *_, broken in fillings)
        room, outcomes = len(self.covered - seen - given.keys()), []
        for _, count, is_broken in fillings:
            if 0 <= (rest := self.total - sum(given.values()) - count) <= room:
                is_decided = all(rest == (room if is_mine else 0) for is_mine in apart)
                outcomes.append(is_decided and not is_broken)
        return bool(outcomes) and all(outcomes)


class Checker:
    """For one game. A reason may rest only on cells that this checker has proved before."""

    def __init__(self):
        self.proved = {}

    def check(self, board, advice):
        reason, cell = advice["reason"], tuple(advice["cell"])
        if reason["rule"] == "forced":
            return self.check_arrangements(board, list(map(as_cells, reason["arrangements"])))
        for step in (*reason["rests_on"], reason):
            self.check_reason(board, step)
        wanted = "mines" if advice["action"] == "flag" else "safe"
        return require(cell in as_cells(reason[wanted]), "the reason is about other cells")

    def check_reason(self, board, reason):
        numbers, uses_total = as_cells(reason["numbers"]), reason["mines_left"] is not None
        given, claimed = (
            dict.fromkeys(as_cells(reason[safe]), False)
            | dict.fromkeys(as_cells(reason[mines]), True)
            for safe, mines in (("known_safe", "known_mines"), ("safe", "mines"))
        )
        require(numbers <= board.numbers.keys(), "it cites what is no number")
        require(claimed and claimed.keys() <= board.covered - given.keys(), "it claims nothing new")
        require(given.items() <= self.proved.items(), "it rests on a cell that was never proved")
        if uses_total:
            require(board.total is not None, "it counts mines with no total")
            require(reason["mines_left"] == board.total - sum(given.values()), "it miscounts")
        require(board.follows(numbers, given, claimed, uses_total), "it does not follow")
        for spare in numbers if len(numbers) > 1 else ():
            is_spare = board.follows(numbers - {spare}, given, claimed, uses_total)
            require(not is_spare, "it cites a number that it does not need")
        self._check_name(board, reason, given)
        self._check_groups(board, reason, given, claimed)
        self.proved |= claimed

    def check_arrangements(self, board, arrangements):
        require(arrangements, "there is no arrangement")
        for mines in arrangements:
            require(mines <= board.covered and len(mines) == board.total, "the total is not met")
            fits = (len(board.beside(cell) & mines) == n for cell, n in board.numbers.items())
            require(all(fits), "a number is not met")
        require(set().union(*arrangements) == board.covered, "a cell is never a mine")
        always = set.intersection(*arrangements)
        require(all(self.proved.get(cell) for cell in always), "an undecided cell is never safe")

    def _check_name(self, board, reason, given):
        numbers, rule = list(map(tuple, reason["numbers"])), reason["rule"]
        areas = [board.beside(number) - given.keys() for number in numbers]
        is_nested = all(area < areas[-1] for area in areas[:-1])
        is_named_well = {
            "has_all": len(numbers) == 1 and not reason["mines"],
            "needs_all": len(numbers) == 1 and not reason["safe"],
            "subset": len(numbers) == 2 and is_nested,
            "subsets": len(numbers) > 2 and is_nested,
            "overlap": len(numbers) == 2 and not is_nested,
            "overlaps": len(numbers) > 2 and not is_nested,
            "pattern": reason["pattern"] in ("1-2-1", "1-2-2-1"),
            "count": reason["mines_left"] is not None,
            "contradiction": True,
        }
        require(is_named_well[rule], f"it is no case of {rule}")
        needs = [board.numbers[n] - sum(given.get(c, 0) for c in board.beside(n)) for n in numbers]
        require(reason["pattern"] == name_of(rule, numbers, needs), "the pattern is misnamed")

    def _check_groups(self, board, reason, given, claimed):
        """Each must hold just the mines that it is said to, once the claims are granted."""
        groups = [
            (as_cells(g["numbers"]), as_cells(g["cells"]), g["mines"]) for g in reason["groups"]
        ]
        cells = [cell for _, group, _ in groups for cell in group]
        require(len(cells) == len(set(cells) - given.keys() - claimed.keys()), "groups overlap")
        known = given | claimed
        for numbers, group, mines in groups:
            around = set().union(*map(board.beside, numbers))
            require(group == around - known.keys(), "a group has the wrong cells")
            counts = board.counts(numbers, known)
            bound = max(counts) if reason["mines"] else min(counts)
            require(mines == bound, "a group is miscounted")


def name_of(rule, numbers, needs):
    """What a player calls these numbers, so that a name can be neither wrong nor missing."""
    name = "-".join(map(str, needs))
    if rule == "pattern":
        return name if all(dist(*pair) < 2 for pair in pairwise(numbers)) else "no row"
    if rule in ("subset", "overlap"):
        return name if needs[0] == 1 else None
    if rule in ("subsets", "overlaps") and len(numbers) == 3:
        first, second, centre = numbers
        name = f"{min(needs[:2])}-{needs[2]}-{max(needs[:2])}"
        is_corner = dist(first, centre) == dist(second, centre) == 1 and dist(first, second) < 2
        if is_corner and name in ("1-2-1", "1-2-2", "1-3-1", "2-2-2"):
            return f"{name} corner"
    return None
