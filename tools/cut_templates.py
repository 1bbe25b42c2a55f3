"""Cuts a skin's templates from labelled screenshots of it.

    python -m tools.cut_templates CLIENT SKIN IMAGE...

A cell becomes a template only if those already there do not name it with room to spare.
"""

import sys
from itertools import count
from pathlib import Path

import numpy as np

from sweepbot.frame import Frame
from sweepbot.game.position import Position
from sweepbot.profiles.library import load_library, shipped
from sweepbot.profiles.profile import TEMPLATE_NAMES
from sweepbot.vision.finding import find_grids
from sweepbot.vision.images import load_image, save_image
from sweepbot.vision.looks import Looks
from sweepbot.vision.templates import Templates, load_cells

CLOSE, CONFIDENT = 9.0, 0.55
NAMES = {symbol: name for name, symbol in TEMPLATE_NAMES.items()}


def labelled_looks(image):
    """Each look in a screenshot, with the label that most of its cells have."""
    frame, label = Frame(load_image(image)), Position.parse(image.with_suffix(".mine").read_text())
    grids = [g for g in find_grids(frame) if (g.width, g.height) == (label.width, label.height)]
    if not grids:
        sys.exit(f"{image}: no {label.size} grid was found.")
    looks = Looks()
    layout, symbols = looks.layout(frame, grids[0]), np.array([list(row) for row in label.rows])
    for look, sample in enumerate(looks.samples):
        names, counts = np.unique(symbols[layout == look], return_counts=True)
        yield str(names[counts.argmax()]), sample


def main(client, name, *images):
    (shipped("templates") / client / name).mkdir(parents=True, exist_ok=True)
    skin = next(s for s in load_library().profiles[client].skins if s.folder.name == name)
    cells = load_cells(skin)
    templates = Templates(skin, cells) if cells else None
    looks = [look for image in images for look in labelled_looks(Path(image))]
    for symbol, sample in looks * 2:  # a new template can make an earlier cell less sure
        match = templates and templates.match(sample)
        if match and match.distance < 1:
            continue
        if (
            not match
            or match.symbol != symbol
            or match.distance > CLOSE
            or match.confidence < CONFIDENT
        ):
            files = (skin.folder / f"{NAMES[symbol]}.{number}.png" for number in count(1))
            save_image(sample, next(file for file in files if not file.exists()))
            cells.append((symbol, sample))
            templates = Templates(skin, cells)
    print(f"{skin.folder} holds {len(cells)} templates.")


if __name__ == "__main__":
    main(*sys.argv[1:])
