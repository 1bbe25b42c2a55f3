"""A Python for Windows with sweepbot's dependencies: the part of the folder that seldom changes."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from importlib.metadata import distribution, distributions
from pathlib import Path

import rattler

from .licenses import conda_license, wheel_license, write_licenses
from .wine import WORK, compile_bytecode

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYTHON = "3.12"
SITE = Path("python", "Lib", "site-packages")
# A later typer loads a library built with Rust, which Wine 8 lacks a DLL for. This one needs
# names that click 9 drops.
CONSTRAINTS = ["typer<0.20", "click<9"]
# pyautogui works without these. Two are under the GPL, and the last brings no licence text.
EXCLUDED = ["mouseinfo", "pymsgbox", "pygetwindow"]
UNUSED = [
    "api-ms-win-*.dll",  # part of Windows since 10
    "DLLs/_test*",
    "DLLs/_wmi.pyd",  # it aborts under Wine 8, and `platform` does without it
    "Lib/ensurepip",
    "Lib/idlelib",
    "Lib/lib2to3",
    "Lib/test",
    "Lib/turtledemo",
    "Lib/venv",
    "Lib/site-packages/cv2/data/*.xml",
    "Lib/site-packages/cv2/opencv_videoio_ffmpeg*.dll",
    "Lib/site-packages/numba/**/tests",
    "Lib/site-packages/numpy/**/tests",
    "Lib/**/__pycache__",
    "Lib/**/*.lib",
    "Lib/**/*.pyi",
    "tcl/tk*/demos",
]


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def cached_runtime() -> Path:
    """Made again when the dependencies or the code that makes it have changed."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    code = [(HERE / name).read_text() for name in ("runtime.py", "licenses.py", "wine.py")]
    key = hashlib.sha256(repr((project["dependencies"], code)).encode()).hexdigest()[:16]
    if not (runtime := WORK / f"runtime-{key}").exists():
        _remove(WORK, "runtime-*")
        with tempfile.TemporaryDirectory(dir=WORK) as scratch:
            _make_runtime(Path(scratch), project["dependencies"]).rename(runtime)
    return runtime


def _make_runtime(scratch: Path, dependencies: list[str]) -> Path:
    folder, prefix = scratch / "runtime", scratch / "conda"
    say(f"Fetching Python {PYTHON} for Windows from conda-forge")
    asyncio.run(_fetch_python(prefix))
    _copy_python(prefix, folder / "python")
    say("Fetching the Windows builds of the packages in pyproject.toml")
    (constraints := scratch / "constraints.txt").write_text("\n".join(CONSTRAINTS))
    (excluded := scratch / "excluded.txt").write_text("\n".join(EXCLUDED))
    install(folder, "--constraints", constraints, "--excludes", excluded, *dependencies)
    wheels = [*distributions(path=[str(folder / SITE)]), distribution("distlib")]
    licenses = [*map(conda_license, prefix.glob("conda-meta/*.json")), *map(wheel_license, wheels)]
    write_licenses(licenses, folder / "licenses")
    # conda's package of Tk names only Tcl's.
    shutil.copy(folder / "python/tcl/tk8.6/license.terms", folder / "licenses" / "tk-itself.txt")
    _remove(folder / "python", *UNUSED)
    say("Compiling their bytecode")
    compile_bytecode(folder, folder / "python" / "Lib")
    return folder


async def _fetch_python(prefix: Path) -> None:
    platforms = [rattler.Subdir("win-64"), rattler.Subdir("noarch")]
    packages = await rattler.solve(["conda-forge"], [f"python={PYTHON}"], platforms=platforms)
    await rattler.install(packages, prefix, platform=platforms[0], show_progress=False)


def _copy_python(prefix: Path, python: Path) -> None:
    """Lays it out as Python's own installer does. conda's layout needs its folders on the PATH."""
    for name in ("DLLs", "Lib"):
        shutil.copytree(prefix / name, python / name)
    for name in ("tcl8", "tcl8.6", "tk8.6"):
        shutil.copytree(prefix / "Library" / "lib" / name, python / "tcl" / name)
    for pattern in ("*.exe", "*.dll", "Library/bin/*.dll"):
        for file in prefix.glob(pattern):
            shutil.copy(file, python)
    # With this file, Python ignores the variables, registry keys and packages of any other Python.
    paths = python / f"python{PYTHON.replace('.', '')}._pth"
    paths.write_text("DLLs\nLib\nLib/site-packages\nimport site\n")


def install(folder: Path, *arguments: str | Path) -> None:
    """pip picks wheels for Windows, but would judge markers by this system, so uv installs."""
    windows = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON
    uv("pip", "install", *windows, "--link-mode", "copy", "--target", folder / SITE, *arguments)
    # Scripts and records that name this machine's paths.
    _remove(folder / SITE, "bin", ".lock", "*.dist-info/direct_url.json")


def uv(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "uv", "--quiet", *map(str, arguments)]
    subprocess.run(command, env=os.environ | {"UV_PYTHON": sys.executable}, check=True)


def _remove(folder: Path, *patterns: str) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
