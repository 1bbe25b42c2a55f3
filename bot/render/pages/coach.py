"""The coach's page: its report with plots, and puzzles from the player's own games."""

from collections.abc import Sequence

from ...coaching.puzzles import Puzzle
from ...coaching.report import FEWEST_WINS_FOR_TREND, Form, Report
from ...solver.reasons.skills import skill_of
from ..advice.asking import cell_card
from ..advice.sentences import capital
from ..coaching import (
    CAUSES,
    NO_FORM,
    advice_words,
    form_sentence,
    hint,
    no_advice,
    notes,
    overview,
)
from .document import Data, card_data, document, places, risks_data, short_names

MOST_EXPLAINED = 12  # right answers of one puzzle; any others are only called right


def coach_page(report: Report, puzzles: Sequence[Puzzle], names: Sequence[str]) -> str:
    """`names` are those of the report's games."""
    names = short_names(names)
    advice = [
        {**advice_words(weakness, report)._asdict(), "habit": weakness.habit}
        for weakness in report.advice
    ]
    data: Data = {
        "overview": overview(report),
        "notes": notes(report),
        "advice": advice,
        "noAdvice": no_advice(report),
        "losses": [(cause, CAUSES[cause], count) for cause, count in report.losses.items()],
        "patterns": [row._asdict() | {"name": capital(row.name)} for row in report.patterns],
        "forms": [_form_data(form) for form in report.forms],
        "noForm": NO_FORM,
        "fewestWins": FEWEST_WINS_FOR_TREND,
        "puzzles": [_puzzle_data(puzzle, names[puzzle.moment.game]) for puzzle in puzzles],
    }
    return document("coach", "What your games show", data)


def _form_data(form: Form) -> Data:
    return {
        "sentence": form_sentence(form),
        "speed": [round(value, 3) for value in form.speed.values],
        "efficiency": [round(100 * value, 1) for value in form.efficiency.values],
    }


def _puzzle_data(puzzle: Puzzle, name: str) -> Data:
    adviser = puzzle.adviser
    position = adviser.position
    explained = puzzle.answers[:MOST_EXPLAINED]
    return {
        "source": f"{name}, move {puzzle.moment.move}",
        "advice": puzzle.advice,
        "width": position.width,
        "height": position.height,
        "total": position.total,
        "symbols": "".join(position.rows),
        "wantsMine": puzzle.wants_mine,
        "area": puzzle.area,
        "hint": hint(skill_of(puzzle.step)),
        "numbers": places(position, puzzle.numbers),
        "then": _what_happened(puzzle),
        "played": places(position, [puzzle.turn.move.cell])[0],
        "risks": risks_data(adviser),
        "answers": [
            (*places(position, [cell]), card_data(cell_card(adviser, cell))) for cell in explained
        ],
    }


def _what_happened(puzzle: Puzzle) -> str:
    turn = puzzle.turn
    if not turn.fault:
        return f"In the game, this took you {turn.seconds:.1f} seconds."
    verb = {"flag": "flagged", "chord": "chorded on"}.get(turn.move.action, "opened")
    return f"In the game, you {verb} {turn.move.cell}{', and lost' * turn.is_fatal}."
