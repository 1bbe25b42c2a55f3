"""`solve --explain` in the terminal: what assist would show, with no live game."""

from collections.abc import Iterator

from rich.text import Text

from ...solver.reasons.advice import Advice
from .cards import move_card
from .reasons import proof_sentences
from .text import card_text
from .words import Names


def explanation_text(moves: list[Advice], room: int) -> Iterator[Text]:
    """Each reason is told once, however many cells it proves, and after those that it rests on."""
    if not moves:
        return
    yield Text()
    yield from card_text(move_card(moves[0]), room)
    told = set(moves[0].proof)
    proving = (move.inference.reason for move in moves if move.inference)
    reasons = dict.fromkeys(reason for reason in proving if reason not in told)
    if reasons:
        yield Text("\nAlso proved, each from the numbers and the lines before it:", "bold")
    for reason in reasons:
        (paragraph,) = proof_sentences(
            (reason,), moves[0].position, Names(moves[0].position, False)
        )
        yield Text(f"- {paragraph}")
