"""Benchmarks. The machines are noisy, so each ratio comes from one run."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from sweepbot import Position, analyze
from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.vision.board import BoardReader
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame
from tests.shots import shot

ROOT = Path(__file__).parents[1]


def median_seconds(action, times=7):
    action()
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        action()
        taken.append(time.perf_counter() - started)
    return statistics.median(taken)


def median_analysis():
    lines = (ROOT / "tests" / "data" / "positions.jsonl").read_text().splitlines()
    positions = [Position.parse(json.loads(line)["position"]) for line in lines]
    expert = [position for position in positions if position.size == "30x16x99"]
    return statistics.median(
        median_seconds(lambda p=p: analyze(p, strategy="safest"), 3) for p in expert
    )


def in_new_process(code, **env):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | env, capture_output=True, check=True).stdout


def solver():
    code = "from benchmarks.speed import median_analysis; print(median_analysis())"
    compiled, plain = (float(in_new_process(code, NUMBA_DISABLE_JIT=off)) for off in "01")
    print(f"  analysis: {1e3 * compiled:.2f} ms, {plain / compiled:.0f} times faster than plain")
    with tempfile.TemporaryDirectory() as cache:
        for when in ("first", "second"):
            started = time.perf_counter()
            in_new_process("import sweepbot.solver.warming as a; a.warm_up()", XDG_CACHE_HOME=cache)
            print(f"  the solver's {when} start: {time.perf_counter() - started:.1f} s")


def on_a_screen(image, width, height):
    screen = np.full((height, width, 3), 60, np.uint8)
    screen[100 : 100 + len(image), 300 : 300 + image.shape[1]] = image
    return Frame(screen)


def frames(client, skin):
    """A first full-HD frame, and a later one in which three cells have changed."""
    frame = on_a_screen(load_image(shot(f"{client}/{skin}")), 1920, 1080)
    for profiles in (load_library().profiles.values(), ()):
        first = median_seconds(lambda profiles=profiles: read_frame(frame, profiles))
        reader = BoardReader(read_frame(frame, profiles).grid, profiles)
        position = reader.read_cells(frame).position
        changed = Frame(frame.pixels.copy())
        for cell, like in zip(position.cells("H"), list(position.cells("F"))[:3], strict=False):
            old, new = (changed.crop(reader.grid.cell_box(c)).pixels for c in (cell, like))
            rows, columns = np.minimum(old.shape[:2], new.shape[:2])
            old[:rows, :columns] = new[:rows, :columns]
        started = time.perf_counter()
        reader.read_cells(changed)
        later = time.perf_counter() - started
        steady = median_seconds(lambda reader=reader, changed=changed: reader.read_cells(changed))
        print(
            f"  {client}, {'known' if profiles else 'unknown'}: first {1e3 * first:.0f} ms, "
            f"changed {1e3 * later:.1f} ms ({first / later:.0f} times faster), "
            f"no new look {1e3 * steady:.1f} ms"
        )


def growth():
    image = load_image(shot("sgt-mines"))
    for scale in (1, 2, 4):
        frame = on_a_screen(image, 1920 * scale, 1080 * scale)
        seconds = median_seconds(lambda frame=frame: read_frame(frame, ()), 3)
        tracemalloc.start()
        read_frame(frame, ())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"  {scale**2:2} times full HD: {seconds:.2f} s, {peak / 1e6:.0f} MB")


def benchmarks():
    solver()
    frames("sgt-mines", "default")
    frames("gnome-mines", "bgcolors")
    frames("kmines", "default")
    growth()
