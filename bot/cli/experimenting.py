"""`experiment`: many benches at once, as a table, a CSV file and a plot."""

import csv
from enum import StrEnum
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import BadFile
from ..game.rules import Rule
from ..solver.ladder import Strategy
from .output import Output
from .preparing import AsJson, compile_solver, make_folder, parse_level
from .running import Jobs, Scheduler, Seed, counting_games, open_workers

if TYPE_CHECKING:
    from rich.table import Table

    from ..bench.experiments import Row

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
        list[Strategy] | None,
        typer.Option(metavar="S", help=f"One of {', '.join(Strategy)}; may be repeated."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10**8, metavar="N", help="For each row.")] = 500,
    seed: Seed = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write NAME.csv and NAME.png there.")
    ] = None,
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
    choices = product(levels, [rule], dict.fromkeys(strategy or plan.strategies))
    trials = [trial for choice in choices for trial in plan.trials(*choice)]
    seeds = range(seed or 0, (seed or 0) + games)
    rows: list[Row] = []
    command = f"experiment {name} of {trials}"
    with Output(as_json) as output, UnfinishedRuns(command, output.say) as unfinished:
        if out:
            make_folder(out)
        compile_solver(output)
        with (
            open_workers(jobs, scheduler) as workers,
            counting_games(output, name, games * len(trials)) as advance,
        ):
            for trial in trials:
                saved = unfinished.resume(trial, seeds)
                rows += plan.rows(trial, run(saved, seeds, workers, advance))
        for row in rows:
            output.result("bench", {"experiment": name.value, **row})
        if not as_json:
            output.show(_table(rows))
        if out:
            _write(name, rows, out, output)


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


def _write(name: str, rows: list["Row"], folder: Path, output: Output) -> None:
    try:
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        if find_spec("matplotlib"):
            from ..bench.plots import save_plot

            save_plot(name, rows, folder / f"{name}.png")
        else:
            output.fail(
                "A plot needs matplotlib: install sweepbot with its `plots` extra.", "no_plots"
            )
    except OSError as cause:
        raise BadFile(f"{cause.filename} cannot be written: {cause.strerror}.") from None
