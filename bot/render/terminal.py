"""An analysis as a coloured board. It reads as well without the colours."""

import math
from collections.abc import Callable

from rich.text import Text

from ..game.position import FLAG, NUMBERS, Position
from ..game.rules import Cell
from ..solver.analysis import Analysis
from .advice.sentences import say

DIGIT_STYLES = ["dim", "blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold"]
SAFE_STYLE, MINE_STYLE = "black on bright_cyan", "bright_white on red"
GUESS_STYLE = "black on bright_yellow"


def percent(p_mine: float) -> str:
    """Three characters at most. A risk is never rounded to a certainty."""
    if p_mine < 0.01:
        return "<1%"
    return ">99" if p_mine > 0.99 else f"{p_mine:.0%}"


def board_text(position: Position, analysis: Analysis, room: int) -> Text:
    def cell_text(cell: Cell) -> Text:
        label, style = _cell(cell, position, analysis)
        return Text().append(f"{label:^3}", style).append("<" if cell == analysis.guess else " ")

    return banded(position, room, 4, cell_text)


def banded(position: Position, room: int, width: int, cell_text: Callable[[Cell], Text]) -> Text:
    """A board of cells that are `width` characters wide. Past `room`, it comes in bands."""
    count = math.ceil(position.width / max(1, (room - 4) // width))
    step, bands = math.ceil(position.width / count), []
    for start in range(0, position.width, step):
        xs = range(start, min(start + step, position.width))
        # Narrow columns have room for only every other number.
        every, align = 2 if width < 3 else 1, "^" if width > 3 else "<"
        heads = "".join(f"{x:{align}{every * width}}" for x in xs[::every])
        bands.append(text := Text().append(f"   {heads}".rstrip(), "dim"))
        for y in range(position.height):
            text.append(f"\n{y:<3}", "dim")
            for x in xs:
                text.append_text(cell_text((x, y)))
    return Text("\n\n").join(bands)


def _cell(cell: Cell, position: Position, analysis: Analysis) -> tuple[str, str]:
    symbol = position[cell]
    if symbol in NUMBERS:
        return symbol.replace("0", "."), DIGIT_STYLES[int(symbol)]
    if cell in position.doubtful:
        return "?", "dim"
    if cell in analysis.safe:
        return "ok!" if symbol == FLAG else "ok", SAFE_STYLE
    if cell in analysis.mines:
        return "*", MINE_STYLE
    risk = analysis.p_mine[cell[1]][cell[0]] or 0
    shade = round(215 - 90 * risk)
    by_risk = f"black on rgb(215,{shade},{shade})"
    return percent(risk), GUESS_STYLE if cell == analysis.guess else by_risk


def verdict_text(position: Position, analysis: Analysis, counts: bool = True) -> str:
    """The board's legend, and what to do next."""
    lines = []
    if position.state in ("won", "lost"):
        lines.append(f"This game is {position.state}.")
    elif analysis.guess and analysis.guess_basis == "user":
        lines.append(_users_move(analysis, analysis.guess))
    elif analysis.safe:
        lines.append(f"Open the {counted(len(analysis.safe), 'safe cell')} (ok).")
        if any(position[cell] == FLAG for cell in analysis.safe):
            lines.append("A flag on a safe cell is wrong (ok!).")
    elif analysis.guess and position.state == "fresh" and position.is_all_seen:
        lines.append(f"Start at {analysis.guess} (<).")
    elif analysis.guess:
        x, y = analysis.guess
        risk = 100 * (analysis.p_mine[y][x] or 0)
        lines.append(f"No cell is proved safe. Best guess: {(x, y)} (<), with a {risk:.3g}% risk.")
    lines.append(
        f"{counted(len(analysis.mines), 'proved mine')} (*); a percentage is a cell's risk."
    )
    if analysis.win_chance is not None:
        lines.append(
            f"With perfect play, the chance of winning is {100 * analysis.win_chance:.4g}%."
        )
    if not counts:
        lines.append("This strategy does not count arrangements, so all risks are the same.")
    elif analysis.arrangements:
        lines.append(f"Arrangements that fit: {analysis.arrangements}.")
    elif position.cut:
        lines.append("Only part of the board is in view, so the risks are estimates.")
    elif analysis.total_source == "assumed":
        lines.append("The mine total is assumed, so the risks are rough: give it with --mines.")
    else:
        lines.append("The position is too complex to count exactly, so the risks are estimates.")
    return "\n".join(lines)


def _users_move(analysis: Analysis, cell: Cell) -> str:
    start, risk = f"Your strategy opens {cell}", 100 * (analysis.p_mine[cell[1]][cell[0]] or 0)
    if cell in analysis.safe | analysis.mines:
        verdict = f"{start}, which is proved {'safe' if cell in analysis.safe else 'to be a mine'}."
    else:
        verdict = f"{start} (<), which is a guess with a {risk:.3g}% risk."
    return f"{verdict}\n{counted(len(analysis.safe), 'safe cell')} (ok)."


def unseen_sentences(position: Position) -> list[str]:
    """What an answer had to do without."""
    sentences = []
    if sides := position.cut_sides:
        named = " and ".join(filter(None, [", ".join(sides[:-1]), sides[-1]]))
        sentences.append(
            f"The board may go on at the {named}. What is proved holds whatever lies there."
        )
    if position.doubtful:
        first, count = min(position.doubtful), len(position.doubtful)
        cells = say("The cell at {0}" if count == 1 else "{1} cells, such as {0},", first, count)
        sentences.append(say("{} could not be read. What is proved holds in any case.", cells))
    return sentences


def if_whole_text(position: Position, analysis: Analysis, whole: Analysis) -> str:
    """What the person gains by saying that a board which may be cut is not."""
    safe, mines = len(whole.safe - analysis.safe), len(whole.mines - analysis.mines)
    gain = f"proves {counted(safe, 'more safe cell')} and {counted(mines, 'more mine')}"
    if not safe and not mines:
        gain = "proves no more, but gives better risks"
    return (
        f"If this is the whole board, add --size {position.width}x{position.height}: that {gain}."
    )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
