"""The worker that makes one run: it plays, assists, or checks this computer."""

import contextlib
import gc
import random
from dataclasses import replace

from ...control import runs
from ...control.assist.settings import Settings
from ...control.doctor import examine
from ...control.options import Options
from ...control.practice import Boards
from ...game.rules import LEVELS, Rule
from ...profiles.library import load_library
from ...solver.warming import warm_up
from ...vision.reader import Hints
from ..children import Channel
from ..messages import Compiling, Finding, Start
from ..preferences import SECONDS_BETWEEN_CLICKS
from .relay import Relay

PRACTICE_DELAY = 0.03  # or its game would be over before it was noticed


def serve(channel: Channel) -> None:
    warm_up(progress=lambda share: channel.send(Compiling(min(share, 0.99))))
    gc.freeze()  # a sweep over numba's objects would halt a game for some 40 ms
    channel.send(Compiling(1.0))
    if not isinstance(request := channel.inbox.get(), Start):
        return
    if request.kind == "check":
        _check(channel)
    else:
        with contextlib.closing(Relay(channel)) as relay:
            runs.run(job_for(request), relay)


def job_for(request: Start) -> runs.Job:
    wishes, hints = request.preferences, Hints(request.region, request.size)
    job: runs.Play | runs.Assist
    if request.kind == "assist":
        flags = wishes.flags and not wishes.hints_only
        options = Options(hints=hints, flags=flags, own_pid=request.window_pid)
        kind = runs.Watch if request.only_watches else runs.Assist
        job = kind(options, Settings(hints_only=wishes.hints_only))
    else:
        delay = max(SECONDS_BETWEEN_CLICKS[wishes.speed], PRACTICE_DELAY * request.is_practice)
        job = runs.Play(
            Options(
                games=wishes.games,
                hints=hints,
                delay=delay,
                flags=wishes.flags,
                guess=not wishes.stop_at_guess,
                own_pid=request.window_pid,
            )
        )
    job = replace(job, keeps_history=wishes.keeps_history)
    if not request.is_practice:
        return job
    boards = Boards(LEVELS["intermediate"], Rule.OPENING, random.randrange(10**6), solvable=True)
    return runs.Demo(boards, job)


def _check(channel: Channel) -> None:
    for finding in examine(load_library().profiles["practice"]):
        channel.send(Finding(*finding))
        if channel.received():  # which can only be a request to stop
            return
