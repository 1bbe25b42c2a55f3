"""A card in the terminal. It reads as well without the colours."""

from collections.abc import Iterator

from rich.text import Text

from ...game.position import COVERED, FLAG, NUMBERS, UNOPENED, Position
from ...game.rules import Cell
from ...solver.reasons.reason import Cells
from ..terminal import DIGIT_STYLES, GUESS_STYLE, MINE_STYLE, SAFE_STYLE, banded, percent
from .cards import Card, Mark, Shape
from .groups import GROUPS
from .sentences import parts_of

_NUMBER = "black on bright_white"
# A symbol (or the cell's own), its style, and its meaning.
_LOOKS: dict[Shape, tuple[str, str, str]] = {
    "safe": ("o", SAFE_STYLE, "ringed, safe"),
    "mine": ("x", MINE_STYLE, "crossed, a mine"),
    "guess": ("g", GUESS_STYLE, "the best guess"),
    "risk": ("", "yellow", ""),
    "number": ("", _NUMBER, ""),
    "group": ("", "", ""),
    "known_safe": ("-", "cyan", "proved safe before"),
    "known_mine": ("*", "red", "a mine proved before"),
    "wrong_flag": ("F!", SAFE_STYLE, "a wrong flag"),
    "unproved_flag": ("F?", "yellow", "an unproved flag"),
    "look": ("", _NUMBER, ""),
    "played": ("@", "bright_white on magenta", "the cell that was opened"),
    "none": ("", "bold", ""),
}
GAP = "   "


def card_text(card: Card, room: int, all_risks: bool = False) -> Iterator[Text]:
    """What matters most comes last, where it stays in sight. `room` is in characters."""
    if card.arrangements:
        yield Text("Arrangements (* is a mine, - is safe):", "dim")
        yield from _arrangements(card.position, card.arrangements, room)
    if card.marks:
        yield _board(card, room, all_risks)
        yield Text(_legend(card, all_risks), "dim")
    yield Text(card.sentences[0], "bold")
    for sentence in card.sentences[1:]:
        yield Text.assemble(*((part.text, _coloured(part.group)) for part in parts_of(sentence)))


def _coloured(group: int | None) -> str:
    return "" if group is None else f"black on {GROUPS[group].colour}"


def _board(card: Card, room: int, all_risks: bool) -> Text:
    position = card.position
    is_roomy = 3 * position.width + 3 <= room
    width = 4 if all_risks else 3 if is_roomy else 2

    def cell_text(cell: Cell) -> Text:
        symbol = position[cell]
        style = DIGIT_STYLES[int(symbol)] if symbol in NUMBERS else "dim" * (symbol == COVERED)
        symbol = {"0": ".", COVERED: "#"}.get(symbol, symbol)
        if mark := card.marks.get(cell):
            symbol, style = _marked(symbol, mark, all_risks)
        return Text().append(symbol[:width], style).append(" " * (width - len(symbol)))

    return banded(position, room, width, cell_text)


def _marked(symbol: str, mark: Mark, all_risks: bool) -> tuple[str, str]:
    own, style, _ = _LOOKS[mark.shape]
    if mark.group is not None:
        own, style = (
            own + GROUPS[mark.group].symbol * (mark.shape != "number"),
            _coloured(mark.group),
        )
    if all_risks and mark.p_mine is not None:
        own = percent(mark.p_mine) + "?" * (mark.shape == "unproved_flag")
    after = mark.letter + "<" * mark.is_move + "]" * (mark.shape == "look")
    return (own or symbol) + after, f"{style} bold underline" if mark.is_move else style


def _legend(card: Card, all_risks: bool) -> str:
    marks = card.marks.values()
    shapes = {mark.shape for mark in marks if mark.p_mine is None or not all_risks}
    parts = [f"{own} {what}" for shape, (own, _, what) in _LOOKS.items() if shape in shapes and own]
    groups = {mark.group for mark in marks if mark.shape != "number"}
    parts += [f"{style.symbol} {style.name}" for n, style in enumerate(GROUPS) if n in groups]
    parts += ["< the move"] * any(mark.is_move for mark in marks)
    return GAP.join(["# covered", *parts, *["] framed"] * ("look" in shapes)])


def _arrangements(position: Position, arrangements: tuple[Cells, ...], room: int) -> Iterator[Text]:
    """Side by side, as many as fit."""
    space = " " * (2 * (2 * position.width + len(GAP)) <= room)
    in_a_row = max(1, (room + len(GAP)) // (position.width * (1 + len(space)) + len(GAP)))
    for start in range(0, len(arrangements), in_a_row):
        text = Text()
        for y, row in enumerate(position.rows):
            for mines in arrangements[start : start + in_a_row]:
                for x, symbol in enumerate(row):
                    if (x, y) in mines:
                        text.append("*" + space, "red" if symbol == FLAG else "bold red")
                    elif symbol in UNOPENED:
                        text.append("-" + space, "cyan")
                    else:
                        text.append(symbol.replace("0", ".") + space, "dim")
                text.append(GAP)
            text.rstrip()
            text.append("\n")
        yield text
