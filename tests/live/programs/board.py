"""The rules of our small programs. A seed deals the same boards here as in pages/habits.html."""

import json

SEED = 454
COLOURS = ["", "blue", "green", "red", "navy", "maroon", "teal", "black", "gray"]


class Board:
    def __init__(self, width=9, height=9, mines=10, seed=SEED):
        self.width, self.height, self.total, self._state = width, height, mines, seed
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.new_game()

    def new_game(self):
        self.mines, self.opened, self.flags, self.result = set(), set(), set(), None

    def around(self, cell):
        x, y = cell
        columns = range(max(x - 1, 0), min(x + 2, self.width))
        rows = range(max(y - 1, 0), min(y + 2, self.height))
        return [(i, j) for j in rows for i in columns if (i, j) != cell]

    def number(self, cell):
        return len(self.mines.intersection(self.around(cell)))

    def open(self, cell):
        if self.result or cell in self.flags:
            return
        if not self.opened:
            self._deal(cell)
        if cell in self.mines:
            self.result = "lost"
            return
        waiting = [cell]
        while waiting:
            if (cell := waiting.pop()) not in self.opened and cell not in self.flags:
                self.opened.add(cell)
                if not self.number(cell):
                    waiting += self.around(cell)
        if len(self.opened) + self.total == len(self.cells):
            self.result = "won"

    def flag(self, cell):
        if not self.result and cell not in self.opened:
            self.flags ^= {cell}

    def _deal(self, first):
        spared = {first, *self.around(first)}
        free = [cell for cell in self.cells if cell not in spared]
        for _ in range(self.total):
            self._state = (self._state * 1664525 + 1013904223) % 2**32
            self.mines.add(free.pop(self._state * len(free) >> 32))


def add_board_options(parser):
    for name, usual in {"width": 9, "height": 9, "mines": 10, "seed": SEED}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)


def report(event, file=None, **details):
    print(json.dumps({"event": event, **details}), file=file, flush=True)


def click(board, cell, button, file=None):
    """Applies X button 1 or 3 to a cell, and reports a result that it brings."""
    was = board.result
    if button == 1:
        board.open(cell)
    elif button == 3:
        board.flag(cell)
    if board.result != was:
        report("result", file, result=board.result)
