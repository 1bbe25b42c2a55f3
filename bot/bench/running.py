"""A run: hands out the seeds that have not been played yet, and keeps what comes back."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice

import numpy as np

from .games import play_seeds
from .saving import Saved
from .trial import Games, Trial, solver_id
from .workers import Workers

CELLS_IN_A_BATCH = 50_000  # under a second of play
BATCHES_AHEAD = 3  # for each worker
QUIET_SECONDS = 1  # without a result, after which the workers are checked


def run(
    saved: Saved, seeds: range, workers: Workers, advance: Callable[[int], None] = lambda _: None
) -> Games:
    """Each game depends on its seed alone, so the result does not depend on the workers."""
    trial, (games, is_played) = saved.trial, saved.games_of(seeds)
    advance(int(is_played.sum()))
    size = CELLS_IN_A_BATCH // (trial.level.width * trial.level.height)
    batches = _gaps(seeds, is_played, max(1, min(size, len(seeds) // (4 * workers.size))))
    for batch, played in _played(trial, batches, workers):
        games[batch.start - seeds.start :][: len(batch)] = played
        saved.add(batch.start, played)
        advance(len(batch))
    return games


def _gaps(seeds: range, is_played: np.ndarray, size: int) -> Iterator[range]:
    edges = np.flatnonzero(np.diff(is_played, prepend=True, append=True))
    for start, end in edges.reshape(-1, 2).tolist():
        yield from (seeds[at : min(at + size, end)] for at in range(start, end, size))


def _played(
    trial: Trial, batches: Iterator[range], workers: Workers
) -> Iterator[tuple[range, Games]]:
    if not workers.executor:
        yield from ((batch, play_seeds(trial, batch)) for batch in batches)
        return
    waiting: dict[Future[Games], range] = {}
    while True:
        for batch in islice(batches, BATCHES_AHEAD * workers.size - len(waiting)):
            waiting[workers.executor.submit(play_seeds, trial, batch, solver_id())] = batch
        if not waiting:
            return
        if not (done := wait(waiting, QUIET_SECONDS, FIRST_COMPLETED).done):
            workers.check()
        # Finished games first, so that they are kept before a failure ends the run.
        for future in sorted(done, key=lambda one: one.cancelled() or bool(one.exception())):
            yield waiting.pop(future), future.result()
