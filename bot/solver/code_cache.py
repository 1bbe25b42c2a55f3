"""Keeps the kernels' machine code for later runs.

numba's own cache raises on a full disk, runs damaged code, and in place of a read-only folder
picks one where a kernel stays stale after its callee has changed.
"""

import gzip
import hashlib
import pickle
import sys
import zlib
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from ..files import write_file


class CodeFolder:
    """Files with a checksum. What cannot be written is kept in memory instead.

    `precompiled` is only read: the download for Windows brings its code there.
    """

    def __init__(self, path: Path, precompiled: Path) -> None:
        self.path, self.precompiled = path, precompiled
        self.unsaved: dict[str, bytes] = {}
        self.write_error: OSError | None = None
        self.was_damaged = False

    def read(self, name: str) -> bytes | None:
        return (
            self.unsaved.get(name)
            or self._read_file(self.precompiled / name)
            or self._read_file(self.path / name)
        )

    def _read_file(self, file: Path) -> bytes | None:
        try:
            if code := gzip.decompress(file.read_bytes()):
                return code
        except (gzip.BadGzipFile, EOFError, zlib.error):
            pass
        except OSError:
            return None
        self.was_damaged = True
        return None

    def write(self, files: dict[str, bytes]) -> None:
        for name, code in files.items():
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                write_file(self.path / name, gzip.compress(code, compresslevel=1))
            except OSError as error:
                self.unsaved[name], self.write_error = code, error


class KernelCache(NullCache):  # type: ignore[misc]
    """What numba asks before it compiles one kernel, and tells afterwards."""

    def __init__(self, folder: CodeFolder, kernel_name: str) -> None:
        self._folder, self._kernel_name = folder, kernel_name

    def code_for(self, signature: Any, context: Any) -> bytes | None:
        return self._folder.read(self._file_name(signature, context.codegen()))

    def load_overload(self, signature: Any, context: Any) -> Any:
        if not (code := self.code_for(signature, context)):
            return None
        context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold in this process only
            name = self._file_name(signature, result.codegen)
            self._folder.write({name: dumps(result._reduce())})

    def _file_name(self, signature: Any, codegen: Any) -> str:
        # Machines with different processors may share one home folder.
        key = f"{signature} {codegen.magic_tuple()} {sys.version}"
        return f"{self._kernel_name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.gz"
