"""`review --html` and `coach`, timed as commands, and whether coach finds planted weaknesses."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from sweepbot.coaching.report import add_up
from sweepbot.coaching.study import study_game
from sweepbot.replays.evf import evf_bytes
from sweepbot.solver.processes import process_pool
from tests.coaching.players import PLANTED, played

GAMES = 1000
PLAYERS, GAMES_EACH = 10, 30
FIRST_SEED = 1000  # past those of the tests
TEN_EXPERTS = "96x50x990"


def timed(folder, *arguments):
    """The command's lines of JSON, and its seconds on the clock and on all processors."""

    def cpu_seconds():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    command = [sys.executable, "-m", "sweepbot", *map(str, arguments), "--json"]
    env = os.environ | {"SWEEPBOT_HOME": str(folder / "home")}
    started, used = time.perf_counter(), cpu_seconds()
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    seconds = f"{time.perf_counter() - started:.1f} s ({cpu_seconds() - used:.1f} s of CPU)"
    return [json.loads(line) for line in done.stdout.splitlines()], seconds


def pages():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game, page = folder / "game.evf", folder / "page.html"
        for level in ("expert", TEN_EXPERTS):
            for flags in (True, False):
                record = played(level, flags=flags, is_lucky=True)
                game.write_bytes(evf_bytes(record))
                moves, seconds = timed(folder, "review", game, "--html", page)
                assert len(moves) == len(record.opening_moves()) and record.result == "won"
                style, size = "flags" if flags else "no flags", page.stat().st_size / 1e6
                print(f"  {level}, {style}, {len(record.moves)} moves: {seconds}, {size:.2f} MB")


def long_games():
    """Played to the end, with a lapse now and then."""
    for seed in range(10 * GAMES):
        record = played("expert", seed, flags=seed % 2 == 0, guesses=0.002, is_lucky=True)
        if len(record.moves) >= 200:
            yield record


def coach():
    with tempfile.TemporaryDirectory() as name:
        folder, moves = Path(name), 0
        for number, record in enumerate(islice(long_games(), GAMES)):
            (folder / f"{number}.evf").write_bytes(evf_bytes(record))
            moves += len(record.moves)
        (first,), seconds = timed(folder, "coach", folder)
        print(f"  {first['games']} Expert games of {moves / GAMES:.0f} moves on average: {seconds}")
        (second,), seconds = timed(folder, "coach", folder)
        print(f"  the next time: {seconds}")
        _, seconds = timed(folder, "coach", folder, "--html", folder / "page.html")
        print(f"  with the page: {seconds}, {(folder / 'page.html').stat().st_size / 1e6:.2f} MB")
        assert first == second and first["games"] == GAMES
        assert [advice["kind"] for advice in first["advice"]] == ["needless_guesses"], first


def first_advice(name, player):
    """Every other player uses no flags, unless those are the weakness."""
    habits, _ = PLANTED[name]
    habits = {"flags": player % 2 == 0 or "wrong_flags" in habits, **habits}
    seeds = range(start := FIRST_SEED + player * GAMES_EACH, start + GAMES_EACH)
    advice = add_up([study_game(played("expert", seed, **habits)) for seed in seeds]).advice
    return (advice[0].habit, advice[0].pattern) if advice else None


def weaknesses():
    print(f"  {PLAYERS} players of each kind, with {GAMES_EACH} Expert games each")
    with process_pool() as pool:
        for name, (_, expected) in PLANTED.items():
            named = Counter(pool.map(first_advice, [name] * PLAYERS, range(PLAYERS)))
            print(f"    {name:20}right for {named.pop(expected, 0)}", *named.items(), flush=True)
