"""A user's function from a position to the cell to open, named as MODULE:NAME or FILE.py:NAME."""

import hashlib
import reprlib
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, replace
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from ..arguments import whole_numbers
from ..errors import BadArgument, BadStrategy
from ..game.position import COVERED, FLAG, QUESTION, Position
from ..game.rules import Cell

Function = Callable[[Position], object]

_UNMARKED = str.maketrans(FLAG + QUESTION, 2 * COVERED)
_loading = threading.Lock()  # a Dask worker plays in several threads
_loaded: dict["UserFunction", Function] = {}
_users_modules: set[str] = set()  # such a worker also outlives an edit of them


@dataclass(frozen=True)
class UserFunction:
    """It can be sent to another process, which loads the function when it is first asked."""

    name: str
    folder: Path  # where its own modules lie
    source: bytes | None = field(repr=False)  # of a FILE, so that workers need no copy of it
    digest: str = ""  # of its code, and of the modules beside it that it imports

    @classmethod
    def named(cls, name: str) -> "UserFunction":
        """Raises BadStrategy unless it can be loaded."""
        place, _, _ = name.rpartition(":")
        found = cls(name, Path.cwd(), None)
        if place.lower().endswith(".py"):
            try:
                file = Path(place).expanduser()
                found = cls(name, file.resolve().parent, file.read_bytes())
            except OSError as cause:
                raise BadStrategy(f"{place} cannot be read: {cause.strerror}.") from None
        function, digest = found._load()
        _loaded[found := replace(found, digest=digest)] = function
        return found

    def move(self, position: Position, has_safe_cell: bool, seed: int | None = None) -> Cell | None:
        """A cell that can be opened, or None for those that are proved safe. Raises BadStrategy."""
        function, where = self._function(), "" if seed is None else f" on seed {seed}"
        with _running(f"{self.name} failed{where}"):
            rows = tuple(row.translate(_UNMARKED) for row in position.rows)
            answer = function(position := replace(position, rows=rows))
        if answer is None and has_safe_cell:
            return None
        try:
            x, y = whole_numbers(answer, 2, "")
        except BadArgument:
            fault = "but no cell is proved safe" if answer is None else "which is not an (x, y)"
            answer = reprlib.repr(answer)
        else:
            if not (fault := _fault_of(position, answer := (x, y))):
                return x, y
        raise BadStrategy(f"{self.name} returned {answer}{where}, {fault}.")

    def _function(self) -> Function:
        with _loading:
            if self not in _loaded:
                function, digest = self._load()
                if digest != self.digest:
                    raise BadStrategy(f"A worker has other code for {self.name} than this run has.")
                _loaded[self] = function
            return _loaded[self]

    def _load(self) -> tuple[Function, str]:
        place, _, attribute = self.name.rpartition(":")
        while _users_modules:
            sys.modules.pop(_users_modules.pop(), None)
        if str(self.folder) not in sys.path:
            sys.path.append(str(self.folder))  # last, so that no file there hides one of Python's
        invalidate_caches()
        before = set(sys.modules)
        with _running(f"{self.name} cannot be loaded"):
            module = import_module(place) if self.source is None else self._run_source(place)
        if not callable(function := getattr(module, attribute, None)):
            raise BadStrategy(f"{place} has no function named {attribute!r}.")
        new = [sys.modules[name] for name in sorted(sys.modules.keys() - before)]
        own = [other for other in new if self._is_own(other, module)]
        _users_modules.update(other.__name__ for other in own)
        codes = [self.source or _code_of(module), *(_code_of(m) for m in own if m is not module)]
        return function, hashlib.sha256(b"\0".join(codes)).hexdigest()

    def _run_source(self, place: str) -> ModuleType:
        """Under a name of our own, since the file's may be one of Python's, or no name at all."""
        source = self.source or b""
        module = ModuleType(f"sweepbot_strategy_{hashlib.sha256(source).hexdigest()[:8]}")
        module.__file__ = str(self.folder / Path(place).name)
        sys.modules[module.__name__] = module
        exec(compile(source, module.__file__, "exec"), vars(module))
        return module

    def _is_own(self, other: ModuleType, module: ModuleType) -> bool:
        """Of the same package, or found in the user's folder."""
        package = getattr(other, "__name__", "").partition(".")[0]
        file = Path(getattr(other, "__file__", None) or "")
        is_beside = (
            file.is_relative_to(self.folder / package) or file == self.folder / f"{package}.py"
        )
        is_of_package = package == module.__name__.partition(".")[0]
        return package != "sweepbot" and (is_beside or is_of_package)


def _fault_of(position: Position, cell: Cell) -> str | None:
    if cell not in position:
        return f"which is off the {position.width}x{position.height} board"
    if cell in position.doubtful:
        return "which could not be read"
    return None if position[cell] == COVERED else "which is open already"


def _code_of(module: ModuleType) -> bytes:
    file = Path(getattr(module, "__file__", None) or "")
    return file.read_bytes() if file.is_file() else b""


@contextmanager
def _running(failure: str) -> Iterator[None]:
    """The user's code. What it prints must not get among our lines of JSON."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f for f in frames if "importlib" not in f.filename][2:]
        line = f" at line {theirs[0].lineno} of {Path(theirs[0].filename).name}" if theirs else ""
        raise BadStrategy(f"{failure}{line} ({cause}).") from None
