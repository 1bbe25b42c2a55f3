"""What has been learned of a client, and how it is added to a profile."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from ...errors import BadFile
from ...events import ProfileSaved
from ...frame import Frame, Pixels
from ...game.label import Basis
from ...game.position import Position
from ...labels.candidates import Candidate
from ...labels.fixtures import Fixtures, Picture, choose
from ...profiles.library import load_library
from ...profiles.profile import (
    NAME_OF_SYMBOL,
    NEW_GAME_CONTROL,
    TEMPLATE_NAMES,
    Profile,
    Skin,
)
from ...profiles.saving import Draft, Target, drafting, profile_folder
from ...render.advice.words import listed
from ...render.saving import Destination, save_picture
from ...render.sheet import draw_sheet
from ...render.terminal import counted
from ...vision.cells.cutting import Sample, more_templates
from ...vision.cells.templates import OWN_DRAWING, load_cells, templates_of
from ...vision.counter import CounterReader
from ...vision.counter.describing import describe_counter
from ...vision.grid import Grid
from ...vision.images import load_image, save_image
from ...vision.reader import ADVICE
from ...vision.reading import Reading
from ..window.evidence import SHEET, new_folder
from ..window.privacy import only_the_game

FIRST_SKIN = "default"
IN_PLAY = ("fresh", "playing")


class Example(NamedTuple):
    """A whole board of the client."""

    name: str
    frame: Frame
    grid: Grid
    position: Position
    basis: Basis

    @property
    def reading(self) -> Reading:
        return Reading(self.position, self.grid, None, 1.0)


class Learned(NamedTuple):
    profile: Profile
    samples: list[Sample]
    controls: list[Pixels]
    examples: list[Example]
    is_played: bool = True  # pictures say nothing of how a client behaves


def save_profile(
    target: Target, learned: Learned, check: Callable[[Profile], None] | None = None
) -> ProfileSaved:
    """`check` is given the profile as it will be loaded. If that raises, nothing is saved."""
    with drafting(target) as draft:
        name = target.skin or _fitting_skin(draft.load(), learned.samples)
        draft.add_skin(name)
        earlier = draft.load()
        skin = earlier.skin_named(name)
        if learned.is_played or not target.source():
            draft.add_facts(learned.profile)
        _add_counter(draft, earlier, skin, learned)
        added = _add_templates(draft, skin, learned)
        if check:
            check(draft.load())
    fixtures = target.folder / "fixtures" / target.name / skin.name
    library = load_library(near=fixtures).profiles
    profile = library[target.name]
    skin = profile.skin_named(name)
    summary = _summary(profile, skin, added)
    sheet = _save_sheet(target, skin, summary)
    summary += _keep_examples(Fixtures(fixtures, library.values()), learned.examples, target.name)
    if target.into and (own := profile_folder(target.name)).exists() and own != target.into:
        summary.append(f"Your own profile in {own} is used instead, until you move it away.")
    return ProfileSaved(target.name, target.folder, sheet, tuple(summary))


def _fitting_skin(profile: Profile, samples: list[Sample]) -> str:
    """The name of the one that these cells belong to, or a new one."""
    misfits = {skin.name: _misfit(skin, samples) for skin in profile.skins}
    best = min(misfits, key=misfits.__getitem__, default=FIRST_SKIN)
    free = (name for number in count(2) if (name := f"skin-{number}") not in misfits)
    return best if misfits.get(best, 0) <= OWN_DRAWING else next(free)


def _misfit(skin: Skin, samples: list[Sample]) -> float:
    """How far the cells are from its templates for the same symbols. New symbols say nothing."""
    templates = templates_of(skin)
    shared = [cell for symbol, cell in samples if templates and templates.has(symbol)]
    return median(templates.match(cell).distance for cell in shared) if templates and shared else 0


def _add_counter(draft: Draft, profile: Profile, skin: Skin, learned: Learned) -> None:
    """A counter that the profile has stays. A new skin may have another, or none."""
    in_play = [(e.frame, e.reading) for e in learned.examples if e.position.state in IN_PLAY]
    counter = profile.counter_of(skin)
    if counter and (skin.has_cells or all(CounterReader().read(*e, counter) for e in in_play)):
        return
    seen = learned.profile.counter or describe_counter(in_play)
    has_others = any(other.has_cells for other in profile.skins if other.name != skin.name)
    if seen != counter and (has_others or not counter):
        draft.set_counter(seen, skin.name if has_others else None)


def _add_templates(draft: Draft, skin: Skin, learned: Learned) -> int:
    cells = more_templates(skin, load_cells(skin), learned.samples)
    for symbol, cell in cells:
        save_image(cell, draft.new_picture(skin.name, NAME_OF_SYMBOL[symbol]))
    known = [load_image(file) for file in draft.load().controls]
    for control in learned.controls:
        if not any(np.array_equal(control, old) for old in known):
            save_image(control, draft.new_picture(skin.name, NEW_GAME_CONTROL))
    return len(cells)


def _keep_examples(fixtures: Fixtures, examples: list[Example], client: str) -> Iterator[str]:
    """Those that add something become fixtures. Says which the profile still cannot read."""
    pictures: dict[Candidate, tuple[Example, Picture]] = {}
    for each in examples:
        frame, grid = only_the_game(each.frame, each.reading, fixtures.profiles), each.grid
        shown = fixtures.traits.in_picture(frame, grid, each.position)
        candidate = Candidate(Path(each.name), grid, each.position, shown)
        pictures[candidate] = each, Picture.cut(each.position.state, frame, grid)
    worth_keeping, kept = set(choose(pictures, fixtures.shown())), 0
    for candidate, (example, picture) in pictures.items():
        verdict = fixtures.try_label(picture, example.position, example.basis)
        if verdict.outcome != "exact":
            cause = verdict.detail.removesuffix(ADVICE).strip()
            yield f"{example.name} is still {verdict.outcome}: {cause}"
            continue
        if (reading := verdict.reading) and reading.client != client:
            rival = reading.client and f"It fits the profile {reading.client} as well."
            why = reading.unused_profile or rival or "Its cells do not fit the templates."
            yield f"{example.name} is not recognised as {client}. {why}"
        if candidate in worth_keeping:
            fixtures.keep(picture, verdict)
            kept += 1
    if kept:
        yield f"Kept {counted(kept, 'fixture')} in {fixtures.folder}"


def _save_sheet(target: Target, skin: Skin, summary: list[str]) -> Path:
    """It is no part of a clone."""
    names = sorted([*TEMPLATE_NAMES, NEW_GAME_CONTROL])
    pictures = {name: [*map(load_image, files)] for name in names if (files := skin.pictures(name))}
    try:
        file = (new_folder("calibration") if target.into else target.folder) / SHEET
    except OSError as cause:
        raise BadFile(f"The profile was saved, but not its picture: {cause.strerror}.") from None
    save_picture(draw_sheet(pictures, summary), Destination(file, overwrite=True))
    return file


def _summary(profile: Profile, skin: Skin, added: int) -> list[str]:
    pace, counter = profile.pace, profile.counter_of(skin)
    lacking = [digit for digit in "12345678" if not skin.pictures(digit)]
    lines = [
        f"Skin {skin.name}: {counted(added, 'new template')}"
        + (f", and none yet for {listed(lacking)}" if lacking else ""),
        f"First click: {profile.rule}",
        f"A win {'needs' if profile.needs_flags else 'does not need'} flags on the mines",
        f"Counter: {counter.shows if counter else 'looked for in each game'}",
        f"New game: {' or '.join(profile.new_game) or 'left to you'}",
        f"Chords: {f'by the {profile.chord} button' if profile.chord else 'none'}",
        f"Waits {1000 * pace.settle:.0f} ms for the game to finish drawing",
    ]
    if profile.no_flags:
        lines.append("It is played without flags")
    if pace.after_click:
        lines.append("The pointer waits for each click to show")
    if pace.hold:
        lines.append(f"A button is held for {1000 * pace.hold:.0f} ms")
    return lines
