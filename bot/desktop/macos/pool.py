"""What Cocoa returns is freed when a pool is drained, and no event loop of ours drains one."""

from collections.abc import Iterator
from contextlib import contextmanager

import objc


@contextmanager
def pooled() -> Iterator[None]:
    """PyObjC's own cannot decorate a function."""
    with objc.autorelease_pool():
        yield
