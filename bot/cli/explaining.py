"""`solve --explain` and `solve --picture`: what assist would show, with no live game."""

from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from ..frame import Frame
from ..render.advice.cards import move_card, overview
from ..render.advice.fields import advice_fields
from ..render.advice.pictures import draw_card, to_pixels
from ..render.advice.reasons import proof_sentences
from ..render.advice.text import card_text
from ..render.advice.words import Names
from ..solver.reasons.advice import Advice, Adviser
from ..vision.grid import Grid
from ..vision.images import save_picture


def all_advice(adviser: Adviser) -> list[Advice]:
    """The next move, and every other that is proved. With no safe cell, the guess comes first."""
    if adviser.position.state in ("won", "lost"):
        return []
    first = adviser.guess() or adviser.next_move()
    others = (move for move in adviser.proved_moves() if not first or move.cell != first.cell)
    return [*filter(None, [first]), *others]


def explanation_fields(moves: list[Advice]) -> dict[str, object]:
    return {"advice": list(map(advice_fields, moves))}


def explanation_text(moves: list[Advice], room: int) -> Iterator[Text]:
    """Each reason is told once, however many cells it proves, and after those that it rests on."""
    if not moves:
        return
    yield Text()
    yield from card_text(move_card(moves[0]), room)
    told = set(moves[0].proof)
    reasons = dict.fromkeys(r for move in moves[1:] for r in move.proof if r not in told)
    if reasons:
        yield Text("\nAlso proved, each from the numbers and the lines before it:", "bold")
    for reason in reasons:
        (paragraph,) = proof_sentences(
            (reason,), moves[0].position, Names(moves[0].position, False)
        )
        yield Text(f"- {paragraph}")


def draw(
    adviser: Adviser, moves: list[Advice], screenshot: tuple[Frame, Grid] | None, file: Path
) -> None:
    """The first of the moves and its proof, or with none, every cell's risk."""
    card = move_card(moves[0]) if moves else overview(adviser.position, adviser.analysis, True)
    save_picture(to_pixels(draw_card(card, screenshot).convert("RGBA"))[..., :3], file)
