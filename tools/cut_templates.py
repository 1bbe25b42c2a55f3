"""Adds templates to a skin that ships with sweepbot, from labelled screenshots of it.

python -m tools.cut_templates CLIENT SKIN IMAGE...
"""

import sys
from itertools import count
from pathlib import Path

from sweepbot.control.calibrate.from_images import labelled_samples
from sweepbot.profiles.library import shipped
from sweepbot.profiles.parsing import parse_profile
from sweepbot.profiles.profile import NAME_OF_SYMBOL
from sweepbot.vision.cells.cutting import more_templates
from sweepbot.vision.cells.templates import load_cells
from sweepbot.vision.images import save_image


def main(client, name, *images):
    folder = shipped("templates") / client / name
    folder.mkdir(parents=True, exist_ok=True)
    profile = parse_profile(shipped("calibration") / f"{client}.toml", folder.parent)
    skin = next(skin for skin in profile.skins if skin.folder == folder)
    samples = [sample for image in images for sample in labelled_samples(Path(image))]
    for symbol, cell in more_templates(skin, load_cells(skin), samples):
        files = (folder / f"{NAME_OF_SYMBOL[symbol]}.{number}.png" for number in count(1))
        save_image(cell, next(file for file in files if not file.exists()))
    print(f"{folder} holds {len(load_cells(skin))} templates.")


if __name__ == "__main__":
    main(*sys.argv[1:])
