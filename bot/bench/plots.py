"""A picture of each experiment. Needs matplotlib."""

import io
from collections.abc import Callable, Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from PIL import Image

from .experiments import Row

TITLES = {
    "win_rate": "Games won",
    "logical_moves": "Logical moves in a game",
    "guesses": "Guesses in a game",
    "games_with_guess": "Games with a forced guess",
    "seconds_per_game": "Seconds a game",
    "slowest_move": "Slowest move, in seconds",
    "mines_hit_per_game": "Games lost",
}
SHARES = ("win_rate", "games_with_guess", "mines_hit_per_game")


def draw_plot(experiment: str, rows: list[Row]) -> Image.Image:
    figure = Figure(layout="constrained")
    _PLOTS[experiment](figure, rows)
    figure.savefig(data := io.BytesIO(), format="png", dpi=90)
    return Image.open(data)


def _ladder(figure: Figure, rows: list[Row]) -> None:
    measures = ("win_rate", "logical_moves", "guesses", "games_with_guess")
    levels, strategies = _grouped(rows, "level"), _grouped(rows, "strategy")
    for axes, measure in zip(_panels(figure, 2, 2), measures, strict=True):
        for i, (strategy, own) in enumerate(strategies.items()):
            width = 0.8 / len(strategies)
            places = np.arange(len(own)) - 0.4 + (i + 0.5) * width
            axes.bar(places, [row[measure] for row in own], width, label=strategy)
        axes.set_xticks(range(len(levels)), list(levels))
        _label(axes, measure)
    _legend(figure)


def _series(figure: Figure, rows: list[Row]) -> None:
    levels, measures = _grouped(rows, "level"), ("seconds_per_game", "mines_hit_per_game")
    panels = iter(_panels(figure, len(measures), len(levels)))
    for measure in measures:
        for level, own in levels.items():
            _lines(axes := next(panels), _grouped(own, "strategy"), "games_so_far", measure)
            axes.set(title=f"{TITLES[measure]}, {level}", xlabel="Games so far")
    _legend(figure)


def _density(figure: Figure, rows: list[Row]) -> None:
    measures = ("win_rate", "seconds_per_game", "slowest_move")
    for axes, measure in zip(_panels(figure, 1, 3), measures, strict=True):
        _lines(axes, _grouped(rows, "strategy", "level"), "density", measure)
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.set_xlabel("Mine density")
    _legend(figure)


def _first_click(figure: Figure, rows: list[Row]) -> None:
    groups = _grouped(rows, "strategy", "level", "rule")
    for axes, (name, own) in zip(_panels(figure, 1, len(groups)), groups.items(), strict=True):
        xs, ys = (sorted({row[axis] for row in own}) for axis in "xy")
        rates = np.full((len(ys), len(xs)), np.nan)
        for row in own:
            x, y = xs.index(row["x"]), ys.index(row["y"])
            rates[y, x] = row["fair_rate"]
            axes.text(x, y, f"{100 * row['fair_rate']:.1f}", ha="center", va="center")
        axes.imshow(rates, cmap="Wistia")
        axes.set_xticks(range(len(xs)), map(str, xs))
        axes.set_yticks(range(len(ys)), map(str, ys))
        axes.set(title=f"% won, adjusted for luck\n{name}", xlabel="First click x", ylabel="y")


def _grouped(rows: Iterable[Row], *keys: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(", ".join(row[key] for key in keys), []).append(row)
    return groups


def _panels(figure: Figure, rows: int, columns: int) -> list[Axes]:
    figure.set_size_inches(max(4 * columns, 9 if rows > 1 else 5), 3 * rows + 1)
    return list(figure.subplots(rows, columns, squeeze=False).flat)


def _lines(axes: Axes, groups: dict[str, list[Row]], along: str, measure: str) -> None:
    for name, own in groups.items():
        axes.plot([row[along] for row in own], [row[measure] for row in own], ".-", label=name)
    if measure not in SHARES:
        axes.set_yscale("log")
    _label(axes, measure)


def _label(axes: Axes, measure: str) -> None:
    axes.set_title(TITLES[measure])
    axes.spines[["top", "right"]].set_visible(False)
    if measure in SHARES:
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))


def _legend(figure: Figure) -> None:
    lines, names = figure.axes[0].get_legend_handles_labels()
    figure.legend(lines, names, loc="outside lower center", ncols=6, frameon=False)


_PLOTS: dict[str, Callable[[Figure, list[Row]], None]] = {
    "ladder": _ladder,
    "series": _series,
    "density": _density,
    "first-click": _first_click,
}
