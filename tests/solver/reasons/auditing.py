"""Plays seeded games by the advice, and puts all of it before the independent checker."""

from sweepbot import analyze
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule
from sweepbot.render.advice.fields import advice_fields
from sweepbot.solver.reasons.advice import Adviser
from tests.solver.reasons.checker import Board, Checker


def audited(level, seed, one_by_one=False, flags=True):
    """Yields each piece of advice, as JSON keys, once it has been checked.

    Every proved cell of a position is explained and then played, or `one_by_one` just the next.
    """
    game, checker = Game(Level.parse(level), Rule.CLASSIC, seed), Checker()
    while not game.result:
        position = game.position
        adviser, board = Adviser(position, analysis := analyze(position)), Board(str(position))
        if one_by_one:
            moves = [adviser.next_move(flags)]
        else:
            moves = list(adviser.proved_moves())
            assert {move.cell for move in moves} == analysis.safe | analysis.mines - board.flags
            moves += [] if analysis.safe else [adviser.guess()]
        checked = set()
        for move in moves:
            fields = advice_fields(move)
            assert move.basis != "guess", f"a guess is not proved forced in\n{position}"
            if move.basis == "forced" and not flags:  # the mines were never advised
                for mine in adviser.proved_moves():
                    checker.check(board, advice_fields(mine))
            if move.proof and move.proof[-1] in checked:
                assert checker.proved[move.cell] == (move.action == "flag")
            elif move.basis != "first_click":
                checker.check(board, fields)
            checked.update(move.proof[-1:])
            yield fields
            (game.mark if move.action == "flag" else game.open)(move.cell)
            assert game.result != "lost" or move.is_guess
