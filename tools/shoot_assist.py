"""Takes the screenshots of assist that are in docs/: python -m tools.shoot_assist"""

import time
from pathlib import Path

import numpy as np

from benchmarks.games import new_stage
from sweepbot.frame import Box, Frame
from sweepbot.vision.images import to_pillow
from tests.live.assisting import Sitting

DOCS = Path(__file__).parents[1] / "docs"
CLIENTS = {"light": "sgt-mines", "dark": "night"}
BOARDS = {"sgt-mines": {"MINES_SEED": "3", "MINES_CELL": "16"}, "night": {"width": 16, "mines": 28}}


def views(sitting):
    """At the first move that takes more than one number."""
    while len((line := sitting.bot.lines[-1]).get("reason", {}).get("numbers", ())) < 2:
        sitting.start_next_game() if line["type"] == "game" else sitting.after(sitting.press, "F8")
    board = sitting.grid.box
    for _ in range(3):
        time.sleep(0.4)
        screen = Frame(sitting.stage.screenshot())
        caption = (screen.pixels[board.bottom :, board.left] == (0x18, 0x10, 0x10)).all(axis=1)
        yield screen, board.bottom + np.flatnonzero(caption)[-1]
        sitting.press("F7")


if __name__ == "__main__":
    for name, client in CLIENTS.items():
        with new_stage() as stage:
            sitting = Sitting(stage, client, "intermediate", **BOARDS[client])
            sitting.assist()
            shots, board = list(views(sitting)), sitting.grid.box
            height = max(bottom for _, bottom in shots) - board.top + 20
            box = Box(board.left - 16, board.top - 14, max(board.width + 32, 436), height)
            picture = np.hstack([screen.crop(box).pixels for screen, _ in shots])
            to_pillow(picture).save(DOCS / f"assist-{name}.png", optimize=True)
