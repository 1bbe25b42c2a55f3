"""Rebuilds bot/solver/guessing/book.json by a deep search: python -m tools.build_book

Run it again whenever the network has changed. It takes about a minute on two cores.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from sweepbot.game.rules import LEVELS, Level
from sweepbot.solver.board import Board
from sweepbot.solver.constraints import NONE
from sweepbot.solver.guessing.book import MOST_OPEN, VERSION, folded
from sweepbot.solver.guessing.deepening import Depth, deepened
from sweepbot.solver.guessing.scene import Scene
from sweepbot.solver.guessing.scoring import score
from sweepbot.solver.guessing.value import learned

TARGET = Path(__file__).parents[1] / "bot" / "solver" / "guessing" / "book.json"
BOOKED = [*reversed(LEVELS.values()), Level(8, 8, 10)]
LEAST_REACH = 0.0001  # a position that fewer games meet is left out
DEPTH = Depth(moves=6, width=4, margin=0.015, least_chance=0.002)

Page = tuple[int, int, float]


def pages(level: Level) -> dict[str, Page]:
    book: dict[str, Page] = {}
    waiting = list(_outcomes(Scene.of(Board.covered(level)), 0, 1.0))
    while waiting:
        scene, reach = waiting.pop()
        if reach < LEAST_REACH or np.count_nonzero(scene.board.numbers[:-1] != NONE) > MOST_OPEN:
            continue
        if len(safe := scene.safe):
            waiting += _outcomes(scene, safe[0], reach)
        elif not scene.is_cleared:
            key, places = folded(scene.board)
            if key not in book:
                book[key] = _search(scene, places)
            x, y, _ = book[key]
            waiting += _outcomes(scene, places[y, x], reach)
    return dict(sorted(book.items()))


def _search(scene: Scene, places: np.ndarray) -> Page:
    scores = score(scene, learned().judge)
    best, chance = deepened(scene, scores, learned().judge, DEPTH)
    ((y, x),) = np.argwhere(places == scores.places[best]).tolist()
    return x, y, round(chance, 4)


def _outcomes(scene: Scene, place: int, reach: float) -> Iterator[tuple[Scene, float]]:
    ahead = score(scene, learned().judge, np.array([place])).ahead
    for number, chance in zip(ahead.number, ahead.chance, strict=True):
        if reach * chance >= LEAST_REACH:
            yield scene.showing(place, number), reach * chance


def main() -> None:
    with ProcessPoolExecutor() as pool:
        levels = dict(zip(map(str, BOOKED), pool.map(pages, BOOKED), strict=True))
    text = json.dumps({"version": VERSION, "levels": levels})
    TARGET.write_text(text.replace('], "', '],\n"').replace(': {"', ': {\n"') + "\n")


if __name__ == "__main__":
    main()
