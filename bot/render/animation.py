"""A game as an animated picture, with a ring on each cell that is about to be clicked."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw

from ..frame import Frame, Pixels
from ..game.effort import fewest_clicks
from ..game.game import Game
from ..game.layout import known_mines
from ..game.minefile import SYMBOLS
from ..game.position import Position
from ..game.record import GameRecord, Move
from ..game.rules import Cell, Level
from ..vision.grid import Grid
from ..vision.images import to_pillow
from .advice.pictures import tile
from .saving import Destination, save_picture

FRAME_MS, LAST_FRAME_MS = 220, 3000
MOST_FRAMES = 400  # they are held in memory
OPEN_RING, FLAG_RING = (255, 255, 255), (60, 190, 255)  # blue, green, red

# Of a game that is drawn from its record.
CELL_PIXELS, LONGEST_SIDE_PIXELS, SMALLEST_CELL_PIXELS = 24, 1200, 8
SHORTEST_MS, LONGEST_MS = 100, 1500  # a frame lasts as long as its move took, within these
MOST_PIXELS = 250 * 10**6  # in all frames together, a byte each; a longer game skips some
RINGS = {"open": "#0b63f6", "mark": "#ffd21f", "fatal": "#f01818"}


class Animation:
    def __init__(self) -> None:
        self._pictures: list[Pixels] = []
        self._grid = Grid((0,), (0,))

    def add_frame(self, frame: Frame, grid: Grid) -> None:
        self._pictures[MOST_FRAMES - 1 :] = [frame.pixels.copy()]
        self._grid = grid.moved((-frame.origin[0], -frame.origin[1]))

    def mark(self, cell: Cell, is_safe: bool) -> None:
        centre, radius = self._grid.cell_box(cell).centre, round(self._grid.pitch / 4)
        colour = OPEN_RING if is_safe else FLAG_RING
        cv2.circle(self._pictures[-1], centre, radius, colour, 2, cv2.LINE_AA)

    def save(self, file: Path) -> None:
        first, *rest = map(to_pillow, self._pictures)
        durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
        save_picture(
            first, Destination(file), save_all=True, append_images=rest, duration=durations, loop=0
        )


def save_game_animation(record: GameRecord, destination: Destination) -> None:
    """The last frame is the game's end, with a ring on the mine that lost it."""
    end = _end(record)
    side = LONGEST_SIDE_PIXELS // max(end.width, end.height)
    side = max(SMALLEST_CELL_PIXELS, min(CELL_PIXELS, side))
    painter, frames, durations = _Painter(side), [], []
    most_frames = MOST_PIXELS // (side * side * end.width * end.height)
    for position, moves, seconds in _scenes(record, most_frames):
        rings = {move.cell: "open" if move.opens else "mark" for move in moves}
        frames.append(painter.board(position, rings))
        durations.append(min(LONGEST_MS, max(SHORTEST_MS, round(1000 * seconds))))
    fatal = record.fatal_move()
    frames.append(painter.board(end, {fatal.opens[-1]: "fatal"} if fatal else {}))
    options = {"duration": [*durations, LAST_FRAME_MS], "loop": 0, "optimize": False}
    save_picture(frames[0], destination, save_all=True, append_images=frames[1:], **options)


def _end(record: GameRecord) -> Position:
    """A banner may have hidden the board of a win, which its mines then tell."""
    end = record.positions[-1]
    if record.result != "won" or end.result or (mines := known_mines(record)) is None:
        return end
    game = Game(Level(end.width, end.height, len(mines)), dealer=lambda *_: list(mines))
    for cell in fewest_clicks(game.position, mines):
        game.open(cell)
    return game.position


def _scenes(record: GameRecord, most: int) -> Iterator[tuple[Position, list[Move], float]]:
    """A position, the moves up to the next that is shown, and the seconds that they took."""
    step, time = len(record.positions) // most + 1, 0.0
    by_frame = defaultdict(list)
    for move in record.moves:
        by_frame[move.frame // step * step].append(move)
    for frame, moves in by_frame.items():
        yield record.positions[frame], moves, moves[-1].time - time
        time = moves[-1].time


class _Painter:
    """Its pictures share one palette, so that no frame needs its colours chosen."""

    def __init__(self, side: int) -> None:
        tiles = np.vstack([np.asarray(tile(symbol, side)) for symbol in SYMBOLS])
        sheet = Image.fromarray(tiles).quantize(128, dither=Image.Dither.NONE)
        self._side, self._palette = side, sheet.getpalette() or []
        self._tiles = np.asarray(sheet).reshape(-1, side, side)
        self._tile_of_byte = np.zeros(256, int)
        self._tile_of_byte[list(SYMBOLS.encode())] = range(len(SYMBOLS))
        self._inks = {name: len(self._palette) // 3 + n for n, name in enumerate(RINGS)}
        self._palette += [part for colour in RINGS.values() for part in ImageColor.getrgb(colour)]

    def board(self, position: Position, rings: dict[Cell, str]) -> Image.Image:
        side, width, height = self._side, position.width, position.height
        symbols = np.frombuffer("".join(position.rows).encode(), np.uint8).reshape(height, width)
        pixels = self._tiles[self._tile_of_byte[symbols]].swapaxes(1, 2)
        image = Image.fromarray(pixels.reshape(height * side, width * side)).convert("P")
        image.putpalette(self._palette)
        pen = ImageDraw.Draw(image)
        for (x, y), ring in rings.items():
            box = x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1
            pen.ellipse(box, outline=self._inks[ring], width=max(1, side // 8))
        return image
