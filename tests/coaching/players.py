"""Simulated people, with habits to plant. They find patterns by logic of their own."""

import math
from dataclasses import dataclass
from random import Random

from sweepbot import analyze
from sweepbot.game.dealing import deal
from sweepbot.game.playback import Playback
from sweepbot.game.record import TimedClick
from sweepbot.game.rules import Level, Rule, neighbours

START = (3, 3)
PATTERN_TIME, HARD_TIME, GUESS_TIME = 1.3, 5, 6  # times a plain move, for everybody
BREAK_CHANCE = 0.002  # that the person looks away before a move


@dataclass(frozen=True)
class Habits:
    flags: bool = True  # and chords
    seconds: float = 0.3  # of a plain move to a neighbour
    noise: float = 0.5  # the spread of the log of a move's time
    misses_121: bool = False
    knows_patterns: bool = True
    subset_time: float = PATTERN_TIME
    guesses: float = 0  # each of these is a chance at every step
    wrong_flags: float = 0
    slips: float = 0
    guesses_anywhere: bool = False  # when a guess is forced
    is_lucky: bool = False  # never guesses a mine, for long games


# The habits of each kind of player, and the advice that should come first.
PLANTED = {
    "perfect": ({}, None),
    "misses 1-2-1": ({"misses_121": True}, ("missed_pattern", "1-2-1")),
    "guesses needlessly": ({"guesses": 0.005}, ("needless_guesses", None)),
    "slow on subsets": ({"subset_time": 3}, ("hesitation", "subset")),
    "flags wrongly": ({"wrong_flags": 0.005}, ("wrong_flags", None)),
    "slips": ({"slips": 0.003}, ("slips", None)),
    "guesses badly": ({"guesses_anywhere": True}, ("risky_guesses", None)),
}


def played(level="expert", seed=0, **habits):
    return _Person(Level.parse(level), seed, Habits(**habits)).play()


class _Person:
    def __init__(self, level, seed, habits):
        self.level, self.habits, self.random = level, habits, Random(seed)
        self.truth = set(deal(level, Rule.OPENING, START, seed))
        self.playback = Playback(level, self.truth)
        self.form = self.random.lognormvariate(0, 0.15)  # some days are slower
        self.time, self.pointer, self.effort = 0.0, START, 1
        self.opened, self.mines, self.flags = set(), set(), set()
        self.clues = {}  # for each number, its undecided cells and how many are mines

    def play(self):
        self.click("left", START)
        while not self.playback.record.result:
            if not (self.lapse() or self.by_one_number() or self.by_two_numbers()):
                self.think_hard()
        return self.playback.record

    def around(self, cell):
        return neighbours(cell, *self.level[:2])

    def click(self, button, cell):
        travel = 1 + 0.5 * math.log2(max(1, math.dist(cell, self.pointer)))  # Fitts's law
        noise = self.random.lognormvariate(0, self.habits.noise)
        effort = 0.4 if button == "chord" else self.effort
        self.time += self.habits.seconds * self.form * travel * effort * noise
        self.time += self.random.uniform(3, 40) * (self.random.random() < BREAK_CHANCE)
        self.pointer, self.effort = cell, self.effort if button == "chord" else 1
        self.playback.click(TimedClick(self.time, button, cell))
        position, waiting = self.playback.position, [cell, *self.around(cell)]
        for other in waiting:
            if other not in self.opened and position[other].isdigit():
                self.opened.add(other)
                self.decide(other, is_mine=False)
                near = set(self.around(other))
                if cells := near - self.opened - self.mines:
                    self.clues[other] = cells, int(position[other]) - len(near & self.mines)
                waiting += near

    def decide(self, cell, is_mine):
        for number in self.around(cell):
            cells, needs = self.clues.get(number, ((), 0))
            if cell in cells:
                self.clues[number] = cells - {cell}, needs - is_mine
                if len(cells) == 1:
                    del self.clues[number]

    def act(self, safe=(), mines=()):
        for mine in sorted(mines):
            self.mines.add(mine)
            self.decide(mine, is_mine=True)
            if self.habits.flags:
                self.flags.add(mine)
                self.click("right", mine)
        for cell in sorted(safe):
            if cell not in self.opened:
                self.click("left", cell)
        return True

    def nearest(self, cells):
        return sorted(cells, key=lambda cell: (math.dist(cell, self.pointer), cell))

    def by_one_number(self):
        ready = (n for n, (cells, needs) in self.clues.items() if needs in (0, len(cells)))
        for number in self.nearest(ready):
            cells, needs = self.clues[number]
            if needs:
                return self.act(mines=cells)
            if self.habits.flags and len(cells) > 1:
                self.click("chord", number)
            return self.act(safe=cells)
        return False

    def by_two_numbers(self):
        self.has_missed = not self.habits.knows_patterns
        for wants_subset in (True, False) * self.habits.knows_patterns:
            for high in self.nearest(self.clues):
                cells, needs = self.clues[high]
                near = {n for cell in cells for n in self.around(cell) if n in self.clues}
                for low in sorted(near - {high}):
                    others, fewer = self.clues[low]
                    mines, safe = cells - others, others - cells
                    is_subset = not (mines and safe)
                    if is_subset != wants_subset or needs - fewer != len(mines) or cells == others:
                        continue
                    if self.habits.misses_121 and self.are_in_121(low, high):
                        self.has_missed = True
                        continue
                    self.effort = self.habits.subset_time if is_subset else PATTERN_TIME
                    return self.act(safe, mines)
        return False

    def are_in_121(self, one, two):
        """Whether they start a row of 1, 2 and 1 along a wall of covered cells."""
        (x, y), dx, dy = two, two[0] - one[0], two[1] - one[1]
        needs = [self.clues.get(cell, ((), 0))[1] for cell in (one, two, (x + dx, y + dy))]
        across = [i * dy + j * dx for i, j in self.clues[two][0]]
        return abs(dx) + abs(dy) == 1 and needs == [1, 2, 1] and across == across[:1] * 3

    def think_hard(self):
        analysis = analyze(self.playback.position, strategy="safest")
        if analysis.safe and not self.has_missed:
            self.effort = HARD_TIME
            self.act(self.nearest(analysis.safe)[:1])
            return
        self.effort = GUESS_TIME
        cells = self.undecided(analysis) or sorted(analysis.safe)
        if self.habits.is_lucky:
            cells = [cell for cell in cells if cell not in self.truth] or sorted(analysis.safe)
        if self.habits.guesses_anywhere:
            self.click("left", self.random.choice(self.at_the_edge(cells)))
        else:
            self.click("left", min(cells, key=lambda cell: analysis.p_mine[cell[1]][cell[0]]))

    def undecided(self, analysis):
        proved = analysis.safe | analysis.mines
        return [cell for cell in self.playback.position.cells("H") if cell not in proved]

    def at_the_edge(self, cells):
        return [cell for cell in cells if self.opened.intersection(self.around(cell))] or cells

    def lapse(self):
        habits, chance = self.habits, self.random.random
        if chance() < habits.guesses:
            cells = self.undecided(analyze(self.playback.position, strategy="safest"))
            for cell in self.nearest(cells)[:1]:
                self.click("left", cell)
                return True
        if chance() < habits.slips:
            sure = (cells for cells, needs in self.clues.values() if needs == len(cells))
            for cell in self.nearest(set().union(*sure))[:1]:
                self.click("left", cell)
                return True
        return chance() < habits.wrong_flags and self.flag_wrongly()

    def flag_wrongly(self):
        """Half the time the person chords on it, and otherwise sees it and takes it off."""
        for number in self.nearest(self.clues):
            cells, needs = self.clues[number]
            if needs == 1:
                self.click("right", cell := min(cells - self.truth or cells))
                if self.random.random() < 0.5:
                    self.click("chord", number)
                self.click("right", cell)
                return True
        return False
