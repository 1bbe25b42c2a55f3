import numpy as np
import pytest

from sweepbot import Position, analyze
from sweepbot.game.dealing import deal_places
from sweepbot.game.rules import LEVELS, Level, Rule
from sweepbot.solver.board import Board
from sweepbot.solver.guessing.choosing import safest
from sweepbot.solver.guessing.network import regions as r
from sweepbot.solver.guessing.network.patch import INPUTS
from sweepbot.solver.guessing.network.value import SEEN, SUMMED, learned, learned_network
from sweepbot.solver.guessing.scene import Scene
from sweepbot.solver.guessing.scoring import score
from sweepbot.solver.minefield import Minefield
from tests.solver.brute_force import shown


def stuck_scenes(level, seeds):
    for seed in seeds:
        field, place = Minefield(level, deal_places(level, Rule.CLASSIC, (0, 0), seed)), 0
        while field.guess(place):
            while len((scene := Scene.of(field.board)).safe):
                field.open_proved(scene.tally.known, True)
            if scene.is_cleared:
                break
            yield scene
            place = safest(scene).place


def as_it_is(scene):
    """An open cell leads to the position itself."""
    return score(scene, learned(), np.flatnonzero(scene.board.numbers >= 0)[:1])


def regions_in(scores, row=0):
    """The traits of each, and its number of patches."""
    patches = scores.ahead.patches
    own = np.arange(*patches.firsts[row : row + 2])
    return patches.traits[own], patches.bounds[own + 1] - patches.bounds[own]


def test_a_foreseen_position_is_judged_as_it_will_be_once_it_has_come():
    errors, others = [], 0
    for scene in stuck_scenes(Level(16, 12, 42), range(25)):
        scores = score(scene, learned())
        ahead = scores.ahead
        for row in np.flatnonzero(ahead.chance > 0.15):
            real = as_it_is(scene.showing(ahead.places[ahead.candidate[row]], ahead.number[row]))
            (traits, sizes), (real_traits, real_sizes) = regions_in(scores, row), regions_in(real)
            for trait in r.CELLS, r.LOOSE, r.MINES:
                assert traits[:, trait].sum() == pytest.approx(real_traits[:, trait].sum())
            others += sorted(sizes) != sorted(real_sizes)
            errors.append(abs(scores.worths[row] - real.worths[0]))
    assert len(errors) > 1000
    assert others < len(errors) / 50  # a guess that cuts loose cells apart is not seen to
    assert np.mean(errors) < 0.002


def test_a_shut_in_pair_is_a_region_that_halves_the_chance():
    mines = {(0, 0), (2, 0), (2, 1), *((x, x % 8) for x in range(10, 20))}
    worths = []
    for pair in {(0, 0), (1, 0)}, {(0, 0)}:
        rows = shown(20, 8, mines, lambda x, y: x < 8 and (x, y) not in mines | pair)  # noqa: B023
        scores = as_it_is(Scene.of(Board.of(Position(rows, None), len(mines) + 8)))
        small = [one for one in regions_in(scores)[0].tolist() if one[r.CELLS] == 2]
        traits = [[one[r.MINES], one[r.IS_FIXED], one[r.ROUGH_WORTH]] for one in small]
        assert traits == [pytest.approx([1, 1, 0.5])] * (len(pair) - 1)
        worths.append(scores.worths[0])
    assert worths[0] / worths[1] == pytest.approx(0.5, abs=0.03)


def test_the_compiled_network_gives_what_matrix_products_do():
    def layer(signal, weights):
        return np.maximum(signal @ weights[:-1] + weights[-1], 0)

    network, regions = learned_network(), 0
    for scene in stuck_scenes(Level(12, 10, 26), range(6)):
        scores = score(scene, learned())
        inputs, strengths, starts, members, bounds, traits, firsts = scores.ahead.patches
        patches, used = np.zeros((len(starts) - 1, INPUTS)), starts[-1]
        patches[np.arange(len(patches)).repeat(np.diff(starts)), inputs[:used]] = strengths[:used]
        found = layer(layer(patches, network.first), network.second)
        for row, features in enumerate(scores.ahead.features):
            worth = 1.0
            for region in range(*firsts[row : row + 2]):
                own = found[members[slice(*bounds[region : region + 2])]]
                sums, tops = own[:, :SUMMED].sum(0), own[:, SUMMED:].max(0, initial=0)
                pooled = np.r_[sums, tops, np.log1p(features[:SEEN]), np.log1p(traits[region])]
                top = layer(layer(pooled, network.third), network.fourth)
                worth *= traits[region, r.ROUGH_WORTH] * np.exp(np.r_[top, sums, 1] @ network.last)
                regions += 1
            assert scores.worths[row] == pytest.approx(min(worth, 1), rel=1e-4)
    assert regions > 300


@pytest.mark.parametrize(("level", "rate"), [("expert", 0.41), ("intermediate", 0.785)])
def test_the_network_knows_roughly_what_a_game_is_worth(level, rate):
    width, height, mines = LEVELS[level]
    scene = Scene.of(Board.covered(LEVELS[level]))
    (worth,) = score(scene, learned(), np.array([0])).totals / (1 - mines / (width * height))
    assert worth == pytest.approx(rate, abs=0.02)


@pytest.mark.parametrize("mines", [2, 3, 500, 950])
def test_a_guess_is_found_at_densities_that_it_never_learned(mines):
    analysis = analyze(Position(("1" + "H" * 39, *["H" * 40] * 24), mines))
    x, y = analysis.guess
    safest = min(p for row in analysis.p_mine for p in row if p)
    assert analysis.p_mine[y][x] < safest + 0.05
