"""Makes every kernel ready before a game starts. Compiling is shared among the cores."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, as_completed
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba

from . import minefield, strategies  # noqa: F401  (between them they define every kernel)
from .compiled import CACHE, KERNELS
from .processes import process_pool, usable_cores

MOST_PROCESSES = 4  # each takes 300 MB, and the slowest kernel sets the pace from there on


def warm_up(
    say: Callable[[str], None] = lambda _: None,
    progress: Callable[[float], None] = lambda _: None,
) -> None:
    """Loads or compiles the kernels, so that no move has to wait for them.

    `progress` is told the share that has been compiled, and nothing if all are in the cache.
    """

    def note_done(name: str) -> None:
        if name in left:
            left.remove(name)
            progress(1 - sum(map(_effort, left)) / sum(map(_effort, missing)))

    missing = missing_kernels()
    if left := set(missing):
        progress(0.0)
        why = "again, since its cache was damaged" if CACHE.was_damaged else "for this machine"
        say(f"Compiling the solver {why}. This takes 10 to 40 seconds.")
    if (processes := min(usable_cores(), MOST_PROCESSES, len(missing))) > 1:
        try:
            _compile_in_processes(missing, processes, note_done)
        except BrokenExecutor:
            say("A compiling process was killed, perhaps for lack of memory. Compiling again.")
        except OSError as error:
            say(f"No other process can be started ({error.strerror}). Compiling on one core.")
    for name in KERNELS:
        _make_ready(name)
        note_done(name)
    if missing and CACHE.write_error:
        say(
            f"The compiled solver cannot be kept in {CACHE.path} ({CACHE.write_error.strerror}), "
            "so the next run will compile it again."
        )


def missing_kernels() -> list[str]:
    """Those that are neither loaded nor whole in the cache."""
    return [
        name
        for name, kernel in KERNELS.items()
        if (signature := signature_of(kernel)) not in kernel.signatures
        and not kernel._cache.code_for(signature, kernel.targetctx)
    ]


def _effort(name: str) -> int:
    """The longest signatures belong to the kernels that take longest to compile."""
    return len(str(signature_of(KERNELS[name])))


def _compile_in_processes(names: list[str], processes: int, done: Callable[[str], None]) -> None:
    with process_pool(processes) as pool:
        slowest_first = sorted(names, key=_effort, reverse=True)
        futures = {pool.submit(_compile, name): name for name in slowest_first}
        for future in as_completed(futures):
            CACHE.write(future.result())
            done(futures[future])


def _compile(name: str) -> dict[str, bytes]:
    """Leaves the code in the cache, and returns what could not be written there."""
    _make_ready(name)
    return CACHE.unsaved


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
