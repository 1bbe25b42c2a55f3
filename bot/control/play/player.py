"""Plays one game: a loop over what the tracker says."""

import math
from collections import Counter, deque

import numpy as np

from ...errors import BadStrategy
from ...events import Notice, StopCause, Stopped, WaitCause
from ...game.position import FLAG
from ...game.transitions import Click
from ...solver.analysis import Analysis, with_users_move
from ...solver.reasons.advice import is_free_click, risk
from ...vision.cells.looks import board_pixels
from ..channel import IDLE_POLL, POLL, Channel, Stop
from ..options import Options
from ..track.clicker import Clicker
from ..track.ending import LONGEST_PAUSE
from ..track.tracker import Tracker
from ..window.evidence import keep_last_frames
from ..window.inputs import Inputs
from ..window.popups import Popups
from .planning import Plan, no_plan, plan_game, to_open

MOST_TRIES, MOST_WAITS = 3, 3  # of one click on one position: at once, and then after a wait each

# In seconds.
QUIET_WAIT = 1.0  # a dialog that is just opening or closing is not worth a message
FREEZE = 8.0  # for which a client that does not answer is left alone
NOT_MINESWEEPER_AFTER = LONGEST_PAUSE + 1
UNREADABLE_AFTER = 30.0  # unless the person may have hidden the board


class Player:
    """Where it may, it sprints: it chooses the next clicks while the client is still drawing."""

    keeps_last_flag = False  # until no safe cell is left

    def __init__(
        self, channel: Channel, inputs: Inputs, tracker: Tracker, options: Options
    ) -> None:
        self._channel, self._inputs, self._tracker, self._options = (
            channel,
            inputs,
            tracker,
            options,
        )
        self._desktop, self._clicker = tracker.window.desktop, Clicker(tracker, inputs)
        self._popups = Popups(channel, inputs, tracker.window)
        self._sprints = not (options.delay or options.keeps_frames or options.strategy.function)
        self._plan, self._is_plan_new = no_plan(), False
        self._tries: Counter[tuple[object, Click]] = Counter()
        self._wants_flags = options.flags and tracker.client.takes_flags
        self._held_up_since: float | None = None

    def play(self, may_restart: bool = True) -> None:
        """From the phase `new_game` until the game is over, or another is dealt. Raises Stop."""
        tracker = self._tracker
        self._clicker.park()
        tracker.begin_game()
        try:
            while not tracker.game.is_over:
                self._take_turn()
            if tracker.game.stop_reason == "abandoned" and not may_restart:
                tracker.game.stop_reason = "unclear_result"
        except Stop as stop:
            tracker.ending.give_up(stop.event.reason)
            raise
        finally:
            self._sum_up()

    def choose(self) -> Plan:
        """For the game's last position. A guess waits until all else has been seen."""
        tracker, options, game = self._tracker, self._options, self._tracker.game
        position, analysis = game.reading.position, self._analysis()
        if self._wants_flags and not tracker.client.takes_flags:
            self._wants_flags = False
            self._channel.send(Notice("plays_without_flags"))
        plan = plan_game(tracker, options.flags, self._sprints, self.keeps_last_flag)
        if any(plan := no_plan() if analysis.guess_basis == "user" else plan):
            return plan
        is_sure = tracker.phase == "settled" or (position.total and not tracker.watch.changes)
        if not is_sure or tracker.clicks.awaited or game.stakes.is_cleared:
            return plan
        if not (guess := analysis.guess):
            cell = min(position.doubtful, default=(0, 0))
            raise self._unreadable(f"The cell at {cell} could not be read.")
        if not (options.guess or guess in analysis.safe or is_free_click(position, game.rule)):
            cause: StopCause = "users_guess" if analysis.guess_basis == "user" else "forced_guess"
            raise Stop(Stopped(cause, guess=(guess, risk(analysis, guess))))
        return Plan(deque([to_open(position, guess)]), deque())

    def _analysis(self) -> Analysis:
        game = self._tracker.game
        try:
            return with_users_move(game.analysis, game.reading.position, self._options.strategy)
        except BadStrategy as error:
            raise Stop(Stopped("bad_strategy", str(error))) from None

    def _take_turn(self) -> None:
        tracker = self._tracker
        if self._send(self._plan.telling):
            return
        readings, phase = tracker.readings, tracker.poll()
        if tracker.game.is_over:
            return
        if phase == "hidden":
            self._plan = no_plan()
            self._give_way()
            self._wait_out()
        elif self._has_cause_to_think(tracker.readings != readings):
            self._plan, self._is_plan_new = self.choose(), True
            if not any(self._plan):
                self._idle()
        elif not self._send(self._plan.spare, has_looked=True):
            self._idle()

    def _has_cause_to_think(self, has_read: bool) -> bool:
        tracker, game, last = self._tracker, self._tracker.game, self._tracker.clicks.last
        if tracker.phase == "settled":
            self._check_first_click()
            return has_read or not any(self._plan)
        if not (self._sprints and last and game.news and tracker.client.is_verified):
            return False
        is_all_seen = not (tracker.clicks.awaited or tracker.watch.changes)
        if last.is_trial or (last.may_end and not (is_all_seen and game.reading.position.total)):
            return False
        is_news = bool(game.news - {FLAG}) or (is_all_seen and not any(self._plan))
        is_due = is_news and not self._plan.telling and tracker.clicks.was_left_alone
        if not is_due or not tracker.think():
            return False
        if game.stakes.is_cleared and tracker.client.is_stranger:
            self._plan = no_plan()  # it may be about to show that it needs no more flags
            return False
        return True

    def _send(self, queue: deque[Click], has_looked: bool = False) -> bool:
        """Whether the next of these was sent, or found needless."""
        tracker, last = self._tracker, self._tracker.clicks.last
        if not queue or (last and self._desktop.now() < last.time + self._options.delay):
            return False
        click = queue[0]
        tried = tracker.game.reading.position.rows, click
        is_in_vain = self._is_plan_new and self._tries[tried] >= MOST_TRIES
        if is_in_vain and click.action == "flag":  # its mark may be one that we cannot name
            tracker.client.saw_flags_ignored(is_cleared=False)
        if is_in_vain and (click.action == "flag" or self._has_thawed(tried)):
            self._plan = no_plan()
            return False
        outcome = self._clicker.click(click, has_looked)
        if outcome == "refused":
            self._plan = no_plan()
            self._wait_for_window()
        elif outcome != "later":
            queue.popleft()
        if outcome in ("sent", "last"):
            self._tries[tried] += self._is_plan_new
            self._is_plan_new, self._held_up_since = False, None
        if outcome == "last":
            self._plan = no_plan()
        return outcome in ("sent", "needless")

    def _has_thawed(self, tried: tuple[object, Click]) -> bool:
        """Gives a frozen client time. Clicks that it has kept may cancel out, so we try anew."""
        if self._tries[tried] >= MOST_TRIES + MOST_WAITS:
            raise Stop(Stopped("no_answer"))
        self._channel.wait_for("no_answer")
        for _ in self._channel.polling(FREEZE, every=0.05):
            self._give_way()
            if self._tracker.poll() != "settled":
                self._tries[tried] += 1
                return True
        return False

    def _give_way(self) -> None:
        if self._inputs.give_way():
            self._plan = no_plan()
            self._tracker.interrupt()

    def _idle(self) -> None:
        """A hovered cell may have a look of its own."""
        self._give_way()
        tracker, last = self._tracker, self._tracker.clicks.last
        is_quick = self._sprints and tracker.clicks.awaited
        if last and not any(self._plan):
            is_slow = self._desktop.now() > last.time + tracker.client.pace.settle / 2
            if is_slow or not is_quick or tracker.watch.changes.get(last.click.cell) == "":
                self._clicker.park()
        self._desktop.sleep(tracker.client.pace.between_looks if is_quick else POLL / 2)

    def _wait_for_window(self) -> None:
        """A click was not sent. If the board is in view, it may be the focus that is missing."""
        self._give_way()
        self._tracker.unsettle()
        if not self._tracker.window.has_focus():
            self._hold_still("other_window")
        self._desktop.sleep(4 * POLL)

    def _wait_out(self) -> None:
        tracker, client, last = self._tracker, self._tracker.client, self._tracker.clicks.last
        hiding = tracker.hiding
        assert hiding
        is_answer = last and tracker.clicks.was_left_alone and hiding.since - last.time < 1
        if tracker.has_opened_menu():
            self._popups.close_menu()
            tracker.unsettle()
        elif last and is_answer and last.may_end and hiding.obstacle == "dialog":
            self._popups.close_dialog(client.profile)
        if not hiding.obstacle:
            self._clicker.park()
            self._give_up_in_time(self._desktop.now() - hiding.since, str(hiding.refusal))
        self._hold_still(hiding.cause, str(hiding.refusal or ""))
        self._desktop.sleep(2 * POLL if tracker.is_busy else IDLE_POLL)

    def _hold_still(self, cause: WaitCause, refusal: str = "") -> None:
        now = self._desktop.now()
        self._held_up_since = min(self._held_up_since or math.inf, now)
        if now > self._held_up_since + QUIET_WAIT:
            self._channel.wait_for(cause, refusal)

    def _give_up_in_time(self, seconds: float, refusal: str) -> None:
        tracker = self._tracker
        if not (tracker.clicks.was_left_alone and tracker.window.has_focus()):
            tracker.interrupt()
        elif (
            not tracker.client.is_verified
            and tracker.clicks.last
            and seconds > NOT_MINESWEEPER_AFTER
        ):
            raise Stop(Stopped("not_minesweeper", saved=tracker.window.keep_evidence()))
        elif seconds > UNREADABLE_AFTER:
            raise self._unreadable(refusal)

    def _check_first_click(self) -> None:
        """A grid that we could not verify gets a second click only if it missed the first."""
        tracker, last, grid = self._tracker, self._tracker.clicks.last, self._tracker.window.grid
        if not last or tracker.client.is_verified:
            return
        before, now = tracker.game.recent[0].picture, tracker.watch.believed
        if last.is_retry or not np.array_equal(board_pixels(before, grid), board_pixels(now, grid)):
            raise Stop(Stopped("not_minesweeper", saved=tracker.window.keep_evidence()))

    def _unreadable(self, refusal: str) -> Stop:
        return Stop(Stopped("unreadable", refusal, self._tracker.window.keep_evidence()))

    def _sum_up(self) -> None:
        game = self._tracker.game
        fatal = game.record.fatal_move()
        if fatal and not fatal.guess and game.record.positions[fatal.frame].state != "fresh":
            self._channel.send(Notice("safe_cell_exploded", saved=keep_last_frames(game.recent)))
        game.report()
