"""Draws known positions in skins made up from a seed. Shares no drawing code with the reader."""

import colorsys
import io
import math
import random
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from sweepbot.frame import Frame
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule
from sweepbot.vision.grid import Grid

STYLES = ("bevel", "lines", "gaps", "rounded", "checker", "shadow", "unlined")
HUES = (0.62, 0.33, 0.0, 0.72, 0.05, 0.5, 0.85, 0.12)
FINE = 4  # tiles are drawn this many times too large, then scaled down


def colour(hue, light, saturation):
    return tuple(round(255 * c) for c in colorsys.hls_to_rgb(hue % 1, light, saturation))


def shade(rgb, by):
    return tuple(min(255, max(0, c + by)) for c in rgb)


@dataclass(frozen=True)
class Skin:
    style: str
    pitch: tuple[float, float]
    page: tuple
    line: tuple
    covered: tuple
    opened: tuple
    digits: tuple
    ink: tuple
    font: object  # a file, or None for Pillow's own, which the networks were not trained on
    size: float
    weight: float
    edge: float
    flag: tuple[int, bool, bool]  # its cloth, whether it flies left, whether it has a foot
    spikes: int
    gradient: int
    blur: float
    jpeg: int | None
    texts: tuple = ()  # pairs of a symbol and the text that it is drawn as


def make_skin(rng, fonts=(None,)):
    is_dark, hue = rng.random() < 0.35, rng.random()
    opened = colour(
        rng.random(), rng.uniform(*((0.1, 0.22) if is_dark else (0.74, 0.94))), rng.uniform(0, 0.3)
    )
    style = rng.choice(STYLES)
    covered = colour(hue, rng.uniform(0.36, 0.58), rng.uniform(0, 0.7))
    if style == "bevel" and rng.random() < 0.5:
        covered = shade(opened, rng.choice((0, 12)))
    ink = colour(0, rng.uniform(0.75, 0.95) if is_dark else rng.uniform(0.05, 0.25), 0)
    light = rng.uniform(0.62, 0.75) if is_dark else rng.uniform(0.25, 0.4)
    digits = tuple(colour(h + rng.uniform(-0.03, 0.03), light, 0.85) for h in HUES)
    pitch = math.exp(rng.uniform(math.log(10), math.log(56)))
    pitch = round(pitch) if rng.random() < 0.5 else pitch
    line = shade(opened, rng.choice((-1, 1) if is_dark else (-1,)) * rng.randint(18, 60))
    is_large = pitch >= 16  # nobody could read a smaller cell once it is smeared
    return Skin(
        style=style,
        pitch=(pitch * rng.choice((1, 1, 1, rng.uniform(1, 1.2))), pitch),
        page=rng.choice((line, colour(rng.random(), rng.random(), 0.2))),
        line=line,
        covered=covered,
        opened=opened,
        digits=digits if rng.random() < 0.75 else (ink,) * 8,
        ink=ink,
        font=rng.choice(fonts),
        size=rng.uniform(0.62 if is_large else 0.8, 0.9),
        weight=rng.choice((0, 0, 0.02)),
        edge=rng.uniform(0.06, 0.13),
        flag=(rng.randrange(3), rng.random() < 0.4, rng.random() < 0.6),
        spikes=rng.choice((0, 4, 8, 8)),
        gradient=rng.choice((0, 0, 0, rng.randint(10, 35))),
        blur=rng.choice((0, 0, rng.uniform(0.3, 0.8))) * is_large,
        jpeg=rng.choice((None, None, None, rng.randint(75, 95))) if is_large else None,
    )


def make_position(rng):
    """A game at any stage, as a player who knows the mines leaves it."""
    width, height = rng.choice(
        [(9, 9), (16, 16), (30, 16), (rng.randint(6, 24), rng.randint(6, 20))]
    )
    mines = round(width * height * rng.uniform(0.11, 0.23))
    game = Game(
        Level(width, height, mines), rng.choice((Rule.OPENING, Rule.CLASSIC)), rng.getrandbits(32)
    )
    stage = rng.choices(("fresh", "playing", "lost", "won"), (1, 14, 3, 2))[0]
    if stage == "fresh":
        return game
    game.open((rng.randrange(width), rng.randrange(height)))
    flagging = rng.choice((0, 0.5, 1))
    for _ in range(999 if stage == "won" else rng.randint(0, 6)):
        position = game.position
        edge = [c for c in position.cells("H") if stage == "won" or position.around(c, "012345678")]
        for cell in edge:
            if cell not in game.mines and rng.random() < 0.7:
                game.open(cell)
            elif cell in game.mines and rng.random() < flagging:
                game.mark(cell)
        if game.result:
            break
    if stage == "lost" and (unflagged := sorted(game.mines & set(game.position.cells("H")))):
        game.open(rng.choice(unflagged))
    return game


@cache
def _font(file, size):
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


def _ground(pen, skin, is_open, fill, w, h):
    thin, edge = FINE, max(FINE, round(skin.edge * h))
    if skin.style == "checker" or (skin.style == "unlined" and is_open):
        pen.rectangle((0, 0, w, h), fill)
    elif skin.style == "bevel" and not is_open:
        pen.rectangle((0, 0, w, h), shade(fill, -60))
        pen.polygon([(0, 0), (w, 0), (w - edge, edge), (edge, h - edge), (0, h)], shade(fill, 60))
        pen.rectangle((edge, edge, w - edge - 1, h - edge - 1), fill)
    elif skin.style in ("bevel", "lines", "unlined"):
        pen.rectangle((thin, thin, w, h), fill)
    else:
        gap = max(FINE // 2, edge // 2)
        box, radius = (gap, gap, w - gap - 1, h - gap - 1), 0 if skin.style == "gaps" else h // 6
        if skin.style == "shadow" and not is_open:
            pen.rounded_rectangle(box, radius, shade(fill, -45))
            box = (*box[:3], box[3] - edge // 2 - 1)
        pen.rounded_rectangle(box, radius, fill)


def _flag(pen, skin, w, h):
    cloth, flies_left, has_foot = skin.flag

    def at(*points):
        return [((1 - x if flies_left else x) * w, y * h) for x, y in points]

    pole = 0.44 if has_foot else 0.33
    fly = [[(0.76, 0.37)], [(0.74, 0.2), (0.74, 0.5)], [(0.75, 0.24), (0.64, 0.37), (0.75, 0.52)]]
    dark = (20, 20, 20) if sum(skin.covered) > 270 else (235, 235, 235)
    pen.line(at((pole, 0.2), (pole, 0.78)), dark, round(0.07 * w))
    red = (225, 25, 25) if skin.covered[0] - skin.covered[1] < 50 else (255, 230, 80)
    pen.polygon(at((pole, 0.2), *fly[cloth], (pole, 0.53)), red)
    if has_foot:
        pen.polygon(at((0.34, 0.7), (0.56, 0.7), (0.68, 0.8), (0.22, 0.8)), dark)


def _mine(pen, skin, w, h):
    x, y, radius = w / 2, h / 2, 0.23 * h
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), skin.ink)
    for spike in range(skin.spikes):
        angle = 2 * math.pi * spike / skin.spikes
        tip = x + 0.34 * h * math.sin(angle), y + 0.34 * h * math.cos(angle)
        pen.line((x, y, *tip), skin.ink, round(0.07 * h))


@cache
def _tile(skin, symbol, is_odd, width, height):
    w, h = FINE * width, FINE * height
    image = Image.new("RGB", (w, h), skin.line)
    pen, is_open = ImageDraw.Draw(image), symbol in "012345678*!"
    fill = (215, 40, 40) if symbol == "!" else skin.opened if is_open else skin.covered
    _ground(pen, skin, is_open, shade(fill, -9 * is_odd), w, h)
    if text := dict(skin.texts).get(symbol, "" if symbol in "0HF*!" else symbol):
        ink = skin.digits[int(symbol) - 1] if symbol in "12345678" else skin.ink
        font = _font(skin.font, round(skin.size * h))
        left, top, right, bottom = font.getbbox(text)
        place = (w - left - right) / 2, (h - top - bottom) / 2
        pen.text(place, text, ink, font, stroke_width=round(skin.weight * h), stroke_fill=ink)
    elif symbol == "F":
        _flag(pen, skin, w, h)
    elif symbol in "*!":
        _mine(pen, skin, w, h)
    return image.resize((width, height), Image.Resampling.BOX)


def grid_of(position, skin, margin):
    xs = tuple(margin[0] + round(x * skin.pitch[0]) for x in range(position.width + 1))
    ys = tuple(margin[1] + round(y * skin.pitch[1]) for y in range(position.height + 1))
    return Grid(xs, ys)


def draw(position, skin, margin=(40, 60), exploded=None):
    """Any symbol but those of `.mine` is drawn as that letter on a covered cell."""
    grid = grid_of(position, skin, margin)
    xs, ys = grid.xs, grid.ys
    image = Image.new("RGB", (xs[-1] + margin[0], ys[-1] + margin[1]), skin.page)
    if margin[1] >= 40 and position.total:
        text = f"{position.count('F')}/{position.total}"
        ink = "black" if sum(skin.page) > 380 else "white"
        ImageDraw.Draw(image).text((xs[0], ys[0] - 32), text, ink, _font(skin.font, 18))
    for y in range(position.height):
        for x in range(position.width):
            symbol = "!" if (x, y) == exploded else position[x, y]
            is_odd = skin.style == "checker" and (x + y) % 2
            tile = _tile(skin, symbol, is_odd, xs[x + 1] - xs[x], ys[y + 1] - ys[y])
            image.paste(tile, (xs[x], ys[y]))
    if skin.gradient:
        slope = np.add.outer(np.linspace(0, 1, image.height), np.linspace(0, 1, image.width)) / 2
        darkened = np.asarray(image) * (1 - slope[..., None] * skin.gradient / 255)
        image = Image.fromarray(darkened.astype(np.uint8))
    if skin.blur:
        image = image.filter(ImageFilter.GaussianBlur(skin.blur))
    if skin.jpeg:
        image.save(data := io.BytesIO(), "JPEG", quality=skin.jpeg)
        image = Image.open(data)
    return Frame(np.ascontiguousarray(np.asarray(image)[..., ::-1]))


def generate(seed, fonts=(None,)):
    """A picture, the position that it shows, and its grid."""
    rng = random.Random(seed)
    skin, game = make_skin(rng, fonts), make_position(rng)
    margin = rng.choice([(0, 0), (rng.randint(5, 200), rng.randint(40, 200)), (20, 50)])
    _tile.cache_clear()
    frame = draw(game.position, skin, margin, game.exploded)
    return frame, game.position, grid_of(game.position, skin, margin)
