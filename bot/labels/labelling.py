"""`label`: from recordings and screenshots to the few fixtures that are worth keeping."""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from ..errors import SweepbotError
from ..files import read_bytes, user_folder, write_file
from ..game.position import Position
from ..game.transitions import is_same_size
from ..recordings.loading import decode_position
from ..vision.reader import Hints
from .candidates import About, Candidate, from_recording, from_screenshot
from .cases import Verdict
from .fixtures import Fitness, Fixtures, Kept, Picture, choose, least_needs

MOST_CHOSEN = 30  # in one run: in an animated skin, every frame has a new look


class Proposal:
    """A picture for a person to confirm. Their corrections last until they do."""

    def __init__(self, fixtures: Fixtures, candidate: Candidate) -> None:
        self._fixtures, self.source = fixtures, candidate.image
        self.picture = picture = Picture.of(candidate)
        self.as_read = position = candidate.position
        if not candidate.shows_total:
            _, reading = least_needs(picture.frame(), picture.grid, position, fixtures.profiles)
            self.as_read = replace(position, total=reading.position.total if reading else None)
        self._draft = _draft_file(picture.data)
        self._confirmed: Position | None = None

    def corrected(self) -> Position | None:
        """As the person last left it, in this run or an earlier one."""
        with contextlib.suppress(SweepbotError):
            position = decode_position(read_bytes(self._draft))
            return position if is_same_size(position, self.as_read) else None
        return self._confirmed

    def note_corrections(self, position: Position) -> None:
        """Raises OSError."""
        if position == (self._confirmed or self.as_read):
            self._draft.unlink(missing_ok=True)
        else:
            self._draft.parent.mkdir(parents=True, exist_ok=True)
            write_file(self._draft, f"{position}\n".encode())

    def confirm(self, position: Position) -> Kept:
        verdict = self._fixtures.try_label(self.picture, position, "person", shows_total=True)
        kept = self._fixtures.keep(self.picture, verdict)
        self._confirmed = position
        with contextlib.suppress(OSError):
            self.note_corrections(position)
        return kept


class Labelling:
    def __init__(self, fixtures: Fixtures, hints: Hints, about: About) -> None:
        self._fixtures, self._hints, self._about = fixtures, hints, about
        self.candidates: list[Candidate] = []
        self.has_more = False  # than one run takes

    def add(self, source: Path) -> None:
        """A recorded game, or a screenshot."""
        traits, profiles = self._fixtures.traits, self._fixtures.profiles
        if source.is_dir():
            self.candidates += from_recording(source, traits, self._hints, self._about)
        else:
            self.candidates.append(from_screenshot(source, traits, profiles, self._hints))

    def keep_confirmed(self) -> Iterator[tuple[Path, Kept]]:
        fixtures = self._fixtures

        @cache
        def tried(candidate: Candidate) -> Verdict:
            return fixtures.try_label(Picture.of(candidate), candidate.position, "end")

        def rate(candidate: Candidate) -> Fitness:
            verdict = tried(candidate)
            seen, true = verdict.reading and verdict.reading.position, verdict.label.position
            if seen and not true.result and seen.rows == true.rows and seen.total != true.total:
                return "unfit"  # the end cannot tell whether the counter or a flag is misread
            return "poor" if verdict.outcome == "refused" else "good"

        confirmed = (candidate for candidate in self.candidates if candidate.is_confirmed)
        for candidate in self._few(choose(confirmed, fixtures.shown(but_by="reader"), rate)):
            with self._about(candidate.image):
                yield candidate.image, fixtures.keep(Picture.of(candidate), tried(candidate))

    def proposals(self, named: list[Path]) -> list[Proposal]:
        """Doubts come first. A picture that was `named`, or half corrected, need add nothing."""
        has_drafts = any(_drafts().glob("*.mine"))
        asked = [
            candidate
            for candidate in self.candidates
            if candidate.image in named
            or (has_drafts and _draft_file(read_bytes(candidate.image)).exists())
        ]
        shown = self._fixtures.shown(but_by="reader").union(*(each.traits for each in asked))
        proposals = []
        for candidate in [*asked, *self._few(choose(self.candidates, shown))]:
            with self._about(candidate.image):
                self._fixtures.copy_of(Picture.of(candidate))  # refused now, not after the work
                proposals.append(Proposal(self._fixtures, candidate))
        return sorted(proposals, key=lambda proposal: not proposal.as_read.doubtful)

    def _few(self, chosen: Iterator[Candidate]) -> list[Candidate]:
        few = list(islice(chosen, MOST_CHOSEN + 1))
        self.has_more = len(few) > MOST_CHOSEN
        return few[:MOST_CHOSEN]


def _drafts() -> Path:
    return user_folder() / "drafts"


def _draft_file(picture: bytes) -> Path:
    return _drafts() / f"{hashlib.sha256(picture).hexdigest()[:24]}.mine"
