import pickle
import re

from sweepbot import analyze
from sweepbot.render.advice.asking import cell_card
from sweepbot.render.advice.cards import hint_card, move_card
from sweepbot.render.advice.groups import GROUPS
from sweepbot.render.advice.pictures import paint_caption
from sweepbot.render.advice.sentences import Part, about, capital, parts_of, say
from sweepbot.render.advice.text import card_text
from sweepbot.render.advice.verdicts import judgement_card
from sweepbot.render.options import without_options
from sweepbot.solver.reasons.advice import Adviser
from sweepbot.solver.reasons.judging import judge
from tests.solver.reasons.test_reasons import CORNER, adviser_for, scattered


def cards_of(adviser):
    position = adviser.position
    for advice in adviser.all_moves():
        yield from (move_card(advice), move_card(advice, has_board=False), hint_card(advice, 2))
    for cell in list(position.cells("H1"))[::4]:
        yield cell_card(adviser, cell)
        if position[cell] == "H":
            yield judgement_card(judge(adviser, cell), is_fatal=False)


def test_every_cell_that_a_sentence_names_is_carried_by_a_part_and_marked():
    groups = set()
    for seed in range(60):
        position = scattered(seed, 6, 5, 0.3, 0.45)
        for card in cards_of(Adviser(position, analyze(position))):
            lettered = {mark.letter: cell for cell, mark in card.marks.items() if mark.letter}
            for text, cells, group in (p for s in card.sentences for p in parts_of(s)):
                places = [(int(x), int(y)) for x, y in re.findall(r"\((\d+), (\d+)\)", text)]
                letters = re.findall(r"\b[A-Z]\b(?! guess| forced| needless)", text)
                named = places + [lettered[letter] for letter in letters]
                assert not named or tuple(named) == cells, text
                if group is not None:
                    assert {card.marks[cell].group for cell in cells} == {group}
                    groups.add(group)
                if group is not None and not named:
                    assert text.lower() == f"the {GROUPS[group].name}"
                    marked = (
                        c for c, m in card.marks.items() if m.group == group and m.shape != "number"
                    )
                    assert set(cells) == set(marked)
    assert len(groups) >= 3


def test_a_sentence_keeps_its_parts_on_the_way_to_the_window():
    card = move_card(adviser_for(CORNER).next_move())
    sent = pickle.loads(pickle.dumps(card.reworded(without_options)))
    assert list(map(parts_of, sent.sentences)) == list(map(parts_of, card.sentences))
    assert Part("the purple triangles", ((1, 2), (1, 3)), 1) in parts_of(sent.sentences[1])


def test_a_value_is_never_taken_for_a_template():
    sentence = capital(say("{} and {}: {}", about([(1, 2)], "the cell"), (3, 4), "{}"))
    assert sentence == "The cell and (3, 4): {}"
    assert [part.cells for part in parts_of(sentence) if part.cells] == [((1, 2),), ((3, 4),)]


def test_a_group_has_one_colour_on_the_board_and_in_the_words():
    card = move_card(adviser_for(CORNER).next_move())
    board, legend, _, words = card_text(card, 80)
    caption = {colour[:3] for _, colour in paint_caption(card.sentences, 420).getcolors(10**6)}
    for style in GROUPS[:2]:
        assert f"{style.symbol} {style.name}" in legend.plain
        for text, expected in ((board, style.symbol), (words, f"the {style.name}")):
            assert expected in [text.plain[a:b] for a, b, s in text.spans if style.colour in s]
        assert tuple(bytes.fromhex(style.colour[1:])) in caption


def test_a_caption_breaks_no_name_of_a_cell():
    def lines(sentence):
        return paint_caption([sentence], 420).height // 20

    words = "word " * 30
    assert lines(about([(0, 0)], words)) == 1 < lines(words)


def test_a_flagged_mine_is_proved_when_it_is_asked_about():
    card = cell_card(adviser_for("4x1 1F1H"), (1, 0))
    assert card.sentences[0] == "(1, 0) is a mine."
    assert "needs 1 mine and has only 1 cell left" in card.sentences[1]


def test_an_answer_about_a_risk_gives_no_safe_cell_away():
    card = cell_card(adviser_for("3x2x1 11H HHH"), (0, 1))
    assert (card.sentences[0], list(card.marks)) == ("(0, 1) has a risk of 50%.", [(0, 1)])
    assert not any("(2, " in sentence for sentence in card.sentences)
