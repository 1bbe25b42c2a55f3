import pytest

from sweepbot import SweepbotError
from sweepbot.game.dealing import deal
from sweepbot.game.game import Game
from sweepbot.game.rules import LEVELS, Level, Rule


def test_expert_seed_0_is_the_documented_board():
    indexes = [y * 30 + x for x, y in deal(LEVELS["expert"], Rule.CLASSIC, (0, 0), 0)]
    assert indexes[:5] == [186, 122, 292, 176, 227]
    assert (len(set(indexes)), sum(indexes)) == (99, 23962)


@pytest.mark.parametrize(("rule", "free"), [("classic", 1), ("opening", 9), ("unsafe", 0)])
def test_only_the_promised_cells_never_get_a_mine(rule, free):
    mined = {c for seed in range(50) for c in deal(Level(5, 5, 10), Rule(rule), (2, 2), seed)}
    assert len(mined) == 25 - free
    assert ((2, 2) in mined) == (rule == "unsafe")


def test_a_board_too_full_for_its_rule_is_refused():
    with pytest.raises(SweepbotError, match="no room"):
        deal(Level(3, 3, 1), Rule.OPENING, (1, 1), 0)


def game_with_mine_at_the_right():
    game = Game(Level(4, 1, 1))
    game.mines = frozenset({(3, 0)})
    return game


def test_an_opening_spreads_and_wins():
    game = game_with_mine_at_the_right()
    game.open((0, 0))
    assert str(game.position) == "4x1x1\n001F\n# won"


def test_a_loss_shows_mines_and_wrong_flags():
    game = game_with_mine_at_the_right()
    game.mark((1, 0))
    game.open((0, 0))
    game.open((3, 0))
    assert str(game.position) == "4x1x1\n0XH*\n# lost"


def test_levels_by_name_and_size():
    assert Level.parse("Expert") == Level.parse("30x16x99") == (30, 16, 99)
    with pytest.raises(SweepbotError, match="not a level"):
        Level.parse("hard")
