"""A folder of fixtures: which pictures would add something to it, and keeping them there."""

import contextlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import BadFile, Refused, SweepbotError, TooLarge
from ..files import read_bytes, write_file
from ..frame import Frame
from ..game.label import Basis, Label, Needs
from ..game.position import Position
from ..profiles.profile import Profile
from ..recordings import EVENTS_FILE
from ..recordings.loading import label_file, load_label
from ..vision.board import with_result
from ..vision.grid import Grid
from ..vision.images import SUFFIXES, encode_image, load_image
from ..vision.reader import Unclear, read_frame
from ..vision.reading import Reading
from .candidates import Candidate, Trait, Traits, grid_of
from .cases import Verdict, check_label, has_label, hints_of, judge

MOST_PASSED_OVER = 20

Fitness = Literal["good", "poor", "unfit"]  # a poor one is taken for want of a better


class Picture(NamedTuple):
    """The content of an image file, and where its board is."""

    name: str
    data: bytes
    grid: Grid

    @classmethod
    def of(cls, candidate: Candidate) -> "Picture":
        """A recording's frames are only numbered, so they are named by their state."""
        image = candidate.image
        stem = candidate.position.state if image.stem.isdecimal() else image.stem
        suffix = image.suffix if image.suffix.lower() in SUFFIXES else ".png"
        return cls(stem + suffix, read_bytes(image), candidate.grid)

    @classmethod
    def cut(cls, stem: str, frame: Frame, grid: Grid) -> "Picture":
        """From a part of the screen, or of a larger picture."""
        corner = -frame.origin[0], -frame.origin[1]
        return cls(f"{stem}.png", encode_image(frame.pixels), grid.moved(corner))

    def frame(self) -> Frame:
        return Frame(load_image(self.data))


class Kept(NamedTuple):
    image: Path
    verdict: Verdict  # that `check` will give


class Fixtures:
    """Only the folder itself counts: those below it may be of other clients."""

    def __init__(self, folder: Path, profiles: Collection[Profile]) -> None:
        if (folder / EVENTS_FILE).exists():
            raise BadFile(f"{folder} is a recording, so it cannot take fixtures: choose another.")
        self.folder, self.profiles, self.traits = folder, profiles, Traits()

    def shown(self, but_by: Basis | None = None) -> set[Trait]:
        """What the fixtures show. One that cannot be used is left to `check`."""
        shown: set[Trait] = set()
        for image in filter(has_label, self._images()):
            with contextlib.suppress(SweepbotError):
                frame, label = Frame(load_image(image)), load_label(image)
                if not but_by or label.basis != but_by:
                    shown |= self.traits.in_picture(frame, grid_of(frame, label), label.position)
        return shown

    def try_label(
        self, picture: Picture, position: Position, basis: Basis, shows_total: bool = False
    ) -> Verdict:
        """Completes a label. Its total stays only if the picture is known or seen to show one."""
        frame = picture.frame()
        needs, reading = least_needs(frame, picture.grid, position, self.profiles)
        if not (shows_total or (reading and reading.position.total)):
            position = replace(position, total=None)
        return judge(frame, Label(with_result(position), basis, needs), self.profiles)

    def keep(self, picture: Picture, verdict: Verdict) -> Kept:
        """Raises ImpossiblePosition for a label that no game could show."""
        check_label(verdict.label.position)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not (image := self.copy_of(picture)):
                write_file(image := self._free_name(Path(picture.name)), picture.data)
            write_file(label_file(image), f"{verdict.label}\n".encode())
        except OSError as cause:
            raise BadFile(f"Nothing can be saved in {self.folder}: {cause.strerror}.") from None
        return Kept(image, verdict)

    def copy_of(self, picture: Picture) -> Path | None:
        """Where it is in the folder already. Raises BadFile if its label there is not ours."""
        alike = (f for f in self._images() if f.stat().st_size == len(picture.data))
        image = next((file for file in alike if read_bytes(file) == picture.data), None)
        if image and has_label(image) and not load_label(image).basis:
            raise BadFile(
                f"sweepbot did not write {label_file(image)}, so it does not replace it. "
                "Edit that file, or delete it first."
            )
        return image

    def _images(self) -> list[Path]:
        files = sorted(self.folder.glob("*"))
        return [file for file in files if file.suffix.lower() in SUFFIXES and file.is_file()]

    def _free_name(self, wanted: Path) -> Path:
        """Two pictures with one stem would share a label, on some systems whatever the case."""
        taken = {file.stem.casefold() for file in self.folder.iterdir()}
        stems = (f"{wanted.stem}-{number}" if number > 1 else wanted.stem for number in count(1))
        return self.folder / (next(s for s in stems if s.casefold() not in taken) + wanted.suffix)


def choose(
    candidates: Iterable[Candidate],
    shown: Collection[Trait],
    rate: Callable[[Candidate], Fitness] = lambda _: "good",
) -> Iterator[Candidate]:
    """A few that show all that is not yet `shown`. Rating is slow, so only the best are rated."""
    left, poor, covered = set(candidates), set[Candidate](), set(shown)

    def worth(candidate: Candidate) -> tuple[bool, int, int, Path]:
        new = candidate.traits - covered
        kinds = sum(look is None for _, look in new)  # a new digit outweighs any number of looks
        return candidate not in poor, kinds, len(new), candidate.image

    while left := {candidate for candidate in left if not candidate.traits <= covered}:
        best = max(left, key=worth)
        if (fitness := rate(best)) == "unfit":
            left.remove(best)
        elif fitness == "poor" and best not in poor and len(poor) < MOST_PASSED_OVER:
            poor.add(best)
        else:
            covered |= best.traits
            yield best


def least_needs(
    frame: Frame, grid: Grid, position: Position, profiles: Collection[Profile]
) -> tuple[Needs, Reading | None]:
    """The fewest options with which this board is read, or else at least found; and its reading."""
    size = grid.width, grid.height
    ways = [Needs(), Needs(size=size), Needs(grid.box, size)]
    if position.cut:  # a size would vouch for the whole board
        ways = [Needs(), Needs(partial=True), Needs(grid.box, partial=True)]
    found: list[tuple[Needs, Reading | None]] = []
    for needs in ways:
        try:
            reading, is_read = read_frame(frame, profiles, hints_of(needs)), True
        except Unclear as refusal:
            reading, is_read = refusal.reading, bool(refusal.reading.doubtful)
        except (Refused, TooLarge):
            continue
        if (reading.grid.width, reading.grid.height) == size and _is_in_place(reading.grid, grid):
            if is_read:
                return needs, reading
            found.append((needs, reading))
    return found[0] if found else (ways[-1], None)


def _is_in_place(found: Grid, grid: Grid) -> bool:
    return all(abs(a - b) < grid.pitch / 2 for a, b in zip(found.box, grid.box, strict=True))
