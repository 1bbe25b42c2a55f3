"""The pages of `review` and `coach`, worked with a real mouse and keys in Chromium."""

import re
from dataclasses import replace

import pytest

from sweepbot import Position, analyze
from tests.cli.test_coaching import HOSTILE, keep
from tests.cli.test_commands import lines, run
from tests.coaching.players import played
from tests.live.headless import DESKTOP, PHONE, open_tab
from tests.live.stage import until

pytestmark = pytest.mark.live

SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
IS_IN_SIGHT = """(({x, y, width, height}) => node ===
  document.elementFromPoint(x + width / 2, y + height / 2))(node.getBoundingClientRect())"""


@pytest.fixture
def tab(tmp_path):
    with open_tab(tmp_path) as tab:
        yield tab
        tab.value("0")  # brings in the last events
        assert not tab.faults
        assert {address.partition(":")[0] for address in tab.requests} <= {"file", "data"}


@pytest.fixture
def lost(tmp_path):
    """A lost game with several guesses, its page, and its `move` lines."""
    record = played("expert", 6, misses_121=True)
    keep(replace(record, player=HOSTILE))
    moves = lines("review", "last", "--html", page := tmp_path / "review.html")
    assert moves[-1]["fatal"] and {"forced", "needless"} <= {move["kind"] for move in moves}
    return record, page, moves


def symbols(tab):
    return "".join(tab.each(".cell", "node.dataset.symbol"))


def shown_move(tab):
    return int(re.search(r"ove (\d+)", tab.text("#heading"))[1])


def cell(place):
    return f'.cell[data-place="{place[1] * 30 + place[0]}"]'


@SIZES
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_the_review_opens_at_the_fatal_move_and_fits_the_screen(tab, lost, size, colours):
    record, page, moves = lost
    tab.open(page, size, colours)
    assert shown_move(tab) == moves[-1]["move"]
    assert symbols(tab) == "".join(record.positions[-2].rows)
    assert tab.each(cell(moves[-1]["cell"]), IS_IN_SIGHT) == tab.each("#next", "true") == [True]
    assert tab.value("document.documentElement.scrollWidth") <= size[0]
    assert tab.each("#heading", "node.getBoundingClientRect().bottom")[0] < size[1]
    assert tab.each(".x") == [str(x) for x in range(30)]
    assert HOSTILE in tab.text("#about") and not tab.each("img")
    red = tab.value("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == (colours == "dark")
    named = "Object.values(GRADES).map(grade => `--${grade.colour}`)"
    defined = f"{named}.map(name => getComputedStyle(document.body).getPropertyValue(name))"
    assert all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in tab.value(defined))


def test_keys_the_list_the_graph_and_the_board_all_lead_to_moves(tab, lost):
    record, page, moves = lost
    guesses = [move["move"] for move in moves if move["kind"] != "logical"]
    tab.open(page)
    steps = {"Home": 1, "ArrowRight": 2, "ArrowLeft": 1, "g": guesses[0]}
    for key, number in [*steps.items(), ("g", guesses[1]), ("G", guesses[0])]:
        tab.press(key)
        assert shown_move(tab) == number
        assert symbols(tab) == "".join(record.positions[number - 1].rows)
    tab.press("End")
    assert symbols(tab) == "".join(record.positions[-1].rows)
    tab.click(cell(moves[5]["cell"]))
    assert shown_move(tab) == moves[5]["move"]
    tab.click("#list li:nth-child(40)")
    assert shown_move(tab) == 40
    tab.click("#risk-graph", across=(guesses[0] - 0.5) / (len(record.moves) + 1))
    assert shown_move(tab) == guesses[0]
    tab.click("#filters button:last-child")
    assert len(tab.each("#list li")) == sum(move["kind"] == "needless" for move in moves)
    tab.press("Home")
    tab.press(" ")
    until(lambda: shown_move(tab) > 2, what="the game to play")


def test_a_guess_shows_the_better_move_the_risks_and_what_forced_it(tab, lost):
    record, page, moves = lost
    tab.open(page)
    needless = next(move for move in moves if move["kind"] == "needless")
    tab.click(f"#list li:nth-child({needless['move']})")
    assert tab.each(f"{cell(needless['best']['cell'])} .frame", "true") == [True]
    assert "1-2-1" in tab.text("#told")
    tab.point_at(".part")
    assert tab.each(".lit", "node") and tab.each(f"{cell(needless['cell'])}.lit", "true")
    tab.press("r")
    analysis = analyze(position := record.positions[needless["move"] - 1])
    undecided = set(position.cells("H")) - analysis.safe - analysis.mines
    risks = [analysis.p_mine[y][x] for x, y in position.cells("H") if (x, y) in undecided]
    assert [int(text) for text in tab.each(".percent")] == pytest.approx(
        [100 * risk for risk in risks], abs=1
    )
    forced = next(move for move in moves if move["kind"] == "forced")
    tab.click(f"#list li:nth-child({forced['move']})")
    tab.click("#more button")
    assert symbols(tab).count("*") == 99


def test_a_group_has_one_colour_on_the_board_and_in_the_sentence(tab, lost):
    tab.open(lost[1])
    tab.click(f"#list li:nth-child({tab.each('#list .label').index('1-1') + 1})")
    colour = "getComputedStyle(node).backgroundColor"
    assert set(tab.each(".cell .group", colour)) == set(tab.each(".grouped", colour)) != set()


def test_a_phone_can_show_the_whole_board_and_a_page_several_games(tab, lost):
    keep(small := played("beginner", 0))
    run("review", 1, 2, "--html", lost[1])
    tab.open(lost[1], PHONE)
    tab.click("#whole")
    assert all(tab.each(".cell", IS_IN_SIGHT))
    tab.value("games.selectedIndex = 1; games.dispatchEvent(new Event('change'))")
    assert symbols(tab) == "".join(small.positions[shown_move(tab) - 1].rows)


@SIZES
def test_a_puzzle_is_solved_by_clicking(tab, tmp_path, size):
    keep(*(played("expert", seed, misses_121=True) for seed in range(12)))
    (line,) = lines("coach", "--html", page := tmp_path / "coach.html")
    tab.open(page, size)
    assert tab.each("article h3")[0] == f"1. {line['advice'][0]['title']}"
    until(lambda: len(tab.each(".plot circle", "true")) == 2 * line["won"], what="the plots")
    assert tab.value("document.documentElement.scrollWidth") <= size[0]

    def answers():
        position = Position(tuple(re.findall(".{30}", symbols(tab))), 99)
        analysis, covered = analyze(position), set(position.cells("H"))
        right = analysis.mines if "mine" in tab.text("#task") else analysis.safe
        return covered & right, covered - right

    right, wrong = answers()
    tab.click(cell(min(wrong)))
    assert tab.text("#reply").startswith("No:") and not tab.each(".solved")
    tab.click("#hint")
    assert "1-2-1" in tab.text("#reply") and len(tab.each(".look", "true")) == 3
    tab.click(cell(min(right)))
    assert tab.text("#reply").startswith("Right.") and tab.each(".solved") == ["1"]
    tab.click("#next")
    tab.click("#answer")
    assert any(str(place) in tab.text("#reply") for place in answers()[0])
    assert tab.each(".solved") == ["1"]


def test_the_coachs_page_for_one_short_game_says_that_it_has_too_few(tab, tmp_path):
    keep(played("9x9x1", 0))
    run("coach", "--html", page := tmp_path / "coach.html")
    tab.open(page)
    assert "too few games" in tab.text("#advice") and "gave none" in tab.text("#puzzles")
