"""Was it my fault? Cards for judged moves, and the sum of a game."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...events import Asked, Displayed
from ...game.position import FLAG
from ...game.rules import Cell
from ...solver.reasons.advice import Advice, Adviser
from ...solver.reasons.judging import Judgement, Kind
from ..terminal import counted
from .asking import cell_card
from .cards import Card, Mark, card_for, hint_card, move_card
from .choices import outlook_sentences, why_not
from .guesses import how_forced, odds, why_no_safe_move
from .reasons import title_of
from .sentences import capital, say
from .words import chance, places

UNSEEN_LOSS = (
    "sweepbot did not see the position just before the fatal click, so it cannot judge it."
)


NEXT_GAME = "Start the next game when you like."


def card_of(shown: Displayed) -> Card:
    card = _subject_card(shown)
    if not (guess := shown.needless):
        return card
    remark = ["That guess was needless.", _remark(guess, is_hint=shown.hint is not None)]
    mark = card.marks.get(guess.cell, Mark("played"))
    return replace(card, sentences=remark + card.sentences, marks=card.marks | {guess.cell: mark})


def _remark(guess: Judgement, is_hint: bool) -> str:
    """The safe cell may still be covered, so a hint does not name it."""
    assert guess.advice
    cell, advice, risk = guess.cell, guess.advice, chance(guess.p_mine or 0)
    who = "Your chord" if guess.chord else "You"
    taken = say("{} opened {} at a risk of {}", who, cell, risk)
    if is_hint:
        return say("{}, though there was a safe move.", taken)
    key_step = advice.inference and advice.inference.key_step
    how = f", by a {title_of(key_step)}" if key_step and key_step.pattern else ""
    return say("{}, though {} was safe{}.", taken, advice.cell, how)


def _subject_card(shown: Displayed) -> Card:
    position, subject = shown.position, shown.subject
    if isinstance(subject, Advice):
        if shown.hint is None:
            return card_for(subject, shown.view)
        return hint_card(subject, shown.hint) if shown.hint else Card(position, [])
    if isinstance(subject, Asked):
        return cell_card(Adviser(position, subject.analysis, subject.rule), subject.cell)
    if isinstance(subject, Judgement):
        return judgement_card(subject, is_fatal=True)
    if subject == "doubt":
        cell = min(position.doubtful)
        return Card(position, [say("The cell at {} cannot be read, so there is no advice.", cell)])
    lead = ["Won."] if subject == "won" else ["This game is lost.", UNSEEN_LOSS]
    return Card(position, [*lead, NEXT_GAME])


def judgement_card(judgement: Judgement, is_fatal: bool, has_board: bool = True) -> Card:
    position, cell, advice = judgement.position, judgement.cell, judgement.advice
    played = Mark("played", p_mine=judgement.p_mine)
    if judgement.kind == "wrong_flag":
        return _wrong_flag_card(judgement, has_board)
    if not advice:
        unseen = say("sweepbot did not see the position just before {} was opened.", cell)
        return Card(position, [UNSEEN_LOSS if is_fatal else unseen], {cell: played})
    card = move_card(advice, has_board)
    if judgement.kind == "logical":
        if not is_fatal:
            return replace(card, sentences=[say("{} was safe.", cell), *card.sentences[1:]])
        cause = "the board, the mine total or the first-click rule was misread"
        return Card(position, [say("{} seemed safe, so {}.", cell, cause)], {cell: played})

    analysis = advice.analysis
    taken = "a proved mine" if cell in analysis.mines else odds(analysis, cell)
    if not advice.is_guess:
        lead = "That loss could have been avoided." if is_fatal else "A needless guess."
        flagged = ", under its flag" * (position[advice.cell] == FLAG)
        opened = say("Opened {}: {}. But {} was safe{}.", cell, taken, advice.cell, flagged)
        sentences = [lead, opened, *card.sentences[1:]]
    else:
        why = capital(how_forced(advice)) if advice.arrangements else why_no_safe_move(advice)
        opened = say("Opened {}: {}. {}", cell, taken, _comparison(judgement))
        sentences = [_lead(judgement, is_fatal), opened, *outlook_sentences(advice)]
        if cell != advice.cell and cell not in analysis.mines:
            sentences += filter(None, [why_not(advice, cell)])
        sentences.append(why)
    return replace(card, sentences=sentences, marks=_with_played(card, judgement))


def _with_played(card: Card, judgement: Judgement) -> dict[Cell, Mark]:
    """The sentences may name that cell by its letter or its group, so it keeps them."""
    mark = card.marks.get(judgement.cell, Mark("none"))
    p_mine = judgement.p_mine if mark.group is None else None
    return card.marks | {judgement.cell: Mark("played", mark.letter, p_mine, group=mark.group)}


def _wrong_flag_card(judgement: Judgement, has_board: bool) -> Card:
    position, advice, chord = judgement.position, judgement.advice, judgement.chord
    assert chord
    sentences = [
        "That loss came from a wrong flag.",
        say("Your chord on {} trusted the flags around it, and opened a mine.", chord),
    ]
    if advice:
        card = move_card(advice, has_board)
        sentences += [say("The flag at {} was on a safe cell.", advice.cell), *card.sentences[1:]]
        return replace(card, sentences=sentences, marks=_with_played(card, judgement))
    if judgement.flags:
        sentences.append(say("Nothing proved a mine at {}.", places(judgement.flags)))
    card = Card(position, sentences, dict.fromkeys(judgement.flags, Mark("unproved_flag")))
    return replace(card, marks=_with_played(card, judgement))


def _lead(judgement: Judgement, is_fatal: bool) -> str:
    if judgement.kind == "needless":
        return "You had to guess, but that cell was certain to be a mine."
    if judgement.kind == "forced":
        return "That loss came on a forced guess." if is_fatal else "A forced guess."
    return "That loss came on a guess." if is_fatal else "A guess."


def _comparison(judgement: Judgement) -> str:
    best = judgement.advice
    assert best and judgement.p_mine is not None
    if judgement.cell == best.cell:
        return "It was the best guess."
    if math.isclose(judgement.p_mine, best.p_mine):
        return say("It was no riskier than the best guess, {}.", best.cell)
    return say("The best guess was {}: {}.", best.cell, odds(best.analysis, best.cell))


def summary(judgements: Sequence[Judgement], result: str | None) -> str:
    survival = math.prod(1 - (judgement.p_mine or 0) for judgement in judgements)
    kinds = Counter(judgement.kind for judgement in judgements)
    ending = {"won": "Won", "lost": "Lost"}.get(result or "", "Unfinished")
    counts = [
        f"Logical moves: {kinds['logical']}",
        f"forced guesses: {kinds['forced']}",
        f"needless guesses: {kinds['needless']}",
    ]
    rare: dict[Kind, str] = {
        "unproved": "guesses that may have been forced",
        "wrong_flag": "chords on a wrong flag",
        "unseen": "moves not seen",
    }
    counts += [f"{name}: {kinds[kind]}" for kind, name in rare.items() if kinds[kind]]
    luck = f"Your chance of surviving your guesses was {chance(survival)}."
    if survival == 1:
        luck = "No move that sweepbot saw was a risk." if kinds["unseen"] else "You took no risks."
    return f"{ending} after {counted(len(judgements), 'move')}. {', '.join(counts)}. {luck}"
