"""Assist on every real client and page, and how quick and how frugal it is."""

import os
import statistics
import time
from pathlib import Path

from sweepbot import Position, analyze
from sweepbot.frame import Frame
from sweepbot.profiles.library import load_library
from sweepbot.recordings.reviewing import review_game
from sweepbot.vision.board import BoardReader
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame
from tests.live.assisting import Sitting
from tests.live.browser import PAGES
from tests.live.stage import TITLES
from tests.measure.games import new_stage

MOVES, IDLE_SECONDS = 40, 8


def lose_needlessly(sitting):
    """Steps until a mine is proved and opens it by hand. Returns that mine."""
    while (line := sitting.bot.lines[-1]).get("action") != "flag":
        sitting.start_next_game() if line["type"] == "game" else sitting.after(sitting.press, "F8")
    sitting.after(sitting.click, line["cell"])
    return line["cell"]


def clients(names=(*TITLES, *PAGES)):
    for client in names:
        with new_stage() as stage:
            sitting = Sitting(stage, client)
            sitting.assist("--record", stage.folder / "games")
            mine = lose_needlessly(sitting)
            verdict, game = sitting.bot.lines[-2:]
            assert (verdict["kind"], verdict["cell"]) == ("needless", mine), sitting.bot.said
            assert game["result"] == "lost"
            fatal = review_game(max(stage.folder.glob("games/*"))).moves[-1]
            assert (fatal.is_fatal, fatal.judgement.kind) == (True, "needless")
            sitting.win("F4")
            results = ", ".join(game["result"] for game in sitting.games)
            print(f"  {client:18}a needless loss was judged; games: {results}", flush=True)


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def seconds_to_advice(sitting):
    """From letting go of the button to the card in the terminal, which follows the overlay."""
    advice, said = sitting.advice[-1], len(sitting.bot.said)
    button = 1 if advice["action"] == "open" else 3
    sitting.stage.xdotool("mousemove", *sitting.centre(advice["cell"]), "mousedown", button)
    time.sleep(0.08)
    started = time.perf_counter()
    sitting.stage.xdotool("mouseup", button)
    while len(sitting.bot.said) == said:
        assert time.perf_counter() - started < 10
        time.sleep(0.002)
    taken = time.perf_counter() - started
    time.sleep(0.1)
    return taken


def bare_seconds(folder):
    """To read and analyse the recorded frames: each from scratch, and each after the last."""
    files, profiles = sorted(folder.glob("*.png"))[-MOVES:], load_library().profiles.values()
    frames = [Frame(load_image(file)) for file in files]
    total = Position.parse(files[0].with_suffix(".mine").read_text()).total
    reader = BoardReader(read_frame(frames[0], profiles).grid, profiles)

    def median(read, frames):
        taken = []
        for frame in frames:
            started = time.perf_counter()
            analyze(Position(read(frame).position.rows, total))
            taken.append(time.perf_counter() - started)
        return statistics.median(taken)

    return median(lambda f: read_frame(f, profiles), frames[::8]), median(reader.read_cells, frames)


def speed():
    for client, options in (("sgt-mines", {"MINES_SEED": "1"}), ("gnome-mines", {})):
        with new_stage() as stage:
            sitting, taken = Sitting(stage, client, "expert", **options), []
            bot = sitting.assist("--record", stage.folder / "games")
            while len(taken) < MOVES:
                if bot.lines[-1]["type"] == "game":
                    sitting.start_next_game()
                    taken.clear()
                taken.append(seconds_to_advice(sitting))
            sitting.press("F7", "F7")
            time.sleep(1)
            before = cpu_seconds(bot.process)
            time.sleep(IDLE_SECONDS)
            idle = (cpu_seconds(bot.process) - before) / IDLE_SECONDS
            whole, cached = bare_seconds(max(stage.folder.glob("games/*")))
            median = statistics.median(taken)
            print(
                f"  {client}: click to advice {1e3 * median:.0f} ms (worst {1e3 * max(taken):.0f}); "
                f"bare read and analysis {1e3 * whole:.0f} ms ({median / whole:.2f} times), "
                f"with the grid known {1e3 * cached:.1f} ms ({median / cached:.0f} times); "
                f"idle {idle:.1%} of a core"
            )
