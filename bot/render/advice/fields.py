"""Advice as the plain values of a JSON line. docs/commands.md lists the keys."""

from ...solver.reasons.advice import Advice, risk
from ...solver.reasons.judging import Judgement
from ...solver.reasons.reason import Reason
from .cards import why
from .guesses import rivals
from .reasons import proof_sentences
from .verdicts import judgement_card
from .words import Names


def advice_fields(advice: Advice) -> dict[str, object]:
    return _with_reason(advice, _whole_reason(advice))


def advice_list_fields(moves: list[Advice]) -> list[dict[str, object]]:
    """Each reason is given once, so the list grows only as the board does."""
    ids: dict[int, int] = {}  # by an inference's number, the place of its first move
    for place, move in enumerate(moves):
        if move.inference:
            ids.setdefault(move.inference.number, place)

    def fields(place: int, move: Advice) -> dict[str, object]:
        if not (inference := move.inference):
            return _with_reason(move, {"id": place, **_whole_reason(move)})
        reason: dict[str, object] = {"id": ids[inference.number], "rule": inference.reason.rule}
        if reason["id"] == place:
            names = Names(move.position, has_board=False)
            (text,) = proof_sentences((inference.reason,), move.position, names)
            earlier = [ids[step.number] for step in inference.rests_on if step.number in ids]
            reason |= _reason_fields(inference.reason) | {"rests_on_ids": earlier, "text": text}
        return _with_reason(move, reason)

    return [fields(place, move) for place, move in enumerate(moves)]


def _with_reason(advice: Advice, reason: dict[str, object]) -> dict[str, object]:
    return {"action": advice.action, "cell": advice.cell, "p_mine": advice.p_mine, "reason": reason}


def _whole_reason(advice: Advice) -> dict[str, object]:
    reason: dict[str, object] = {"rule": advice.basis, "numbers": [], "cells": [advice.cell]}
    if advice.proof:
        *before, last = map(_reason_fields, advice.proof)
        reason = last | {"rests_on": before}
    elif advice.is_guess:
        reason["arrangements"] = [sorted(mines) for mines in advice.arrangements]
        reason["win_chance"] = advice.analysis.win_chance
        reason["runners_up"] = [
            {"cells": cells, "p_mine": risk(advice.analysis, cells[0])} for cells in rivals(advice)
        ]
    reason["text"] = " ".join(why(advice, Names(advice.position, has_board=False)))
    return reason


def _reason_fields(reason: Reason) -> dict[str, object]:
    return {
        "rule": reason.rule,
        "pattern": reason.pattern,
        "numbers": reason.numbers,
        "cells": sorted(reason.cells),
        "safe": sorted(reason.safe),
        "mines": sorted(reason.mines),
        "known_safe": sorted(reason.known_safe),
        "known_mines": sorted(reason.known_mines),
        "mines_left": reason.mines_left,
        "groups": [
            {"numbers": [clue.number for clue in clues], "cells": sorted(cells), "mines": mines}
            for clues, cells, mines in reason.groups
        ],
    }


def judgement_fields(judgement: Judgement, is_fatal: bool) -> dict[str, object]:
    advice, card = judgement.advice, judgement_card(judgement, is_fatal, has_board=False)
    return {
        "cell": judgement.cell,
        "kind": judgement.kind,
        "p_mine": judgement.p_mine,
        "fatal": is_fatal,
        "chord": judgement.chord,
        "best": advice and {"cell": advice.cell, "p_mine": advice.p_mine},
        "text": " ".join(card.sentences),
    }
