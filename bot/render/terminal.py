"""An analysis as a coloured board. It reads as well without the colours."""

import math

from rich.text import Text

from ..game.position import FLAG, NUMBERS, Position
from ..game.rules import Cell
from ..solver.analysis import Analysis

_DIGITS = ["dim", "blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold"]
_SAFE, _MINE, _GUESS = "black on bright_cyan", "bright_white on red", "black on bright_yellow"


def percent(p_mine: float) -> str:
    """Three characters at most. A risk is never rounded to a certainty."""
    if p_mine < 0.01:
        return "<1%"
    return ">99" if p_mine > 0.99 else f"{p_mine:.0%}"


def board_text(position: Position, analysis: Analysis, room: int) -> Text:
    """A board that is wider than `room` characters comes in bands, one below the other."""
    bands = math.ceil(position.width / max(1, room // 4 - 1))
    step = math.ceil(position.width / bands)
    starts = range(0, position.width, step)
    columns = (range(start, min(start + step, position.width)) for start in starts)
    return Text("\n\n").join(_band(position, analysis, xs) for xs in columns)


def _band(position: Position, analysis: Analysis, xs: range) -> Text:
    text = Text().append("   " + "".join(f"{x:^4}" for x in xs).rstrip(), "dim")
    for y in range(position.height):
        text.append(f"\n{y:<3}", "dim")
        for x in xs:
            label, style = _cell((x, y), position, analysis)
            text.append(f"{label:^3}", style).append("<" if (x, y) == analysis.guess else " ")
    return text


def _cell(cell: Cell, position: Position, analysis: Analysis) -> tuple[str, str]:
    symbol = position[cell]
    if symbol in NUMBERS:
        return symbol.replace("0", "."), _DIGITS[int(symbol)]
    if cell in analysis.safe:
        return "ok!" if symbol == FLAG else "ok", _SAFE
    if cell in analysis.mines:
        return "*", _MINE
    risk = analysis.p_mine[cell[1]][cell[0]] or 0
    shade = round(215 - 90 * risk)
    by_risk = f"black on rgb(215,{shade},{shade})"
    return percent(risk), _GUESS if cell == analysis.guess else by_risk


def verdict_text(position: Position, analysis: Analysis) -> str:
    """The board's legend, and what to do next."""
    lines = []
    if position.state in ("won", "lost"):
        lines.append(f"This game is {position.state}.")
    elif analysis.safe:
        lines.append(f"Open the {_counted(len(analysis.safe), 'safe cell')} (ok).")
        if any(position[cell] == FLAG for cell in analysis.safe):
            lines.append("A flag on a safe cell is wrong (ok!).")
    elif analysis.guess and position.state == "fresh":
        lines.append(f"Start at {analysis.guess} (<).")
    elif analysis.guess:
        x, y = analysis.guess
        risk = 100 * (analysis.p_mine[y][x] or 0)
        lines.append(f"No cell is proved safe. Best guess: {(x, y)} (<), with a {risk:.3g}% risk.")
    lines.append(
        f"{_counted(len(analysis.mines), 'proved mine')} (*); a percentage is a cell's risk."
    )
    if analysis.arrangements:
        lines.append(f"Arrangements that fit: {analysis.arrangements}.")
    elif analysis.total_source == "assumed":
        lines.append("The mine total is assumed, so the risks are rough: give it with --mines.")
    else:
        lines.append("The position is too tangled to count, so the risks are estimates.")
    return "\n".join(lines)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
