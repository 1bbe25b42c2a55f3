"""Stray inputs and unforced losses under each fault, simulated and on real clients."""

import os
import statistics
import tempfile
import time
import zlib
from functools import partial
from itertools import islice
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.games import new_stage
from sweepbot.control.options import Options
from sweepbot.control.play import session
from sweepbot.desktop.systems import open_desktop
from sweepbot.profiles.library import load_library
from sweepbot.solver.processes import process_pool
from sweepbot.vision import reader
from sweepbot.vision.counter import reader as counter
from tests.control.assist import faults as assisted
from tests.control.faults import FAULTS, Verdict, run
from tests.control.simulation import Log
from tests.live import faults as real

FIRST_SEED = int(os.environ.get("FIRST_SEED", 110_000))
LIVE_GAMES = 5


def _prepare(home):
    """Most games begin with the same few pictures, so what the networks make of one is kept."""
    os.environ["SWEEPBOT_HOME"] = home
    cv2.setNumThreads(1)
    for module, name in ((reader, "find_grids"), (counter, "_words_in")):
        setattr(module, name, _remembering(getattr(module, name)))


def _remembering(function):
    known = {}

    def call(frame, *more):
        key = zlib.crc32(np.ascontiguousarray(frame.pixels)), frame.box, more
        if key not in known:
            known[key] = function(frame, *more)
        return known[key]

    return call


def _judge(harness, fault, seed):
    try:
        return harness(fault, seed)
    except AssertionError as stall:
        return Verdict([], [], [], [], str(stall))


def _run_games(title, harness, faults, count):
    games = list(islice(((f, s) for s in range(FIRST_SEED, 2**31) for f in faults), count))
    with (
        tempfile.TemporaryDirectory() as home,
        process_pool(prepare=partial(_prepare, home)) as pool,
    ):
        judged = pool.map(partial(_judge, harness), *zip(*games, strict=True), chunksize=20)
        verdicts = []
        for (fault, seed), verdict in zip(games, judged, strict=True):
            verdicts.append(verdict)
            if any(verdict):
                print(f"  {fault.__name__}, seed {seed}: {verdict}", flush=True)
    *flaws, early = (sum(map(bool, kind)) for kind in zip(*verdicts, strict=True))
    print(
        f"  {title}, {count} games with {len(faults)} faults: {flaws[0]} with a stray input, "
        f"{flaws[1]} with an unforced loss, {flaws[2]} with a false result, "
        f"{flaws[3]} with false advice; {early} not followed to the end"
    )
    assert not any(flaws)


def simulated(count=10_000):
    _run_games("play", run, FAULTS, count)


def simulated_assist(count=5_000):
    _run_games("assist", assisted.run, assisted.FAULTS, count)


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
