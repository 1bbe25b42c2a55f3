"""The reader on generated skins, and on screenshots that were saved in other ways."""

import io
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import cv2
from PIL import Image

from sweepbot.errors import Refused
from sweepbot.recordings.checking import compare
from sweepbot.solver.processes import process_pool
from sweepbot.vision.reader import read_frame, read_image
from tests.vision.disguises import DISGUISES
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
    with process_pool() as pool:
        outcomes = dict(zip(SEEDS, pool.map(outcome_of, SEEDS, chunksize=10), strict=True))
    print(f"  {dict(Counter(outcomes.values()))}")
    misread = [seed for seed, outcome in outcomes.items() if outcome == "misread"]
    assert not misread, f"misread seeds: {misread}"


def outcome_in_disguise(file, disguise):
    cv2.setNumThreads(1)
    plain = read_image(file).position
    try:
        seen = read_image(io.BytesIO(DISGUISES[disguise](Image.open(file).convert("RGB")))).position
    except Refused:
        return "refused"
    if seen == plain:
        return "the same"
    return "no total" if seen == replace(plain, total=None) else "misread"


def disguises():
    files = sorted((Path(__file__).parents[1] / "fixtures").glob("*/*/*.png"))
    cases = list(product(files, DISGUISES))
    with process_pool() as pool:
        outcomes = list(pool.map(outcome_in_disguise, *zip(*cases, strict=True), chunksize=7))
    for (file, disguise), outcome in zip(cases, outcomes, strict=True):
        if outcome != "the same":
            print(f"  {'/'.join(file.parts[-3:])}, {disguise}: {outcome}")
    print(f"  {len(files)} screenshots: {dict(Counter(outcomes))}")
    assert "misread" not in outcomes
