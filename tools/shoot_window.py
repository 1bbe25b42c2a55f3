"""Takes the pictures of the window that are in docs/: python -m tools.shoot_window

With --all DIR it saves every state there instead, light and dark, at 100% and 200%.
"""

import argparse
import contextlib
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw

from sweepbot import read_image
from sweepbot.frame import Box
from sweepbot.solver.warming import warm_up
from tests.coaching.players import played
from tests.live.browser import Page
from tests.live.stage import open_stage, until
from tests.live.windowing import FIXTURES, Window, fill_history, window_box
from tests.shots import shot

DOCS = Path(__file__).parents[1] / "docs"
SCREENSHOT = Path(__file__).parents[1] / "tests/data/winemine.png"
MARGIN = 16


class Studio:
    """A screen at one scale, and windows on it in one set of colours."""

    def __init__(self, stage, colours, scale):
        self.stage, self.colours, self.scale, self.pictures = stage, colours, scale, {}
        stage.run("xrdb", "-nocpp", "-merge", input=f"Xft.dpi: {96 * scale}\n".encode())

    def open(self, **options):
        self.window = Window(self.stage, colours=self.colours, **options)
        self.park()
        return self.window

    def mines(self, level="intermediate", seed=3):
        return self.stage.launch(
            "sgt-mines", level, MINES_SEED=str(seed), MINES_CELL=str(24 * self.scale)
        )

    def park(self):
        self.stage.xdotool("mousemove", 600, 4)

    def shoot(self, name, words="", whole_screen=False, seconds=60):
        self.window.see(words, seconds)
        time.sleep(0.5)
        picture, box = Image.fromarray(self.stage.screenshot()[..., ::-1]), self.window.box
        self.pictures[name] = (
            picture if whole_screen else picture.crop((*box[:2], box.right, box.bottom))
        )


def first_start(studio):
    window = studio.open(env={"XDG_CACHE_HOME": str(studio.stage.folder / "cache")})
    studio.shoot("compiling", "Preparing the solver")
    window.press("alt+p")
    studio.shoot("play-while-compiling", "Getting ready")


def broken_options(studio):
    """The colours are then the system's."""
    studio.open(games="many")
    studio.shoot("broken-options", "could not be read")


def screenshots(studio):
    window, folder = studio.open(), studio.stage.folder
    window.press("Tab", "Tab")
    studio.shoot("home-by-keys")
    window.press("alt+s", "ctrl+v")
    studio.shoot("empty", "no picture on the clipboard")
    window.paste(SCREENSHOT)
    studio.shoot("solve", "Click any cell")
    window.click_cell(cell := max(window.marked("safe")))
    studio.shoot("reason", f"{cell} is safe.")
    window.press("8")
    window.click("As read")
    studio.shoot("impossible", "Something here is wrong.")
    window.click("Screenshot")

    grid, picture = read_image(SCREENSHOT).grid, Image.open(SCREENSHOT).convert("RGB")
    x, y = grid.cell_box((3, 3)).centre
    reach = grid.pitch * 0.45
    ImageDraw.Draw(picture).regular_polygon((x, y, reach), 5, fill="teal", outline="orange")
    picture.crop((0, 0, grid.xs[-4] + 8, picture.height)).save(folder / "cut.png")
    window.paste(folder / "cut.png")
    studio.shoot("cut", "may go on")
    window.paste(FIXTURES / "not-playable/other-game-singles.png")
    studio.shoot("unclear", "Please check what was read.")
    window.paste(FIXTURES / "not-playable/gnome-mines-paused.png")
    studio.shoot("no-board-in-picture", "No Minesweeper board")
    window.drag(window.place_of("<picture>").grown(-140 * studio.scale))
    studio.shoot("size-in-picture", "How many cells")

    studio.mines("beginner")
    studio.stage.xdotool("key", "Down", "Down", "Right", "Right", "Return")
    window.focus()
    window.press("ctrl+n")
    window.await_snipper()
    window.press("space", *["Right", "Down"] * 8)
    studio.shoot("snip", whole_screen=True)
    window.press("Escape")
    until(lambda: not window.is_snipping)
    window.press("ctrl+o")
    studio.shoot("open", whole_screen=True)


def playing(studio):
    studio.mines()
    window = studio.open(speed="slow", games=3)
    window.press("alt+p")
    until(lambda: " at A" in window.text, 60)
    studio.shoot("play-slowly")
    studio.shoot("play-beside-game", whole_screen=True)
    studio.stage.xdotool("mousemove", 300, 4, "sleep", 1.6, "mousemove", 500, 4)
    studio.shoot("paused", "Paused")
    window.press("F9")
    studio.shoot("stopped", "Play again")
    window.focus()
    window.press("Escape")
    window.click("Medium")
    window.press("alt+p")
    studio.shoot("play", "Game 1 of 3")
    window.press("F9")
    window.see("Play again")
    window.focus()
    window.press("Escape")
    window.click("Fastest")
    window.press("alt+p")
    studio.shoot("played", "of 3 games.")


def assisting(studio):
    game = window_box(studio.stage, studio.mines())
    window = studio.open()
    studio.shoot("home", "Open any Minesweeper")
    window.press("alt+a")
    window.see("Play the move")
    for _ in range(34):
        before = window.text
        window.press("F8")
        until(lambda before=before: window.text != before and "Watching" not in window.text)
    studio.shoot("assist")
    studio.shoot("assist-beside-game", whole_screen=True)
    window.press("F7", "F7")
    studio.shoot("assist-risks", "chance of a mine")
    window.press("F9")
    window.see("Assist again")
    window.focus()
    window.press("Escape")
    window.press("ctrl+n")
    window.await_snipper()
    window.drag(game)
    studio.shoot("snipped", "Click any cell")
    window.press("Escape")
    window.see("Open any Minesweeper")
    studio.stage.wait_until_still(0.5)  # the window is still moving
    window.click("Hints")
    window.press("alt+a")
    studio.shoot("hints", "Your move.")


def my_games(studio):
    window = studio.open()
    window.press("alt+g")
    studio.shoot("no-games", "No games are kept.")
    window.click("Coach me")
    studio.shoot("coach-no-games", "no game of yours")
    fill_history(studio.stage, (played(seed=n, misses_121=True, guesses=0.01) for n in range(30)))
    window.press("Escape")
    studio.shoot("games", "30 games.")
    while "needless" not in window.text or "Lost" not in window.text:
        before = window.text
        window.press("Down")
        until(lambda before=before: window.text != before)
    window.press("Delete")
    studio.shoot("forget", "cannot be undone")
    window.press("Escape", "Return")
    studio.shoot("review", "could have been avoided")
    window.press("Escape")
    window.see("30 games.")
    window.tab_to("Coach me")
    window.press("Return")
    studio.shoot("coach", "What would help most")
    window.press("Next")
    studio.shoot("coach-tables")
    window.press("Escape", "Escape")
    studio.shoot("home-again", "Open any Minesweeper")
    window.click("Watches")
    studio.mines("beginner")
    window.focus()
    window.press("alt+a")
    studio.shoot("watching", "Keeping your games.")


def no_game(studio):
    window = studio.open()
    window.press("alt+p")
    studio.shoot("waiting", "Waiting for a board")
    studio.shoot("no-board", "No board was found.")
    window.click("Drag a box round it")
    window.await_snipper()
    window.drag(Box(100, 100, 200, 200))
    studio.shoot("size", "How many cells")
    window.press("Escape")
    window.click("Check this computer")
    studio.shoot("checking", "Leave the mouse")
    studio.shoot("checked", "Everything works.")
    window.focus()
    window.press("Escape")
    window.click("Try it on a practice game")
    window.see("Under way", 60)
    studio.shoot("practice", whole_screen=True)
    studio.shoot("practised", "Now try Assist")


def cut_game(studio):
    studio.stage.launch("gnome-mines", "expert", MINES_DEFAULT_WINDOW="1")
    studio.open().press("alt+p")
    studio.shoot("refused", "could not be read")


def several_games(studio):
    for left, level in ((20, "beginner"), (330, "9x12x15")):
        game = studio.mines(level)
        studio.stage.xdotool("windowmove", "--sync", game, left * studio.scale, 100)
        # So that the next one is the only window of that name and class.
        studio.stage.xdotool("set_window", "--name", f"Mines {level}", "--class", "one", game)
    studio.open().press("alt+p")
    studio.shoot("which-board", "Which board?")
    studio.window.press("Tab", "Return")
    studio.window.see("Won 1")


def forced_guess(studio):
    command = sys.executable, "-m", "sweepbot.practice", "12x9x30", "opening", 1
    studio.stage.start(*command, stdin=subprocess.PIPE)
    studio.stage.window("^sweepbot practice$")
    window = studio.open(stop_at_guess=True)
    window.press("alt+p")
    window.see("Play on")
    studio.shoot("guess", "Guess (")
    window.focus()
    window.press("alt+a")
    window.see("Play to a guess")
    while "Won 0   ·   Lost 0" in window.text:
        window.press("F4", "F8")
        time.sleep(0.3)
    studio.shoot("assist-ended")


def large_game(studio):
    game = studio.stage.launch("sgt-mines", "30x8x30", MINES_CELL=str(34 * studio.scale))
    studio.stage.xdotool("windowmove", "--sync", game, 60, 0)
    window = studio.open(speed="slow")
    window.press("alt+p")
    studio.shoot("little-room", "Open (", whole_screen=True)
    window.press("F9")
    window.see("Play again")
    studio.stage.xdotool("windowsize", "--sync", game, "90%", "95%")
    window.focus()
    window.press("alt+a")
    studio.shoot("no-room", "Play the move", whole_screen=True)
    window.press("F9")
    studio.shoot("no-room-stopped", "Assist again", whole_screen=True)


def unknown_game(studio):
    page = Page(studio.stage, "night", zoom=100, window=(700, 700))
    window = studio.open(games=2)
    window.press("alt+p")
    studio.shoot("consent", "Is this Minesweeper?")
    window.press("Return")
    studio.shoot("next-game", "Start the next game")
    page.start_next_game()
    studio.park()
    studio.shoot("remember", "Remember this game?")


def labelling(studio):
    folder = studio.stage.folder
    picture = Image.open(shot("gnome-mines/default")).convert("RGB")
    cell = min((reading := read_image(picture)).position.cells("3"))
    left, top, width, height = reading.grid.cell_box(cell)
    ImageDraw.Draw(picture).ellipse((left + 2, top + 6, left + width, top + height), "purple")
    picture.save(folder / "shot.png")
    studio.open(command=("label", folder / "shot.png", "--into", folder / "shots"))
    studio.shoot("label", "Picture 1 of 1")


SCENES = first_start, screenshots, playing, assisting, no_game, several_games
SCENES += labelling, broken_options, cut_game, forced_guess, large_game, unknown_game, my_games


@contextlib.contextmanager
def open_studio(colours, scale):
    size = 1280 * scale, 800 * scale
    with tempfile.TemporaryDirectory() as folder, open_stage(folder, size) as stage:
        yield Studio(stage, colours, scale)


def pictures_of(scene, colours, scale=1):
    with open_studio(colours, scale) as studio:
        scene(studio)
    return studio.pictures


def side_by_side(pictures):
    size = sum(p.width + MARGIN for p in pictures) - MARGIN, max(p.height for p in pictures)
    sheet, left = Image.new("RGBA", size), 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + MARGIN
    return sheet


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR")
    folder = parser.parse_args().all
    warm_up()
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        for scale, colours, scene in itertools.product((1, 2), ("light", "dark"), SCENES):
            for name, picture in pictures_of(scene, colours, scale).items():
                picture.save(folder / f"{name}-{colours}-{100 * scale}.png")
    else:
        light, dark = (pictures_of(assisting, colours) for colours in ("light", "dark"))
        side_by_side([light["home"], dark["assist"]]).save(DOCS / "window.png", optimize=True)
        light["snipped"].save(DOCS / "window-solve.png", optimize=True)
        pictures_of(my_games, "light")["review"].save(DOCS / "window-review.png", optimize=True)
        pictures_of(labelling, "light")["label"].save(DOCS / "label.png", optimize=True)
