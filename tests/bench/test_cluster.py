import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import LocalCluster

from sweepbot.bench import cluster as clusters
from sweepbot.bench.saving import Saved
from sweepbot.solver.user_function import UserFunction
from tests.bench.commands import QUICK, bench, outcome

NO_SWEEPBOT = "import sys; sys.modules['sweepbot'] = None"
OTHER_SWEEPBOT = "import sweepbot.bench.trial as t; t.solver_id = lambda: 'other'"
OTHER_DASK = "import importlib.metadata as m; m.version = lambda _: '2020.1'"
LOOPBACK = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def start():
    """Starts `dask scheduler` or `dask worker`, after some code that spoils it."""

    def start(program, *arguments, spoiled_by="pass"):
        code = f"from distributed.cli.dask_{program} import main; {spoiled_by}; main()"
        command = [sys.executable, "-c", code, *arguments, *LOOPBACK]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


@pytest.fixture
def cluster():
    with LocalCluster(
        n_workers=0,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        yield cluster


def add_workers(start, cluster, count=1, **options):
    arguments = cluster.scheduler_address, "--no-nanny", "--nthreads", "1"
    workers = [start("worker", *arguments, **options) for _ in range(count)]
    cluster.wait_for_workers(count, timeout=120)
    return workers


def start_scheduler(start, **options):
    scheduler = start("scheduler", "--port", "0", **options)
    return scheduler, next(line for line in scheduler.stderr if "Scheduler at" in line).split()[-1]


def after_each_batch(monkeypatch, action):
    def add_and_act(*arguments):
        add(*arguments)
        action()

    add = Saved.add
    monkeypatch.setattr(Saved, "add", add_and_act)


def test_a_cluster_gives_the_same_games_though_a_worker_is_killed(start, cluster, monkeypatch):
    alone = bench(*QUICK, "--games", 2000)
    workers = add_workers(start, cluster, 2)
    after_each_batch(monkeypatch, workers[0].kill)
    line = bench(*QUICK, "--games", 2000, "--scheduler", cluster.scheduler_address)
    assert workers[0].wait(60) != 0
    assert outcome(line) == outcome(alone)


def test_a_cluster_with_no_workers_says_so(cluster, monkeypatch):
    monkeypatch.setattr(clusters, "SECONDS_WITHOUT_WORKERS", 0)
    line = bench(*QUICK, "--scheduler", cluster.scheduler_address, status=1)
    assert (line["code"], "has no workers" in line["error"]) == ("no_cluster", True)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (NO_SWEEPBOT, "cannot load sweepbot"),
        (OTHER_SWEEPBOT, "another version of sweepbot"),
        (OTHER_DASK, "has Dask 2020.1"),
    ],
)
def test_an_unfit_worker_is_named(start, cluster, code, cause):
    add_workers(start, cluster, spoiled_by=code)
    error = bench(*QUICK, "--scheduler", cluster.scheduler_address, status=1)["error"]
    assert error.startswith("The Dask worker at tcp://127.0.0.1:")
    assert cause in error


def test_a_port_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(clusters, "SECONDS_TO_ANSWER", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as server:
        line = bench(*QUICK, "--scheduler", f"127.0.0.1:{server.getsockname()[1]}", status=1)
    assert "No Dask scheduler answers" in line["error"]


def test_a_scheduler_without_sweepbot_is_named(start):
    _, address = start_scheduler(start, spoiled_by=NO_SWEEPBOT)
    error = bench(*QUICK, "--scheduler", address, status=1)["error"]
    assert error.startswith(f"The Dask scheduler at {address} cannot load sweepbot")


@pytest.mark.parametrize(
    ("victim", "cause"), [("scheduler", "no longer answers"), ("worker", "no workers left")]
)
def test_finished_games_outlive_the_cluster(start, tmp_path, monkeypatch, victim, cause):
    scheduler, address = start_scheduler(start)
    worker = start("worker", address, "--no-nanny", "--nthreads", "1")
    next(line for line in worker.stderr if "Registered to" in line)
    monkeypatch.setattr(clusters, "SECONDS_WITHOUT_WORKERS", 0)
    after_each_batch(monkeypatch, (worker if victim == "worker" else scheduler).kill)
    assert cause in bench(*QUICK, "--games", 10**6, "--scheduler", address, status=1)["error"]
    (file,) = tmp_path.glob("bench-*")
    assert Saved.load(file).seeds


def test_workers_need_no_copy_of_a_users_file(start, cluster, tmp_path, monkeypatch):
    def named(name, named=UserFunction.named):
        function = named(name)
        file.unlink()
        return function

    (file := tmp_path / "mine.py").write_text("def move(position): return max(position.cells('H'))")
    command = "bench", "--level", "6x6x3", "--games", 40, "--strategy", f"{file}:move"
    alone = bench(*command)
    add_workers(start, cluster)
    monkeypatch.setattr(UserFunction, "named", named)
    assert outcome(bench(*command, "--scheduler", cluster.scheduler_address)) == outcome(alone)
