"""Whole screenshots: a board in a random skin, among the things that surround real ones."""

import math
import string
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from sweepbot.frame import Box, Pixels, Point

from . import icons
from .drawing import (
    added,
    bevel,
    clouds,
    fill,
    legible,
    near,
    numbers,
    paint,
    scaled,
    shaded,
    spoiled,
)
from .fonts import families, ink_of, load_font
from .icons import Colour, any_colour, inked
from .skins import Skin, Tile, random_skin


@dataclass(frozen=True)
class Scene:
    """Places are in the picture's pixels: left, top, right and bottom."""

    pixels: Pixels
    board: Pixels  # also the part that is out of sight
    pitch: Pixels
    shown: Pixels  # the part of the board that its frame lets through
    window: Pixels  # that lies over the board; it may be empty
    shape: str  # of the cells: square, hexagonal or triangular; or none


def random_scene(rng: Random) -> Scene:
    skin = random_skin(rng, rng.randint(13, 28))
    size = [rng.choice((rng.randint(2, 7), *(rng.randint(6, 15) for _ in range(4)))) for _ in "xy"]
    pitch = np.array([skin.width, skin.height] * 2)
    shape = rng.choices(("square", "hexagonal", "triangular"), (0.95, 0.03, 0.02))[0]
    cells = _board(rng, skin, random_game(rng, *size))
    margins = np.array([rng.choice((3, 4, 4, rng.randint(5, 12))) for _ in range(4)])
    board = np.concatenate([margins[:2], margins[:2] + size]) * pitch
    shown = board.copy()
    if rng.random() < 0.13 and min(size) > 5:  # a board that scrolls
        for side in rng.sample(range(4), rng.randint(1, 2)):
            depth = rng.choice(
                (rng.uniform(0.2, 0.8), 1 + rng.choice((-1, 1)) * rng.uniform(0.07, 0.2))
            )
            shown[side] += (1 if side < 2 else -1) * round(depth * pitch[side])
    picture = _surroundings(rng, skin, _box(shown), *(board + margins * pitch)[2:])
    if shape == "square":
        part = shown - np.tile(board[:2], 2)
        _within(picture, shown)[:] = _within(cells, part)
    else:
        _draw_other_shapes(rng, _within(picture, shown), skin, shape)
    window = _put_in_front(rng, picture, _box(board), skin.height)
    crop = np.array([_crop_at(rng, side, board, pitch, picture) for side in range(4)])
    corner = np.tile(crop[:2], 2)
    zoom = rng.choice((1, rng.uniform(max(0.5, 10 / max(pitch)), 1.2)))
    picture = _within(picture, crop)
    before = np.array(picture.shape[1::-1])
    picture = spoiled(rng, scaled(picture, *(before * zoom), is_sharp=rng.random() < 0.1))
    zooms = np.tile(picture.shape[1::-1] / before, 2)
    board, shown, window = ((place - corner) * zooms for place in (board, shown, window))
    return Scene(picture, board, (pitch * zooms)[:2], shown, window, shape)


def scene_without_a_board(rng: Random) -> Scene:
    """A part of a desktop: windows of text, lists and buttons."""
    picture, line = np.empty((360, 360, 3), np.uint8), rng.uniform(11, 24)
    whole = box = Box(0, 0, 360, 360)
    for _ in range(rng.randint(1, 3)):
        window = _within(picture, np.array([*box[:2], box.right, box.bottom]))
        inside, colour = Box(0, 0, *box[2:]), any_colour(rng)
        fill(window, inside, colour)
        clutter(rng, window, inside, colour, line, text=0.7)
        bevel(window, inside, rng.randint(0, 3), any_colour(rng), any_colour(rng))
        corner = rng.randint(-100, 250), rng.randint(-100, 250)
        box = Box(*corner, rng.randint(150, 400), rng.randint(150, 400)).overlap(whole)
    pitch = line * rng.choice((1, 1, rng.uniform(0.6, 2))) * np.array([rng.uniform(0.6, 1.3), 1])
    board = np.array([60, 60, 300, 300])
    return Scene(spoiled(rng, picture), board, pitch, board, np.zeros(4), "none")


def random_game(rng: Random, width: int, height: int) -> Pixels:
    """The `.mine` symbols of a game at any stage."""
    chance, stage = numbers(rng), rng.choices(("fresh", "playing", "won", "lost"), (1, 6, 1, 2))[0]
    mines = chance.random((height, width)) < rng.uniform(0.05, 0.22)
    counts = cv2.boxFilter(np.uint8(mines), -1, (3, 3), normalize=False, borderType=0)
    reached = clouds(rng, width, height, 3, 1)[..., 0] > rng.uniform(-1, 1.2)
    reached = (reached | (stage == "won")) & ~mines & (stage != "fresh")
    openings = cv2.connectedComponents(np.uint8(counts == 0))[1]
    zeros = np.isin(openings, openings[reached]) & (counts == 0)
    is_open = reached | (cv2.dilate(np.uint8(zeros), np.ones((3, 3))) > 0)
    if stage == "lost" and rng.random() < 0.35:
        is_open = ~mines
    symbols = np.where(is_open, counts.astype("U1"), "H")
    is_beside = cv2.dilate(np.uint8(is_open), np.ones((3, 3))) > 0
    symbols[mines & is_beside & (chance.random(mines.shape) < rng.choice((0, 0.5, 1)))] = "F"
    if stage == "lost":
        symbols[mines & (symbols == "H")] = "*"
    return symbols


def _board(rng: Random, skin: Skin, symbols: Pixels) -> Pixels:
    has_walls = skin.covered.gap or skin.covered.bevel or skin.covered.line_sides or skin.chequer
    marks = {"F": rng.choice(("flag",) * 6 + ("flag letter", "picture")), "*": "mine"}
    marks["0"] = rng.choice(("blank",) * (2 if skin.is_text else 12) + ("0", "dot"))
    marks["H"] = rng.choice(
        ("block", "block", "picture", "dot", "question", "cross", "letter", "mine")
    )
    if rng.random() < 0.94 and not skin.is_text and (has_walls or (symbols != "H").any()):
        marks["H"] = "blank"
    is_colourful, one_ink = rng.random() < 0.15, rng.random() < 0.25
    ink, sprites = legible(rng, skin.opened.colour), {}
    for symbol in np.unique(symbols).tolist():
        is_covered = symbol in "HF" or (symbol == "*" and rng.random() < 0.3)
        tile = skin.covered if is_covered else skin.opened
        if symbol != "H" and (is_colourful or (symbol in "F*" and rng.random() < 0.3)):
            tile = replace(tile, colour=any_colour(rng))
        sprites[symbol] = skin.tile(rng, tile)
        if (mark := marks.get(symbol, symbol)) != "blank":
            colour = ink if one_ink and tile is skin.opened else legible(rng, tile.colour)
            skin.draw(rng, sprites[symbol], mark, colour)
    board = np.vstack([np.hstack([sprites[symbol] for symbol in row]) for row in symbols.tolist()])
    size = board.shape[1::-1]
    shades = skin.chequer * (np.indices(symbols.shape).sum(axis=0) % 2 - 0.5)
    if rng.random() < 0.15:  # tiles that vary, or a few that are lit
        is_varied = numbers(rng).random(symbols.shape) < rng.choice((0.03, 1))
        shades += numbers(rng).normal(0, rng.uniform(3, 18), symbols.shape) * is_varied
    if shades.any():
        board = added(board, cv2.merge([scaled(np.float32(shades), *size, is_sharp=True)] * 3))
    if rng.random() < 0.1:
        board = added(board, clouds(rng, *size, rng.randint(2, 4), rng.uniform(8, 35)))
    if skin.chequer and rng.random() < 0.5:  # an outline around the covered part
        covered = scaled(np.uint8(np.isin(symbols, ["H", "F"])), *size, is_sharp=True)
        outline = cv2.dilate(covered, np.ones((rng.choice((3, 5)),) * 2)) > covered
        board[outline] = shaded(skin.covered.colour, -35)
    return board


def _surroundings(rng: Random, skin: Skin, board: Box, width: int, height: int) -> Pixels:
    def some_colour() -> Colour:
        alike = skin.ground, skin.ground, skin.covered.colour, skin.opened.colour
        if skin.is_text and rng.random() < 0.85:
            return skin.ground
        return rng.choice((*alike, near(rng, rng.choice(alike), 5, 40), *[any_colour(rng)] * 3))

    cell, picture = skin.height, np.empty((height, width, 3), np.uint8)
    whole, colour = Box(0, 0, width, height), some_colour()
    fill(picture, whole, colour)
    if rng.random() < 0.15:
        picture = added(picture, clouds(rng, width, height, rng.choice((2, 5, 30, 90)), 25))
    if rng.random() < 0.6:
        clutter(rng, picture, whole, colour, cell * rng.uniform(0.4, 1), text=0.4)
    border = round(cell * rng.choice((0, 0, rng.uniform(0, 0.3), rng.uniform(0.2, 1.2))))
    above, below = (
        round(cell * rng.choice((0, 0, 1, 1, *(rng.uniform(0.8, n) for n in (2, 3, 3, 12)))))
        for _ in "ab"
    )
    beside = [round(cell * rng.uniform(0.5, 8)) * (rng.random() < 0.15) for _ in "lr"]
    panel = board.grown(border)
    panel = Box(
        panel.left - beside[0],
        panel.top - above,
        panel.width + sum(beside),
        panel.height + above + below,
    )
    colour = some_colour()
    fill(picture, panel, colour)
    if rng.random() < 0.4:
        bevel(picture, panel, rng.randint(1, 3), shaded(colour, 60), shaded(colour, -60))
    for top, depth in ((panel.top, above), (panel.bottom - below, below)):
        bar = Box(board.left, top, board.width, depth)
        if depth > 3 * cell:
            clutter(rng, picture, bar, colour, cell * rng.choice((1, rng.uniform(0.5, 1.2))), 0.4)
        elif depth and rng.random() < 0.8:
            _draw_bar(rng, picture, bar, skin, some_colour())
    if rng.random() < (0.5 if skin.is_text else 0.06):
        _draw_coordinates(rng, picture, board, skin, colour)
    elif rng.random() < 0.5:
        rim = max(1, round(cell * rng.uniform(0, 0.22)))
        frame = board.grown(rim + round(cell * rng.choice((0, 0, 0, rng.uniform(0, 0.6)))))
        dark, light = shaded(colour, -rng.uniform(30, 80)), shaded(colour, rng.uniform(30, 80))
        bevel(picture, frame, rim, *rng.choice(((dark, light), (legible(rng, colour),) * 2)))
    if skin.opened.line_sides == "lt" and rng.random() < 0.6:
        closed = Box(board.left, board.top, board.width + 1, board.height + 1)
        fill(picture, closed, skin.opened.line_colour)
    return picture


def _draw_bar(rng: Random, picture: Pixels, bar: Box, skin: Skin, colour: Colour) -> None:
    """Counters and buttons. Some buttons are tiles, and in line with the board's."""
    fill(picture, bar, colour)
    if rng.random() < 0.25:
        bevel(picture, bar, rng.randint(1, 2), shaded(colour, -50), shaded(colour, 50))
    count, is_tiled = rng.choice((1, 2, 3, 3, 3, 4, 5)), rng.random() < 0.25
    columns = bar.width // skin.width
    for index in range(min(count, max(1, columns // 2))):
        x = bar.left + bar.width * (index + 0.5) / count
        height = bar.height * rng.uniform(0.5, 1)
        width, ground = min(height * rng.choice((1, 1, 2, 3)), bar.width / count), colour
        if is_tiled:
            cells = rng.choice((1, 1, 2, 3))
            width, height = cells * skin.width, min(skin.height, bar.height)
            x = bar.left + ((x - bar.left) // skin.width + cells % 2 / 2) * skin.width
        if (is_tiled or rng.random() < 0.6) and min(width, height) > skin.covered.gap + 3:
            tile = rng.choice((skin.covered, skin.covered, Tile(any_colour(rng)), Tile((0, 0, 0))))
            button, ground = tile.drawn(rng, round(width), round(height), colour), tile.colour
            paint(picture, cv2.cvtColor(button, cv2.COLOR_BGR2BGRA), x, bar.top + bar.height / 2)
        ink = legible(rng, ground)
        label = inked(_word(rng.randrange(600)), ink)
        if width < 1.3 * height:
            label = rng.choice((icons.other_picture, icons.flag, icons.mine))(rng, ink)
        zoom = min(0.9 * width / label.shape[1], rng.uniform(0.4, 0.8) * height / len(label))
        label = scaled(label, zoom * label.shape[1], zoom * len(label))
        paint(picture, label, x, bar.top + bar.height / 2)


def _draw_coordinates(rng: Random, picture: Pixels, board: Box, skin: Skin, ground: Colour) -> None:
    colour, first = legible(rng, ground), rng.randrange(2)
    away, sides = rng.choice((0.5, 0.5, 1, 1.5)), rng.choice(((-1,), (-1,), (-1,), (-1, 1), (1,)))
    is_ruled = rng.random() < 0.5 and away > 0.5
    if is_ruled:
        fill(picture, board.grown(skin.height // 2), colour, 1)
    for axis, pitch in enumerate((skin.width, skin.height)):
        has_letters, other = rng.random() < 0.3, (skin.height, skin.width)[axis]
        for index in range(board[2 + axis] // pitch):
            text = string.ascii_uppercase[index] if has_letters else str(index + first)
            ink, height = ink_of(text, skin.lettering.font), skin.lettering.height * skin.height
            width = min(height * ink.shape[1] / len(ink), skin.width)
            label = inked(scaled(ink, width, height), colour)
            for side in sides:
                across = board.centre[1 - axis] + side * (board[3 - axis] / 2 + away * other)
                along = board[axis] + (index + 0.5) * pitch
                paint(picture, label, *((along, across) if axis == 0 else (across, along)))


def clutter(
    rng: Random, picture: Pixels, box: Box, ground: Colour, line: float, text: float
) -> None:
    """Panels, rules and text with lines of that height. `text` is the chance of a page of it."""
    if rng.random() < text:
        page = _page(rng.randrange(160))[20 * rng.randrange(15) :]
        zoom = max(line, 6) / 20
        page = page[: math.ceil(box.height / zoom), : math.ceil(box.width / zoom)]
        page = scaled(page, zoom * page.shape[1], zoom * len(page))
        centre = box.left + page.shape[1] / 2, box.top + len(page) / 2
        paint(picture, inked(page, legible(rng, ground)), *centre)
    if text < 1 and rng.random() < 0.12:  # the rows of a list
        for y in np.arange(box.top, box.bottom, line * rng.choice((1, 1.5, 2))):
            fill(picture, Box(box.left, round(y), box.width, 1), shaded(ground, -30))
    for _ in range(rng.randrange(8) if text < 1 else rng.randrange(2)):
        x, y = box.left + rng.randrange(box.width), box.top + rng.randrange(box.height)
        size = (round(rng.choice((1, line, rng.uniform(1, 12) * line))) for _ in "xy")
        if text < 1 and rng.random() < 0.3:
            _draw_buttons(rng, picture, (x, y), line, ground)
            continue
        fill(picture, Box(x, y, *size), any_colour(rng), rng.choice((-1, -1, 1)))
        word = _word(rng.randrange(600))
        word = scaled(word, line * word.shape[1] / len(word), line)
        paint(picture, inked(word, any_colour(rng)), x + rng.uniform(0, 3) * line, y + line)


def _draw_buttons(rng: Random, picture: Pixels, at: Point, line: float, ground: Colour) -> None:
    """A row of them, with words or icons."""
    height = max(12, round(line * rng.uniform(1, 2.5)))
    width, colour = round(height * rng.choice((1, 1, 2, 3))), rng.choice((ground, any_colour(rng)))
    ink, radius = legible(rng, colour), (height - 4) * rng.choice((0, 0.2, 0.5))
    tile = Tile(colour, 4, radius, line=1, line_colour=ink, line_sides=rng.choice(("", "ltrb")))
    button = cv2.cvtColor(tile.drawn(rng, width, height, ground), cv2.COLOR_BGR2BGRA)
    for index in range(rng.randint(1, 5)):
        label = (
            inked(_word(rng.randrange(600)), ink)
            if width > height
            else icons.other_picture(rng, ink)
        )
        for part in (button, scaled(label, 0.6 * width, 0.5 * height)):
            paint(picture, part, at[0] + index * width, at[1])


def intruder(rng: Random, cell: int) -> Pixels:
    """What lies over a cell or two: a pointer, a drawn ring or stroke, or a falling tile."""
    way = rng.random()
    if way < 0.5:
        pointer, height = icons.pointer(rng), max(7, cell * rng.uniform(0.15, 1.3))
        return scaled(pointer, height * pointer.shape[1] / len(pointer), height)
    canvas, colour = (
        np.zeros((120, 120), np.uint8),
        rng.choice((icons.some_red(rng), any_colour(rng))),
    )
    if way < 0.7:
        cv2.ellipse(canvas, (60, 60), (54, rng.randint(35, 54)), 0, 0, 360, 255, rng.randint(2, 7))
        size = cell * rng.uniform(1, 3)
    elif way < 0.8:
        cv2.line(canvas, (0, rng.randrange(120)), (119, rng.randrange(120)), 255, rng.randint(2, 7))
        size = 2 * cell
    else:
        corners = cv2.boxPoints(((60, 60), (80, 80), rng.uniform(0, 90)))
        cv2.fillPoly(canvas, [np.int32(corners)], 255)
        size = cell * rng.uniform(0.25, 1.5)
    return inked(scaled(canvas, size, size), colour)


def _put_in_front(rng: Random, picture: Pixels, board: Box, cell: int) -> Pixels:
    """Draws small things over the board, and sometimes a window, whose place it returns."""
    for _ in range(rng.choice((0, 0, 0, 1, 1, 4))):
        x, y = board.left + rng.randrange(board.width), board.top + rng.randrange(board.height)
        paint(picture, intruder(rng, cell), x, y)
    if rng.random() > 0.08 or min(board[2:]) < 5 * cell:
        return np.zeros(4)
    width, height = (round(rng.uniform(2, 10) * cell) for _ in "xy")
    x, y = (board[axis] + rng.randrange(board[2 + axis]) for axis in (0, 1))
    box = Box(x - width // 2, y - height // 2, width, height).overlap(
        Box(0, 0, *picture.shape[1::-1])
    )
    place, colour = np.array([*box[:2], box.right, box.bottom]), any_colour(rng)
    fill(picture, box, colour)
    clutter(rng, _within(picture, place), Box(0, 0, *box[2:]), colour, 0.7 * cell, text=0.3)
    fill(picture, box, near(rng, colour, 0, 90), 1)
    return place


def _crop_at(rng: Random, side: int, board: Pixels, pitch: Pixels, picture: Pixels) -> int:
    """Where the picture ends: far from the board, at its edge, or in it."""
    inwards, cells = 1 if side < 2 else -1, (board[side % 2 + 2] - board[side % 2]) / pitch[side]
    way = rng.random()
    if way < 0.55:
        return 0 if side < 2 else picture.shape[3 - side]
    if way < 0.72:
        depth = -rng.uniform(0.05, 1.5)
    elif way < 0.84 or cells < 4:
        depth = rng.choice((0, rng.gauss(0, 0.05)))
    else:
        depth = rng.choice((1 + rng.gauss(0, 0.04), rng.uniform(0.2, 1.45), rng.uniform(0.5, 1.45)))
    return int(board[side] + inwards * round(depth * pitch[side]))


def _draw_other_shapes(rng: Random, board: Pixels, skin: Skin, shape: str) -> None:
    canvas = board.swapaxes(0, 1).copy() if (is_turned := rng.random() < 0.4) else board.copy()
    side, fullness, opened = skin.height, rng.uniform(0.82, 1), rng.choice((0, rng.random()))
    is_hexagonal, is_brick = shape == "hexagonal", rng.random() < 0.15
    across, down = (side, 0.866 * side) if is_hexagonal else (0.7 * side, 1.212 * side)
    line, digits = legible(rng, skin.covered.colour), []
    for row, column in np.ndindex(
        int(len(canvas) / down - 0.3), int(canvas.shape[1] / across - 0.9)
    ):
        if is_hexagonal:
            centre = np.array([(column + 0.5 + row % 2 / 2) * across, (row + 0.67) * down])
            angles = np.arange(6) * np.pi / 3
            corners = np.c_[np.sin(angles), np.cos(angles)] * side * 0.577
            corners = (
                np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (across, down) / 2
                if is_brick
                else corners
            )
        else:
            way = 1 if (row + column) % 2 else -1
            centre = np.array([(column + 1) * across, (row + 0.5 + way / 6) * down])
            corners = np.array([(0, -2 * way), (3, way), (-3, way)]) * (across, down) / 3
        is_open, points = rng.random() < opened, [np.int32(16 * (centre + fullness * corners))]
        colour = (skin.opened if is_open else skin.covered).colour
        cv2.fillPoly(canvas, points, colour, cv2.LINE_AA, 4)
        cv2.polylines(canvas, points, True, line, 1, cv2.LINE_AA, 4)
        if is_open and rng.random() < 0.6:
            digits.append(centre[::-1] if is_turned else centre)
    board[:] = canvas.swapaxes(0, 1) if is_turned else canvas
    inks = [scaled(ink_of(digit, skin.lettering.font), side / 3, side / 2) for digit in "123"]
    inks = [inked(ink, legible(rng, skin.opened.colour)) for ink in inks]
    for centre in digits:
        paint(board, rng.choice(inks), *centre)


@cache
def _word(seed: int) -> Pixels:
    rng = Random(seed)
    return ink_of(_text(rng, rng.random() < 0.5), rng.choice(rng.choice(families())), 24)


@cache
def _page(seed: int) -> Pixels:
    """Lines of text, 20 pixels apart."""
    rng, image = Random(seed), Image.new("L", (900, 900))
    typewriter = rng.choice(
        [file for family in families() for file in family if "Mono" in file.name]
    )
    file = rng.choice((typewriter, rng.choice(rng.choice(families()))))
    font, share, most = load_font(file, rng.randint(12, 18)), rng.random(), rng.choice((3, 10, 25))
    for top in range(0, 900, 20):
        words = (_text(rng, rng.random() < share / 3) for _ in range(rng.randint(most // 4, most)))
        ImageDraw.Draw(image).text((rng.choice((0, 0, 40)), top), " ".join(words), 255, font)
    return np.asarray(image)


def _text(rng: Random, is_number: bool) -> str:
    if is_number:
        return "".join(rng.choices(string.digits, k=rng.randint(2, 4)))
    word = "".join(rng.choices(string.ascii_lowercase + "aeiou" * 3, k=rng.randint(2, 8)))
    return rng.choice((word, word, word.title(), word.upper(), word + rng.choice(":.,")))


def _box(place: Pixels) -> Box:
    left, top, right, bottom = place.tolist()
    return Box(left, top, right - left, bottom - top)


def _within(picture: Pixels, place: Pixels) -> Pixels:
    left, top, right, bottom = place
    return picture[top:bottom, left:right]
