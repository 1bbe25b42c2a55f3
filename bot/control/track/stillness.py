"""When a picture has held still for long enough to be judged."""

import math

from .client import Client

# In seconds.
SECOND_LOOK = 0.25  # a picture that makes no sense may only be half drawn
RESTLESS = 2.0  # a board that never holds still is judged all the same


class Stillness:
    def __init__(self, client: Client, now: float) -> None:
        self._client = client
        self.due = math.inf  # when the picture is to be judged
        self.stirred = self.changed = now  # its first and its last change since that was done
        self._looked = self._input_at = now
        self._restless_at = -math.inf

    def saw(self, now: float, has_changed: bool, is_clients_own: bool) -> None:
        """After each look. The pauses in the client's own drawing show how long to wait."""
        if has_changed:
            if is_clients_own and self.changed > self._input_at:
                self._client.pace.saw_pause(self._looked - self.changed)
            self.stir(now)
        self._looked = now

    def stir(self, now: float) -> None:
        if self.due == math.inf:
            self.stirred = now
        self.changed, self.due = now, now + self._client.pace.settle

    def saw_input(self, now: float) -> None:
        self.stir(now)
        self.stirred = self._input_at = now

    def take_turn(self, now: float) -> bool:
        """Whether to judge the picture now. Until it is stirred, or given a time, it is not due."""
        if self.changed - self.stirred >= RESTLESS:
            self.stirred = self._restless_at = now
        elif now < self.due:
            return False
        self.due = math.inf
        return True

    def is_final(self, now: float) -> bool:
        """Whether a longer wait would bring nothing."""
        return now >= self.changed + SECOND_LOOK or now == self._restless_at

    def is_stirred(self, now: float) -> bool:
        """Whether a change has yet to be judged for good."""
        return self.due < math.inf and not self.is_final(now)

    def is_restless(self, now: float) -> bool:
        return now - self._restless_at < RESTLESS / 2
