"""The keys of each type of JSON line. They are public, and docs/commands.md lists them.

Advice and judgements are in render/advice/fields.py, and `bench` has its own.
"""

from __future__ import annotations

import math
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` loads this module, and must stay quick
    from ..coaching.reviewing import Reviewed
    from ..control.coaching import Coaching
    from ..control.doctor import Finding
    from ..control.solving import Solution
    from ..events import GameEnded
    from ..game.position import Position
    from ..game.summary import Summary
    from ..labels.cases import Verdict
    from ..labels.fixtures import Kept
    from ..profiles.profile import Profile
    from ..solver.reasons.advice import Advice
    from ..vision.reading import Reading

Fields = dict[str, object]


def game(outcome: GameEnded) -> Fields:
    return {
        "result": outcome.result,
        "stop_reason": outcome.stop_reason,
        "board": outcome.board,
        "client": outcome.client,
        "seconds": outcome.seconds,
        "clicks": outcome.clicks,
        "guesses": outcome.guesses,
        "lost_on_guess": outcome.lost_on_guess,
        "three_bv": outcome.three_bv,
        "three_bv_per_second": outcome.three_bv_per_second,
        "clicks_per_three_bv": outcome.clicks_per_three_bv,
        "id": outcome.id,
    }


def reading(image: Path, seen: Reading) -> Fields:
    return {
        "input": str(image),
        "position": str(seen.position),
        "state": seen.state,
        "box": list(seen.box),
        **_unseen(seen.position),
        "client": seen.client,
        "confidence": math.floor(1000 * seen.confidence) / 1000,
    }


def _unseen(position: Position) -> Fields:
    return {"cut": position.cut_sides, "doubtful": sorted(position.doubtful)}


def analysis(file: Path, solution: Solution, moves: list[Advice] | None) -> Fields:
    from ..render.advice.fields import advice_list_fields

    found = solution.analysis
    fields: Fields = {
        "input": str(file),
        "state": found.state,
        "rule": solution.rule,
        "safe": sorted(found.safe),
        "mines": sorted(found.mines),
        "p_mine": found.p_mine,
        "guess": found.guess,
        "total_source": found.total_source,
        "exact": found.exact,
        "arrangements": found.arrangements,
        "win_chance": found.win_chance,
        "guess_basis": found.guess_basis,
        "coin_flip": sorted(found.coin_flip),
        **_unseen(solution.position),
    }
    if solution.screenshot:
        fields["box"] = list(solution.screenshot[1].box)
    if moves is not None:
        fields["advice"] = advice_list_fields(moves)
    return fields


def reviewed_move(game: str, move: Reviewed) -> Fields:
    from ..render.advice.fields import judgement_fields

    return {
        "input": game,
        "move": move.number,
        "actor": move.actor,
        "survival": move.survival,
        **judgement_fields(move.judgement, move.is_fatal),
    }


def coach(coaching: Coaching) -> Fields:
    from ..render.coaching import report_fields

    names = [game.name for game in coaching.games]
    left_out = {"bot": coaching.bots, "repeated": coaching.repeats}
    return {**report_fields(coaching.report, names), "left_out": left_out}


def summary(game: Summary) -> Fields:
    when = game.played_at and datetime.fromtimestamp(game.played_at, UTC)
    return {
        "id": game.id,
        "board": game.board,
        "result": game.result,
        "seconds": game.seconds,
        "three_bv": game.three_bv,
        "clicks": game.clicks,
        **game.kinds,
        "actor": game.actor,
        "player": game.player,
        "client": game.client,
        "played_at": when.isoformat(timespec="seconds") if when else None,
    }


def export(game: str, file: Path) -> Fields:
    return {"input": game, "file": str(file)}


def check(image: Path, verdict: Verdict) -> Fields:
    return {
        "input": str(image),
        "outcome": verdict.outcome,
        "detail": verdict.detail,
        "differences": verdict.differences,
        "basis": verdict.label.basis,
    }


def label(source: Path, kept: Kept) -> Fields:
    saved = kept.verdict.label
    return {
        "input": str(source),
        "picture": str(kept.image),
        "state": saved.position.state,
        "basis": saved.basis,
        "outcome": kept.verdict.outcome,
    }


def finding(found: Finding) -> Fields:
    """The `check` line of `doctor`."""
    return {"check": found.check, "passed": found.passed, "detail": found.detail}


def client(known: Profile) -> Fields:
    skins = [skin.name for skin in known.skins]
    return {"client": known.name, "rule": known.rule, "skins": skins}


def profile(name: str, folder: Path, picture: Path) -> Fields:
    return {"client": name, "folder": str(folder), "picture": str(picture)}
