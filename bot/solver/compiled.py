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
Bools = NDArray[np.bool_]
Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    # numba would keep running a cached caller after its callee in another file has changed,
    # so the folder is named after all the kernels' sources together, and after where they are.
    here = Path(__file__).parent
    sources = [path.read_bytes() for path in sorted(here.rglob("*.py"))]
    kernels = b"".join(source for source in sources if b"@kernel" in source)
    digest = hashlib.sha256(kernels + f"{here} {numba.__version__}".encode()).hexdigest()
    return user_cache_path("sweepbot") / "kernels" / digest[:16]


_CACHE = _cache_folder()
# Python's own division would check for zero in every inner loop.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the code for later runs."""
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder can be written
        return cast(Function, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def kernel_part(function: Function) -> Function:
    """A kernel that only other kernels call. With no way in from Python, it compiles faster."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel_loop(function: Function) -> Function:
    """A part that makes no array or list. It can then do without reference counts, which would
    otherwise take most of the time of a small call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function))


def must_compile() -> bool:
    """Whether the first analysis will have to wait for the compiler."""
    return not numba.config.DISABLE_JIT and not any(_CACHE.rglob("*.nbi"))


@kernel_part
def ints(length: int, value: int) -> Ints:
    """`np.full`, which numba would compile anew for every constant that it is given."""
    array = np.empty(length, np.int64)
    for i in range(length):
        array[i] = value
    return array
