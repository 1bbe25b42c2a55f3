"""Puts sweepbot and its launchers beside a Python for Windows, and zips the folder."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path

from sweepbot.files import write_file

from .runtime import HERE, ROOT, SITE, cached_runtime, install, say, uv
from .wine import WORK, compile_bytecode, run_python

MOST_BYTES = 150_000_000
# Each launcher's name: distlib's program, the Python that it starts, and the module that this runs.
LAUNCHERS = {
    "sweepbot.exe": ("t64.exe", "python.exe", "sweepbot"),
    "sweepbot-window.exe": ("w64.exe", "pythonw.exe", "sweepbot.window"),
}


def build(out: Path) -> None:
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        sys.exit(f"{out} cannot be written. Name a file in a folder that exists.")
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        folder = Path(scratch) / "sweepbot"
        shutil.copytree(cached_runtime(), folder, copy_function=os.link)
        say("Adding sweepbot")
        # By way of a source archive, so that nothing stale in build/ gets in.
        uv("build", "--out-dir", scratch, ROOT)
        install(folder, "--no-deps", *Path(scratch).glob("*.whl"))
        shutil.copy(HERE / "sitecustomize.py", folder / SITE)
        compile_bytecode(folder, folder / SITE / "sweepbot")
        say("Compiling the solver, if it has changed")
        run_python(folder, HERE / "precompile.py")
        for name, parts in LAUNCHERS.items():
            (folder / name).write_bytes(launcher(*parts))
        shutil.copy(HERE / "README.txt", folder)
        say("Zipping")
        archive = zipped(folder)
    if len(archive) > MOST_BYTES:
        sys.exit(f"The zip would be {len(archive) / 1e6:.0f} MB, which is too large.")
    write_file(out, archive)
    say(f"Wrote {out} ({len(archive) / 1e6:.1f} MB)")


def launcher(program: str, python: str, module: str) -> bytes:
    """What pip makes for a script, but with a path that holds wherever the folder is moved."""
    main = f"import runpy\nrunpy.run_module({module!r}, run_name='__main__', alter_sys=True)\n"
    with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
        archive.writestr("__main__.py", main)
    first_line = f"#!<launcher_dir>\\python\\{python}\n".encode()
    return (files("distlib") / program).read_bytes() + first_line + script.getvalue()


def zipped(folder: Path) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(folder.parent))
    return data.getvalue()


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
