"""`bench`: a strategy's win rate without a screen, alone or beside a rival."""

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..game.rules import LEVELS, Cell, Level, Rule
from ..solver.ladder import LADDER, Strategy
from .output import Output, harmless
from .preparing import (
    STRATEGIES,
    AsJson,
    Solvable,
    StrategyOption,
    compile_solver,
    is_strategy,
    parse_level,
    parse_strategy,
)
from .running import Jobs, Scheduler, Seed, open_workers

if TYPE_CHECKING:
    from ..bench.rivals import Record
    from ..bench.saving import Saved
    from ..bench.statistics import Difference, Interval, Summary
    from ..bench.trial import Games, Trial
    from ..bench.workers import Workers

USUAL_GAMES = 1000
SHORTEST_SECONDS = 1e-6  # that a saved run can tell from none


def bench(
    level: Annotated[
        str | None,
        typer.Option(metavar="L", help="beginner, intermediate, expert (the default) or WxHxM."),
    ] = None,
    rule: Annotated[
        Rule | None, typer.Option(help="The first-click rule; classic by default.")
    ] = None,
    solvable: Solvable = False,
    strategy: StrategyOption = "best",
    games: Annotated[
        int | None,
        typer.Option(
            min=1, max=10**8, metavar="N", help=f"{USUAL_GAMES}, or all that a rival recorded."
        ),
    ] = None,
    seed: Seed = None,
    first_click: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y", help="The first cell to open, instead of the strategy's choice."
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="RIVAL", help="A strategy, a saved run, or a file of 1s and 0s."),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save each game in this file, and resume from it."),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Measure a strategy's win rate on seeded boards, without a screen."""
    from ..bench.rivals import load_record
    from ..bench.saving import Saved
    from ..bench.statistics import compare, summarize
    from ..bench.unfinished import UnfinishedRuns

    asked = None if level is None else parse_level(level)
    player, rival = parse_strategy(strategy), _rival_strategy(against)
    command = f"bench against {against}"
    with Output(as_json) as output, UnfinishedRuns(command, output.say) as unfinished:
        record = load_record(Path(against)) if against and not rival else None
        trial = _trial(asked, rule, player, first_click, solvable, record)
        seeds = _seeds(seed, games, record)
        theirs = record.games_of(seeds, Path(against)) if record and against else None
        saved = Saved.resume(save, trial) if save else unfinished.resume(trial, seeds)
        for source in (record, saved):
            if source and source.damage:
                output.say(source.damage)

        compile_solver(output)
        with open_workers(jobs, scheduler) as workers:
            ours, pace = _play(saved, seeds, workers, output)
            if rival:
                rivals_run = unfinished.resume(trial._replace(strategy=rival), seeds)
                theirs, _ = _play(rivals_run, seeds, workers, output)

        summary, rival_fields = summarize(ours), None
        lines = [f"{trial}, seeds {seeds[0]} to {seeds[-1]}", *_summary_lines(summary, pace)]
        if against and theirs is not None:
            difference = compare(ours, theirs, not record or bool(record.trial))
            rival_fields = _rival_fields(against, difference)
            lines += _difference_lines(against, difference)
        output.result("bench", _bench_fields(trial, seeds, summary, pace, rival_fields), *lines)


def _rival_strategy(rival: str | None) -> Strategy | None:
    """None for a file of results."""
    if not rival or (rival not in LADDER and Path(rival).exists()):
        return None
    if not is_strategy(rival):
        message = f"{rival!r} is neither a file nor one of {STRATEGIES}."
        raise typer.BadParameter(message, param_hint="--against")
    return parse_strategy(rival, "--against")


def _trial(
    level: Level | None,
    rule: Rule | None,
    strategy: Strategy,
    click: str | None,
    solvable: bool,
    record: "Record | None",
) -> "Trial":
    """A recorded rival settles whatever was not asked for, and must agree with what was."""
    from ..bench.rivals import peer_start
    from ..bench.trial import Trial
    from ..game.dealing import deal
    from ..solver.guessing.first_click import first_click

    level = level or (record and record.level) or LEVELS["expert"]
    rule = rule or (record and record.rule) or Rule.CLASSIC
    start = peer_start(level, rule) if record else first_click(level.width, level.height, rule)
    if record and record.trial:
        start, solvable = record.trial.start, solvable or record.trial.solvable
    trial = Trial(level, rule, strategy, start if click is None else _cell(click, level), solvable)
    if record and not record.has_boards_of(trial):
        boards = record.trial or f"{record.level or level} {record.rule or rule}"
        raise typer.BadParameter(
            f"It was played on other boards: {boards}.", param_hint="--against"
        )
    deal(level, rule, trial.start, 0)  # the mines may not fit
    return trial


def _seeds(seed: int | None, games: int | None, record: "Record | None") -> range:
    if not record:
        return range(seed or 0, (seed or 0) + (games or USUAL_GAMES))
    first = record.seeds.start if seed is None else seed
    return range(first, first + (games or max(record.seeds.stop - first, 1)))


def _cell(text: str, level: Level) -> Cell:
    match = re.fullmatch(r"(\d{1,3}),(\d{1,3})", text.replace(" ", ""))
    if not match or int(match[1]) >= level.width or int(match[2]) >= level.height:
        raise typer.BadParameter(
            f"{text!r} is not a cell X,Y of {level}.", param_hint="--first-click"
        )
    return int(match[1]), int(match[2])


def _play(
    saved: "Saved", seeds: range, workers: "Workers", output: Output
) -> tuple["Games", float]:
    """The games, and how many were played in a second."""
    from ..bench.running import run

    if earlier := int(saved.games_of(seeds)[1].sum()):
        output.say(f"{earlier:,} of these games were played before.")
    started = time.perf_counter()
    with output.progress(saved.trial.strategy.name, len(seeds), "games") as advance:
        games = run(saved, seeds, workers, advance)
    if earlier == len(seeds):
        return games, len(games) / max(float(games["seconds"].sum()), SHORTEST_SECONDS)
    return games, (len(games) - earlier) / (time.perf_counter() - started)


def _bench_fields(
    trial: "Trial", seeds: range, summary: "Summary", pace: float, against: dict[str, object] | None
) -> dict[str, object]:
    from ..bench.saving import trial_fields

    return {
        **trial_fields(trial),
        "seed": seeds.start,
        "games": summary.games,
        "wins": summary.wins,
        "win_rate": summary.win_rate,
        "interval": summary.interval,
        "fair_rate": summary.fair_rate,
        "fair_interval": summary.fair_interval,
        "logical_moves": summary.logical_moves,
        "guesses": summary.guesses,
        "games_with_guess": summary.games_with_guess,
        "seconds_per_game": summary.seconds_per_game,
        "slowest_move": summary.slowest_move,
        "games_per_second": pace,
        "against": against,
    }


def _rival_fields(rival: str, lead: "Difference") -> dict[str, object]:
    return {
        "rival": harmless(rival),
        "wins": lead.wins,
        "only_ours": lead.only_ours,
        "only_theirs": lead.only_theirs,
        "difference": lead.difference,
        "interval": lead.interval,
        "fair_difference": lead.fair_difference,
        "fair_interval": lead.fair_interval,
    }


def _summary_lines(summary: "Summary", pace: float) -> list[str]:
    return [
        f"Won {summary.wins:,} of {summary.games:,}: "
        + rate_text(summary.win_rate, summary.interval),
        f"Adjusted for luck: {rate_text(summary.fair_rate, summary.fair_interval)}",
        f"A game has {summary.logical_moves:.1f} logical moves and {summary.guesses:.2f} guesses; "
        f"{summary.games_with_guess:.1%} need a guess.",
        f"{pace:,.1f} games a second; the slowest move took {summary.slowest_move:.3f} s.",
    ]


def _difference_lines(rival: str, lead: "Difference") -> list[str]:
    lines = [
        f"{rival} won {lead.wins:,}. It won {lead.only_theirs:,} games that we lost, "
        f"and lost {lead.only_ours:,} that we won.",
        f"Our lead: {rate_text(lead.difference, lead.interval, '+', ' points')}",
    ]
    if lead.fair_difference is not None and lead.fair_interval:
        lines.append(
            "Adjusted for luck: "
            + rate_text(lead.fair_difference, lead.fair_interval, "+", " points")
        )
    return lines


def rate_text(
    rate: float, interval: "Interval", sign: str = "", unit: str = "%", digits: int = 2
) -> str:
    low, high = (f"{100 * end:{sign}.{digits}f}" for end in interval)
    return f"{100 * rate:{sign}.{digits}f}{unit} (95% interval {low} to {high})"
