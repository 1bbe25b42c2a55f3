"""Stray inputs and unforced losses under each fault, simulated and on real clients."""

import os
import statistics
import tempfile
import time
from functools import partial
from itertools import product
from unittest.mock import patch

import cv2

from benchmarks.games import new_stage
from sweepbot.control.options import Options
from sweepbot.control.play import session
from sweepbot.desktop.systems import open_desktop
from sweepbot.profiles.library import load_library
from sweepbot.solver.processes import process_pool
from tests.control.faults import FAULTS, Verdict, new_game, run
from tests.control.simulation import Log
from tests.live import faults as real

SEEDS = range(3000, 3100)
LIVE_GAMES = 5


def _prepare(home):
    os.environ["SWEEPBOT_HOME"] = home
    cv2.setNumThreads(1)


def _judge(fault, seed):
    try:
        return run(fault, seed)
    except AssertionError as stall:
        return Verdict([], [], [], str(stall))


def simulated():
    games = list(product(FAULTS, SEEDS))
    with (
        tempfile.TemporaryDirectory() as home,
        process_pool(prepare=partial(_prepare, home)) as pool,
    ):
        verdicts = list(pool.map(_judge, *zip(*games, strict=True), chunksize=10))
    for (fault, seed), verdict in zip(games, verdicts, strict=True):
        if any(verdict):
            print(f"  {fault.__name__}, seed {seed}: {verdict}")
    strays, unforced, false, early = (sum(map(bool, kind)) for kind in zip(*verdicts, strict=True))
    print(
        f"  {len(games)} games with {len(FAULTS)} faults: {strays} with a stray input, "
        f"{unforced} with an unforced loss, {false} with a false result, {early} given up early"
    )
    assert not strays + unforced + false
    # An unverified grid gets one click, and a new game can wipe that out before it is seen.
    stops = {(f, v.early_stop) for (f, _), v in zip(games, verdicts, strict=True) if v.early_stop}
    assert stops <= {(new_game, "not_minesweeper")}


def live():
    """At full speed, so a fault can strike in the gap between a check and its click."""
    for trial, fault in [(real.on_sgt_mines, f) for f in real.FAULTS] + [
        (real.on_a_page, f) for f in real.PAGE_FAULTS
    ]:
        flaws = []
        for seed in range(LIVE_GAMES):
            with new_stage() as stage:
                try:
                    trial(stage, fault, seed, in_full_flight=True)
                except AssertionError as flaw:
                    flaws.append(str(flaw)[:300])
        print(f"  {fault.__name__:14}{LIVE_GAMES - len(flaws)} of {LIVE_GAMES} {flaws}", flush=True)
        assert not flaws or fault in (*real.IN_THE_GAP, *real.PAGE_FAULTS)


def gap():
    """From the start of each last check until its click has been sent, in five Expert games."""
    began, gaps = {}, {"capture": [], "survey": []}

    def timed(name, method):
        def call(*arguments):
            began[name] = time.perf_counter()
            result = method(*arguments)
            for check in gaps if name == "click" else ():
                gaps[check].append(1e3 * (time.perf_counter() - began[check]))
            return result

        return call

    with new_stage() as stage, patch.dict(os.environ, DISPLAY=stage.display):
        stage.launch("sgt-mines", "expert")
        with open_desktop() as desktop:
            for name in (*gaps, "click"):
                setattr(desktop, name, timed(name, getattr(desktop, name)))
            session.play(desktop, load_library().profiles.values(), Options(games=5), Log())
    for check, times in gaps.items():
        middle, rare = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"  {check}: median {middle:.1f} ms, and {rare:.1f} ms for one click in 100")
