"""Which move lost a game whose last board was not seen."""

from sweepbot.game.position import Position
from sweepbot.game.record import GameRecord, Header, Move
from sweepbot.game.rules import Rule


def lost(boards, *cells, seen):
    record = GameRecord(Header(None, Rule.CLASSIC, 2, "given"), result="lost")
    record.positions += [Position.parse(f"3x2x2\n{board}") for board in boards]
    record.moves += [Move(0, 0.0, "open", cell, True, "person", seen) for cell in cells]
    return record


def test_the_last_move_is_fatal_if_it_never_showed():
    assert lost(["1HH\nHHH"], (1, 0), seen=True).fatal_move().cell == (1, 0)


def test_neither_of_two_moves_that_never_showed_is_called_fatal():
    assert lost(["1HH\nHHH"], (1, 0), (1, 1), seen=False).fatal_move() is None


def test_a_move_that_once_showed_a_number_is_not_fatal():
    boards = ["1HH\nHHH", "12H\nHHH", "1HH\nHHH"]
    assert lost(boards, (1, 0), seen=True).fatal_move() is None


def test_a_proved_move_that_a_lost_board_does_not_show_is_not_fatal():
    record = lost(["1HH\nHHH", "1H*\n*HH"], seen=True)
    record.moves.append(Move(0, 0.0, "open", (2, 1), False, "bot", True))
    assert record.fatal_move() is None
