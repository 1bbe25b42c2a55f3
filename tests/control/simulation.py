"""A desktop made of arrays, with a clock of its own and one game on it."""

from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count

import numpy as np

from sweepbot import analyze, events
from sweepbot.control.options import Options
from sweepbot.control.play import session
from sweepbot.control.recording import Recorder
from sweepbot.desktop.interface import Input, Survey, Window
from sweepbot.frame import Box, Frame
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule
from sweepbot.practice import art
from sweepbot.profiles.library import load_library
from sweepbot.render.advice.verdicts import card_of
from sweepbot.render.messages import sentence

GAME, SIDE, MARGIN = 1, 24, 20


@cache
def _tile(symbol, side):
    return np.array(art.tile(symbol, side))[..., ::-1].copy()


@cache
def _page(width, height):
    return np.full((height, width, 3), _tile("H", 200)[0, 0], np.uint8)


@lru_cache(1000)
def _row(symbols, side):
    return np.hstack([_tile(symbol, side) for symbol in symbols])


@cache
def _header(width, flags, total):
    return np.array(art.header(width, flags, total, ""))[..., ::-1].copy()


class BareDesktop:
    """Windows that each show a picture. Subclasses say what the game's window shows and does."""

    screen = Box(0, 0, 640, 480)
    stop_keys = ("F9",)
    has_plain_middle_click = True

    def __init__(self, size):
        self.time, self.at, self.stop_key, self.focus_on = 0.0, (600, 450), None, GAME
        self.stack = [Window(GAME, Box(40, 30, *size), "Game")]
        self.inputs, self.strays, self._plans = [], [], []
        self.holds, self.heard, self.is_listened_to = [], [], False

    @property
    def box(self):
        return self.window_box(GAME)

    def picture(self):
        raise NotImplementedError

    def clicked(self, x, y, button):
        raise NotImplementedError

    def pressed(self, window, key):
        self.strays.append(key)

    def later(self, seconds, action):
        self._plans.append((self.time + seconds, action))

    def place(self, window):
        self.stack = [window, *(other for other in self.stack if other.id != window.id)]

    def remove(self, window):
        self.stack = [other for other in self.stack if other.id != window]
        self.focus_on = GAME

    def stop_request(self):
        return self.stop_key

    def capture(self, box):
        box = box.overlap(self.screen)
        if self.stack and self.stack[0].id == GAME and box.overlap(self.box) == box:
            part = Frame(self.picture(), self.box[:2]).crop(box)
            if part.box == box:
                return Frame(part.pixels.copy(), part.origin)
        frame = Frame(np.full((box.height, box.width, 3), 90, np.uint8), box[:2])
        for window in (w for w in reversed(self.stack) if w.box.overlap(box).area):
            if window.id == GAME:
                frame.paste(Frame(self.picture(), window.box[:2]).crop(window.box))
            else:
                frame.crop(window.box).pixels[:] = 200
        return frame

    def pointer(self):
        return self.at

    def survey(self, window):
        return Survey(self.at, self.window_at(self.at), self.focused(), self.window_box(window))

    def is_corner(self, point):
        return point == (0, 0)

    def move(self, point):
        self.at = point

    def is_button_down(self):
        return False

    @contextmanager
    def overhearing(self, keys=True):
        self.heard.clear()
        self.is_listened_to = True
        yield self.heard
        self.is_listened_to = False

    def click_by_person(self, point, button="primary"):
        self.at = point
        self.heard.append(Input(None, point, button, self.time))
        self.clicked(point[0] - self.box.left, point[1] - self.box.top, button)

    def press_by_person(self, key):
        self.heard.append(Input(key, self.at, time=self.time))
        self.pressed(self.focus_on, key)

    def click(self, point, button, hold=0.0):
        assert point == self.at
        self.inputs.append((self.time, point, button))
        self.holds.append(hold)
        self.heard.append(Input(None, point, button, self.time))
        if self.window_at(point) == GAME:
            self.clicked(point[0] - self.box.left, point[1] - self.box.top, button)
        else:
            self.strays.append(point)
        self.sleep(0.002)

    def press(self, key):
        self.inputs.append((self.time, key))
        self.pressed(self.focus_on, key)

    def windows(self):
        return list(self.stack)

    def boxes_above(self, window):
        ids = [other.id for other in self.stack]
        return [w.box for w in self.stack[: ids.index(window)]] if window in ids else [self.screen]

    def overlay(self):
        return nullcontext()

    def window_box(self, window):
        return next((other.box for other in self.stack if other.id == window), None)

    content_box = window_box

    def exists(self, window):
        return self.window_box(window) is not None

    def window_at(self, point):
        return next((window.id for window in self.stack if window.box.contains(point)), None)

    def focused(self):
        return self.focus_on

    def focus(self, window):
        self.place(next(other for other in self.stack if other.id == window))
        self.focus_on = window

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += max(seconds, 0.01)
        assert self.time < 600, "the bot is waiting for something that will not happen"
        due = [plan for plan in self._plans if plan[0] <= self.time]
        self._plans = [plan for plan in self._plans if plan[0] > self.time]
        for _, action in due:
            action()


class GameDesktop(BareDesktop):
    """The practice game's pictures over a real Game. `after_click(count)` may cause trouble."""

    def __init__(self, level="9x9x10", rule=Rule.CLASSIC, seed=0):
        self.game = Game(Level.parse(level), rule, seed)
        width, height, _ = self.game.level
        super().__init__((SIDE * width + 2 * MARGIN, art.HEADER_HEIGHT + SIDE * height + MARGIN))
        self.results, self.lag, self.lost_clicks, self.overrides = [], 0, set(), {}
        self.after_click = self.on_end = lambda _: None
        self.counter_total = self.game.level.mines
        self.side, self.corner = SIDE, (MARGIN, art.HEADER_HEIGHT)  # of the board in its window
        self.chord = None  # the button that does it
        self._drawn = None, None

    def picture(self):
        layout = self.side, self.corner, self.box[2:], self.counter_total
        key = self.game.position, tuple(self.overrides.items()), layout
        if self._drawn[0] != key:
            self._drawn = key, self._draw(self.game.position)
        return self._drawn[1]

    def _draw(self, position):
        width, height = self.box[2:]
        picture = Frame(_page(width, height).copy())
        shown = {self.game.exploded: art.EXPLODED} | self.overrides
        rows = (
            _row(tuple(shown.get((x, y), symbol) for x, symbol in enumerate(row)), self.side)
            for y, row in enumerate(position.rows)
        )
        header = _header(self.side * position.width, position.count("F"), self.counter_total)
        left, top = self.corner
        picture.paste(Frame(np.vstack([header, *rows]), (left, top - art.HEADER_HEIGHT)))
        return picture.pixels

    def tile(self, symbol):
        return _tile(symbol, self.side)

    def centre(self, cell):
        """On the screen."""
        x, y = np.add(self.corner, np.multiply(cell, self.side)) + self.side // 2
        return int(self.box.left + x), int(self.box.top + y)

    def cell_at(self, x, y):
        """In the window."""
        cell = (x - self.corner[0]) // self.side, (y - self.corner[1]) // self.side
        return cell if Box(0, 0, *self.game.level[:2]).contains(cell) else None

    def clicked(self, x, y, button):
        if not (cell := self.cell_at(x, y)):
            self.strays.append((x, y))
        elif self.lag:
            if self.game.position[cell] == "H":
                self.overrides[cell] = "0"  # as a held cell looks
            self.later(self.lag, lambda: self._apply(cell, button))
        elif len(self.inputs) not in self.lost_clicks:
            self._apply(cell, button)
        self.after_click(len(self.inputs))

    def _apply(self, cell, button):
        self.overrides.pop(cell, None)
        if not self.game.result:
            position = self.game.position
            if button == self.chord and position[cell] == str(len(position.around(cell, "F"))):
                for other in position.around(cell, "H?"):
                    self.game.open(other)
            elif button != "middle":
                (self.game.open if button == "primary" else self.game.mark)(cell)
            if self.game.result:
                self.results.append(self.game.result)
                self.on_end(self.game.result)

    def pressed(self, window, key):
        if (window, key) == (GAME, "f2"):
            self.deal_again()
        else:
            super().pressed(window, key)

    def deal_again(self):
        self.game = Game(self.game.level, self.game.rule, self.game.seed + 1)


def with_mines(mines, size="9x9", kind=GameDesktop):
    desktop = kind(f"{size}x{len(mines)}", Rule.OPENING)
    desktop.game = Game(desktop.game.level, Rule.OPENING, dealer=lambda *_: mines)
    return desktop


def before_a_fatal_guess(kind=GameDesktop):
    """Nothing is proved safe, the best guess is a mine, and it could not have won."""
    for seed in count():
        desktop = kind("9x9x25", Rule.OPENING, seed)
        game = desktop.game
        game.open((3, 3))
        while safe := (analysis := analyze(game.position)).safe:
            game.open(min(safe))
        if analysis.guess in game.mines and game.position.count("H") > 50:
            break
    return desktop


class Log:
    """The far end of a run. It gives each question the next of its answers, or the last again."""

    def __init__(self, *answers):
        self.events, self.messages, self.is_attended = [], [], bool(answers)
        self._answers = list(answers)

    def send(self, event):
        self.events.append(event)
        if isinstance(event, events.Question):
            self.messages.append(events.Answer(self.answer(event)))

    def answer(self, question):
        return self._answers.pop(0) if len(self._answers) > 1 else self._answers[0]

    def receive(self):
        return self.messages.pop(0) if self.messages else None

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def said(self):
        return "\n".join(filter(None, map(sentence, self.events)))

    @property
    def moves(self):
        return [event.move for event in self.of(events.Moved)]

    @property
    def outcomes(self):
        return self.of(events.GameEnded)

    @property
    def results(self):
        return [outcome.result for outcome in self.outcomes]

    @property
    def stop(self):
        return next(iter(self.of(events.Stopped)), None)

    @property
    def advice(self):
        return [event.advice for event in self.of(events.Advised)]

    @property
    def verdicts(self):
        return [event.judgement for event in self.of(events.Judged)]

    @property
    def card(self):
        """The last that was shown."""
        return card_of(self.of(events.Displayed)[-1])

    @property
    def text(self):
        return " ".join(self.card.sentences)


@cache
def _practice():
    return load_library().profiles["practice"]


def practice(**changes):
    return [replace(_practice(), **changes)]


def play(desktop, profiles=None, log=None, record=None, **options):
    """Runs `play`, and checks that no input went astray."""
    log = log or Log()
    link = Recorder(log, record) if record else log
    profiles = practice() if profiles is None else profiles
    session.play(desktop, profiles, Options(**{"keeps_frames": bool(record)} | options), link)
    assert desktop.strays == []
    return log
