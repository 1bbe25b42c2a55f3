"""Puts a page together from its markup, style, script and data, and gives cards as data."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from string import Template

from ...game.position import UNOPENED, Position
from ...game.rules import Cell
from ...solver.reasons.advice import Adviser, risk
from ..advice.cards import Card, Mark
from ..advice.groups import GROUPS
from ..advice.sentences import parts_of
from ..options import without_options

Data = dict[str, object]


def document(name: str, title: str, data: Data) -> str:
    """Whatever came from a file is in `title` or `data`, which scripts show only as text."""
    groups = [{"outline": group.outline, "colour": group.colour} for group in GROUPS]
    text = json.dumps({**data, "title": title, "groups": groups}, separators=(",", ":"))
    return Template(_read("document.html")).substitute(
        title=escape(title.encode(errors="backslashreplace").decode()),
        style=_read("common.css") + _read(f"{name}.css"),
        body=_read(f"{name}.html"),
        data=text.replace("<", "\\u003c").replace(">", "\\u003e"),  # or it could end its element
        script=_read("common.js") + _read(f"{name}.js"),
    )


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def short_names(names: Sequence[str]) -> list[str]:
    """Without the folders that all have in common, since a page may be passed on."""
    paths = {name: Path(name).resolve().parts for name in names if not name.isdecimal()}
    levels = zip(*(parts[:-1] for parts in paths.values()), strict=False)
    shared = len([*takewhile(lambda folders: len(set(folders)) == 1, levels)])
    return ["/".join(paths[name][shared:]) if name in paths else f"game {name}" for name in names]


def places(position: Position, cells: Iterable[Cell]) -> list[int]:
    """A page knows a cell by y * width + x."""
    width, height = position.width, position.height
    return [y * width + x for x, y in cells if 0 <= x < width and 0 <= y < height]


def packed(found: list[int]) -> str:
    """As the bits of a hexadecimal number, which for many places is much shorter than a list."""
    return f"{sum(1 << place for place in found):x}"


def risks_data(adviser: Adviser) -> list[tuple[float, str]]:
    """Each chance of a mine in whole percent, with the cells that have it. 0 and 1 are proofs."""
    position, by_risk = adviser.position, dict[float, list[int]]()
    for x, y in position.cells(UNOPENED):
        p_mine = risk(adviser.analysis, (x, y))
        shown = p_mine if p_mine in (0, 1) else min(max(round(p_mine, 2), 0.01), 0.99)
        by_risk.setdefault(shown, []).append(y * position.width + x)
    return [(p_mine, packed(found)) for p_mine, found in by_risk.items()]


def card_data(card: Card) -> Data:
    """A part of a sentence is its text, or [text, places, group] if it speaks of cells."""
    position = card.position
    sentences = [
        [
            [part.text, places(position, part.cells), part.group] if part.cells else part.text
            for part in parts_of(sentence)
        ]
        for sentence in card.reworded(_for_a_page).sentences
    ]
    marks = {
        place: _mark_data(mark)
        for cell, mark in card.marks.items()
        for place in places(position, [cell])
    }
    return {"sentences": sentences, "marks": marks}


def _for_a_page(sentence: str) -> str:
    return without_options(sentence) if "--" in sentence else sentence


def _mark_data(mark: Mark) -> Data:
    fields = {
        "shape": mark.shape,
        "letter": mark.letter or None,
        "risk": mark.p_mine if mark.p_mine and mark.p_mine < 1 else None,
        "group": mark.group,
        "advised": mark.is_move or None,
    }
    return {name: value for name, value in fields.items() if value is not None}
