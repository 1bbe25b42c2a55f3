"""Tests the reader on screenshots that have a label beside them, for `check` and for pytest."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Literal

import cv2

from ..errors import BadFile, ImpossiblePosition, Refused, SweepbotError
from ..frame import Frame
from ..game.label import Label, Needs
from ..game.minefile import SYMBOLS
from ..game.position import Position, covering
from ..game.rules import Cell
from ..game.transitions import is_same_size
from ..profiles.library import load_library
from ..profiles.profile import Profile
from ..recordings.loading import label_file, load_label
from ..solver.analysis import check_possible
from ..solver.warming import warm_up
from ..vision.images import SUFFIXES, load_image
from ..vision.reader import Hints, Unclear, read_frame
from ..vision.reading import Reading

DIGITS = "12345678"
MOST_LISTED = 12

Outcome = Literal["exact", "refused", "misread", "impossible"]  # the last is said of the label


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    label: Label
    reading: Reading | None  # also one that was refused
    detail: str = ""
    differences: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Case:
    """One screenshot and its label."""

    image: Path
    name: str
    profiles: tuple[Profile, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.name

    def verdict(self) -> Verdict:
        """Raises a SweepbotError if one of the two files cannot be used."""
        label = load_label(self.image)
        return judge(Frame(load_image(self.image)), label, self.profiles)

    def check(self) -> None:
        """Raises AssertionError unless the screenshot is read as it is labelled."""
        __tracebackhide__ = True  # pytest then shows the caller's line
        if (verdict := self.verdict()).outcome != "exact":
            raise AssertionError(f"{verdict.outcome} {self.image}: {verdict.detail}")


def cases(folder: str | PathLike[str], *, use_profiles: bool = True) -> list[Case]:
    """One for each labelled screenshot in a folder and the folders below it."""
    folder = Path(folder)
    images = labelled_images(folder)
    profiles = tuple(load_library(folder).profiles.values()) if use_profiles else ()
    top = folder if folder.is_dir() else folder.parent
    return [Case(image, image.relative_to(top).as_posix(), profiles) for image in images]


def prepare_worker() -> None:
    cv2.setNumThreads(1)  # each core has a process already
    warm_up()


def verdict_or_error(case: Case) -> Verdict | SweepbotError:
    """For a worker process, which must go on to the next."""
    try:
        return case.verdict()
    except SweepbotError as error:
        return error


def labelled_images(path: Path) -> list[Path]:
    """Those in a folder and the folders below it, or the one image that `path` names."""
    if not path.exists():
        raise BadFile("There is no such folder.")
    if not (found := [image for image in files_in(path, *SUFFIXES) if has_label(image)]):
        raise BadFile("There is no screenshot with a .mine label beside it.")
    return found


def skipped_files(path: Path) -> dict[Path, str]:
    """The screenshots and labels that `labelled_images` passes over, each with what it lacks."""
    images = files_in(path, *SUFFIXES)
    used = set(map(label_file, images))
    skipped = {image: "label" for image in images if not has_label(image)}
    skipped |= {label: "screenshot" for label in files_in(path, ".mine") if label not in used}
    return dict(sorted(skipped.items()))


def files_in(path: Path, *suffixes: str) -> list[Path]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path] if path.exists() else []
    return [file for file in files if file.suffix.lower() in suffixes and not file.is_dir()]


def has_label(image: Path) -> bool:
    return label_file(image).exists()


def hints_of(needs: Needs) -> Hints:
    return Hints(needs.region, needs.size, partial=needs.partial)


def check_label(label: Position) -> None:
    """Raises ImpossiblePosition if no game could look like this."""
    if label.state == "lost":  # some clients then draw a wrong flag as a 0
        label = covering(label, label.cells("0"))
    try:
        check_possible(label)
    except ImpossiblePosition as cause:
        raise ImpossiblePosition(f"Its label is wrong. {cause}", cause.cells) from None


def judge(frame: Frame, label: Label, profiles: Collection[Profile]) -> Verdict:
    verdict = _score(frame, label, profiles)
    try:
        check_label(label.position)
    except ImpossiblePosition as fault:
        beside = f" Differences: {verdict.detail}" if verdict.outcome == "misread" else ""
        return replace(verdict, outcome="impossible", detail=f"{fault}{beside}")
    return verdict


def _score(frame: Frame, label: Label, profiles: Collection[Profile]) -> Verdict:
    try:
        reading = read_frame(frame, profiles, hints_of(label.needs))
    except Unclear as refusal:
        reading = refusal.reading
        if not set() < reading.doubtful <= label.position.doubtful:
            return Verdict("refused", label, reading, str(refusal))
    except Refused as refusal:
        return Verdict("refused", label, None, str(refusal))
    if faults := mismatches(reading.position, label.position):
        wrong = differing_cells(reading.position, label.position)
        return Verdict("misread", label, reading, "; ".join(faults), wrong)
    return Verdict("exact", label, reading)


def mismatches(seen: Position, label: Position) -> list[str]:
    """On a finished board only the state and the digits count: the rest differs by client."""
    if not is_same_size(seen, label):
        return [f"read a {seen.size} board, labelled {label.size}"]
    faults, state = [], covering(seen, label.doubtful).state
    if state != label.state:
        faults.append(f"read as {state}, labelled {label.state}")
    if not _is_over(label) and None not in (seen.total, label.total) and seen.total != label.total:
        faults.append(f"read {seen.total} mines, labelled {label.total}")
    wrong = differing_cells(seen, label)
    faults += [f"{cell} read {seen[cell]}, labelled {label[cell]}" for cell in wrong[:MOST_LISTED]]
    if len(wrong) > MOST_LISTED:
        faults.append(f"and {len(wrong) - MOST_LISTED} more cells")
    return faults


def differing_cells(seen: Position, label: Position) -> tuple[Cell, ...]:
    """The label does not say what its doubtful cells show."""
    if not is_same_size(seen, label):
        return ()
    cells, is_over = (c for c in label.cells(SYMBOLS) if c not in label.doubtful), _is_over(label)
    return tuple(cell for cell in cells if not _agree(seen[cell], label[cell], is_over))


def _is_over(position: Position) -> bool:
    return position.state in ("won", "lost")


def _agree(seen: str, labelled: str, is_over: bool) -> bool:
    if is_over and seen not in DIGITS and labelled not in DIGITS:
        return True
    return seen == labelled or (seen, labelled) == ("H", "?")
