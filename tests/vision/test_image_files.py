import io
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from sweepbot import read_image
from sweepbot.errors import BadFile
from sweepbot.vision.images import is_image, load_image
from tests.shots import shot
from tests.vision.disguises import DISGUISES

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("client", ["sgt-mines", "xdemineur", "xbomb"])
def test_a_screenshot_reads_the_same_however_it_was_saved(client, disguise):
    file = shot(f"{client}/default")
    plain = read_image(file).position
    position = read_image(io.BytesIO(DISGUISES[disguise](Image.open(file).convert("RGB")))).position
    assert position == plain


COLOURS = np.random.default_rng(0).integers(0, 256, (6, 9, 3), np.uint8)


def saved(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def shown(image, kind="PNG", **options):
    return load_image(io.BytesIO(saved(image, kind, **options)))[..., ::-1]


@pytest.mark.parametrize(("orientation", "turns"), [(3, 2), (6, 1), (8, 3)])
def test_a_picture_is_turned_as_its_exif_says(orientation, turns):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert np.array_equal(shown(Image.fromarray(np.rot90(COLOURS, turns)), exif=exif), COLOURS)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_grey_of_8_and_of_16_bits(kind):
    grey = COLOURS[..., 0]
    for stored in (grey, grey.astype(np.uint16) * 257):
        assert np.array_equal(shown(Image.fromarray(stored), kind), np.dstack([grey] * 3))


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = (
        srgb.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")
    )
    swapped = Image.fromarray(COLOURS[..., ::-1]).convert("RGBA")
    assert np.allclose(shown(swapped, icc_profile=red_for_blue), COLOURS, atol=1)
    assert np.array_equal(shown(Image.fromarray(COLOURS), icc_profile=b"broken"), COLOURS)


def test_the_first_frame_of_a_gif():
    more = {"save_all": True, "append_images": [Image.fromarray(255 - COLOURS)]}
    assert np.array_equal(shown(Image.fromarray(COLOURS), "GIF", **more), COLOURS)


def test_too_much_text_in_a_png_is_named():
    (text := PngImagePlugin.PngInfo()).add_text("Comment", "x" * 2_000_000, zip=True)
    data = saved(Image.fromarray(COLOURS), pnginfo=text)
    assert is_image(data)
    with pytest.raises(BadFile, match="too much text"):
        load_image(io.BytesIO(data))


@pytest.mark.parametrize("title", ["", "BMX club's board", "P1", "RIFF"])
def test_a_position_is_no_image_whatever_its_title(title):
    assert not is_image(f"{title}\n4x2x2\n1221\nHHHH\n".encode())
