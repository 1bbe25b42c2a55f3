"""Makes every kernel ready before a game starts. Compiling is shared among the cores."""

import multiprocessing
import os
import signal
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba

from . import minefield, strategies  # noqa: F401  (between them they define every kernel)
from .compiled import CACHE, KERNELS

MOST_PROCESSES = 4  # each takes 300 MB, and the slowest kernel sets the pace from there on


def must_compile() -> bool:
    return len([*CACHE.rglob("*.nbi")]) < len(KERNELS)


def warm_up() -> None:
    """Loads or compiles the kernels, so that no move has to wait for them."""
    if must_compile() and (processes := min(os.cpu_count() or 1, MOST_PROCESSES)) > 1:
        # They leave their work in the cache. The longest signatures belong to the slowest.
        names = sorted(KERNELS, key=lambda name: -len(str(signature_of(KERNELS[name]))))
        ignoring_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
        with multiprocessing.get_context("spawn").Pool(processes, *ignoring_ctrl_c) as pool:
            pool.map(_make_ready, names, chunksize=1)
    for name in KERNELS:
        _make_ready(name)


def _make_ready(name: str) -> None:
    KERNELS[name].compile(signature_of(KERNELS[name]))


def signature_of(kernel: Any) -> tuple[Any, ...]:
    hints = get_type_hints(kernel.py_func, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        _, element, dimensions = get_args(hint)
        return numba.types.Array(getattr(numba, element), dimensions, "C")
    if issubclass(hint, tuple):
        fields = get_type_hints(hint, include_extras=True).values()
        return numba.types.BaseTuple.from_types([*map(_numba_type, fields)], hint)
    return {int: numba.int64, float: numba.float64, bool: numba.boolean}[hint]
