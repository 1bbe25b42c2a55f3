"""What a number is for, going by the words and icons beside it."""

import re
from enum import IntEnum, auto

from ...frame import Box
from .lines import distance
from .words import CLOCK_ICON, FACE_ICON, FLAG_ICON, ICONS, MINE_ICON, Word

FARTHEST_LABEL = 4  # from its number, in its own heights
LEAST_ICON_CONFIDENCE = 0.8
MOST_IN_PANEL = 4  # more numbers in a row or a column are a table, or number the cells


class Role(IntEnum):
    """A number with two labels has the earlier role."""

    TIME = auto()
    OTHER = auto()  # such as a score or a size
    PLACED = auto()
    MINES_LEFT = auto()
    TOTAL = auto()
    MINES = auto()
    BESIDE_MINE = auto()
    FLAGS = auto()
    LEFT_OF_FACE = auto()  # as in the classic panel
    RIGHT_OF_FACE = auto()
    BESIDE_TIMER = auto()
    UNLABELLED = auto()


_MINES = rf"{MINE_ICON}|\b(?:mine[ns]?|minas?|bomb(?:s|e[ns]?|as?)?)\b(?! swe)"
_FLAGS = rf"{FLAG_ICON}|\b(?:flags?|flaggen|drapeaux|band(?:eras|eiras))\b"
_LEFT = r"\b(?:left|remain|restant|unflagged|unmarked)[a-z]*"
# A label has the first role for which it matches every pattern.
_LABELS = [
    (Role.TIME, [rf"{CLOCK_ICON}|\b(?:tim|elapsed|sec|zeit|temp|tiempo|clock)"]),
    (Role.MINES_LEFT, [f"{_MINES}|{_FLAGS}", _LEFT]),
    (Role.MINES_LEFT, [f"^{_LEFT}$"]),
    (Role.PLACED, [r"\b(?:placed|used|found|flagged|marked|defused)"]),
    (Role.OTHER, [r"\b(?:hit|correct|near|around|adjacent)"]),
    (Role.TOTAL, [_MINES, r"\btotal"]),
    (Role.BESIDE_MINE, [f"^{MINE_ICON}$"]),
    (Role.MINES, [_MINES]),
    (Role.FLAGS, [_FLAGS]),
    (Role.OTHER, [_LEFT]),
    (Role.OTHER, [r"\b(?:score|best|level|move|click|width|height|row|col|size|li[fv]e|hint)"]),
    (Role.OTHER, [r"\b(?:cell|tile|square|block|safe|open|reveal|clear|win|point|seed)"]),
]
# In most fonts these differ by a pixel or not at all.
_ALIKE = str.maketrans("l10", "iio")


def find_roles(words: list[Word]) -> dict[Word, Role]:
    """The role of each number, fraction and time among words that run from left to right."""
    figures = [word for word in words if re.fullmatch(r"x?-?\d[\d/:.]*s?", word.text)]
    claims: dict[Word, set[Role]] = {word: set() for word in figures}
    clear = [w for w in words if w.text not in ICONS or w.confidence >= LEAST_ICON_CONFIDENCE]
    for label in _phrases([word for word in clear if word not in claims]):
        if not (role := _meaning(label.text)) or not (figure := _labelled(label, figures, role)):
            continue
        if not any(_is_between(word.box, label.box, figure.box) for word in words):
            claims[figure].add(role)
    roles = {word: min(claims[word], default=Role.UNLABELLED) for word in figures}
    roles |= {word: Role.TIME for word in figures if _is_time(word)}
    faces = [word for word in clear if word.text == FACE_ICON]
    return {
        word: _by_layout(word, roles, faces) if role is Role.UNLABELLED else role
        for word, role in roles.items()
    }


def is_level(one: Box, other: Box) -> bool:
    """Whether two boxes stand on one line."""
    return abs(one.centre[1] - other.centre[1]) < max(one.height, other.height) / 2


def _meaning(label: str) -> Role | None:
    for role, patterns in _LABELS:
        if all(re.search(key.translate(_ALIKE), label.translate(_ALIKE)) for key in patterns):
            return role
    return None


def _is_time(word: Word) -> bool:
    return re.fullmatch(r"\d+([:.]\d+)+s?|\d+s", word.text) is not None


def _phrases(words: list[Word]) -> list[Word]:
    """Joins words such as "mines" and "left" into one label."""
    phrases: list[Word] = []
    for word in words:
        before = next((p for p in reversed(phrases) if is_level(p.box, word.box)), None)
        if not before or word.text in ICONS or distance(before.box, word.box) > word.box.height:
            phrases.append(word)
            continue
        phrases.remove(before)
        box = word.box._replace(left=before.box.left, width=word.box.right - before.box.left)
        phrases.append(Word(f"{before.text} {word.text}", box, word.confidence))
    return phrases


def _labelled(label: Word, figures: list[Word], role: Role) -> Word | None:
    """The nearest figure. Most labels come before theirs, so any other must be twice as near."""

    def remoteness(figure: Word) -> float:
        box = figure.box
        gap = max(distance(box, label.box) / label.box.height, 0.5)
        if is_level(box, label.box):
            return gap if box.left > label.box.left else 2 * gap + 0.1
        is_stacked = box.left < label.box.right and label.box.left < box.right
        return (3 if box.top > label.box.top else 4) * gap if is_stacked else FARTHEST_LABEL

    near = [figure for figure in figures if remoteness(figure) < FARTHEST_LABEL]
    fitting = [figure for figure in near if role is Role.TIME or not _is_time(figure)]
    return min(fitting, key=remoteness, default=None)


def _is_between(box: Box, one: Box, other: Box) -> bool:
    """Whether it parts two that stand above each other, as a menu does a title from a panel."""
    upper, lower = sorted((one, other), key=lambda each: each.top)
    return (
        upper.bottom <= box.centre[1] < lower.top
        and box.left < other.right
        and other.left < box.right
    )


def _by_layout(word: Word, roles: dict[Word, Role], faces: list[Word]) -> Role:
    others = [other for other in roles if other != word and is_level(other.box, word.box)]
    column = [other for other in roles if abs(other.box.right - word.box.right) < word.box.height]
    if max(len(others) + 1, len(column)) > MOST_IN_PANEL:
        return Role.OTHER
    if len(others) != 1:
        return Role.UNLABELLED
    other = others[0]
    left, right = sorted((word.box.left, other.box.left))
    has_face = any(left < face.box.left < right and is_level(face.box, word.box) for face in faces)
    if roles[other] is Role.TIME:
        return Role.LEFT_OF_FACE if has_face and word.box.left == left else Role.BESIDE_TIMER
    if has_face and roles[other] is Role.UNLABELLED:
        return Role.LEFT_OF_FACE if word.box.left == left else Role.RIGHT_OF_FACE
    return Role.UNLABELLED
