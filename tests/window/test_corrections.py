import pytest

from sweepbot.errors import BadPosition
from sweepbot.game.position import Position
from sweepbot.window.corrections import Corrections

READ = Position.parse("3x2x2\n1FH\n11H\n# doubtful 2,1")


def test_each_correction_can_be_undone_in_turn():
    board = Corrections(READ)
    board.set_cell((0, 0), "2")
    board.set_total("3")
    board.set_cut(frozenset({"top"}))
    assert str(board.position) == "3x2x3\n2FH\n11H\n# doubtful 2,1\n# cut top"
    assert board.cells == {(0, 0)}
    for _ in range(3):
        assert board.can_undo
        board.undo()
    assert (board.position, board.can_undo, board.cells) == (READ, False, set())


def test_calling_a_doubtful_cell_covered_settles_it():
    board = Corrections(READ)
    board.set_cell((2, 1), "H")
    assert (board.position.doubtful, board.cells) == (set(), {(2, 1)})


def test_a_corrected_game_is_no_longer_taken_to_be_over():
    board = Corrections(Position.parse("2x1\n1*\n# lost"))
    board.set_cell((1, 0), "F")
    assert board.position.state == "playing"


@pytest.mark.parametrize("text", ["-1", "2.5", "many", "²", "7", "9" * 5000])
def test_a_total_that_cannot_be_changes_nothing(text):
    board = Corrections(READ)
    with pytest.raises(BadPosition):
        board.set_total(text)
    assert board.position == READ


def test_no_total_means_that_it_is_unknown():
    board = Corrections(READ)
    board.set_total(" ")
    assert board.position.total is None


def test_a_part_that_is_called_whole_drops_a_total_that_it_cannot_hold():
    board = Corrections(Position.parse("2x1x99\n1H\n# cut right"))
    board.set_cut(frozenset())
    assert str(board.position) == "2x1\n1H"


def test_a_changed_flag_casts_doubt_on_the_total_until_that_is_changed_too():
    board = Corrections(READ)
    board.set_cell((2, 0), "F")
    assert board.is_total_in_doubt
    board.set_total("3")
    assert not board.is_total_in_doubt
