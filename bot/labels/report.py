"""`check --html`: one page with each failed picture, and its differences drawn on it."""

import base64
import io
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..errors import SweepbotError
from ..frame import Box, Frame
from ..game.position import Position
from ..game.rules import Cell
from ..game.transitions import is_same_size
from ..profiles.profile import NAME_OF_SYMBOL
from ..vision.images import load_image, to_pillow
from ..vision.reading import Reading
from .cases import Verdict, differing_cells

MOST_PICTURES = 100  # the later failures are only listed
LONGEST_SIDE = 1600  # pixels
MARGIN_CELLS, SHOWN_PITCH = 3, 46


class Failure(NamedTuple):
    image: Path
    name: str
    outcome: str
    detail: str
    verdict: Verdict | None = None  # None if a file could not be used


def report_page(summary: str, failures: Sequence[Failure]) -> str:
    template = Template(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
    sections = (_section(each, n < MOST_PICTURES) for n, each in enumerate(failures))
    count = "1 picture" if len(failures) == 1 else f"{len(failures) or 'No'} pictures"
    return template.substitute(
        title=f"{count} failed", summary=escape(summary), failures="\n".join(sections)
    )


def _section(failure: Failure, has_picture: bool) -> str:
    outcome, verdict = failure.outcome, failure.verdict
    parts = [
        f'<h2><span class="outcome">{outcome}</span> {escape(failure.name)}</h2>',
        f"<p>{escape(failure.detail)}</p>",
    ]
    if verdict and verdict.label.basis == "reader":
        parts.append("<p>This label is only an earlier reading, so either side may be wrong.</p>")
    if verdict and has_picture:
        try:
            parts.append(_figure(Frame(load_image(failure.image)), verdict))
        except SweepbotError as error:
            parts.append(f"<p>{escape(str(error))}</p>")
    return f'<section class="{outcome}">{"".join(parts)}</section>'


def _figure(frame: Frame, verdict: Verdict) -> str:
    """Cropped to the board if that was found, since a desktop would make its cells tiny."""
    reading, zoom = verdict.reading, 1.0
    if reading:
        frame = frame.crop(reading.box.grown(round(MARGIN_CELLS * reading.grid.pitch)))
        zoom = SHOWN_PITCH / reading.grid.pitch
    box, marks = frame.box, "".join(_marks(reading, verdict.label.position) if reading else ())
    view = " ".join(map(str, box))
    return (
        f'<svg viewBox="{view}" width="{round(zoom * box.width)}" role="img" '
        f'aria-label="The screenshot"><image {_place(box)} href="{_data_address(frame)}"/>'
        f'<g class="marks">{marks}</g></svg>'
    )


def _marks(reading: Reading, label: Position) -> Iterator[str]:
    seen = reading.position
    yield f'<rect class="board" {_place(reading.box)}/>'
    wrong = set(differing_cells(seen, label))
    if is_same_size(seen, label):
        wrong |= seen.doubtful - label.doubtful
    for cell in sorted(wrong):
        read = None if cell in seen.doubtful else seen[cell]
        yield _mark(cell, reading.grid.cell_box(cell), label[cell], read)


def _mark(cell: Cell, box: Box, expected: str, read: str | None) -> str:
    """In two corners, so that the cell itself can still be seen. Its units are hundredths."""
    found = f"read {NAME_OF_SYMBOL[read]}" if read else "could not be read"
    return (
        f'<g class="cell" transform="translate({box.left} {box.top}) '
        f'scale({box.width / 100} {box.height / 100})">'
        f"<title>{cell}: expected {NAME_OF_SYMBOL[expected]}, {found}</title>"
        '<rect class="frame" width="100" height="100"/>'
        '<g class="expected"><circle cx="23" cy="23" r="23"/>'
        f'<text x="23" y="23">{expected}</text></g>'
        '<g class="read"><rect x="57" y="57" width="43" height="43" rx="6"/>'
        f'<text x="78" y="78">{read or "!"}</text></g></g>'
    )


def _place(box: Box) -> str:
    return 'x="{}" y="{}" width="{}" height="{}"'.format(*box)


def _data_address(frame: Frame) -> str:
    image = to_pillow(frame.pixels)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(data := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
