"""`regret`: how far a strategy's guesses fall short of perfect play."""

from typing import Annotated

import typer

from ..errors import BadArgument
from .benching import rate_text
from .output import Output, harmless
from .preparing import AsJson, StrategyOption, compile_solver, parse_level, parse_strategy
from .running import Jobs, Seed, open_workers

SAME_CHANCE = 1e-9


def regret(
    level: Annotated[
        str, typer.Option(metavar="L", help="beginner, intermediate, expert or WxHxM.")
    ] = "expert",
    strategy: StrategyOption = "best",
    games: Annotated[
        int,
        typer.Option(min=1, max=10**8, metavar="N", help="How many games to take positions from."),
    ] = 5000,
    seed: Seed = None,
    against: Annotated[
        str | None, typer.Option(metavar="S", help="Another strategy to compare with.")
    ] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Measure a strategy's guesses against perfect play, in solved positions."""
    from ..bench.regret import regrets
    from ..bench.statistics import mean_of

    board, seeds = parse_level(level), range(seed or 0, (seed or 0) + games)
    strategies = [
        parse_strategy(strategy),
        *([parse_strategy(against, "--against")] if against else []),
    ]
    with Output(as_json) as output:
        compile_solver(output)
        with (
            open_workers(jobs, None) as workers,
            output.progress("regret", games, "games") as advance,
        ):
            ours, *others = regrets(board, seeds, strategies, workers, advance)
        if not len(ours):
            raise BadArgument(
                f"No position of the right size came up on {board}: try more --games."
            )
        (mean, interval), missed = mean_of(ours), float((ours > SAME_CHANCE).mean())
        lines = [
            f"{strategy} in {len(ours):,} positions of {board}, seeds {seeds[0]} to {seeds[-1]}",
            f"Its guess was not the best one in {missed:.1%} of them.",
            f"A guess loses {rate_text(mean, interval, '', ' points', 3)}",
        ]
        rival = None
        for theirs in others:
            lead, reach = mean_of(theirs - ours)
            rival = {
                "rival": harmless(against or ""),
                "regret": theirs.mean(),
                "difference": lead,
                "interval": reach,
            }
            lines.append(f"A guess of {against} loses {100 * theirs.mean():.3f} points.")
            lines.append(f"Our lead: {rate_text(lead, reach, '+', ' points', 3)}")
        fields = {"level": str(board), "strategy": strategy, "seed": seeds.start, "games": games}
        fields |= {"positions": len(ours), "regret": mean, "interval": interval, "not_best": missed}
        output.result("regret", fields | {"against": rival}, *lines)
