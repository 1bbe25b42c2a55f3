"""Runs `bench` in this process."""

from pathlib import Path

from sweepbot.bench.trial import solver_id
from tests.cli.test_commands import lines

DATA = Path(__file__).parents[1] / "data"
PEER = DATA / "jsminesweeper-9x9x10-classic.txt"
SAMPLE = DATA / "bench-v1.jsonl"
QUICK = ("bench", "--level", "9x9x16", "--strategy", "safest")


def bench(*arguments, **options):
    has_workers = {"--scheduler", "--jobs"} & set(arguments)
    (line,) = lines(*arguments, *([] if has_workers else ["--jobs", 1]), **options)
    return line


def outcome(line):
    return [line[key] for key in ("games", "wins", "fair_rate", "guesses", "logical_moves")]


def as_if_by_this_solver():
    return SAMPLE.read_text().replace("838ed320dece", solver_id())
