"""Assist on every real client and page, and how quick and how frugal it is."""

import os
import statistics
import time
from pathlib import Path

from benchmarks.games import new_stage
from sweepbot.coaching.reviewing import review_game
from sweepbot.recordings.loading import load_recording
from tests.live.assisting import Sitting
from tests.live.browser import PAGES
from tests.live.stage import TITLES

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
            fatal = review_game(load_recording(max(stage.folder.glob("games/*")))).moves[-1]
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


def speed():
    for client, options in (("sgt-mines", {"MINES_SEED": "1"}), ("gnome-mines", {})):
        with new_stage() as stage:
            sitting, taken = Sitting(stage, client, "expert", **options), []
            bot = sitting.assist(module="benchmarks.stopwatch")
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
            sitting.press("F9")
            inside = bot.finish(status=130)[-1]
            advice, whole, cached = (1e3 * inside[key] for key in ("advice", "whole", "cached"))
            print(
                f"  {client}: settled picture to advice {advice:.0f} ms; "
                f"click to advice {1e3 * statistics.median(taken):.0f} ms; idle {idle:.1%}\n"
                f"    bare read and analysis {whole:.0f} ms ({advice / whole:.2f} times), "
                f"with the grid and looks known {cached:.1f} ms ({advice / cached:.1f} times)"
            )
