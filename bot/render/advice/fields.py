"""Advice as the plain values of a JSON line. docs/commands.md lists the keys."""

from ...solver.reasons.advice import Advice, risk
from ...solver.reasons.judging import Judgement
from ...solver.reasons.reason import Reason
from .cards import why
from .guesses import rivals
from .verdicts import judgement_card
from .words import Names


def advice_fields(advice: Advice) -> dict[str, object]:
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
    return {"action": advice.action, "cell": advice.cell, "p_mine": advice.p_mine, "reason": reason}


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
    }


def judgement_fields(judgement: Judgement, is_fatal: bool) -> dict[str, object]:
    advice, card = judgement.advice, judgement_card(judgement, is_fatal, has_board=False)
    return {
        "cell": judgement.cell,
        "kind": judgement.kind,
        "p_mine": judgement.p_mine,
        "fatal": is_fatal,
        "best": advice and {"cell": advice.cell, "p_mine": advice.p_mine},
        "text": " ".join(card.sentences),
    }
