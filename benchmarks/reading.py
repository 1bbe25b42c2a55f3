"""The reader on generated skins, and on screenshots that were cut, spoiled or saved otherwise."""

import contextlib
import io
import math
import os
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain, product
from pathlib import Path

import cv2
from PIL import Image

from sweepbot.errors import Refused
from sweepbot.frame import Frame
from sweepbot.labels.cases import labelled_images, mismatches
from sweepbot.profiles.library import load_library
from sweepbot.recordings.loading import load_label
from sweepbot.solver.processes import process_pool
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame, read_image
from tests.vision import spoiling
from tests.vision.disguises import DISGUISES
from tests.vision.skins import generate

FIXTURES = Path(__file__).parents[1] / "fixtures"
SEEDS = range(300_000, 302_000)  # the reader is tuned on seeds below these
FONTS = """
    Carlito-Regular Carlito-Bold Inter-Regular Inter-Bold Hack-Regular Hack-Bold Karla-Bold
    Cabin-Bold Comfortaa-Bold Go-Regular Go-Bold FreeSerifBold P052-Bold DejaVuSans-Bold
    DejaVuSansMono NimbusSans-Bold
"""
SURE = 0.99
COPIES = 1200  # half of them crops


@cache
def fonts():
    files = {file.stem: str(file) for file in sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))}
    return None, *(files[name] for name in FONTS.split())


def outcome_of(seed):
    """And the reading's confidence."""
    cv2.setNumThreads(1)
    frame, position, _ = generate(seed, fonts())
    try:
        reading = read_frame(frame, ())
    except Refused:
        return "refused", 0
    return "misread" if mismatches(reading.position, position) else "exact", reading.confidence


def generated_skins():
    with process_pool() as pool:
        results = dict(zip(SEEDS, pool.map(outcome_of, SEEDS, chunksize=10), strict=True))
    print(f"  all: {dict(Counter(outcome for outcome, _ in results.values()))}")
    sure = Counter(outcome for outcome, confidence in results.values() if confidence >= SURE)
    print(f"  at a confidence of {SURE} or more: {dict(sure)}")
    print(f"  misread seeds: {[seed for seed in SEEDS if results[seed][0] == 'misread']}")
    assert sure["exact"] >= SURE * sure.total()


def labelled_game(file):
    """A screenshot of a game in play, with its label, if the whole of it is read exactly."""
    frame, label = Frame(load_image(file)), load_label(file).position
    with contextlib.suppress(Refused):
        reading = read_frame(frame, load_library().profiles.values())
        total = label.total or reading.position.total  # a label may lack one that the counter gives
        shot = spoiling.Labelled(frame, reading.grid, replace(label, total=total))
        is_exact = not mismatches(reading.position, label)
        return shot if is_exact and label.state == "playing" and shot.frontier() else None


def outcomes_of_copies(file, seeds):
    cv2.setNumThreads(1)
    shot, profiles = labelled_game(file), load_library().profiles.values()
    ways = [spoiling.spoiled if seed % 2 else spoiling.cropped for seed in seeds]
    return [
        (way.__name__, spoiling.outcome(way(random.Random(seed), shot), shot, profiles), seed)
        for seed, way in zip(seeds, ways, strict=True)
    ]


def crops_and_spoiled_copies():
    """Of the fixtures, or of the labelled screenshots in the folders that SCREENSHOTS lists."""
    folders = os.environ.get("SCREENSHOTS", str(FIXTURES)).split(os.pathsep)
    files = [file for f in folders for file in labelled_images(Path(f)) if labelled_game(file)]
    each = math.ceil(COPIES / len(files))
    seeds = [range(SEEDS[0] + each * n, SEEDS[0] + each * (n + 1)) for n in range(len(files))]
    with process_pool() as pool:
        results = list(pool.map(outcomes_of_copies, files, seeds))
    for way in ("cropped", "spoiled"):
        outcomes = Counter(outcome for made, outcome, _ in chain(*results) if made == way)
        print(f"  {outcomes.total()} {way}, of {len(files)} screenshots: {dict(outcomes)}")
    false = [
        (file.name, seed)
        for file, copies in zip(files, results, strict=True)
        for _, outcome, seed in copies
        if outcome == "false"
    ]
    assert not false, f"false proofs: {false}"


def outcome_in_disguise(file, disguise):
    cv2.setNumThreads(1)
    plain = read_image(file).position
    try:
        seen = read_image(io.BytesIO(DISGUISES[disguise](Image.open(file).convert("RGB")))).position
    except Refused:
        return "refused"
    seen = replace(seen, cut=plain.cut)  # a wider margin may show the board's end
    if seen == plain:
        return "the same"
    return "no total" if seen == replace(plain, total=None) else "misread"


def disguises():
    files = sorted(FIXTURES.glob("*/*/*.png"))
    cases = list(product(files, DISGUISES))
    with process_pool() as pool:
        outcomes = list(pool.map(outcome_in_disguise, *zip(*cases, strict=True), chunksize=7))
    for (file, disguise), outcome in zip(cases, outcomes, strict=True):
        if outcome != "the same":
            print(f"  {'/'.join(file.parts[-3:])}, {disguise}: {outcome}")
    print(f"  {len(files)} screenshots: {dict(Counter(outcomes))}")
    assert "misread" not in outcomes
