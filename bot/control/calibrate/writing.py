"""What has been learned of a client, and how it becomes a profile."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ...events import ProfileSaved
from ...frame import Pixels
from ...profiles.profile import NAME_OF_SYMBOL, NEW_GAME_CONTROL, Profile
from ...profiles.saving import drafting, profile_folder
from ...render.saving import Destination, save_picture
from ...render.sheet import draw_sheet
from ...vision.cells.cutting import Sample, more_templates
from ...vision.images import save_image

SHEET = "learned.png"


class Learned(NamedTuple):
    profile: Profile
    samples: list[Sample]
    controls: list[Pixels]


def save_profile(learned: Learned, check: Callable[[Profile], None] | None = None) -> ProfileSaved:
    """`check` is given the profile as it will be loaded. If that raises, nothing is saved."""
    name, summary = learned.profile.name, _summary(learned.profile)
    with drafting(name) as draft:
        written, pictures = draft.write(learned.profile), defaultdict(list)
        for symbol, cell in more_templates(written.skins[0], [], learned.samples):
            pictures[NAME_OF_SYMBOL[symbol]].append(cell)
        if learned.controls:
            pictures[NEW_GAME_CONTROL] = learned.controls
        for what, cells in pictures.items():
            for number, cell in enumerate(cells, 1):
                save_image(cell, draft.skin_folder / f"{what}.{number}.png")
        sheet = draw_sheet(dict(sorted(pictures.items())), summary)
        save_picture(sheet, Destination(draft.folder / SHEET))
        if check:
            check(written)
    return ProfileSaved(name, profile_folder(name), profile_folder(name) / SHEET, tuple(summary))


def _summary(profile: Profile) -> list[str]:
    pace = profile.pace
    lines = [
        f"First click: {profile.rule}",
        f"Counter: {profile.counter.shows if profile.counter else 'looked for in each game'}",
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
