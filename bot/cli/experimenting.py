"""`experiment`: many benches at once, as a table, a CSV file and a plot."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..game.rules import Rule
from .output import Output
from .preparing import (
    STRATEGIES,
    AsJson,
    Overwrite,
    compile_solver,
    make_folder,
    parse_level,
    parse_strategy,
)
from .running import Jobs, Scheduler, Seed, open_workers

if TYPE_CHECKING:
    from rich.table import Table

    from ..bench.experiments import Row
    from ..render.saving import Destination

SHARES = ("win_rate", "low", "high", "fair_rate", "games_with_guess", "density")


class Name(StrEnum):
    LADDER = "ladder"
    SERIES = "series"
    DENSITY = "density"
    FIRST_CLICK = "first-click"


def experiment(
    name: Annotated[Name, typer.Argument(help="What to vary.")],
    level: Annotated[
        list[str] | None, typer.Option(metavar="L", help="A level to play; may be repeated.")
    ] = None,
    rule: Annotated[Rule, typer.Option(help="The first-click rule.")] = Rule.CLASSIC,
    strategy: Annotated[
        list[str] | None,
        typer.Option(metavar="S", help=f"One of {STRATEGIES}; may be repeated."),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, max=10**8, metavar="N", help="How many games for each row.")
    ] = 500,
    seed: Seed = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write NAME.csv and NAME.png there.")
    ] = None,
    overwrite: Overwrite = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Compare strategies, stretches of games, mine densities or first clicks."""
    from ..bench.experiments import EXPERIMENTS
    from ..bench.running import run
    from ..bench.unfinished import UnfinishedRuns

    plan = EXPERIMENTS[name]
    levels = dict.fromkeys(map(parse_level, level) if level else plan.levels)
    strategies = dict.fromkeys(map(parse_strategy, strategy) if strategy else plan.strategies)
    choices = product(levels, [rule], strategies)
    trials = [trial for choice in choices for trial in plan.trials(*choice)]
    seeds = range(seed or 0, (seed or 0) + games)
    rows: list[Row] = []
    command = f"experiment {name} of {trials}"
    with Output(as_json) as output, UnfinishedRuns(command, output.say) as unfinished:
        files = _destinations(out, name, plan.columns, overwrite) if out else None
        compile_solver(output)
        with (
            open_workers(jobs, scheduler) as workers,
            output.progress(name, games * len(trials), "games") as advance,
        ):
            for trial in trials:
                saved = unfinished.resume(trial, seeds)
                rows += plan.rows(trial, run(saved, seeds, workers, advance))
        for row in rows:
            output.result(
                "bench", {"experiment": name.value} | {key: row[key] for key in plan.columns}
            )
        if not as_json:
            output.show(_table(rows))
        if files:
            _write(name, plan.columns, rows, *files, output)


def _table(rows: list["Row"]) -> "Table":
    """What is the same in all rows goes into the title."""
    from rich.table import Column, Table

    same = [
        key
        for key in ("level", "rule", "strategy", "games")
        if len({r.get(key) for r in rows}) == 1
    ]
    keys = [key for key in rows[0] if key not in same]
    title = ", ".join(f"{key} {rows[0][key]}" for key in same if key in rows[0])
    columns = (Column(key.replace("_", "\n"), justify="right", overflow="fold") for key in keys)
    table = Table(*columns, title=title, box=None, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*(_cell(key, row[key]) for key in keys))
    return table


def _cell(key: str, value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:.1%}" if key in SHARES else f"{value:.3g}"


def _destinations(
    folder: Path, name: str, columns: Sequence[str], overwrite: bool
) -> "tuple[Destination, Destination]":
    """For the CSV file and the plot. They are checked before any game is played."""
    from ..render.saving import Destination

    make_folder(folder)
    file = folder / f"{name}.csv"
    table = Destination(file, overwrite or _has_columns(file, columns))
    plot = Destination(folder / f"{name}.png", overwrite)
    table.check()
    if find_spec("matplotlib"):
        plot.check()
    return table, plot


def _has_columns(file: Path, columns: Sequence[str]) -> bool:
    """CSV has no place for metadata, so the first line must tell that we wrote it."""
    header = ",".join(columns).encode()
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return stream.readline(len(header) + 2).rstrip(b"\r\n") == header
    return False


def _write(
    name: str,
    columns: Sequence[str],
    rows: list["Row"],
    table: "Destination",
    plot: "Destination",
    output: Output,
) -> None:
    from ..render.saving import save_picture

    writer = csv.DictWriter(text := io.StringIO(), columns)
    writer.writeheader()
    writer.writerows(rows)
    table.write(text.getvalue().encode())
    if find_spec("matplotlib"):
        from ..bench.plots import draw_plot

        save_picture(draw_plot(name, rows), plot)
    else:
        output.fail("A plot needs matplotlib: install sweepbot with its `plots` extra.", "no_plots")
