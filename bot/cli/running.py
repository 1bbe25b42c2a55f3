"""What `bench` and `experiment` share: the workers, and a bar that counts the games."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from .output import Output

if TYPE_CHECKING:
    from ..bench.workers import Workers

LOG_SECONDS = 10

Seed = Annotated[
    int | None,
    typer.Option(min=0, max=2**62, metavar="S", help="The seed of the first board; 0 by default."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=1024, metavar="J", help="How many processes; one per core by default."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


def open_workers(jobs: int | None, scheduler: str | None) -> "AbstractContextManager[Workers]":
    from ..bench.cluster import cluster_workers
    from ..bench.workers import local_workers

    if scheduler is None:
        return local_workers(jobs)
    if jobs:
        raise typer.BadParameter("It cannot be used with --scheduler.", param_hint="--jobs")
    return cluster_workers(scheduler)


@contextmanager
def counting_games(output: Output, title: str, games: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal. A log gets a line now and then."""
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    is_log = not output.aside.is_terminal
    with Progress(*columns, console=output.aside, transient=True, disable=is_log) as bar:
        task, logged = bar.add_task(title, total=games), bar.get_time()

        def advance(more: int) -> None:
            nonlocal logged
            bar.advance(task, more)
            if is_log and bar.get_time() > logged + LOG_SECONDS:
                logged = bar.get_time()
                output.say(f"{title}: {bar.tasks[0].completed:,.0f} of {games:,} games")

        yield advance
