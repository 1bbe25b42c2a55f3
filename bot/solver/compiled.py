"""The one decorator for numba kernels, and the cache of their machine code."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    # numba would keep running a cached caller after its callee in another file has changed,
    # so the folder is named after all the sources together, and after where they are.
    here = Path(__file__).parent
    sources = b"".join(path.read_bytes() for path in sorted(here.glob("*.py")))
    digest = hashlib.sha256(sources + f"{here} {numba.__version__}".encode()).hexdigest()
    return user_cache_path("sweepbot") / "kernels" / digest[:16]


_CACHE = _cache_folder()


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the code for later runs."""
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # no folder can be written
        return cast(Function, numba.njit(nogil=True)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def must_compile() -> bool:
    """Whether the first analysis will have to wait for the compiler."""
    return not numba.config.DISABLE_JIT and not any(_CACHE.rglob("*.nbi"))
