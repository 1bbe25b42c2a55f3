"""The licences of the download for Windows. `scripts/measure windows-zip` tries the rest."""

from importlib.metadata import Distribution, distribution, distributions

import pytest

from tools.windows_zip.licenses import wheel_license, write_licenses


def package(folder, declaration, *files):
    (info := folder / "tiny-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: Tiny\nVersion: 1.0\n{declaration}\n")
    (info / "RECORD").write_text("".join(f"{name},,\n" for name in files))
    for name in files:
        (folder / name).write_text(f"The text of {name}.")
    return wheel_license(Distribution.at(info))


def test_each_licence_text_of_a_package_is_kept(tmp_path):
    tiny = package(tmp_path, "License-Expression: MIT", "LICENSE", "NOTICE.txt", "license.py")
    write_licenses([tiny], tmp_path / "out")
    text = (tmp_path / "out" / "tiny-1.0.txt").read_text()
    assert text.startswith("tiny 1.0: MIT\n")
    assert "The text of LICENSE." in text and "The text of NOTICE.txt." in text
    assert "license.py" not in text


@pytest.mark.parametrize(
    "declaration",
    [
        "License: GPLv3+",
        "License-Expression: AGPL-3.0-only",
        "Classifier: License :: OSI Approved :: GNU General Public License v3 or later (GPLv3+)",
        "License: GPLv3+\nClassifier: License :: OSI Approved :: BSD License",
    ],
)
def test_a_package_under_the_gpl_ends_the_build(tmp_path, declaration):
    with pytest.raises(SystemExit, match="tiny is under the GPL"):
        write_licenses([package(tmp_path, declaration, "COPYING")], tmp_path / "out")


def test_a_package_with_no_licence_text_ends_the_build(tmp_path):
    with pytest.raises(SystemExit, match="tiny brings no licence text"):
        write_licenses([package(tmp_path, "License: MIT", "tiny.py")], tmp_path / "out")


@pytest.mark.skipif(not any(distributions(name="ms_toollib")), reason="it has no wheel here")
def test_the_replay_decoder_comes_with_its_author_and_licence(tmp_path):
    write_licenses([wheel_license(distribution("ms_toollib"))], tmp_path / "out")
    (text,) = (file.read_text(encoding="utf-8") for file in (tmp_path / "out").iterdir())
    assert "Wang Jianing" in text and '"MIT"' in text
