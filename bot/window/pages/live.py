"""The page that follows Play and Assist."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, Any

from ...frame import Box
from ..board import BoardView
from ..dodging import Dodger
from ..drawing import Scene
from ..messages import (
    Card,
    Failure,
    FindMove,
    Halted,
    Keys,
    Note,
    Order,
    Question,
    Read,
    Reply,
    Result,
    Screen,
    Sighted,
    Start,
    Wait,
)
from ..tally import Tally, progress_sentence
from ..widgets import Offer, Offers, Prose, SizeForm, button, label, panel, wrapping
from .page import Page

if TYPE_CHECKING:
    from ..shell import Shell

SMALLEST_CELL, LEGIBLE_CELL = 6, 13
PROSE_HEIGHT, LEAST_HEIGHT_FOR_A_BOARD = 116, 480
READING_MS = 600  # a board that stays this long gets its next move and reason
NOTE_MS = 8000
CAPTION = 450, 100  # about what assist paints under the game
_COMMANDS = {
    "step": "Play the move",
    "proved": "Play all proved",
    "onward": "Play to a guess",
    "view": "Change the view",
}
_HINT_COMMANDS = {"step": "Give a hint", "view": _COMMANDS["view"]}
_REFUSALS = ("no_board", "unreadable", "cut_off")
_MIDGAME_WAITS = ("mouse", "other_window")
_UNCOVER = "Open a Minesweeper game, and keep all of its board in view."
_MARK = "If it is all in view, drag a box exactly round its cells."


class LivePage(Page):
    SMALLEST = 320, 250
    KEEPS_SIZE = False  # it may have shrunk to fit beside the game

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        theme = self.theme
        self._dodger = Dodger(shell, theme.pad(*self.SMALLEST))
        self._timers: dict[str, str] = {}
        self._reset(Start("play", shell.preferences))
        self.columnconfigure(0, weight=1)
        header = self.make_header("")
        header.grid(row=0, column=0, sticky="ew")
        stop_sign = {"image": theme.icon("stop", 16, "on_accent"), "compound": "left"}
        self._stop = button(header, "Stop", self.stop, "Accent.TButton", **stop_sign)
        self._tally_line = label(self, muted=True)
        self._tally_line.grid(row=1, column=0, sticky="ew", pady=theme.pad(6, 8))
        self._board_card = panel(self, theme, 4)
        self._board = BoardView(self._board_card, theme, SMALLEST_CELL)
        self._board.pack(fill="both", expand=True)
        search = theme.icon("search", 88, "line")
        self._no_board = ttk.Label(self._board_card, image=search, style="Card.TLabel")
        card = panel(self, theme, 14, 12)
        card.grid(row=3, column=0, sticky="nsew")
        card.rowconfigure(1, weight=1)
        card.columnconfigure(0, weight=1)
        self._status = wrapping(ttk.Label(card, style="Card.Status.TLabel", font="strong"))
        self._prose = Prose(card, theme)
        self._prose.grid(row=1, column=0, sticky="nsew")
        self._size_form = SizeForm(card, theme, lambda size: self._again(size=size))
        self._offers = Offers(self, theme, across=2)
        self._offers.grid(row=4, column=0, sticky="ew")
        self._keys_line = wrapping(label(self, font="small", muted=True))
        for part in (self, self._status, self._prose):
            part.bind("<Configure>", lambda _: self._lay_out_soon(), add="+")

    def _reset(self, request: Start) -> None:
        self._request, self._tally = request, Tally()
        self._keys: Keys | None = None
        self._sighted: Sighted | None = None
        self._halt: Halted | Failure | None = None
        self._afterwards: Callable[[], object] | None = None
        self._wait = self._note = ""

    def start(self, request: Start) -> None:
        self._reset(request)
        self.shell.solver.forget(FindMove)
        shows_reasons = self._is_slow or self._is_advising
        self._board.smallest_cell = LEGIBLE_CELL if shows_reasons else SMALLEST_CELL
        self.shell.show(self)
        self.shell.run(request, self)
        self._show_controls()
        self._say(["Getting ready…"])
        self._show_status()
        self._show_board(None)

    def stop(self) -> None:
        self._halt = self._halt or Halted("asked", "Stopped.")
        self.shell.runner.stop()

    def enter(self) -> None:
        self.focus_set()

    def escape(self) -> None:
        self.stop() if self.shell.runner.is_running else self.go_home()

    def begin(self) -> None:
        if self._request.is_practice:
            self._say(["Opening the practice game…"])
        else:
            self._say(["Looking for your game…"])
            self._dodger.go_behind()

    def hear(self, message: Any) -> None:
        match message:
            case Keys():
                self._keys = message
                self._show_controls()
            case Sighted():
                self._see(message)
            case Card():
                self._wait = ""
                self._show_card(message)
            case Wait("no_board", refusal):
                self._await_board(refusal)
            case Wait(cause, sentence):
                self._wait = sentence
                if cause in (
                    "other_window",
                    "hidden",
                    "refused",
                ):  # it may be this one that is in the way
                    self._avoid_game()
                    self._dodger.give_way()
                if cause in _MIDGAME_WAITS:
                    self._ask_next_move()
            case Note(sentence):
                self._note = sentence
                self._after("note", NOTE_MS if sentence else None, lambda: self.hear(Note("")))
            case Question():
                self._ask(message)
            case Result():
                self._tally.add(message)
                self._show_controls()
                if not self._is_advising:
                    self._after("reason", None)
                    self.shell.solver.forget(FindMove)
                    self._show_board(Scene(self._sighted.position) if self._sighted else None)
                    self._say(message.sentences)
            case Halted() | Failure():
                self._halt = message
        self._show_status()

    def finish(self) -> None:
        self._wait = ""
        self._after("reason", None)
        self._dodger.come_forward()
        self._show_controls()
        self._show_status()
        if self._afterwards:
            self._afterwards()
        elif isinstance(self._halt, Failure):
            self._show_failure(self._halt)
        else:
            self._show_ending(self._halt)

    @property
    def _is_playing(self) -> bool:
        return self._request.kind == "play"

    @property
    def _is_advising(self) -> bool:
        return not self._is_playing and not self._request.only_watches

    @property
    def _is_slow(self) -> bool:
        return self._is_playing and self._request.preferences.speed == "slow"

    def _after(self, name: str, ms: int | None, then: Callable[[], object] = int) -> None:
        """Replaces the timer of that name."""
        if timer := self._timers.pop(name, None):
            self.after_cancel(timer)
        if ms is not None:
            self._timers[name] = self.after(ms, then)

    def _see(self, sighted: Sighted) -> None:
        before, self._sighted, self._wait = self._sighted, sighted, ""
        self._avoid_game()
        if not before:
            self._show_controls()
        if self._is_slow and sighted.move:
            self._explain(sighted.move)
        elif self._is_slow and before and sighted.position.state == "playing":
            pass  # the last move's reason stays until the next move
        elif not before or before.position != sighted.position:
            self.shell.solver.forget(FindMove)
            self._show_board(Scene(sighted.position))
            self._say(self._plain_sentences(sighted))
            self._after("reason", None if self._is_slow else READING_MS, self._ask_next_move)

    def _avoid_game(self) -> None:
        if self._sighted:
            game = self._sighted.game
            caption = Box(game.left, game.bottom, *CAPTION)
            self._dodger.avoid([game, caption] if self._is_advising else [game])

    def _plain_sentences(self, sighted: Sighted) -> list[str]:
        if self._is_playing:
            return self._tally.heading(self._request.preferences.games, sighted.position)
        if self._request.only_watches:
            return ["Keeping your games.", progress_sentence(sighted.position)]
        if self._request.preferences.hints_only:
            return ["Your move.", "Ask for a hint if you want one. Each press tells more."]
        return ["Watching your game.", progress_sentence(sighted.position)]

    def _ask_next_move(self) -> None:
        if self._is_playing:
            self._explain(None)

    def _explain(self, cell: tuple[int, int] | None) -> None:
        def show(card: Card | Failure | None) -> None:
            if isinstance(card, Card):
                self._show_card(card)

        if sighted := self._sighted:
            flags = self._request.preferences.flags
            self.shell.solver.ask(FindMove(sighted.position, sighted.rule, flags, cell), show)

    def _await_board(self, refusal: str) -> None:
        self._dodger.wait_at_the_side()
        if self._request.region and not self._request.size:
            self._then(self._ask_size)
        else:
            self._say(["Waiting for a board…", refusal or _UNCOVER, _MARK])
            self._offers.show(
                Offer("Drag a box round it", partial(self._then, self._mark)), focus=True
            )

    def _ask(self, question: Question) -> None:
        def reply(answer: Reply) -> None:
            self._show_controls()
            self._say(["One moment…"])
            self.shell.runner.send(answer)

        if not (question.boards and self._dodger.avoid(question.boards)):
            self._dodger.come_forward()
        self._after("reason", None)
        self.shell.solver.forget(FindMove)
        self._say(question.sentences)
        offers = (Offer(text, partial(reply, answer)) for text, answer in question.answers)
        self._offers.show(*offers, focus=True)

    def _then(self, action: Callable[[], object]) -> None:
        """Once the run has stopped."""
        if self.shell.runner.is_running:
            self._afterwards = action
            self.stop()
        else:
            action()

    def _again(self, **changes: Any) -> None:
        self.start(replace(self._request, preferences=self.shell.preferences, **changes))

    def _mark(self) -> None:
        def start(screen: Screen, box: Box) -> None:
            self._again(region=box.moved(screen.pixels[:2]), size=None)

        self._show_failure(Failure("no_board", ""))  # for when the box is cancelled
        self.shell.snip(start)

    def _ask_size(self) -> None:
        self._say(["How many cells are in the box?", "The board was not found by the box alone."])
        self._size_form.grid(row=2, column=0, sticky="ew")
        self._offers.show(Offer("Drag the box again", self._mark), accent=False)
        self._size_form.focus_first()

    def _show_seen(self) -> None:
        def read(screen: Screen) -> None:
            region, (left, top) = self._request.region, screen.pixels[:2]
            region = region and region.moved((-left, -top))
            self.shell.screenshot.read(Read(screen.picture, region, self._request.size))

        self.shell.capture(read)

    def _show_failure(self, failure: Failure) -> None:
        again = Offer("Try again", partial(self._again, region=None, size=None))
        check = Offer("Check this computer", self.shell.check.start)
        if failure.code in _REFUSALS:
            if failure.code == "no_board":
                self._say(["No board was found.", _UNCOVER, _MARK])
            else:
                self._say(["The board could not be read.", failure.sentence, _MARK])
            seen = Offer("Show what was seen", self._show_seen)
            self._offers.show(
                Offer("Drag a box round it", self._mark), again, seen, check, focus=True
            )
        elif failure.code == "needs_answer":
            self._say(["Nothing was clicked.", "If your game is another one, drag a box round it."])
            self._offers.show(again, Offer("Drag a box round it", self._mark), focus=True)
        else:
            self._say(["sweepbot cannot go on.", failure.sentence])
            self._offers.show(again, check, focus=True)

    def _show_ending(self, halt: Halted | None) -> None:
        self.shell.solver.forget(FindMove)
        offers = [Offer("Play again" if self._is_playing else "Assist again", self._again)]
        if halt and halt.cause == "forced_guess":
            self._wait = "Stopped at a guess. Make it yourself, and then play on."
            offers = [Offer("Play on", self._again)]
            self._say([halt.sentence])
            self._show_status()
            self._ask_next_move()
        elif halt:
            self._say([halt.sentence] if halt.cause == "asked" else ["Stopped.", halt.sentence])
            if halt.cause == "unreadable" and not self._request.is_practice:
                offers.append(Offer("Show what was seen", self._show_seen))
            elif halt.cause in ("no_answer", "pointer_stuck"):
                offers.append(Offer("Check this computer", self.shell.check.start))
        else:
            self._say(self._tally.ending())
        if game := self._tally.last_kept:
            offers.append(Offer("Review the last game", partial(self.shell.review.start, game)))
        if self._request.is_practice and self._is_playing:
            offers.append(Offer("Now try Assist", partial(self._again, kind="assist")))
        self._offers.show(*offers, focus=True)

    def _say(self, sentences: list[str]) -> None:
        self._size_form.grid_remove()
        self._prose.show(sentences)
        self._lay_out_soon()

    def _show_card(self, card: Card) -> None:
        self._show_board(Scene(card.position, card.marks))
        self._say(card.sentences)

    def _show_board(self, scene: Scene | None) -> None:
        self._board.show(scene)
        self._lay_out_soon()

    def _show_status(self) -> None:
        self._status.configure(text=(text := self._wait or self._note))
        self._lay_out_soon()
        if text:
            self._status.grid(row=0, column=0, sticky="ew", pady=self.theme.pad(0, 8))
        else:
            self._status.grid_remove()

    def _show_controls(self) -> None:
        is_running, keys = self.shell.runner.is_running, self._keys or Keys(())
        titles = ("Play", "Playing") if self._is_playing else ("Assist", "Assisting")
        titles = ("Assist", "Watching") if self._request.only_watches else titles
        self.title.configure(text=titles[is_running])
        self.show_running(is_running, self._stop)
        self._tally_line.configure(text=self._tally.line() if self._sighted else "")
        ways = f"press {' or '.join(keys.stop)}, or " if keys.stop else ""
        stop = f"To stop, {ways}point at a corner of the screen."
        ask = keys.commands.get("ask")
        asking = f"Point at a cell and press {ask} to ask about it. " if ask else ""
        self._keys_line.configure(text=asking + stop)
        if is_running and self._keys:
            self._keys_line.grid(row=5, column=0, sticky="ew", pady=self.theme.pad(10, 0))
        else:
            self._keys_line.grid_remove()
        offers = []
        if is_running and self._is_advising and self._sighted:
            names = _HINT_COMMANDS if self._request.preferences.hints_only else _COMMANDS
            for command, name in names.items():
                text = f"{name} ({keys.commands[command]})" if command in keys.commands else name
                offers.append(Offer(text, partial(self.shell.runner.send, Order(command))))
        if [offer.text for offer in offers] != self._offers.texts:
            self._offers.show(*offers, accent=False)

    def _lay_out_soon(self) -> None:
        self._after("layout", 1, self._lay_out)

    def _lay_out(self) -> None:
        """The words get the room that they need, and the board the rest, if that is enough."""
        px, scene, height = self.theme.px, self._board.scene, self.winfo_height()
        has_board = height >= px(LEAST_HEIGHT_FOR_A_BOARD)
        extras = (self._status, self._size_form)
        wanted = sum(part.winfo_reqheight() + px(8) for part in extras if part.winfo_manager())
        wanted += self._prose.wanted_height + px(26)
        wanted = min(max(wanted, px(PROSE_HEIGHT)), round(height * (0.33 if scene else 0.55)))
        self.rowconfigure(2, weight=int(has_board))
        self.rowconfigure(3, weight=int(not has_board), minsize=wanted * has_board)
        if has_board:
            self._board_card.grid(row=2, column=0, sticky="nsew", pady=(0, px(8)))
        else:
            self._board_card.grid_remove()
        if scene:
            self._no_board.place_forget()
        else:
            self._no_board.place(relx=0.5, rely=0.5, anchor="center")
