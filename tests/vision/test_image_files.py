import io
from pathlib import Path

import pytest
from PIL import Image

from sweepbot import read_image
from tests.vision.disguises import DISGUISES

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("client", ["sgt-mines", "xdemineur", "xbomb"])
def test_a_screenshot_reads_the_same_however_it_was_saved(client, disguise):
    file = FIXTURES / client / "default" / "playing.png"
    plain = read_image(file).position
    position = read_image(io.BytesIO(DISGUISES[disguise](Image.open(file).convert("RGB")))).position
    assert position == plain
