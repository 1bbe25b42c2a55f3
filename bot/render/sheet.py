"""A profile's templates on one sheet, each row under its name."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from ..frame import Pixels
from ..vision.images import to_pillow

SIDE, GAP, LABEL_WIDTH, MOST_IN_A_ROW = 48, 6, 120, 10


def draw_sheet(pictures: Mapping[str, Sequence[Pixels]], notes: Sequence[str]) -> Image.Image:
    step, font = SIDE + GAP, ImageFont.load_default(16)
    top = GAP + 24 * len(notes)
    sheet = Image.new(
        "RGB", (LABEL_WIDTH + MOST_IN_A_ROW * step, top + len(pictures) * step), "white"
    )
    pen = ImageDraw.Draw(sheet)
    for line, note in enumerate(notes):
        pen.text((GAP, GAP + 24 * line), note, "black", font)
    for row, (name, cells) in enumerate(pictures.items()):
        pen.text((GAP, top + row * step + SIDE // 2), name, "black", font, "lm")
        for column, cell in enumerate(cells[:MOST_IN_A_ROW]):
            picture = to_pillow(cell).resize((SIDE, SIDE), Image.Resampling.NEAREST)
            sheet.paste(picture, (LABEL_WIDTH + column * step, top + row * step))
    return sheet
