"""One HTML page that steps through judged games. It loads nothing from anywhere."""

import base64
import io
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from PIL import Image

from .cards import Card
from .pictures import draw_arrangements, draw_marked_board

WIDTH = 980  # pixels of the page that pictures may fill


class Slide(NamedTuple):
    title: str
    kind: str
    card: Card


def review_page(title: str, summaries: Iterable[str], slides: Iterable[Slide]) -> str:
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=escape(title),
        summaries="\n".join(map(_paragraph, summaries)),
        slides="\n".join(map(_section, slides)),
    )


def _section(slide: Slide) -> str:
    title, kind, card = slide
    parts = [
        f"<h2>{escape(title)}: <span>{kind.replace('_', ' ')}</span></h2>",
        _picture(draw_marked_board(card), "The board before this move"),
        *map(_paragraph, card.sentences),
        *(_picture(strip, "Arrangements that fit") for strip in draw_arrangements(card, WIDTH)),
    ]
    return f'<section class="{kind}">{"".join(parts)}</section>'


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _picture(image: Image.Image, description: str) -> str:
    image.quantize(128, Image.Quantize.FASTOCTREE).save(data := io.BytesIO(), "PNG")
    source = f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
    return f'<img alt="{description}" width="{image.width}" src="{source}">'
