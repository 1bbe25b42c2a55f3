from sweepbot.bench.games import play_seeds
from sweepbot.bench.trial import Trial
from sweepbot.game.rules import LEVELS, Rule
from sweepbot.solver.compiled import KERNELS
from sweepbot.solver.ladder import Strategy
from sweepbot.solver.warming import must_compile, signature_of, warm_up


def test_after_warming_up_no_game_needs_the_compiler():
    warm_up()
    assert not must_compile()
    for strategy in Strategy:
        play_seeds(Trial(LEVELS["expert"], Rule.CLASSIC, strategy, (0, 0)), range(15))
    for name, kernel in KERNELS.items():
        assert kernel.signatures == [signature_of(kernel)], name
