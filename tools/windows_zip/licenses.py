"""Gathers the licence of every package in the folder."""

import json
import re
import sys
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

# SQLite is in the public domain, and vc only names other packages.
WITHOUT_TEXT = {"libsqlite", "vc"}
# Neither its wheel nor its source package has the text. Its bill of materials stands in: that names
# the author and the licence of the library, and of each Rust crate in it.
STAND_INS = {"ms_toollib": "sboms/ms_toollib.cyclonedx.json"}
_LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GPL = re.compile(r"\bA?GPL")


class License(NamedTuple):
    package: str
    version: str
    declared: str
    texts: dict[str, bytes]


def conda_license(record_file: Path) -> License:
    record = json.loads(record_file.read_bytes())
    folder = Path(record["extracted_package_dir"], "info", "licenses")
    texts = {
        str(file.relative_to(folder)): file.read_bytes()
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.suffix.lower() not in (".docx", ".rtf")  # copies of a .txt
    }
    return License(record["name"], record["version"], record["license"], texts)


def wheel_license(wheel: Distribution) -> License:
    metadata = wheel.metadata
    # A package may declare it in three places, which need not agree.
    fields = [*metadata.get_all("License-Expression", []), *metadata.get_all("License", [])]
    classifiers = [c for c in metadata.get_all("Classifier", []) if c.startswith("License")]
    declared = ", ".join(text.partition("\n")[0].split(" :: ")[-1] for text in fields + classifiers)
    texts = {
        str(file): file.read_binary()
        for file in wheel.files or []
        if _LICENSE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
    }
    name = wheel.name.lower()
    if not texts and name in STAND_INS and (text := wheel.read_text(STAND_INS[name])):
        texts = {STAND_INS[name]: text.encode()}
    return License(name, wheel.version, declared, texts)


def write_licenses(licenses: list[License], folder: Path) -> None:
    """One file for each package. Ends the build if one has no licence, or is under the GPL."""
    folder.mkdir()
    for package, version, declared, texts in licenses:
        if _GPL.search(declared):
            sys.exit(f"{package} is under the GPL ({declared}), so the zip may not hold it.")
        if not texts and package not in WITHOUT_TEXT:
            sys.exit(f"{package} brings no licence text, so the zip may not hold it.")
        with (folder / f"{package}-{version}.txt").open("wb") as file:
            file.write(f"{package} {version}: {declared}\n".encode())
            for name, text in texts.items():
                file.write(f"\n===== {name} =====\n\n".encode() + text)
