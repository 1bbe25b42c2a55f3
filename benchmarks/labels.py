"""`label --auto` on real recordings, and `check` on ever more pictures."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.games import new_stage
from sweepbot import cases
from sweepbot.game.position import showing
from sweepbot.recordings.loading import load_label
from tests.shots import FIXTURES, label_of


def shown_in(folder):
    """Every state and symbol."""
    positions = [label_of(case.image) for case in cases(folder)]
    return {what for position in positions for what in (position.state, *"".join(position.rows))}


def from_recorded_games(clients=("winemine", "kmines")):
    for client in clients:
        with new_stage() as stage:
            stage.launch(client, "expert")
            games, into = stage.folder / "games", stage.folder / "fixtures"
            played = stage.sweepbot("play", "--games", 20, "--record", games).finish(seconds=900)
            started = time.perf_counter()
            kept = stage.sweepbot("label", games, "--into", into, "--auto").finish(seconds=900)
            print(
                f"  {client}: {sum(game['result'] == 'won' for game in played)} of 20 games won, "
                f"{len(kept)} of {len(cases(games))} frames kept "
                f"in {time.perf_counter() - started:.0f} s, "
                f"{sum(line['outcome'] == 'exact' for line in kept)} read exactly; "
                f"missing: {sorted(shown_in(games) - shown_in(into)) or 'nothing'}",
                flush=True,
            )
            planted = Path(next(line["input"] for line in kept if line["state"] == "playing"))
            label = load_label(planted)
            misread = showing(label.position, [min(label.position.cells("1"))], "2")
            planted.with_suffix(".mine").write_text(str(replace(label, position=misread)))
            shutil.rmtree(into)
            again = stage.sweepbot("label", games, "--into", into, "--auto").finish(seconds=900)
            assert str(planted) not in [line["input"] for line in again]


def check_as_it_grows():
    """The memory is the peak of the largest process."""
    images = [case.image for case in cases(FIXTURES)]
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            for number, image in enumerate(islice(cycle(images), count)):
                for suffix in (image.suffix, ".mine"):
                    shutil.copy(image.with_suffix(suffix), Path(folder, f"{number}{suffix}"))
            command = sys.executable, "-m", "sweepbot", "check", folder, "--json"
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                outcomes = [json.loads(line)["outcome"] for line in process.stdout]
                usage = os.wait4(process.pid, 0)[2]
            seconds = time.perf_counter() - started
        assert outcomes == ["exact"] * count
        cores, megabytes = (usage.ru_utime + usage.ru_stime) / seconds, usage.ru_maxrss // 1024
        print(f"  {count:5} pictures: {seconds:.1f} s, {megabytes} MB, {cores:.1f} cores")
