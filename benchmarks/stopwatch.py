"""The `sweepbot` command, timed from within. As it ends, it adds a JSON line of medians."""

import json
import statistics
import time
from collections import namedtuple

from sweepbot import Position, analyze
from sweepbot.cli.app import main
from sweepbot.control.assist.advising import Advising
from sweepbot.control.track.tracker import Tracker
from sweepbot.profiles.library import load_library
from sweepbot.vision.board import BoardReader
from sweepbot.vision.reader import read_frame

Sight = namedtuple("Sight", "frame reading")
looks, sights = [], []


def seconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def timed_look(advising, look=Advising.look):
    """The look that finds the picture settled reads it, thinks, paints and prints."""
    count, taken = len(sights), seconds(look, advising)
    if len(sights) > count:
        looks.append(taken)


def noted_add(tracker, frame, reading, add=Tracker._add):
    sights.append(Sight(frame, reading))
    add(tracker, frame, reading)


def medians():
    profiles, first = load_library().profiles.values(), sights[0].reading
    reader = BoardReader(first.grid, profiles)

    def bare(read, sight):
        read(sight.frame)  # alone, it may take a hovered cell for a 0
        analyze(Position(sight.reading.position.rows, first.position.total))

    playing = [sight for sight in sights if sight.reading.state == "playing"]
    whole = [seconds(bare, lambda frame: read_frame(frame, profiles), s) for s in playing[::8]]
    cached = [seconds(bare, reader.read_cells, sight) for sight in playing]
    figures = {"advice": looks, "whole": whole, "cached": cached}
    return {name: statistics.median(taken) for name, taken in figures.items()}


if __name__ == "__main__":
    Advising.look, Tracker._add = timed_look, noted_add
    try:
        main()
    finally:
        print(json.dumps({"type": "medians", **medians()}))
