"""A position as the truth about a picture. It is a `.mine` file with a few more `#` lines."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from ..errors import BadPosition
from ..frame import Box
from .position import Position

Basis = Literal["person", "end", "reader"]

_BOX = r"(-?\d{1,6}),(-?\d{1,6}),([1-9]\d{0,5}),([1-9]\d{0,5})"
_NEEDS = rf"(?:--region=?{_BOX}|--size=?(?P<size>\d+x\d+)|(?P<partial>--partial))+"


@dataclass(frozen=True)
class Needs:
    """The options of `read` without which a picture cannot be read."""

    region: Box | None = None
    size: tuple[int, int] | None = None
    partial: bool = False

    def __str__(self) -> str:
        options = [
            self.region and f"--region {_box_text(self.region)}",
            self.size and "--size {}x{}".format(*self.size),
            "--partial" if self.partial else None,
        ]
        return " ".join(filter(None, options))


@dataclass(frozen=True)
class Label:
    position: Position
    basis: Basis | None = None  # what it rests on
    needs: Needs = Needs()
    box: Box | None = None  # where live play had the board, in the picture's pixels

    @classmethod
    def parse(cls, text: str) -> "Label":
        position = Position.parse(text)
        lines = ["".join(line.split()) for line in text.lstrip("\ufeff").lower().splitlines()]
        basis = next((basis for basis in get_args(Basis) if f"#basis{basis}" in lines), None)
        box = next(filter(None, (re.fullmatch(f"#box{_BOX}", line) for line in lines)), None)
        options = [line.removeprefix("#needs") for line in lines if line.startswith("#needs--")]
        needs = _needs("".join(options), position) if options else Needs()
        return cls(position, basis, needs, box and _box(box))

    def __str__(self) -> str:
        notes = {"basis": self.basis, "needs": str(self.needs)}
        notes["box"] = self.box and _box_text(self.box)
        return "\n".join([str(self.position), *(f"# {k} {v}" for k, v in notes.items() if v)])


def _needs(options: str, position: Position) -> Needs:
    if not (found := re.fullmatch(_NEEDS, options)):
        raise BadPosition(
            "Its `# needs` line takes only the region, size and partial options of `read`."
        )
    size = position.width, position.height
    if found["size"] not in (None, "{}x{}".format(*size)):
        raise BadPosition(f"It needs the size {found['size']}, but its board is {position.size}.")
    region = _box(found) if found[1] else None
    return Needs(region, size if found["size"] else None, bool(found["partial"]))


def _box(found: re.Match[str]) -> Box:
    return Box(*map(int, found.groups()[:4]))


def _box_text(box: Box) -> str:
    return ",".join(map(str, box))
