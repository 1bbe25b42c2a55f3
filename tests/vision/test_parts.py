"""Parts of boards, and boards with something over them."""

import random
from collections import Counter

import numpy as np
import pytest
from PIL import ImageDraw

from sweepbot import Position, read_image
from sweepbot.errors import CutOff, Refused
from sweepbot.frame import Box
from sweepbot.vision.grid import Grid
from sweepbot.vision.grid.walls import has_sliver
from sweepbot.vision.images import load_image, save_image
from sweepbot.vision.reader import Hints, read_frame
from tests.cli.test_commands import lines, run
from tests.vision import skins, spoiling
from tests.vision.test_habits import GAME, GREY, as_frame, as_image

FRAME = skins.draw(GAME, GREY)
GRID = Grid.even(Box(40, 60, 240, 216), 10, 9)


def saved(frame, folder):
    save_image(frame.pixels, folder / "shot.png")
    return folder / "shot.png"


def under_a_blot(cell):
    image, (x, y) = as_image(FRAME), GRID.cell_box(cell).centre
    ImageDraw.Draw(image).regular_polygon((x + 3, y + 2, 15), 4, 25, (30, 170, 220))
    return as_frame(image)


@pytest.mark.parametrize("spoil", [spoiling.cropped, spoiling.spoiled])
def test_nothing_false_is_proved_of_a_crop_or_a_spoiled_copy(spoil):
    outcomes = Counter()
    for seed in range(40):
        if shot := spoiling.generated(seed):
            outcomes[spoiling.outcome(spoil(random.Random(seed), shot), shot)] += 1
    assert outcomes["false"] == 0
    assert outcomes["safe cell"] >= outcomes.total() / 3 > 5
    assert outcomes["refused"] <= outcomes.total() / 5


def test_a_cut_through_cells_is_refused_unless_a_part_is_asked_for(tmp_path):
    file = saved(FRAME.crop(Box(40 + 2 * 24 + 12, 0, 999, 999)), tmp_path)
    with pytest.raises(CutOff):
        read_image(file)
    (refusal,) = lines("read", file, status=1)
    assert "--partial" in refusal["error"]
    (line,) = lines("read", "--partial", file)
    assert (line["cut"], line["doubtful"]) == (["left"], [])
    assert line["box"] == pytest.approx([12, 60, 7 * 24, 216], abs=1)
    assert Position.parse(line["position"]) == read_image(file, partial=True).position
    assert Position.parse(line["position"]).rows == tuple(row[3:] for row in GAME.rows)


def test_a_cut_along_the_lines_proves_nothing_that_the_next_row_could_undo(tmp_path):
    # As a whole board, its last 2 would have only (5, 0) and (5, 1) for its mines.
    file = saved(FRAME.crop(Box(0, 0, 999, 60 + 2 * 24)), tmp_path)
    (line,) = lines("solve", file)
    assert ("bottom" in line["cut"], line["mines"], line["safe"]) == (True, [], [])
    assert "bottom. What is proved holds" in run("solve", file)


def test_a_board_that_fills_its_picture_is_read_and_solved_as_whole_only_with_size(tmp_path):
    file = saved(FRAME.crop(GRID.box), tmp_path)
    assert read_image(file).position.rows == GAME.rows
    (part,), (whole,) = (
        lines("solve", "--mines=20", *size, file) for size in ([], ["--size=10x9"])
    )
    assert (part["cut"], whole["cut"]) == (["left", "top", "right", "bottom"], [])
    assert (part["total_source"], whole["total_source"]) == ("assumed", "given")
    assert "add --size 10x9" in run("solve", file)


@pytest.mark.parametrize("rows_shown, is_cut", [(8 * 24, False), (8 * 24 + 3, True)])
def test_a_sliver_of_a_row_is_told_from_a_gradient_that_shows_through_the_cells(rows_shown, is_cut):
    lines, rows, xs = 24.0 * np.arange(11), 24.0 * np.arange(9), np.arange(240)
    picture = np.zeros((220, 240, 3)) + (100 + xs / 8 + 12 * (xs > 108))[:, None]
    picture[: 4 * 24, xs % 24 < 2] += 4  # open cells, with faint walls
    picture[4 * 24 : rows_shown, xs % 24 < 4] += 60
    assert has_sliver(picture.astype(np.uint8), lines, rows) == is_cut


def test_expert_is_whole_wherever_the_picture_ends():
    expert = Position(tuple(row + "H" * 20 for row in GAME.rows) + ("H" * 30,) * 7)
    assert not read_frame(skins.draw(expert, GREY, (0, 0)), ()).cut


def test_a_hidden_cell_is_no_clue_and_is_never_advised(tmp_path):
    file = saved(under_a_blot((4, 3)), tmp_path)
    with pytest.raises(Refused, match=r"1 cell .* could not be read, at \(4, 3\)"):
        read_image(file)
    (line,) = lines("solve", "--explain", file)
    assert line["doubtful"] == [[4, 3]]
    assert line["safe"]
    assert [4, 3] not in [*line["safe"], line["guess"], *(move["cell"] for move in line["advice"])]


def test_the_cells_under_a_window_are_doubtful_even_where_it_is_plain():
    image = as_image(FRAME)
    ImageDraw.Draw(image).rectangle((170, 170, 250, 250), (245, 240, 200), "black")
    reading = read_frame(as_frame(image), (), Hints(partial=True))
    assert (7, 6) in reading.doubtful
    seen = [cell for cell in GAME.cells("012345678F") if cell not in reading.doubtful]
    assert [reading.position[cell] for cell in seen] == [GAME[cell] for cell in seen]
    assert set(reading.position.cells("0")) <= set(GAME.cells("0"))


@pytest.mark.parametrize("command", [["solve"], ["read", "--partial"]])
def test_the_picture_shows_the_cut(command, tmp_path):
    file = saved(FRAME.crop(Box(40 + 2 * 24 + 12, 0, 999, 999)), tmp_path)
    run(*command, file, "--picture", tmp_path / "out.png")
    _, xs = (load_image(tmp_path / "out.png") == (255, 0, 255)).all(axis=2).nonzero()
    assert 10 <= xs.min() <= xs.max() <= 18


def test_mines_left_counts_the_flags_in(tmp_path):
    (line,) = lines("solve", "--mines-left", "11", saved(FRAME, tmp_path))
    assert line["total_source"] == "given"
    assert sum(p or 0 for row in line["p_mine"] for p in row) == pytest.approx(13)
    run("solve", "--mines-left", "11", "--mines", "13", tmp_path / "shot.png", status=2)
