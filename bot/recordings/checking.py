"""Scores the reader on screenshots that have a `.mine` label beside them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..errors import BadFile, Refused
from ..frame import Frame
from ..game.position import Position
from ..game.rules import Cell
from ..vision.images import SUFFIXES, load_image
from ..vision.reading import Reading
from .loading import load_label

DIGITS = "12345678"
MOST_LISTED = 12


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["exact", "refused", "misread"]
    detail: str = ""
    differences: tuple[Cell, ...] = ()


def labelled_images(path: Path) -> list[Path]:
    """Those in a folder and the folders below it, or the one image that `path` names."""
    if not path.exists():
        raise BadFile("There is no such folder.")
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    found = [f for f in files if f.suffix.lower() in SUFFIXES and f.with_suffix(".mine").exists()]
    if not found:
        raise BadFile("There is no screenshot with a .mine label beside it.")
    return found


def check_image(image: Path, read: Callable[[Frame], Reading]) -> Verdict:
    label = load_label(image)
    try:
        return compare(read(Frame(load_image(image))).position, label)
    except Refused as refusal:
        return Verdict("refused", str(refusal))


def compare(seen: Position, label: Position) -> Verdict:
    """On a finished board only the state and the digits count: the rest differs by client."""
    if (seen.width, seen.height) != (label.width, label.height):
        return Verdict("misread", f"read a {seen.size} board, labelled {label.size}")
    is_over = label.state in ("won", "lost")
    faults = []
    if seen.state != label.state:
        faults.append(f"read as {seen.state}, labelled {label.state}")
    if not is_over and None not in (seen.total, label.total) and seen.total != label.total:
        faults.append(f"read {seen.total} mines, labelled {label.total}")
    cells = [(x, y) for y in range(label.height) for x in range(label.width)]
    wrong = tuple(cell for cell in cells if not _agree(seen[cell], label[cell], is_over))
    faults += [f"{cell} read {seen[cell]}, labelled {label[cell]}" for cell in wrong[:MOST_LISTED]]
    if len(wrong) > MOST_LISTED:
        faults.append(f"and {len(wrong) - MOST_LISTED} more cells")
    return Verdict("misread", "; ".join(faults), wrong) if faults else Verdict("exact")


def _agree(seen: str, labelled: str, is_over: bool) -> bool:
    if is_over and seen not in DIGITS and labelled not in DIGITS:
        return True
    return seen == labelled or (seen, labelled) == ("H", "?")
