"""Files as people bring them, and as nobody should: each gives a result or one sentence."""

import contextlib
import io
import json
import re
import shutil
import struct
import subprocess
import sys
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from sweepbot.bench.rivals import load_record
from sweepbot.errors import SweepbotError
from sweepbot.game.rules import Level
from sweepbot.profiles.parsing import parse_profile
from sweepbot.recordings.loading import decode_position, load_recording
from sweepbot.vision.images import load_image
from tests.cli.test_commands import EXAMPLE, ROOT, SHOT, lines

DATA = ROOT / "tests" / "data"
ODD_VALUES = ["null", "true", "-1", "1e999", "nan", '""', '"é"', "[]", "[[0]]", "{}", "9" * 5000]
ODD_VALUES += ["9" * 15] * 3
reusing_files = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
)


@st.composite
def damaged(draw, data):
    """With a few stretches overwritten, or a few of its numbers and quoted words replaced."""
    for _ in range(draw(st.integers(1, 3))):
        if draw(st.booleans()) and (values := [*re.finditer(rb'"[^"\n]*"|\d+', data[:2000])]):
            start, end = draw(st.sampled_from(values)).span()
            data = data[:start] + draw(st.sampled_from(ODD_VALUES)).encode() + data[end:]
        else:
            start = draw(st.integers(0, min(len(data), 2000)))
            data = (
                data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 9)) :]
            )
    return data


@contextlib.contextmanager
def a_result_or_a_sentence():
    try:
        yield
    except SweepbotError as error:
        assert str(error).endswith(".")
        assert "\n" not in str(error)


@given(damaged(EXAMPLE.read_bytes()))
def test_a_damaged_position(data):
    with a_result_or_a_sentence():
        position = decode_position(data)
        assert decode_position(str(position).encode()) == position


@reusing_files
@given(damaged((DATA / "profile-v1" / "calibration" / "sample.toml").read_bytes()))
def test_a_damaged_profile(tmp_path, data):
    (file := tmp_path / "sample.toml").write_bytes(data)
    with a_result_or_a_sentence():
        assert parse_profile(file, tmp_path).pace.settle >= 0


@reusing_files
@given(damaged((DATA / "recording-v1" / "events.jsonl").read_bytes()))
def test_a_damaged_recording(tmp_path, data):
    (tmp_path / "events.jsonl").write_bytes(data)
    with a_result_or_a_sentence():
        assert all(len(move.cell) == 2 for _, move in load_recording(tmp_path).moves)


@reusing_files
@given(damaged((DATA / "bench-v1.jsonl").read_bytes()))
def test_a_damaged_saved_run(tmp_path, data):
    (file := tmp_path / "run.jsonl").write_bytes(data)
    with a_result_or_a_sentence():
        record = load_record(file)
        assert len(record.games) == len(record.seeds)


def small_image(kind):
    Image.radial_gradient("L").resize((24, 24)).convert("RGB").save(data := io.BytesIO(), kind)
    return data.getvalue()


@given(st.sampled_from(["PNG", "JPEG", "BMP", "WEBP"]).map(small_image).flatmap(damaged))
def test_a_damaged_image(data):
    with a_result_or_a_sentence():
        assert load_image(io.BytesIO(data)).shape[2] == 3


@given(st.text("0123456789xX -"))
def test_any_level(text):
    with a_result_or_a_sentence():
        assert Level.parse(str(level := Level.parse(text))) == level


def test_a_screenshot_under_any_name_and_from_standard_input(tmp_path):
    shutil.copy(SHOT, named := tmp_path / "мины 扫雷 (1).PNG")
    plain, other, piped = lines("read", SHOT, named, "-", stdin=SHOT.read_bytes())
    assert plain["position"] == other["position"] == piped["position"]
    assert other["input"] == str(named)


def png_header(side):
    """Of a picture that is not there, so that decoding it would fail."""
    chunks = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0), b"IDAT"
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a cap on address space")
def test_what_is_past_the_limits_is_refused_under_a_2_gb_cap(tmp_path):
    files = {"a.png": png_header(10_001), "b.png": png_header(60_000), "c.mine": b"256x9\n"}
    files |= {"d.mine": b"999999999x999999999\n", "e.mine": b"9x9\n" + b"H\n" * 10**7}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with (tmp_path / "f.bmp").open("wb") as sparse:
        sparse.truncate(3 * 10**9)
    capped = ["sh", "-c", 'ulimit -v 2000000; exec "$@"', "sh", sys.executable, "-m", "sweepbot"]
    done = subprocess.run(
        [*capped, "solve", "--json", *files, "f.bmp"], capture_output=True, cwd=tmp_path
    )
    codes = [json.loads(line)["code"] for line in done.stdout.splitlines()]
    assert (codes, done.returncode) == (["too_large"] * 6, 1), done.stderr
