"""The user folder, and the one way to read a whole file and to write one."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from .errors import BadFile, TooLarge

MOST_MEGABYTES = 420  # as the largest image that we read takes, uncompressed


def user_folder() -> Path:
    return Path(os.environ.get("SWEEPBOT_HOME") or user_data_path("sweepbot", appauthor=False))


def read_bytes(file: Path, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    with _reading(), file.open("rb") as stream:
        return read_stream(stream, most_megabytes)


def read_stream(stream: BinaryIO, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    with _reading():
        data = stream.read(most_megabytes * 10**6 + 1)
    if len(data) > most_megabytes * 10**6:
        raise TooLarge(f"The file is past the limit of {most_megabytes} MB.")
    return data


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise BadFile(f"The file cannot be read: {cause.strerror}.") from None


def write_file(file: str | os.PathLike[str], data: bytes) -> None:
    """Writes all of `data`, or raises OSError and leaves the file as it was.

    A link is followed and stays a link. A file that is replaced keeps its permissions.
    """
    try:
        mode = Path(file).stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        Path(file).write_bytes(data)  # a pipe or a device must stay one, and holds nothing to lose
        return
    if mode is not None and not os.access(file, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(file))
    target = Path(file).resolve()
    draft = target.with_name(f".sweepbot-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:  # closed before the rename, as Windows demands
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            stream.write(data)
            if mode is not None:  # or a power cut could take the old content and the new
                stream.flush()
                os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
