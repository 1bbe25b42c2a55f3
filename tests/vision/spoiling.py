"""Crops of a screenshot, copies with things drawn over them, and what `solve` says of both."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from sweepbot import Position, analyze
from sweepbot.control.solving import solve_board
from sweepbot.errors import Refused
from sweepbot.frame import Frame
from sweepbot.solver.ladder import SAFEST
from sweepbot.vision.grid import Grid
from tests.vision import skins

ARROW = [(0, 0), (0, 16), (4, 12), (7, 19), (10, 18), (7, 11), (12, 11)]


@dataclass
class Labelled:
    frame: Frame
    grid: Grid
    label: Position

    def frontier(self):
        return [c for c in self.label.cells("12345678") if self.label.around(c, "H")]


def cropped(rng, shot):
    """As a person snips the place where they are stuck. Some sides fall on the cells' lines."""
    grid, spans = shot.grid, []
    is_on_lines = rng.random() < 0.3
    for at, lines in zip(rng.choice(shot.frontier()), (grid.xs, grid.ys), strict=True):
        ends = []
        for index, outwards in ((at - rng.randint(2, 7), -1), (at + 1 + rng.randint(2, 7), 1)):
            if 0 < index < len(lines) - 1:
                ends.append(lines[index] + (not is_on_lines) * rng.uniform(-0.5, 0.5) * grid.pitch)
            else:
                edge = lines[0 if outwards < 0 else -1]
                ends.append(edge + outwards * rng.choice((0, rng.uniform(0, 2))) * grid.pitch)
        spans.append([max(0, round(end)) for end in ends])
    (left, right), (top, bottom) = spans
    return Frame(shot.frame.pixels[top:bottom, left:right].copy(), (left, top))


def spoiled(rng, shot):
    """With pointers, drawn rings or falling tiles, where the play is."""
    image, side = Image.fromarray(shot.frame.pixels), shot.grid.pitch
    pen, covered = ImageDraw.Draw(image), rng.choice(list(shot.label.cells("H")))
    for _ in range(rng.randint(1, 3)):
        centre = shot.grid.cell_box(rng.choice(shot.frontier())).centre
        x, y = (at + rng.uniform(-1, 1) * side for at in centre)
        thing = rng.choice(("pointer", "ring", "tile"))
        if thing == "pointer":
            zoom = rng.uniform(1, max(1.2, side / 18))
            fill, line = rng.sample(("white", "black"), 2)
            pen.polygon([(x + zoom * dx, y + zoom * dy) for dx, dy in ARROW], fill, line)
        elif thing == "ring":
            across, down = (side * rng.uniform(0.6, 1.8) for _ in "xy")
            ink = rng.choice(((30, 30, 230), (30, 30, 230), (230, 80, 20), (0, 230, 255)))
            pen.ellipse(
                (x - across, y - down, x + across, y + down), None, ink, math.ceil(side / 10)
            )
        else:
            tile = Image.fromarray(shot.frame.crop(shot.grid.cell_box(covered)).pixels)
            tile = tile.resize([round(side * rng.uniform(0.5, 1))] * 2).convert("RGBA")
            tile = tile.rotate(rng.uniform(10, 80), Image.Resampling.BILINEAR, expand=True)
            image.paste(tile, (round(x - tile.width / 2), round(y - tile.height / 2)), tile)
    return Frame(np.array(image))


def outcome(frame, shot, profiles=()):
    """What `solve` makes of such a picture. It may prove only what the whole board does."""
    try:
        solution = solve_board(frame, profiles, strategy=SAFEST)
    except Refused:
        return "refused"
    truth, grid = analyze(shot.label, strategy="safest"), solution.screenshot[1].grid
    safe, mines = (
        {shot.grid.cell_at(grid.cell_box(cell).centre) for cell in cells}
        for cells in (solution.analysis.safe, solution.analysis.mines)
    )
    if not (safe <= truth.safe.union(shot.label.cells("012345678")) and mines <= truth.mines):
        return "false"
    return "safe cell" if safe & truth.safe else "answered"


def generated(seed, fonts=(None,)):
    """A generated picture with its label, if it shows a game in play."""
    frame, label, grid = skins.generate(seed, fonts)
    shot = Labelled(frame, grid, label)
    return shot if label.state == "playing" and shot.frontier() else None
