"""One seeded game under assist, with one fault in it, and a person who clicks, chords and errs."""

import random

from sweepbot.control.assist import session
from sweepbot.control.assist.settings import Settings
from sweepbot.control.options import Options
from sweepbot.events import Advised, GameEnded, Judged, Moved
from sweepbot.game.rules import Rule
from tests.control import faults
from tests.control.assist.person import PersonsDesktop
from tests.control.faults import FaultyDesktop, Verdict
from tests.control.simulation import GAME, Log, practice

FAULTS = [f for f in faults.FAULTS if f not in (faults.mouse_moved, faults.stop_key)]
LATEST_ADVICE = 0.6  # seconds after a new deal, for which advice may still be on the old one


class SharedDesktop(FaultyDesktop, PersonsDesktop):
    def __init__(self, fault, rng):
        super().__init__(fault, rng)
        self.hover, self.paint_lag, self.chord = (
            rng.random() < 0.5,
            rng.choice([0, 0.05]),
            "primary",
        )
        self.is_persons_click, self.requests, self.dealt = False, 0, (-1, None)
        self._due_click = float("inf")

    def click(self, point, button, hold=0.0):
        self.quiet_until, self.is_persons_click, self.clicked_game = 0, False, self.game
        if not self.requests:
            self.strays.append(("not asked for", point))
        super().click(point, button, hold)

    def click_by_person(self, point, button="primary"):
        self.is_persons_click = True
        super().click_by_person(point, button)

    def _apply(self, cell, button):
        """The person's slips are not the bot's, and the bot's are judged by its moves."""
        PersonsDesktop._apply(self, cell, button)

    def deal_again(self):
        self.dealt = self.time, self.game
        super().deal_again()

    @property
    def is_playable(self):
        is_hidden = self.is_away or self.focus_on != GAME or not self.box
        return not is_hidden and not self.game.result


class Judge(Log):
    """Holds each event against the game itself, as it is at that moment."""

    def __init__(self, desktop):
        super().__init__()
        self._desktop, self.unforced, self.false_results, self.false_advice = desktop, [], [], []

    def send(self, event):
        super().send(event)
        desktop = self._desktop
        dealt_at, before = desktop.dealt
        games = [
            desktop.game,
            *[before] * ((before and desktop.time < dealt_at + LATEST_ADVICE) or 0),
        ]
        mines = desktop.game.mines or ()
        if isinstance(event, Advised) and not any(_holds(event.advice, game) for game in games):
            self.false_advice.append((event.advice.action, event.advice.cell))
        elif isinstance(event, Judged):
            judgement = event.judgement
            if judgement.kind != "wrong_flag" and judgement.cell not in mines:
                self.false_advice.append(("fatal", judgement.cell))
        elif isinstance(event, GameEnded) and event.result != "stopped":
            if event.result not in [game.result for game in games]:
                self.false_results.append(event.result)
        elif isinstance(event, Moved) and event.move.actor == "bot" and not event.move.guess:
            move, mines = event.move, desktop.clicked_game.mines or ()
            if (move.action == "flag") != (move.cell in mines) and move.action != "unflag":
                self.unforced.append((move.action, move.cell))


def _holds(advice, game):
    if advice.basis == "first_click":  # one may be on its way, or hidden by a pause
        return game.mines is None or game.opened_at_once or game.position[advice.cell] == "0"
    mines, analysis = game.mines or set(), advice.analysis
    return analysis.mines <= mines and analysis.safe.isdisjoint(mines)


def _act(desktop, rng):
    """One thing that a player does. They mostly know where the mines are."""
    game, position = desktop.game, desktop.game.position
    mines, covered = game.mines or set(), list(position.cells("H"))
    near = [cell for cell in covered if position.around(cell, "012345678")] or covered
    chords = [
        cell
        for cell in position.cells("12345678")
        if position.around(cell, "H") and len(position.around(cell, "F")) == int(position[cell])
    ]
    choices = [
        (8, [cell for cell in near if cell not in mines], "primary"),
        (4, [cell for cell in near if cell in mines], "secondary"),
        (6, chords, "primary"),
        (0.8, [cell for cell in near if cell not in mines and mines], "secondary"),  # a wrong flag
        (0.6, list(position.cells("F?")), "secondary"),
        (0.5, near, "primary"),  # a guess
        (0.6, list(position.cells("012345678")), "primary"),  # for nothing
        (2, covered, None),  # only the pointer
        (5, [None], rng.choice(["F8", "F8", "F8", "F6", "F4"])),
    ]
    choices = [choice for choice in choices if choice[1]]
    ((_, cells, how),) = rng.choices(choices, [weight for weight, *_ in choices])
    if (cell := rng.choice(cells)) is None:
        desktop.presses.append(how)
        desktop.requests += 1
    elif desktop.window_at(point := desktop.centre(cell)) == GAME:
        desktop.at = point
        if how:
            desktop.click_by_person(point, how)


def run(fault, seed):
    rng = random.Random(f"assist {fault.__name__} {seed}")
    desktop = SharedDesktop(fault, rng)
    log, due, acts = Judge(desktop), rng.randint(1, 6), 0

    def go_on():
        nonlocal acts
        game = desktop.game
        game.opened_at_once = False
        if acts >= due and not desktop.has_struck and not game.result and desktop.past:
            desktop.has_struck = True
            fault(desktop, rng)
        elif desktop.is_playable:
            acts += 1
            game.opened_at_once = game.mines is None
            _act(desktop, rng)
        elif game.mines is None or not game.result:
            # Keys are pressed at a hidden board too.
            desktop.presses += ["F8"] * (rng.random() < 0.1)
            desktop.requests += 1
        if game.result or acts > 80:
            desktop.later(0.3, lambda: finish(0))
        else:
            desktop.later(rng.choice([0.06, 0.15, 0.3, 0.5]), go_on)

    def finish(waits):
        if log.results[-1:] in (["won"], ["lost"]) or not desktop.game.result or waits > 40:
            desktop.stop_key = "F9"
        else:
            desktop.close_dialog() if waits == 2 else None
            desktop.later(0.5, lambda: finish(waits + 1))

    desktop.later(0.3, go_on)
    profiles = [] if seed % 4 == 3 else practice()
    options = Options(rule=Rule.OPENING, consent=True, flags=rng.random() < 0.8)
    session.assist(desktop, profiles, options, Settings(has_overlay=seed % 4 == 1), log)
    is_missed = desktop.game.result and desktop.game.result not in log.results[-1:]
    reason = log.outcomes[-1].stop_reason if log.outcomes else None
    missed = (
        f"the result was missed: {reason}"
        if is_missed and reason not in faults.FAULTS[fault]
        else None
    )
    return Verdict(desktop.strays, log.unforced, log.false_results, log.false_advice, missed)
