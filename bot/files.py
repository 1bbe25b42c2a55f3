"""The one way to write a file, apart from those that are only appended to."""

import errno
import os
import secrets
import stat
from pathlib import Path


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
