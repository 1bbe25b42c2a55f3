import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweepbot import Position, SweepbotError

CLEAN = "3x2x1\n1F?\n11H"


def test_a_position_is_written_as_it_was_read():
    position = Position.parse(CLEAN)
    assert (position.width, position.height, position.total, position[1, 0]) == (3, 2, 1, "F")
    assert str(position) == CLEAN
    assert str(Position.parse("2x1\n1*\n# lost\n")) == "2x1\n1*\n# lost"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.lower(),
        "\n3 X 2 X 1\n\n1 F ?\n1\t1\tH  \n\n",
        "My game of 3 May\n" + CLEAN,
        CLEAN + "\n# what now?",
        CLEAN + "\n# doubtful whether 2,1 is safe",
        CLEAN + "\n# doubtful",
    ],
)
def test_files_as_people_type_them_read_the_same(text):
    assert Position.parse(text) == Position.parse(CLEAN)


@pytest.mark.parametrize(
    "note",
    [
        "# doubtful 1,0 11,1",
        "#Doubtful  11, 1\t1 ,0 ",
        "# doubtful 1,0\r\n# doubtful 11,1",
        "# doubtful 1,0 11,1 0,0 12,1 1,2",  # one has been corrected, and two are no cells
    ],
)
def test_doubtful_cells_are_kept(note):
    rows = "12x2\n1HHHHHHHHHHH\nHHHHHHHHHHHH\n"
    position = Position.parse(rows + note)
    assert position.doubtful == {(1, 0), (11, 1)}
    assert str(position) == rows + "# doubtful 1,0 11,1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("1H\nHH", "no line that gives its size"),
        ("2x2\n1H\nHHH", "Line 3 has 3 cells"),
        ("2x2\n1H", "needs 2 rows, not 1"),
        ("2x1\n9H", "Line 2 has '9'"),
        ("2x1x3\nHH", "cannot hold 3 mines"),
        ("256x1\nH", "past the limit"),
        ("0x0", "no cells"),
    ],
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(SweepbotError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("2x1\nHF", "fresh"),
        ("2x1\n1H", "playing"),
        ("2x1\n1*", "lost"),
        ("2x1\n1F\n# won", "won"),
    ],
)
def test_state(text, state):
    assert Position.parse(text).state == state


@given(st.text("012x9XHF*#\n \t"))
def test_any_text_gives_a_position_or_a_clear_error(text):
    with contextlib.suppress(SweepbotError):
        position = Position.parse(text)
        assert Position.parse(str(position)) == position


def test_a_remark_after_a_cut_or_a_doubt_does_not_lose_it():
    position = Position.parse("2x1\n1H\n# cut top, as snipped\n# doubtful 1,0 (pointer)")
    assert (position.cut, position.doubtful) == ({"top"}, {(1, 0)})
