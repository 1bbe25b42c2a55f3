"""How each group of a counting argument looks, wherever it is drawn."""

import math
from typing import Literal, NamedTuple

GroupShape = Literal["dot", "triangle", "bar", "plus", "slash"]
_ARM = [(-0.36, -0.36), (-0.36, -1.0), (0.36, -1.0)]
_OUTLINES: dict[GroupShape, list[tuple[float, float]]] = {
    "dot": [
        (0.8 * math.cos(n * math.pi / 12), 0.8 * math.sin(n * math.pi / 12)) for n in range(24)
    ],
    "triangle": [(0, -1), (1, 0.8), (-1, 0.8)],
    "bar": [(-1, -0.45), (1, -0.45), (1, 0.45), (-1, 0.45)],
    "plus": [
        (c * x - s * y, s * x + c * y)
        for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in _ARM
    ],
    "slash": [(0.1, -1), (1, -1), (-0.1, 1), (-1, 1)],
}


class GroupStyle(NamedTuple):
    """Each has a shape of its own, so that groups can be told apart without their colours."""

    name: str
    shape: GroupShape
    colour: str  # light enough for dark text
    symbol: str  # in the terminal

    @property
    def outline(self) -> list[tuple[float, float]]:
        """Its corners, on a square from -1 to 1."""
        return _OUTLINES[self.shape]


GROUPS = (
    GroupStyle("yellow dots", "dot", "#ffe94a", ":"),
    GroupStyle("purple triangles", "triangle", "#c9a2ff", "^"),
    GroupStyle("green bars", "bar", "#8ee67d", "="),
    GroupStyle("pink pluses", "plus", "#ffa8cc", "+"),
    GroupStyle("blue slashes", "slash", "#8ab8ff", "/"),
)
