"""Screenshots for tests. A fixture is chosen by what it shows, since anyone may add more."""

from pathlib import Path

from sweepbot.labels.cases import labelled_images
from sweepbot.recordings.loading import load_label

FIXTURES = Path(__file__).parents[1] / "fixtures"
WINEMINE = Path(__file__).with_name("data") / "winemine.png"  # a game in play, with its label
# The clients that the reader itself is tested on. Any other has only its own fixtures to pass.
CLIENTS = (
    "ace-minesweeper",
    "gnome-mines",
    "kmines",
    "sgt-mines",
    "winemine",
    "xbomb",
    "xdemineur",
)


def label_of(image):
    return load_label(image).position


def shot(folder, state="playing"):
    """The one with the most open cells."""
    images = [i for i in labelled_images(FIXTURES / folder) if label_of(i).state == state]
    return max(images, key=lambda image: (label_of(image).count("012345678"), str(label_of(image))))
