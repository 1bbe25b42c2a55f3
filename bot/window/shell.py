"""The window itself: its pages, its shortcuts, its place on the screen and its workers."""

import signal
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import Any

from ..errors import BadFile
from ..frame import Box
from . import placing, system
from .boxing import Snipper
from .children import failure_of
from .messages import Capture, Compiling, Failure, Note, Screen, Start
from .pages.check import CheckPage
from .pages.coach import CoachPage
from .pages.games import GamesPage
from .pages.home import HomePage
from .pages.live import LivePage
from .pages.page import Page
from .pages.review import ReviewPage
from .pages.screenshot import ScreenshotPage
from .preferences import Preferences, load_preferences, save_preferences
from .reviewer import Reviewer
from .runner import Follower, Runner
from .shapes import logo
from .solver import Solver
from .theme import Theme, photo_data
from .widgets import button, label, wrapping

POLL_MS = 25
FADE_MS = 350  # for the window to leave the screen before a capture
TITLE_BAR = 32


class Shell:
    def __init__(self, root: tk.Tk) -> None:
        self.root, trouble = root, ""
        root.report_callback_exception = lambda _, error, __: self.tell(failure_of(error).sentence)
        self.solver, self.runner = Solver(self._hear), Runner(self._hear)
        self.solver.start()
        self.reviewer = Reviewer()
        try:
            self.preferences = load_preferences()
        except BadFile as error:
            self.preferences, trouble = Preferences(), f"{error} The usual ones are used."
        self.theme = Theme(root, self.preferences.colours)
        self._icons = [tk.PhotoImage(data=photo_data(logo(side))) for side in (64, 32, 16)]
        root.iconphoto(True, *self._icons)
        root.rowconfigure(0, weight=1)
        root.columnconfigure(0, weight=1)

        self.home, self.screenshot = HomePage(self), ScreenshotPage(self)
        self.live, self.check = LivePage(self), CheckPage(self)
        self.games, self.review, self.coach = GamesPage(self), ReviewPage(self), CoachPage(self)
        self._make_footers()
        self.page: Page = self.home
        self._sizes: dict[Page, tuple[int, int]] = {}  # as the person left them
        self._hidden_at: Box | None = None  # while the screen is captured
        self._bind_keys()
        self.show(self.home)
        self.tell(trouble)
        root.deiconify()

    def run_until_closed(self) -> None:
        self.root.protocol("WM_DELETE_WINDOW", self.root.quit)
        self.root.createcommand("::tk::mac::Quit", self.root.quit)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.root.quit())
        try:
            self._poll()
            self.root.mainloop()
        finally:
            self.root.withdraw()
            self.root.update_idletasks()
            self.runner.end()
            self.solver.end()
            self.reviewer.end()
            self.root.destroy()

    def play(self) -> None:
        self.live.start(Start("play", self.preferences))

    def assist(self) -> None:
        if self.preferences.watch_only and not self.preferences.keeps_history:
            self.tell("Watching only keeps your games, so turn on “Keep new games” in My games.")
        else:
            self.live.start(Start("assist", self.preferences))

    def practise(self) -> None:
        self.live.start(Start("play", self.preferences, is_practice=True))

    def run(self, request: Start, follower: Follower) -> None:
        self.tell("")
        self.runner.start(request, follower)
        self.solver.when_free(lambda _: self.runner.prepare())

    def show(self, page: Page) -> None:
        """Each page has its own size."""
        root, theme, before = self.root, self.theme, self.page
        is_up = root.state() != "withdrawn"
        if is_up and page is not before and before.KEEPS_SIZE:
            self._sizes[before] = self.box[2:]
        before.leave()
        before.grid_remove()
        self.page = page
        page.grid(row=0, column=0, sticky="nsew")
        if not is_up or page is not before or not page.KEEPS_SIZE:
            size = self._sizes.get(page) or page.wanted_size()
            area = placing.nearest(self.box, self.areas) if is_up else self.areas[0]
            middle = self.box.centre[0] if is_up else area.centre[0]
            top = self.box.top if is_up else area.top + (area.height - size[1]) // 3
            place = placing.inside(Box(middle - size[0] // 2, top, *size), area)
            least = theme.pad(*page.SMALLEST)
            root.minsize(min(least[0], place.width), min(least[1], place.height))
            self.place(place)
        page.enter()

    @property
    def areas(self) -> list[Box]:
        """The part of each monitor that the window may take."""
        return [
            placing.usable(box, self.theme.px(placing.TASKBAR))
            for box in system.monitors(self.root)
        ]

    @property
    def box(self) -> Box:
        """With the title bar, which is taken to be of a usual height."""
        root, bar = self.root, self.theme.px(TITLE_BAR)
        return Box(root.winfo_x(), root.winfo_y(), root.winfo_width(), root.winfo_height() + bar)

    def place(self, box: Box) -> None:
        root, bar = self.root, self.theme.px(TITLE_BAR)
        if root.state() == "zoomed":
            root.state("normal")
        elif root.tk.call("tk", "windowingsystem") == "x11" and root.attributes("-zoomed"):
            root.attributes("-zoomed", False)
        root.geometry(f"{box.width}x{max(1, box.height - bar)}+{box.left}+{box.top}")

    def remember(self, preferences: Preferences) -> None:
        before, self.preferences = self.preferences, preferences
        if preferences.colours != before.colours:
            self.theme.use(preferences.colours)
        try:
            if preferences != before:
                save_preferences(preferences)
        except BadFile as error:
            self.tell(str(error))

    def tell(self, sentence: str) -> None:
        """Shows a sentence at the foot of any page, until it is dismissed."""
        self._notice_text.configure(text=sentence)
        if sentence:
            self._notice.place(relx=0, rely=1, relwidth=1, anchor="sw")
        else:
            self._notice.place_forget()

    def snip(self, then: Callable[[Screen, Box], None]) -> None:
        """Lets the person drag a box on the screen. It is given in the picture's own pixels."""

        def finish(screen: Screen, box: Box | None) -> None:
            self._take_focus()
            if box:
                then(screen, box)

        def lay_over(screen: Screen) -> None:
            monitor = placing.nearest(self.box, self.areas)
            Snipper(self.root, self.theme, screen, monitor, partial(finish, screen))

        # The window is back under the picture by then: a program with none shown gets no keys.
        self.capture(lay_over)

    def capture(self, then: Callable[[Screen], None]) -> None:
        """Takes a picture of the screen without the window."""

        def hide(_: object) -> None:
            if not self._hidden_at and not self.runner.is_running:
                self._hidden_at = self.box
                self.root.withdraw()
                self.root.after(FADE_MS, self.solver.ask, Capture(), take)

        def take(screen: Screen | Failure) -> None:
            self._show_again()
            if isinstance(screen, Screen):
                then(screen)
            else:
                self.tell(screen.sentence)

        self.solver.when_free(hide)  # or the window would be gone for a whole compile

    def _show_again(self) -> None:
        place, self._hidden_at = self._hidden_at, None
        self.place(place or self.box)
        self.root.deiconify()
        self.root.update_idletasks()
        self._take_focus()

    def _take_focus(self) -> None:
        (self.root.focus_lastfor() or self.root).focus_force()

    def _make_footers(self) -> None:
        theme = self.theme
        self._compiling = ttk.Frame(self.root, padding=theme.pad(20, 0, 20, 12))
        text = "Preparing the solver, just this once"
        label(self._compiling, text, "small", muted=True).pack(side="left", padx=theme.pad(0, 12))
        self._progress = ttk.Progressbar(self._compiling, maximum=1.0)
        self._progress.pack(fill="x", expand=True)
        self._notice = ttk.Frame(self.root, style="Notice.TFrame", padding=theme.pad(20, 12))
        dismiss = button(self._notice, "OK", lambda: self.tell(""), "Notice.TButton")
        dismiss.pack(side="right", padx=theme.pad(12, 0))
        self._notice_text = wrapping(ttk.Label(self._notice, style="Notice.TLabel"))
        self._notice_text.pack(fill="x", expand=True)

    def _bind_keys(self) -> None:
        root = self.root
        for modifier in {system.ALT, system.CTRL}:
            root.bind(f"<{modifier}-Key>", partial(self._shortcut, modifier))
        root.bind("<Escape>", lambda _: self._escape())
        for kind in ("TButton", "TCheckbutton", "TRadiobutton"):
            root.bind_class(kind, "<Return>", "%W invoke")
            # A click leaves the focus where it is: on the board, or off any button.
            root.bind_class(kind, "<Button-1>", "%W instate !disabled {%W state pressed}")

    def _escape(self) -> None:
        if self._notice.winfo_manager():
            self.tell("")
        else:
            self.page.escape()

    def _shortcut(self, modifier: str, event: "tk.Event[Any]") -> str | None:
        shortcuts = {
            (system.ALT, "p"): self.play,
            (system.ALT, "a"): self.assist,
            (system.ALT, "t"): self.practise,
            (system.ALT, "s"): lambda: self.show(self.screenshot),
            (system.ALT, "g"): lambda: self.show(self.games),
            (system.CTRL, "v"): self.screenshot.paste,
            (system.CTRL, "o"): self.screenshot.open,
            (system.CTRL, "n"): self.screenshot.snip,
            **self.page.shortcuts(),
        }
        key = modifier, system.letter_of(event)
        is_pasting_text = key[1] == "v" and isinstance(event.widget, ttk.Entry)
        if key not in shortcuts or is_pasting_text or self.runner.is_running or self._hidden_at:
            return None
        shortcuts[key]()
        return "break"

    def _hear(self, news: Compiling | Note | Failure) -> None:
        if not isinstance(news, Compiling):
            self.tell(news.sentence)
        elif news.share < 1:
            self._progress.configure(value=max(0.03, news.share))
            self._compiling.grid(row=1, column=0, sticky="ew")
        else:
            self._compiling.grid_remove()
            self.runner.prepare()

    def _poll(self) -> None:
        self.root.after(POLL_MS, self._poll)
        self.solver.poll()
        self.runner.poll()
        self.reviewer.poll()
