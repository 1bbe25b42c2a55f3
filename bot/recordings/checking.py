"""Scores the reader on screenshots that have a `.mine` label beside them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..errors import BadFile, ImpossiblePosition, Refused
from ..frame import Frame
from ..game.position import Position, covering
from ..game.rules import Cell
from ..solver.analysis import check_possible
from ..vision.images import SUFFIXES, load_image
from ..vision.reader import Unclear
from ..vision.reading import Reading
from .loading import load_label

DIGITS = "12345678"
MOST_LISTED = 12


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["exact", "refused", "misread", "impossible"]  # the last is said of the label
    detail: str = ""
    differences: tuple[Cell, ...] = ()


def labelled_images(path: Path) -> list[Path]:
    """Those in a folder and the folders below it, or the one image that `path` names."""
    if not path.exists():
        raise BadFile("There is no such folder.")
    if not (found := [image for image in _files(path, *SUFFIXES) if _has_label(image)]):
        raise BadFile("There is no screenshot with a .mine label beside it.")
    return found


def skipped_files(path: Path) -> dict[Path, str]:
    """The screenshots and labels that `labelled_images` passes over, each with what it lacks."""
    images = _files(path, *SUFFIXES)
    used = {image.with_suffix(".mine") for image in images}
    skipped = {image: "label" for image in images if not _has_label(image)}
    skipped |= {label: "screenshot" for label in _files(path, ".mine") if label not in used}
    return dict(sorted(skipped.items()))


def _files(path: Path, *suffixes: str) -> list[Path]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path] if path.exists() else []
    return [file for file in files if file.suffix.lower() in suffixes and not file.is_dir()]


def _has_label(image: Path) -> bool:
    return image.with_suffix(".mine").exists()


def check_label(label: Position) -> None:
    """Raises ImpossiblePosition if no game could look like this."""
    if label.state == "lost":  # some clients then draw a wrong flag as a 0
        label = covering(label, label.cells("0"))
    try:
        check_possible(label)
    except ImpossiblePosition as cause:
        raise ImpossiblePosition(f"Its label is wrong. {cause}", cause.cells) from None


def check_image(image: Path, read: Callable[[Frame], Reading]) -> Verdict:
    label = load_label(image)
    verdict = _score(Frame(load_image(image)), label, read)
    try:
        check_label(label)
    except ImpossiblePosition as fault:
        beside = f" Differences: {verdict.detail}" if verdict.outcome == "misread" else ""
        return replace(verdict, outcome="impossible", detail=f"{fault}{beside}")
    return verdict


def _score(frame: Frame, label: Position, read: Callable[[Frame], Reading]) -> Verdict:
    try:
        return compare(read(frame).position, label)
    except Refused as refusal:
        if isinstance(refusal, Unclear) and set() < refusal.reading.doubtful <= label.doubtful:
            return compare(refusal.reading.position, label)
        return Verdict("refused", str(refusal))


def compare(seen: Position, label: Position) -> Verdict:
    """On a finished board only the state and the digits count: the rest differs by client."""
    if (seen.width, seen.height) != (label.width, label.height):
        return Verdict("misread", f"read a {seen.size} board, labelled {label.size}")
    seen = covering(seen, label.doubtful)  # the label does not say what those cells show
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
