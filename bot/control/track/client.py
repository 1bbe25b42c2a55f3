"""What is known of the client: what its profile says, and what play has shown since."""

from dataclasses import replace
from typing import Literal

from ...game.position import NUMBERS
from ...game.rules import Rule
from ...profiles.profile import Pace, Profile
from ...vision.cells.cutting import Sample
from .results import EndingPictures

# A corner is a 0 in two Beginner games out of three by chance, so it takes a run to be sure. Being
# wrong costs little: the next number at the first click puts it right.
ZEROS_IN_A_ROW = 8
MOST_SAMPLES = 400
MOST_IGNORED_FLAGS = 2
POINTER_TRIALS = 3  # a game that polls the pointer may pass one by luck

# All in seconds.
QUICKEST_SETTLE, SLOWEST_SETTLE = 0.04, 0.5
LEAST_PATIENCE, MOST_PATIENCE = 0.5, 2.0  # with a click that does not show
AFTER_CLICK = 0.25  # for a game that reads the pointer some frames after a click
HOLD = 0.08  # outlasts a slow frame, and is no long press

ChordButton = Literal["primary", "middle"]


def infer_rule(shown: list[str]) -> Rule:
    """`shown` has the symbol under each first click."""
    if any(symbol not in NUMBERS for symbol in shown):
        return Rule.UNSAFE
    return Rule.OPENING if set(shown) == {"0"} and len(shown) >= ZEROS_IN_A_ROW else Rule.CLASSIC


class LearnedPace:
    """How the client must be clicked, and how long it takes to draw. A profile's word stands."""

    def __init__(self, profile: Profile) -> None:
        self._stated, self._is_stranger = profile.pace, not profile.name
        self.settle = profile.pace.settle
        self._longest_pause = 0.0
        self._answer = MOST_PATIENCE  # about the longest of late, from a click until it showed
        self._quickest = MOST_PATIENCE
        self._trials_left = POINTER_TRIALS * self._is_stranger
        self._polls_pointer = False
        self._answered = self._unanswered = 0  # clicks that were not held down

    @property
    def patience(self) -> float:
        return min(MOST_PATIENCE, max(LEAST_PATIENCE, 6 * self._answer))

    @property
    def trial_patience(self) -> float:
        """With a click that is not expected to work, and does no harm if it shows late."""
        return min(self.patience, 2.5 * self._answer + self.settle)

    @property
    def between_looks(self) -> float:
        """While clicks are under way. Looking more often would only slow the client down."""
        return min(0.003, self._quickest / 5)

    @property
    def after_click(self) -> float:
        return AFTER_CLICK if self._polls_pointer or self._trials_left else self._stated.after_click

    @property
    def pointer_trials(self) -> int:
        """That are still to be passed."""
        return 0 if self._polls_pointer or self._needs_hold else self._trials_left

    @property
    def _needs_hold(self) -> bool:
        return self._unanswered > 2 * self._answered + 1

    def hold(self, is_retry: bool) -> float:
        """Only for a game that misses quick clicks, as one does that looks once in a frame."""
        if self._is_stranger and (self._needs_hold or (is_retry and not self._answered)):
            return HOLD
        return self._stated.hold

    def saw_answer(self, seconds: float, was_held: bool) -> None:
        is_first = self._answer == MOST_PATIENCE
        self._answer = seconds if is_first else max(seconds, 0.8 * self._answer)
        self._quickest = min(self._quickest, seconds)
        self._answered += not was_held

    def saw_no_answer(self, was_held: bool, was_left_early: bool) -> None:
        """To a click that should have opened a cell."""
        if was_left_early and self._is_stranger:
            self._polls_pointer = self._trials_left > 0
            self._trials_left = POINTER_TRIALS
        elif not was_held:
            self._unanswered += 1

    def saw_trial_passed(self) -> None:
        """A click has opened its own cell, though the pointer left at once."""
        self._trials_left = max(0, self._trials_left - 1)

    def saw_pause(self, seconds: float) -> None:
        """The picture held still for so long, and then changed with no new input."""
        if seconds < SLOWEST_SETTLE:
            self._longest_pause = max(self._longest_pause, seconds)

    def saw_settled(self) -> None:
        """An animation pauses between its frames; the wait must outlast the longest pause."""
        least = QUICKEST_SETTLE if self._is_stranger else self._stated.settle
        self.settle = max(least, min(SLOWEST_SETTLE, 1.5 * self._longest_pause))
        self._longest_pause *= 0.7

    def as_stated(self) -> Pace:
        hold = self.hold(is_retry=False)
        return Pace(round(self.settle, 2), 1.0, after_click=self.after_click, hold=hold)


class Client:
    def __init__(self, profile: Profile, rule: Rule | None, may_try_middle: bool) -> None:
        self._rule, self._may_try_middle = rule, may_try_middle
        self.is_verified = False  # to be Minesweeper
        self.first_clicks: list[str] = []  # the symbol that each one showed
        self.has_false_counter = False  # its total has turned out to be impossible
        self.endings = EndingPictures()
        self.samples: list[Sample] = []
        self.use(profile)

    def use(self, profile: Profile) -> None:
        self.profile, self.pace, self.chord = profile, LearnedPace(profile), profile.chord
        self.has_shown_flag = not self.is_stranger
        self.opens_menu = self.flags_change_numbers = False
        self._ignored_chords = 0
        self.ignored_flags = 0  # rounds of them in a row
        self.wins_by_flags = False  # on all the mines, with safe cells still covered
        self.has_won_without_flags = False
        self.flags_when_cleared = False  # it has gone on taking them with no safe cell left
        # In the order of their harmlessness on a number.
        buttons: list[ChordButton] = ["primary", "middle"] if self._may_try_middle else ["primary"]
        self._untried_chords = buttons if self.is_stranger else []

    @property
    def is_stranger(self) -> bool:
        return not self.profile.name

    @property
    def rule(self) -> Rule:
        return self._rule or (
            infer_rule(self.first_clicks) if self.is_stranger else self.profile.rule
        )

    @property
    def takes_flags(self) -> bool:
        is_harmful = self.profile.no_flags or self.opens_menu or self.flags_change_numbers
        return not is_harmful and self.ignored_flags < MOST_IGNORED_FLAGS

    @property
    def needs_flags(self) -> bool:
        return self.profile.needs_flags and self.takes_flags

    @property
    def chord_on_trial(self) -> ChordButton | None:
        """None until a failed chord could have no other cause."""
        is_ready = self.has_shown_flag and not self.pace.pointer_trials
        return self._untried_chords[0] if is_ready and self._untried_chords else None

    def saw_chord_tried(self, has_worked: bool) -> None:
        if self._untried_chords:
            tried = self._untried_chords.pop(0)
            if has_worked:
                self.chord, self._untried_chords = tried, []

    def saw_chord_ignored(self) -> None:
        """A trial may have seemed to work, for another cause."""
        self._ignored_chords += 1
        if self.is_stranger and self._ignored_chords > 1:
            self.chord = None

    def saw_mark(self, is_cleared: bool) -> None:
        """A right click has changed a cell's mark."""
        self.has_shown_flag, self.ignored_flags = True, 0
        self.flags_when_cleared |= is_cleared

    def saw_flags_ignored(self, is_cleared: bool) -> None:
        self.ignored_flags += 1
        is_over = is_cleared and self.has_shown_flag and not self.flags_when_cleared
        if is_over and self.ignored_flags >= MOST_IGNORED_FLAGS:
            self.profile = replace(self.profile, needs_flags=False)

    def saw_new_game(self) -> None:
        if self.has_shown_flag:  # then they had only run out
            self.ignored_flags = 0

    def keep(self, samples: list[Sample]) -> None:
        self.samples += samples[: MOST_SAMPLES - len(self.samples)]

    def as_profile(self) -> Profile:
        return replace(
            self.profile,
            needs_flags=self.profile.needs_flags and not self.has_won_without_flags,
            rule=infer_rule(self.first_clicks),
            chord=self.chord,
            pace=self.pace.as_stated(),
            no_flags=not self.takes_flags and (self.ignored_flags == 0 or not self.has_shown_flag),
        )
