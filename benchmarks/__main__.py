"""The long runs behind docs/figures.md. Each prints its figures, and fails on a wrong result."""

import sys

from benchmarks import (
    assisting,
    coaching,
    faults,
    floor,
    games,
    history,
    installing,
    labels,
    parts,
    reading,
    reasons,
    solving,
    speed,
    windows_zip,
    wine,
)
from sweepbot.solver.warming import warm_up

RUNS = {
    "clients": games.clients,
    "no-profiles": games.without_profiles,
    "browser": games.browser,
    "skins": reading.generated_skins,
    "crops": reading.crops_and_spoiled_copies,
    "disguises": reading.disguises,
    "labels": labels.from_recorded_games,
    "check": labels.check_as_it_grows,
    "speed": speed.benchmarks,
    "floor": floor.ratios,
    "page-floor": floor.page_ratio,
    "gap": faults.gap,
    "faults": faults.simulated,
    "assist-faults": faults.simulated_assist,
    "live-faults": faults.live,
    "endurance": games.endurance,
    "reasons": reasons.audit,
    "assist-clients": assisting.clients,
    "assist-speed": assisting.speed,
    "history": history.large_store,
    "history-cost": history.cost_to_play,
    "replays": history.loading_replays,
    "exports": history.exports,
    "review-page": coaching.pages,
    "coach": coaching.coach,
    "weaknesses": coaching.weaknesses,
    "records": solving.records,
    "peer": solving.peer,
    "regret": solving.regret,
    "experiments": solving.experiments,
    "pace": solving.pace,
    "parts": parts.parts,
    "windows": wine.windows,
    "windows-zip": windows_zip.unzipped,
    "install": installing.from_wheel_and_git,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - RUNS.keys():
        sys.exit(f"Choose from: {' '.join(RUNS)}")
    warm_up()
    for name in sys.argv[1:] or RUNS:
        print(f"\n{name}", flush=True)
        RUNS[name]()
