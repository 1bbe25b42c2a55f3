"""The decorators for numba kernels, and where their machine code is kept."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from .code_cache import CodeFolder, KernelCache

# With the element's name in numba, and the dimensions: a kernel is compiled from its annotations.
Ints = Annotated[NDArray[np.int64], "int64", 1]
IntRows = Annotated[NDArray[np.int64], "int64", 2]
Floats = Annotated[NDArray[np.float64], "float64", 1]
FloatRows = Annotated[NDArray[np.float64], "float64", 2]
Singles = Annotated[NDArray[np.float32], "float32", 1]
SingleRows = Annotated[NDArray[np.float32], "float32", 2]
Bytes = Annotated[NDArray[np.uint8], "uint8", 1]
Bools = Annotated[NDArray[np.bool_], "boolean", 1]
at = np.uint64  # an index that is known not to be negative needs no test for that
Function = TypeVar("Function", bound=Callable[..., Any])


def _code_folder() -> CodeFolder:
    # A kernel's code includes its callees and constants from other files,
    # so the folder is named after all the solver's sources together.
    here = Path(__file__).parent
    sources = b"".join(path.read_bytes() for path in sorted(here.rglob("*.py")))
    name = hashlib.sha256(sources + numba.__version__.encode()).hexdigest()[:16]
    return CodeFolder(user_cache_path("sweepbot") / "kernels" / name, here / "precompiled" / name)


CACHE = _code_folder()
KERNELS: dict[str, Any] = {}  # those that Python calls
# Python's own division would check for zero in every inner loop.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the code for later runs."""
    compiled = numba.njit(**_OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        name = f"{function.__module__}.{function.__name__}"
        compiled._cache = KernelCache(CACHE, name)
        KERNELS[name] = compiled
    return cast(Function, compiled)


def kernel_part(function: Function) -> Function:
    """A kernel that only other kernels call. With no way in from Python, it compiles faster."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel_loop(function: Function) -> Function:
    """A part that makes no array or list. It can then do without reference counts, which would
    otherwise take most of the time of a small call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function))


def kernel_step(function: Function) -> Function:
    """A loop that is copied into its callers, since passing its arrays would take longer."""
    options = {"no_cpython_wrapper": True, "_nrt": False, "forceinline": True}
    return cast(Function, numba.njit(**options, **_OPTIONS)(function))


@kernel_step
def fill(array: NDArray[Any], value: float) -> None:
    """For one dimension. numba's own is not vectorised."""
    for i in range(len(array)):
        array[i] = value


@kernel_part
def ints(length: int, value: int) -> Ints:
    """`np.full`, which numba would compile anew for every constant that it is given."""
    array = np.empty(length, np.int64)
    fill(array, value)
    return array


@kernel_part
def chosen(is_chosen: Bools) -> Ints:
    """`np.flatnonzero`, which takes numba far longer to compile."""
    indexes, count = np.empty(len(is_chosen), np.int64), 0
    for i in range(len(is_chosen)):
        indexes[count] = i
        count += is_chosen[i]
    return indexes[:count]
