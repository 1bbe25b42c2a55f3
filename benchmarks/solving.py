"""The runs behind docs/solver.md. Long ones are kept in build/bench, and resume from there."""

import json
import random
import statistics
import subprocess
import sys
from pathlib import Path

from benchmarks.speed import median_seconds
from sweepbot import Position, analyze
from sweepbot.bench.trial import solver_id
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule

ROOT = Path(__file__).parents[1]
SAVED = ROOT / "build" / "bench" / solver_id()
FRESH_SEED = 10**12  # tuning used seeds from 10^9, and training from 2^40
RECORD_SEED = 2 * FRESH_SEED
RECORDS = (
    ("30x16x99", "classic", 1_000_000),
    ("30x16x99", "opening", 400_000),
    ("16x16x40", "classic", 400_000),
    ("9x9x10", "classic", 2_000_000),
    ("8x8x10", "classic", 1_000_000),
)


def sweepbot(*arguments):
    return [sys.executable, "-m", "sweepbot", *map(str, arguments)]


def show(*arguments):
    subprocess.run(sweepbot(*arguments), check=True)


def bench(*arguments):
    return json.loads(subprocess.check_output(sweepbot("bench", "--json", *arguments)))


def records():
    SAVED.mkdir(parents=True, exist_ok=True)
    for level, rule, games in RECORDS:
        boards = "--level", level, "--rule", rule, "--seed", RECORD_SEED, "--games", games
        show("bench", *boards, "--save", SAVED / f"{level}-{rule}.jsonl")


def peer():
    SAVED.mkdir(parents=True, exist_ok=True)
    for file in sorted((ROOT / "tests" / "data").glob("jsminesweeper-*.txt")):
        show("bench", "--against", file, "--save", SAVED / f"{file.stem}.jsonl")


def regret():
    show("regret", "--games", 20_000, "--seed", FRESH_SEED, "--against", "lookahead")


def experiments():
    common = "--seed", FRESH_SEED, "--out", ROOT / "docs" / "experiments", "--overwrite"
    show("experiment", "ladder", "--games", 4000, *common)
    show("experiment", "series", "--games", 1000, *common)
    show("experiment", "density", "--games", 300, *common)
    levels = "--level", "beginner", "--level", "intermediate"
    show("experiment", "first-click", "--games", 2000, *levels, *common)


def stuck_position(side, seed):
    """Where logic first gives out after a wide opening, at Expert's density."""
    while True:
        game = Game(Level(side, side, round(0.206 * side * side)), Rule.OPENING, seed)
        game.open((side // 2, side // 2))
        while not game.result and (safe := analyze(game.position, strategy="safest").safe):
            for cell in safe:
                game.open(cell)
        if not game.result and game.position.count("012345678") > side * side / 5:
            return Position(game.position.rows, game.level.mines)
        seed = random.Random(seed).getrandbits(32)


def pace():
    def games_a_second(strategy, games, jobs):
        line = bench("--strategy", strategy, "--games", games, "--jobs", jobs, "--seed", FRESH_SEED)
        print(
            f"  {strategy}, {jobs} job(s): {line['games_per_second']:.0f} games a second, "
            f"slowest move {line['slowest_move']:.2f} s"
        )
        return line["games_per_second"]

    games_a_second("lookahead", 3000, 1)
    one = games_a_second("best", 12_000, 1)
    print(f"  two cores give {games_a_second('best', 12_000, 2) / one:.2f} times one")

    large = sweepbot("bench", "--level", "255x255x9754", "--games", 5, "--jobs", 1)
    peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True); "
    peak += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss // 1024, 'MB at the peak')"
    subprocess.run([sys.executable, "-c", peak, *large], check=True)

    costs = []
    for side in (22, 70, 221):
        positions = [stuck_position(side, seed) for seed in range(5)]
        costs.append(
            statistics.median(median_seconds(lambda p=p: analyze(p), 3) for p in positions)
        )
        growth = f", {costs[-1] / costs[-2]:.1f} times the last" if costs[1:] else ""
        print(f"  one analysis of {side}x{side}: {1e3 * costs[-1]:.1f} ms{growth}")
