"""What `bench` and `experiment` share: their options, and the workers."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..bench.workers import Workers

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
