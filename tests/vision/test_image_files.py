import io
from pathlib import Path

import pytest
from PIL import Image

from sweepbot import read_image
from tests.vision.disguises import DISGUISES

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("client", ["sgt-mines", "xdemineur"])
def test_a_screenshot_has_the_same_cells_however_it_was_saved(client, disguise):
    file = FIXTURES / client / "default" / "playing.png"
    plain = read_image(file).position
    position = read_image(io.BytesIO(DISGUISES[disguise](Image.open(file).convert("RGB")))).position
    assert position.rows == plain.rows
    assert position.total in (plain.total, None)
