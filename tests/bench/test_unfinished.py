import multiprocessing

import pytest

from sweepbot.bench import running, unfinished
from sweepbot.bench.games import play_seeds
from sweepbot.bench.saving import Saved
from tests.bench.commands import QUICK, bench, outcome
from tests.cli.test_commands import lines, run

LONG = (*QUICK, "--games", 200, "--jobs", 1)  # four batches of 50
LADDER = ("experiment", "ladder", *LONG[1:])


@pytest.fixture
def script(monkeypatch):
    """Does each given step before one batch. Returns the seeds that are played from then on."""

    def start(*steps):
        steps, played = list(steps), []

        def play(trial, seeds):
            if steps and (step := steps.pop(0)):
                monkeypatch.setattr(running, "play_seeds", play_seeds)
                step()
                monkeypatch.setattr(running, "play_seeds", play)
            played.extend(seeds)
            return play_seeds(trial, seeds)

        monkeypatch.setattr(running, "play_seeds", play)
        return played

    return start


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    "other",
    [(*QUICK, "--games", 10, "--jobs", 1), (*LONG, "--against", "subset"), LADDER],
    ids=["shorter", "against", "experiment"],
)
def test_another_command_leaves_the_progress_alone(script, other):
    script(None, lambda: run(*other), interrupt)
    run(*LONG, status=130)
    run(*other)
    played = script()
    run(*LONG)
    assert played == [*range(100, 200)]


def test_the_same_command_may_finish_beside_it(script):
    script(None, lambda: run(*LONG), interrupt)
    run(*LONG, status=130)
    played = script()
    run(*LONG)
    assert played == [*range(100, 200)]


@pytest.mark.parametrize("command", [(*LONG, "--against", "subset"), (*LADDER, "--level", "6x6x5")])
def test_finished_parts_are_kept_until_the_whole_command_ends(tmp_path, script, command):
    script(*[None] * 5, interrupt)
    run(*command, status=130)
    played = script()
    lines(*command)
    assert played == [*range(50, 200)]
    assert not list(tmp_path.glob("bench-*"))


@pytest.mark.parametrize("damage", [b"\n", b"\0" * 99, b"\xff\xfe", b'{"seed":50,"won":[1]}'])
def test_a_broken_file_is_started_again(tmp_path, script, damage):
    whole = bench(*LONG)
    script(None, interrupt)
    run(*LONG, status=130)
    (file,) = tmp_path.glob("bench-*")
    file.write_bytes(damage)
    assert outcome(bench(*LONG)) == outcome(whole)
    assert not file.exists()


def test_a_run_goes_on_without_a_cache(tmp_path, monkeypatch):
    whole = bench(*LONG)
    (tmp_path / "file").touch()
    monkeypatch.setattr(unfinished, "user_cache_path", lambda _: tmp_path / "file" / "cache")
    assert outcome(bench(*LONG)) == outcome(whole)


def test_a_killed_worker_is_named_and_the_finished_games_are_kept(tmp_path, monkeypatch):
    def add_and_kill(saved, seed, games):
        add(saved, seed, games)
        kept.append(len(games))
        if len(kept) == 1:
            multiprocessing.active_children()[0].kill()

    add, kept = Saved.add, []
    monkeypatch.setattr(Saved, "add", add_and_kill)
    line = bench(*QUICK, "--games", 10**6, "--jobs", 2, status=1)
    assert (line["code"], "was killed" in line["error"]) == ("lost_worker", True)
    (file,) = tmp_path.glob("bench-*")
    assert Saved.load(file).games_of(range(10**6))[1].sum() == sum(kept) > 0
    assert not multiprocessing.active_children()
