"""A won Expert game against its floor: the fewest clicks, sent with no reading or solving."""

import json
import statistics
import sys
from itertools import count

from benchmarks.games import close_dialogs, new_stage
from sweepbot import analyze
from sweepbot.frame import Frame
from sweepbot.game.effort import fewest_clicks
from sweepbot.game.game import Game
from sweepbot.game.position import NUMBERS, UNOPENED
from sweepbot.game.rules import Level
from sweepbot.profiles.library import load_library
from sweepbot.vision.reader import read_frame
from tests.live.browser import EXPERT, HabitPage
from tests.live.programs.board import Board
from tests.live.records import confirm
from tests.live.stage import TITLES

WINS = dict.fromkeys(TITLES, 3) | dict.fromkeys(["sgt-mines", "xdemineur", "winemine"], 11)
UNSEEDED = ("gnome-mines", "kmines")


def read(stage, profile):
    return read_frame(Frame(stage.screenshot()), [profile])


def play(profile, seed, flags):
    """A new bot's one game, and if it is won, the floor's list of clicks."""
    with new_stage() as stage:
        stage.launch(profile.name, "expert", MINES_SEED=str(seed))
        stage.xdotool("mousemove", 2, 450, "sleep", 0.3)  # a hovered cell can look like a 0
        start = read(stage, profile).position
        (game,) = stage.sweepbot("play", *[] if flags else ["--no-flags"]).finish()
        assert game["result"] == "won" or game["lost_on_guess"], game
        if game["result"] != "won":
            return game, None
        confirm(stage, profile.name, ["won"])
        stage.wait_until_still(5 if profile.name == "kmines" else 0.3)  # for its banner to go
        mines = set(read(stage, profile).position.cells(UNOPENED))
    assert game["three_bv"] == len(fewest_clicks(start, mines)), game
    clicks = []
    if not start.count(NUMBERS):  # the first click decides where the mines go
        board = Game(Level.parse(game["board"]), dealer=lambda *_: mines)
        board.open(first := analyze(start, rule=profile.rule).guess)
        start, clicks = board.position, [(first, "left")]
    clicks += [(mine, "right") for mine in sorted(mines) if flags or profile.needs_flags]
    return game, clicks + [(cell, "left") for cell in fewest_clicks(start, mines)]


def floor(profile, seed, clicks):
    """The client confirms that no click was lost. One that has no seed gets right clicks alone."""
    is_seeded = profile.name not in UNSEEDED
    with new_stage() as stage:
        stage.launch(profile.name, "expert", MINES_SEED=str(seed))
        grid = read(stage, profile).grid
        seconds = _time_of(stage, grid, [(c, b if is_seeded else "right") for c, b in clicks])
        if is_seeded:
            close_dialogs(stage, profile.name)
            confirm(stage, profile.name, ["won"])
    return seconds


def _time_of(stage, grid, clicks):
    points = [(*grid.cell_box(cell).centre, button) for cell, button in clicks]
    command = sys.executable, "-m", "benchmarks.clicker"
    return float(stage.run(*command, input=json.dumps(points).encode()))


def page_ratio(wins=5):
    """A quick page in Chromium, which no profile knows."""
    games = []
    for seed in count(1):
        with new_stage() as stage:
            page = HabitPage(stage, "flags-at-win", "chord-primary", seed=seed, **EXPERT)
            fresh = read_frame(Frame(stage.screenshot()), [])
            (game,) = stage.sweepbot("play", "--yes").finish()
            assert page.results(1) == [game["result"]]
            if game["result"] != "won":
                continue
            dealt, first = Board(seed=seed, **EXPERT), analyze(fresh.position).guess
            dealt.open(first)
            board = Game(Level.parse("expert"), dealer=lambda *_, mines=dealt.mines: mines)
            board.open(first)
            clicks = [(first, "left"), *((mine, "right") for mine in sorted(dealt.mines))]
            clicks += [(cell, "left") for cell in fewest_clicks(board.position, dealt.mines)]
            page.load(habit="flags-at-win", seed=seed, **EXPERT)
            least = _time_of(stage, fresh.grid, clicks)
            assert page.results(1) == ["won"]
        games.append(game | {"floor": least, "ratio": game["seconds"] / least})
        if len(games) == wins:
            break
    _report("a page with no profile", games)


def ratios(clients=TITLES):
    for client in clients:
        profile, won = load_library().profiles[client], []
        for flags in (True, False):
            rows = []
            # Seeds that were won with flags are tried first, as they are won again.
            for seed in [*won, *range(max(won, default=0) + 1, 1000)]:
                game, clicks = play(profile, seed, flags)
                if clicks:
                    least = floor(profile, seed, clicks)
                    rows.append((seed, game | {"floor": least, "ratio": game["seconds"] / least}))
                if len(rows) == WINS[client]:
                    break
            won = [seed for seed, _ in rows]
            _report(f"{client}, {'flags' if flags else 'no flags'}", [game for _, game in rows])


def _report(title, games):
    def median(key):
        return statistics.median(game[key] for game in games)

    each = sorted(game["ratio"] for game in games)
    print(
        f"  {title:28}{median('ratio'):.2f} times the floor ({each[0]:.2f} to {each[-1]:.2f}): "
        f"{median('seconds'):.2f} s against {median('floor'):.2f} s, "
        f"{median('three_bv_per_second'):.0f} 3BV/s, "
        f"{median('clicks_per_three_bv'):.2f} clicks per 3BV",
        flush=True,
    )
