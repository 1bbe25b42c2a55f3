"""The practice game's window. A left click opens, a right click marks, and F2 deals again."""

import io
import tkinter as tk
from collections.abc import Callable

from PIL import Image

from ..game.game import Game
from ..game.position import FLAG
from ..game.rules import Cell
from . import art

MARGIN = 20
LARGEST_TILE, SMALLEST_TILE = 34, 12
NARROWEST = 300  # leaves room for the header
_STATUS = {None: "", "won": "Cleared! F2: again", "lost": "Boom. F2: again"}


class PracticeWindow:
    """Each new game takes the next seed."""

    def __init__(self, game: Game, on_end: Callable[[Game], None]) -> None:
        self._game, self._on_end, level = game, on_end, game.level
        self.root = root = tk.Tk(className="sweepbot-practice")
        root.title("sweepbot practice")
        root.resizable(False, False)
        room = root.winfo_screenwidth() - 100, root.winfo_screenheight() - 200
        self._side = min(LARGEST_TILE, room[0] // level.width, room[1] // level.height)
        if self._side < SMALLEST_TILE:
            raise SystemExit(f"A {level} board does not fit on this screen.")

        self._inner = max(NARROWEST, self._side * level.width)
        width = self._inner + 2 * MARGIN
        height = art.HEADER_HEIGHT + self._side * level.height + MARGIN
        self._left = (width - self._side * level.width) // 2
        root.geometry(f"+{(room[0] + 100 - width) // 2}+{(room[1] + 200 - height) // 3}")
        self._canvas = tk.Canvas(
            root, width=width, height=height, background=art.BACKGROUND, highlightthickness=0
        )
        self._canvas.pack()
        self._tiles: dict[str, tk.PhotoImage] = {}
        self._shown: dict[Cell, str] = {}
        self._items = {
            (x, y): self._canvas.create_image(
                self._left + x * self._side, art.HEADER_HEIGHT + y * self._side, anchor="nw"
            )
            for y in range(level.height)
            for x in range(level.width)
        }
        self._header_item = self._canvas.create_image(MARGIN, 0, anchor="nw")

        self._canvas.bind("<Button-1>", lambda event: self._click(event, self._game.open))
        # Tk's name for the right button, which on macOS is Button-2 before Tk 9.
        self._canvas.bind("<<ContextMenu>>", lambda event: self._click(event, self._game.mark))
        root.bind("<F2>", lambda _: self._deal_again())
        self._draw()

    def _click(self, event: "tk.Event[tk.Canvas]", action: Callable[[Cell], None]) -> None:
        cell = (event.x - self._left) // self._side, (event.y - art.HEADER_HEIGHT) // self._side
        if cell in self._items and not self._game.result:
            action(cell)
            if self._game.result:
                self._on_end(self._game)
            self._draw()

    def _deal_again(self) -> None:
        last = self._game
        self._game = Game(last.level, last.rule, last.seed + 1, last.dealer)
        self._draw()

    def _draw(self) -> None:
        game, position = self._game, self._game.position
        for cell, item in self._items.items():
            symbol = art.EXPLODED if cell == game.exploded else position[cell]
            if self._shown.get(cell) != symbol:
                if symbol not in self._tiles:
                    self._tiles[symbol] = _photo(art.tile(symbol, self._side))
                self._canvas.itemconfigure(item, image=self._tiles[symbol])
                self._shown[cell] = symbol
        status = _STATUS[game.result]
        # Tk drops a picture that Python no longer holds.
        self._header = _photo(
            art.header(self._inner, position.count(FLAG), game.level.mines, status)
        )
        self._canvas.itemconfigure(self._header_item, image=self._header)


def _photo(image: Image.Image) -> tk.PhotoImage:
    # Not ImageTk, which cannot find the Tk that is built into uv's Pythons.
    data = io.BytesIO()
    image.save(data, "PPM")
    return tk.PhotoImage(data=data.getvalue())
