from hypothesis import given
from hypothesis import strategies as st

from sweepbot.frame import Box
from sweepbot.window.placing import clear_of, inside

LEFT, RIGHT = Box(-1280, 0, 1280, 800), Box(0, 0, 1920, 1040)
LEAST = 300, 150
boxes = st.builds(
    Box,
    st.integers(-1500, 2000),
    st.integers(-200, 1100),
    st.integers(300, 1900),
    st.integers(150, 1000),
)


@given(boxes, boxes)
def test_a_place_is_on_a_monitor_and_off_the_game(game, window):
    place = clear_of(game, window, [LEFT, RIGHT], LEAST)
    assert not place.overlap(game).area
    assert place in (place.overlap(LEFT), place.overlap(RIGHT))
    assert place.width >= LEAST[0] and place.height >= LEAST[1]


def test_a_window_that_is_clear_stays_where_it_is():
    window = Box(1400, 100, 400, 600)
    assert clear_of(Box(100, 100, 800, 600), window, [LEFT, RIGHT], LEAST) == window


def test_it_goes_to_the_nearer_side():
    place = clear_of(Box(700, 200, 500, 500), Box(900, 100, 400, 600), [RIGHT], LEAST)
    assert place == Box(1200, 100, 400, 600)


def test_it_shrinks_only_where_it_must_and_has_no_place_beside_a_full_screen():
    window = Box(500, 100, 400, 600)
    assert clear_of(Box(0, 0, 1920, 800), window, [RIGHT], LEAST) == Box(500, 800, 400, 240)
    assert clear_of(RIGHT, window, [RIGHT], LEAST) is None
    assert clear_of(RIGHT, window, [LEFT, RIGHT], LEAST) == Box(-400, 100, 400, 600)


def test_a_page_that_is_too_large_for_the_screen_is_shrunk():
    assert inside(Box(-50, 30, 2080, 1380), RIGHT) == RIGHT
