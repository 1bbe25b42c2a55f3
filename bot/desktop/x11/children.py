"""Programs that end with us, even when we are killed."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence

TO_END = 2.0  # seconds for a program to save its scores
# Runs a command beside a shell that waits for the end of our pipe, and then ends their group.
_GUARD = 'exec 3<&0; (read -r _ <&3; kill -TERM 0) >/dev/null & exec "$@" </dev/null 3<&-'


@contextlib.contextmanager
def child(
    command: Sequence[str],
    stdout: int = subprocess.DEVNULL,
    environment: Mapping[str, str] | None = None,
) -> Iterator["subprocess.Popen[bytes]"]:
    """In a session of its own, so that Ctrl+C stops us before it takes our screen away."""
    process = subprocess.Popen(
        ["/bin/sh", "-c", _GUARD, "sh", *command],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(TO_END)
        for pipe in filter(None, (process.stdin, process.stdout)):
            pipe.close()
