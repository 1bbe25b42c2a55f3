"""`calibrate NAME`: plays the client on the screen a little, and saves what it learns."""

from dataclasses import replace

from ..desktop.interface import Desktop
from ..errors import Refused
from ..game.position import COVERED, FLAG, Position, Result
from ..profiles.profile import Pace, Profile
from ..profiles.saving import drafting
from ..solver.analysis import Analysis
from ..vision.cells.cutting import samples_of
from ..vision.reading import Reading
from .first_clicks import ZEROS_IN_A_ROW, infer_rule
from .lessons import Lessons, ask_about_look
from .moves import Batch
from .options import Options
from .outcomes import Disturbed, Listener
from .person import Prompt
from .playing import Player
from .privacy import Capture
from .restarting import Restarter
from .seat import Seat
from .showing import learn_new_game
from .thinking import Thinker

MOST_GAMES = 12  # in which to see both a win and a loss


class _Pupil(Thinker):
    """Keeps each look that it meets, asks about those it cannot name, and can lose on purpose."""

    def __init__(self, seat: Seat, lessons: Lessons, must_lose: bool) -> None:
        super().__init__(seat)
        self._lessons, self._must_lose = lessons, must_lose

    @property
    def is_observing(self) -> bool:
        return True

    def observe(self, frame: Capture, reading: Reading) -> None:
        seat, reader = self._seat, self._seat.table.reader
        picture = seat.table.picture(frame)
        if reading.doubtful and (answer := ask_about_look(seat.person.ask, picture, reading)):
            reader.learn(frame, [answer[0]], answer[1])
            seat.desktop.focus(seat.table.window)
            raise Disturbed
        if not reading.doubtful and not any(c.overlap(reading.box).area for c in frame.covers):
            self._lessons.samples += samples_of(picture.frame, reading.grid, reading.position)
        if not reader.counter.learned and reading.position.count(FLAG) < 12:
            reader.read_total(frame, reading)  # only a change shows which number is the counter
        super().observe(frame, reading)

    def decide(self, frame: Capture, reading: Reading) -> tuple[Analysis, Batch | None]:
        analysis, batch = super().decide(frame, reading)
        mines = [cell for cell in sorted(analysis.mines) if reading.position[cell] == COVERED]
        if self._must_lose and mines:
            return replace(analysis, safe=frozenset()), Batch("open", mines[:1], is_guess=True)
        return analysis, batch


def calibrate(
    name: str, desktop: Desktop, options: Options, listener: Listener, prompt: Prompt
) -> Lessons:
    listener.say("Calibrating wins a game and loses a few on purpose, which the client may count.")
    seat, lessons = Seat(desktop, (), options, listener, prompt), Lessons(Profile(name))
    _see_both_endings(seat, lessons)
    lessons.profile = replace(
        lessons.profile,
        needs_flags=True,  # it costs a client that needs none only a few clicks
        counter=seat.table.reader.counter.learned,
        pace=Pace(round(seat.watcher.pacer.settle, 2), after_game=1.0),
    )
    with drafting(name) as draft:
        seat.table.adopt(lessons.write(draft))
        if seat.table.profile.name != name:
            raise Refused("The board does not match its own templates, so no profile was saved.")
        _try_first_clicks(seat, lessons)
        lessons.profile = replace(lessons.profile, rule=infer_rule(seat.first_clicks))
        lessons.write(draft)
    return lessons


def _see_both_endings(seat: Seat, lessons: Lessons) -> None:
    if (found := seat.table.first_reading.position).result:
        Restarter(seat).start_next_game(found)
    seen: set[Result] = set()
    for _ in range(MOST_GAMES):
        result, finished = _play(seat, lessons, must_lose="won" in seen)
        if result and result not in seen:
            learn_new_game(seat, lessons, result, finished)
            seen.add(result)
        else:
            Restarter(seat).start_next_game(finished)
        if len(seen) == 2:
            return


def _try_first_clicks(seat: Seat, lessons: Lessons) -> None:
    """Short games, until a number under the first click, or a run of 0s, shows the rule."""
    restarter = Restarter(seat)
    for _ in range(ZEROS_IN_A_ROW - len(seat.first_clicks)):
        if not lessons.profile.new_game or set(seat.first_clicks) != {"0"}:
            return
        result, finished = _play(seat, lessons, must_lose=True)
        restarter.close_dialogs(result)
        restarter.start_next_game(finished)


def _play(seat: Seat, lessons: Lessons, must_lose: bool) -> tuple[Result | None, Position]:
    player = Player(seat, _Pupil(seat, lessons, must_lose))
    return player.play(), player.reading.position
