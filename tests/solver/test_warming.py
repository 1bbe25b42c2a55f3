import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sweepbot
from sweepbot.bench.games import play_seeds
from sweepbot.bench.trial import Trial
from sweepbot.game.rules import LEVELS, Rule
from sweepbot.solver.code_cache import CodeFolder
from sweepbot.solver.compiled import CACHE, KERNELS
from sweepbot.solver.ladder import LADDER
from sweepbot.solver.processes import usable_cores
from sweepbot.solver.warming import missing_kernels, signature_of, warm_up


def test_after_warming_up_no_game_needs_the_compiler():
    warm_up()
    assert not missing_kernels()
    for strategy in LADDER.values():
        play_seeds(Trial(LEVELS["expert"], Rule.CLASSIC, strategy, (0, 0)), range(15))
    for name, kernel in KERNELS.items():
        assert kernel.signatures == [signature_of(kernel)], name


TINY_SOLVER = """
import multiprocessing, os, sys
from sweepbot.solver import compiled, warming

compiled.KERNELS.clear()
warming.usable_cores = lambda: 2

@compiled.kernel
def double(x: int) -> int:
    return 2 * x

@compiled.kernel
def triple(x: int) -> int:
    return 3 * x

if multiprocessing.current_process().name != "MainProcess" and "killed" in sys.argv:
    os._exit(9)

def main():
    warming.warm_up(print)
    print(double(2), triple(2), "compiled here:", len(double.stats.cache_misses))
"""


@pytest.fixture
def warm_tiny_solver(tmp_path):
    """Runs a program with two kernels instead of the solver's, and returns what it printed."""
    (programs := tmp_path / "programs").mkdir()
    (programs / "tiny.py").write_text(TINY_SOLVER)
    (programs / "main.py").write_text(
        "import pathlib, tiny\n"
        "tiny.compiled.CACHE.path = pathlib.Path('cache')\n"
        "tiny.compiled.CACHE.precompiled = pathlib.Path('precompiled')\n"
        "if __name__ == '__main__': tiny.main()"
    )
    (tmp_path / "random.py").write_text("raise SystemExit('A file of the user was run.')")

    def run(*arguments):
        command = [sys.executable, programs / "main.py", *arguments]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert (ended.returncode, ended.stderr) == (0, "")
        return ended.stdout

    return run


def test_a_damaged_cache_is_compiled_again(tmp_path, warm_tiny_solver):
    assert warm_tiny_solver().endswith("4 6 compiled here: 0\n")
    (file,) = tmp_path.glob("cache/*double*")
    file.write_bytes(file.read_bytes()[:-99])
    assert "its cache was damaged" in warm_tiny_solver()
    assert warm_tiny_solver() == "4 6 compiled here: 0\n"


def test_precompiled_code_is_used_and_never_written(tmp_path, warm_tiny_solver):
    warm_tiny_solver()
    (tmp_path / "cache").rename(tmp_path / "precompiled")
    assert warm_tiny_solver() == "4 6 compiled here: 0\n"
    assert not (tmp_path / "cache").exists()
    (file,) = tmp_path.glob("precompiled/*double*")
    file.write_bytes(b"damaged")
    assert "its cache was damaged" in warm_tiny_solver()
    assert warm_tiny_solver() == "4 6 compiled here: 0\n"
    assert file.read_bytes() == b"damaged"


def test_the_cache_is_named_after_the_kernels_and_not_their_place(tmp_path):
    def name_in_the_copy():
        program = "from moved.solver.compiled import CACHE; print(CACHE.precompiled.name)"
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)

    copy = shutil.copytree(Path(sweepbot.__file__).parent, tmp_path / "moved")
    assert name_in_the_copy().strip() == CACHE.path.name
    with (copy / "solver" / "counting" / "diagram.py").open("a") as source:
        source.write("# changed\n")
    assert name_in_the_copy().strip() != CACHE.path.name


def test_another_python_does_not_load_this_ones_code(monkeypatch):
    warm_up()
    kernel = next(iter(KERNELS.values()))
    assert kernel._cache.code_for(signature_of(kernel), kernel.targetctx)
    monkeypatch.setattr(sys, "version", "3.99.0")
    assert not kernel._cache.code_for(signature_of(kernel), kernel.targetctx)


def test_without_a_cache_the_kernels_are_compiled_only_once(tmp_path, warm_tiny_solver):
    (tmp_path / "cache").touch()
    printed = warm_tiny_solver()
    assert "cannot be kept in cache" in printed
    assert printed.endswith("4 6 compiled here: 0\n")


def test_the_work_of_a_killed_process_is_done_again(warm_tiny_solver):
    printed = warm_tiny_solver("killed")
    assert "was killed" in printed
    assert printed.endswith("4 6 compiled here: 1\n")


def test_no_damage_passes_for_code(tmp_path):
    CodeFolder(tmp_path, tmp_path / "none").write({"kernel": (code := bytes(range(256)))})
    whole = (tmp_path / "kernel").read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            (tmp_path / "kernel").write_bytes(damaged)
            folder = CodeFolder(tmp_path, tmp_path / "none")
            assert (folder.read("kernel"), folder.was_damaged) in ((None, True), (code, False))


@pytest.mark.skipif(sys.platform != "linux", reason="Python knows the affinity only on Linux")
def test_cores_are_counted_by_affinity():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(allowed)})
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)
