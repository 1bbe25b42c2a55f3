"""The reader on generated skins."""

import multiprocessing
from collections import Counter
from functools import cache
from pathlib import Path

import cv2

from sweepbot.errors import Refused
from sweepbot.recordings.checking import compare
from sweepbot.vision.reader import read_frame
from tests.vision.skins import generate

SEEDS = range(100_000, 102_000)  # the reader is tuned on seeds below these
UNSEEN_FONTS = """
    Carlito-Regular Carlito-Bold Inter-Regular Inter-Bold Hack-Regular Hack-Bold Karla-Bold
    Cabin-Bold Comfortaa-Bold Go-Regular Go-Bold FreeSerifBold P052-Bold
"""
SEEN_FONTS = "DejaVuSans-Bold DejaVuSansMono NimbusSans-Bold"


@cache
def fonts():
    files = {file.stem: str(file) for file in sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))}
    return None, *(files[name] for name in f"{UNSEEN_FONTS} {SEEN_FONTS}".split())


def outcome_of(seed):
    cv2.setNumThreads(1)
    frame, position, _ = generate(seed, fonts())
    try:
        return compare(read_frame(frame, ()).position, position).outcome
    except Refused:
        return "refused"


def generated_skins():
    with multiprocessing.get_context("spawn").Pool() as pool:
        outcomes = dict(zip(SEEDS, pool.map(outcome_of, SEEDS, 10), strict=True))
    print(f"  {dict(Counter(outcomes.values()))}")
    misread = [seed for seed, outcome in outcomes.items() if outcome == "misread"]
    assert not misread, f"misread seeds: {misread}"
